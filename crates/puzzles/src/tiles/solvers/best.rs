//! The full board with the most matched edges. Beam searches of growing width fill the board,
//! each keeping the partial boards with the fewest mismatches and the best prospects. Short exact
//! searches beside them settle the boards that are small.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::trial::{Verdict, trial};
use crate::random::seeded;
use crate::tiles::compile::Kinds;
use crate::tiles::lint::fewest_mismatches;
use crate::tiles::model::{Board, Puzzle};
use crate::tiles::search::beam::{Beam, Dealer, Heuristic};
use crate::tiles::search::rounding::whole;
use crate::tiles::tuning::beam::{GROWTH, NARROW_ROUNDS, NEARLY_SOLVED, USUAL_MEMORY};
use crate::{Search, Solver, Stopped};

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
/// # Ok::<(), puzzles::tiles::PuzzleError>(())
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
        let kinds = &Kinds::new(puzzle, None);
        let dealer = &Dealer::new(kinds);
        let dealt = dealer.deal(&mut seeded(self.seed))?.board(kinds);
        let record = Mutex::new(Record {
            mismatches: dealt.mismatches(puzzle).count(),
            round: 0,
            board: dealt,
        });
        // The search knows of a stop, and the record stands.
        let _ = Rounds::run(*self, dealer, &record, cx);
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

/// The beams of one search, one round after another.
struct Rounds<'a> {
    best: Best<'a>,
    dealer: &'a Dealer<'a>,
    heuristic: Heuristic,
    record: &'a Mutex<Record>,
    /// No board has fewer mismatches.
    fewest: usize,
}

impl<'a> Rounds<'a> {
    fn run(
        best: Best<'a>,
        dealer: &'a Dealer,
        record: &'a Mutex<Record>,
        cx: &Search,
    ) -> Result<(), Stopped> {
        let mut search = Self {
            best,
            dealer,
            heuristic: Heuristic::new(best.puzzle),
            record,
            fewest: fewest_mismatches(best.puzzle),
        };
        let memory = (cx.memory_left() / 5).max(USUAL_MEMORY.min(cx.memory_left() / 5 * 4));
        let mut round = 1;
        while !search.is_over(round) && (round <= NARROW_ROUNDS || search.seems_solvable()) {
            if round == 1 || round % 3 == 0 && search.seems_solvable() {
                search.try_exactly(round, cx)?;
            }
            search.round(round, memory, cx)?;
            round += 1;
        }
        if search.is_over(round) {
            return Ok(());
        }
        cx.share(usize::MAX, |later| {
            let mut rounds = later
                .map(|later| round + later)
                .take_while(|&it| !search.is_over(it));
            rounds.try_for_each(|round| search.round(round, memory / cx.threads(), cx))
        });
        Ok(())
    }

    /// Gives the exact search about as long as the beams of the next few rounds take.
    fn try_exactly(&mut self, round: usize, cx: &Search) -> Result<(), Stopped> {
        let puzzle = self.best.puzzle;
        let steps = (width(round) as u64).saturating_mul(200 * puzzle.topology().cells() as u64);
        match trial(puzzle, steps.max(20_000), cx)? {
            Verdict::Solved(board) => self.enter(board, round),
            Verdict::Impossible => self.fewest = self.fewest.max(1),
            Verdict::Open => {}
        }
        Ok(())
    }

    fn round(&self, round: usize, memory: usize, cx: &Search) -> Result<(), Stopped> {
        let (kinds, cells) = (self.dealer.kinds, self.best.puzzle.topology().cells());
        let random =
            &mut seeded(self.best.seed ^ (round as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        cx.step(100 * cells as u64)?;
        let _tables = cx.reserve(Beam::BYTES_PER_CELL.saturating_mul(cells))?;
        // Where tiles of the frame could also lie inside, most rounds choose among them as they go.
        let is_free = self.dealer.has_border_to_spare() && !round.is_multiple_of(3);
        let Some(region) = self.dealer.region(is_free, random) else {
            return Ok(());
        };
        let beam = Beam::new(region, &self.heuristic, is_free, random);
        let width = width(round).min(memory / beam.bytes_per_board()).max(1);
        if let Some(filling) = beam.run(width, cx, || !self.is_over(round))? {
            self.enter(filling.board(kinds), round);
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
    // `powi` may round differently on another processor.
    whole((1..round.min(64)).fold(1.0, |width, _| width * GROWTH))
}
