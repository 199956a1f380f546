//! The full board with the most matched edges. Beam searches of growing width fill the board,
//! each keeping the part boards with the fewest mismatches and the best `outlook`. Short exact
//! searches beside them settle the boards that are small.

mod beam;
mod deal;
mod history;
mod outlook;
mod pool;
mod scan;
mod shortlist;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use beam::Beam;
use deal::deal;
use history::History;
use outlook::Outlook;
use pool::{Meeting, Pool};
use scan::Scan;

use crate::random::seeded;
use crate::tiles::solvers::trial::{Verdict, trial};
use crate::tiles::{Board, Puzzle};
use crate::{Search, Solver, Stopped};

/// The beams take a fifth of the memory limit, or this much if that is more and it fits.
const USUAL_MEMORY: usize = 400_000_000;
/// The beams of this many rounds are too quick to be worth threads.
const NARROW: usize = 16;
/// The most mismatches of a board that is taken for a sign of a solution within reach.
const NEARLY_SOLVED: usize = 4;

/// Finds a full board with as many matched edges as it can, which keeps the border and the placed
/// tiles. It improves the board until it is stopped or knows that none is better, so give it a
/// limit. It finds nothing only if no board keeps the border.
///
/// ```
/// use puzzles::tiles::{Best, Generate, Size};
/// use puzzles::{Budget, Solver};
///
/// let puzzle = Generate::new(Size::new(10, 10))?.solve(&Budget::default()).found.unwrap();
/// let board = Best::new(&puzzle).solve(&Budget::default().steps(5_000_000)).found.unwrap();
/// assert!(board.matched(&puzzle) >= 150);
/// # Ok::<(), puzzles::tiles::Invalid>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Best<'p> {
    puzzle: &'p Puzzle,
    seed: u64,
}

impl<'p> Best<'p> {
    /// Asks for the best board of `puzzle`.
    pub fn new(puzzle: &'p Puzzle) -> Self {
        Self { puzzle, seed: 0 }
    }

    /// Sets the seed of the random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl Solver for Best<'_> {
    type Output = Option<Board>;

    fn search(&self, cx: &Search) -> Option<Board> {
        let puzzle = self.puzzle;
        let dealt = deal(puzzle, &mut seeded(self.seed))?;
        let record = Mutex::new(Record {
            mismatches: dealt.mismatches(puzzle).count(),
            round: 0,
            board: dealt,
        });
        // The search knows of a stop, and the record stands.
        let _ = Contest::hold(*self, &record, cx);
        let board = record
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .board;
        assert_eq!(
            board.check_layout(puzzle),
            Ok(()),
            "a search laid a wrong board"
        );
        Some(board)
    }
}

/// The best board so far. A tie goes to the earlier round, whichever thread was quicker.
struct Record {
    mismatches: usize,
    round: usize,
    board: Board,
}

struct Contest<'a> {
    best: Best<'a>,
    outlook: Outlook,
    meeting: Meeting,
    record: &'a Mutex<Record>,
    /// Whether the border has edges to spare.
    shares_border: bool,
    /// No board has fewer mismatches.
    fewest: usize,
}

impl<'a> Contest<'a> {
    fn hold(best: Best<'a>, record: &'a Mutex<Record>, cx: &Search) -> Result<(), Stopped> {
        let puzzle = best.puzzle;
        let _meeting = cx.reserve(Meeting::bytes(puzzle))?;
        let mut contest = Self {
            best,
            outlook: Outlook::new(puzzle),
            meeting: Meeting::new(puzzle),
            record,
            shares_border: puzzle
                .border()
                .is_some_and(|border| puzzle.frames().candidates(0).all(|label| label != border)),
            fewest: fewest_mismatches(puzzle),
        };
        let memory = (cx.memory_left() / 5).max(USUAL_MEMORY.min(cx.memory_left() / 5 * 4));
        let mut round = 1;
        while !contest.is_over(round) && (round <= NARROW || contest.seems_solvable()) {
            if round == 1 || round % 3 == 0 && contest.seems_solvable() {
                contest.try_exactly(round, cx)?;
            }
            contest.round(round, memory, cx)?;
            round += 1;
        }
        if contest.is_over(round) {
            return Ok(());
        }
        let next = AtomicUsize::new(round);
        cx.workers(|_| -> Result<(), Stopped> {
            let rounds = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let mut rounds = rounds.take_while(|&round| !contest.is_over(round));
            rounds.try_for_each(|round| contest.round(round, memory / cx.threads(), cx))
        });
        Ok(())
    }

    /// Gives the exact search about as long as the beams of the next few rounds take.
    fn try_exactly(&mut self, round: usize, cx: &Search) -> Result<(), Stopped> {
        let puzzle = self.best.puzzle;
        let steps = width(round)
            .saturating_mul(200 * puzzle.tiles().len())
            .max(20_000);
        match trial(puzzle, steps as u64, cx)? {
            Verdict::Solved(board) => self.enter(board, round),
            Verdict::Impossible => self.fewest = self.fewest.max(1),
            Verdict::Open => {}
        }
        Ok(())
    }

    fn round(&self, round: usize, memory: usize, cx: &Search) -> Result<(), Stopped> {
        let puzzle = self.best.puzzle;
        let mut random =
            seeded(self.best.seed ^ (round as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        // Where tiles of the frame could also lie inside, most rounds choose among them as they go.
        let free = self.shares_border && !round.is_multiple_of(3);
        let dealt = if free {
            None
        } else {
            deal(puzzle, &mut random)
        };
        let pool = Pool::new(puzzle, dealt.as_ref(), &mut random);
        let scan = Scan::new(puzzle, free, &mut random);
        let mut beam = Beam {
            outlook: &self.outlook,
            meeting: &self.meeting,
            pool,
            scan,
        };
        let width = width(round)
            .min(memory / (beam.bytes_per_board() + History::BYTES))
            .max(1);
        cx.step(100 * puzzle.tiles().len() as u64)?;
        if let Some(board) = beam.run(puzzle.size(), width, cx, || !self.is_over(round))? {
            self.enter(board, round);
        }
        Ok(())
    }

    fn enter(&self, board: Board, round: usize) {
        let mismatches = board.mismatches(self.best.puzzle).count();
        let mut record = self.record();
        if (mismatches, round) < (record.mismatches, record.round) {
            *record = Record {
                mismatches,
                round,
                board,
            };
        }
    }

    /// Whether the beams have come so near to a solution that the exact search may find one.
    fn seems_solvable(&self) -> bool {
        self.fewest == 0 && self.record().mismatches <= NEARLY_SOLVED
    }

    fn record(&self) -> MutexGuard<'a, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether this round or an earlier one has found a board that cannot be bettered.
    fn is_over(&self, round: usize) -> bool {
        let record = self.record();
        record.mismatches <= self.fewest && record.round <= round
    }
}

fn width(round: usize) -> usize {
    1.6f64.powi(round.min(64) as i32 - 1) as usize
}

/// A bound from the placed tiles that clash, and from the edges that have no partner.
fn fewest_mismatches(puzzle: &Puzzle) -> usize {
    match puzzle.placed_board() {
        Some(board) => board.mismatches(puzzle).count(),
        None => puzzle
            .unpaired_edges()
            .saturating_sub(puzzle.room_outside())
            .div_ceil(2),
    }
}
