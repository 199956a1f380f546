//! Why a puzzle has no solution: which other reading of the file, or which change to its tiles,
//! would give it one.
//!
//! On a small board, one exact search for the `near` misses finds every `change` of a kind at once,
//! along a `route` that keeps it short. Where that would take too long, each change that makes the
//! labels add up gets a search of its own, as each other reading does: first a short one, and then
//! longer ones for those still open. The `odds`, which take in the `habits` of the set, then put
//! the `findings` in order.

mod change;
mod findings;
mod habits;
mod near;
mod odds;
mod pieces;
mod route;

use self::change::Change;
pub use self::findings::{Diagnosis, Doubt};
use self::findings::{are_suspicious, ranked};
use self::habits::Habits;
use self::near::Cures;
use self::odds::Odds;
use self::pieces::Pieces;
use self::route::{Miss, Route};
use super::trial::{Verdict, trial};
use crate::tiles::format::{Reading, Rereading, Setting};
use crate::tiles::lint::{counts_add_up, fewest_mismatches, twins};
use crate::tiles::model::Puzzle;
use crate::tiles::tuning::diagnosis::{MOST_COST, OPTIONAL_COST, ROUNDS};
use crate::{Search, Skip, Solver, Stopped};

/// Finds the [`Diagnosis`] of a puzzle that has no solution. On a board past 5x5 it can take
/// long, so give it a time limit: the likeliest changes are tried first.
///
/// ```
/// use puzzles::tiles::{Diagnose, Reading, Settings};
/// use puzzles::{Budget, Solver};
///
/// let text = "size: 2x1\n0 cat 0 0\n0 0 0 cta";
/// let reading = Reading::new(text, &Settings::default())?;
/// let slips = Diagnose::new(&reading).solve(&Budget::default()).found.slips;
/// assert_eq!(slips[0].to_string(), "tile 1, right edge: `cta` in place of `cat` (a misspelling)");
/// # Ok::<(), puzzles::tiles::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Diagnose<'a> {
    puzzle: &'a Puzzle,
    reading: Option<&'a Reading>,
}

impl<'a> Diagnose<'a> {
    /// Asks for slips and for other readings.
    pub fn new(reading: &'a Reading) -> Self {
        Self {
            puzzle: reading.puzzle(),
            reading: Some(reading),
        }
    }

    /// Asks for slips alone, in a puzzle that may not have come from text.
    pub fn slips(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            reading: None,
        }
    }
}

impl Solver for Diagnose<'_> {
    type Output = Diagnosis;

    fn search(&self, cx: &Search) -> Diagnosis {
        // A slip may have taken the only edge that showed some half, so the labels get those too.
        let (mut puzzle, counts) = (self.puzzle.clone(), self.puzzle.label_counts());
        puzzle.alphabet = puzzle.alphabet.completed(&counts).into();
        let mut inquiry = Inquiry {
            puzzle: &puzzle,
            odds: Odds::new(
                &puzzle,
                Habits::new(&puzzle, self.puzzle.alphabet.first_halves(&counts)),
            ),
            readings: Vec::new(),
            open_readings: Vec::new(),
            cures: Cures::default(),
            open_changes: Vec::new(),
        };
        // The search knows of a stop, and what was found before it stands.
        let _ = inquiry.run(self.reading, cx);
        let Inquiry {
            odds,
            mut readings,
            cures,
            mut open_changes,
            ..
        } = inquiry;
        readings.sort_by_key(|it| (it.setting == Setting::Size, it.to_string()));
        if counts_add_up(&puzzle) {
            open_changes.clear();
        }
        Diagnosis {
            readings,
            twins: twins(&puzzle),
            ..Diagnosis::new(&odds, cures, open_changes)
        }
    }
}

/// What is known to give a solution, and what still may.
struct Inquiry<'p> {
    puzzle: &'p Puzzle,
    odds: Odds<'p>,
    readings: Vec<Rereading>,
    open_readings: Vec<(Rereading, Puzzle)>,
    cures: Cures,
    open_changes: Vec<Change>,
}

impl Inquiry<'_> {
    fn run(&mut self, reading: Option<&Reading>, cx: &Search) -> Result<(), Stopped> {
        let puzzle = self.puzzle;
        for other in reading.into_iter().flat_map(Reading::alternatives) {
            cx.step(puzzle.topology().cells() as u64)?;
            self.open_readings.push(other);
        }
        self.try_readings(ROUNDS[0], cx)?;
        let pieces = Pieces::new(puzzle);
        let pieces = pieces.as_ref();
        if !self.find_near_misses(pieces, Miss::OneEdge, MOST_COST, cx)? {
            self.open_changes = Change::relabellings(puzzle, cx)?;
        }
        let mirrorings = Change::mirrorings(puzzle);
        if !mirrorings.is_empty() && !self.find_near_misses(pieces, Miss::Mirror, MOST_COST, cx)? {
            self.open_changes.extend(mirrorings);
        }
        let weighed = self
            .open_changes
            .iter()
            .map(|&it| (it, self.odds.of([it; 2])));
        self.open_changes = ranked(weighed)
            .into_iter()
            .map(|(change, _)| change)
            .collect();
        // In each round the likeliest changes, a few for each tile, get a longer search than the rest.
        for round in 0..ROUNDS.len() + 2 {
            if let Some(&steps) = ROUNDS.get(round) {
                self.try_readings(steps, cx)?;
                self.try_changes(puzzle.shape().edges() * puzzle.tiles().len(), steps, cx)?;
            }
            if let Some(round) = round.checked_sub(2) {
                self.try_changes(usize::MAX, ROUNDS[round], cx)?;
            }
        }
        if self.open_readings.len() + self.open_changes.len() > 0 {
            cx.skip_as(Skip::Effort, "changes that need a long search");
        }
        self.find_two_slips(pieces, cx)
    }

    /// Two slips are looked for in full only where nothing else explains the puzzle. Otherwise
    /// they only help to rank, and get a short search.
    fn find_two_slips(&mut self, pieces: Option<&Pieces>, cx: &Search) -> Result<(), Stopped> {
        let puzzle = self.puzzle;
        if self.find_near_misses(pieces, Miss::TwoEdges, OPTIONAL_COST, cx)? {
            return Ok(());
        }
        let explained = !self.readings.is_empty() || are_suspicious(&twins(puzzle));
        if puzzle.labels().any(|label| !puzzle.meets(label, label)) {
            let needed = !explained && self.cures.is_empty();
            self.find_near_misses(
                pieces,
                Miss::TwoHalves,
                if needed { MOST_COST } else { OPTIONAL_COST },
                cx,
            )?;
        }
        if !explained
            && self.cures.is_empty()
            && !self.find_near_misses(pieces, Miss::TwoEdges, MOST_COST, cx)?
        {
            cx.skip_as(Skip::Effort, "changes of two edges");
        }
        Ok(())
    }

    /// Finds all near misses of a kind, if that costs no more than `most`, and says whether it did.
    fn find_near_misses(
        &mut self,
        pieces: Option<&Pieces>,
        miss: Miss,
        most: f64,
        cx: &Search,
    ) -> Result<bool, Stopped> {
        if miss != Miss::Mirror && fewest_mismatches(self.puzzle) > miss.count() {
            return Ok(true);
        }
        let Some(pieces) = pieces else {
            return Ok(false);
        };
        let route = Route::best(self.puzzle, miss, most, cx)?;
        if route.cost > most {
            return Ok(false);
        }
        // The estimate takes the labels to be random. If they are not, it gives up.
        let (mut meter, mut cures) = (cx.meter(), Cures::default());
        #[expect(clippy::cast_possible_truncation, reason = "the cost is below 10^9")]
        let outer =
            meter.start_trial((8.0 * (4.0 * route.cost).clamp(OPTIONAL_COST / 4.0, most)) as u64);
        let searched = near::search(self.puzzle, pieces, &route, &mut cures, &mut meter);
        meter.end_trial(outer);
        match searched {
            Err(stopped) if stopped.is_end_of_trial() => Ok(false),
            _ => {
                self.cures.extend(cures);
                searched.map(|()| true)
            }
        }
    }

    fn try_readings(&mut self, steps: u64, cx: &Search) -> Result<(), Stopped> {
        let working = sift(&mut self.open_readings, |it| it.1.clone(), steps, cx);
        self.readings.extend(working.into_iter().map(|it| it.0));
        cx.step(0)
    }

    /// Tries the first `count` of the changes that are open.
    fn try_changes(&mut self, count: usize, steps: u64, cx: &Search) -> Result<(), Stopped> {
        let rest = self
            .open_changes
            .split_off(count.min(self.open_changes.len()));
        let working = sift(
            &mut self.open_changes,
            |it| it.made_to(self.puzzle),
            steps,
            cx,
        );
        self.open_changes.extend(rest);
        let images = self.puzzle.symmetries().take(1 << 16).count() as f64;
        self.cures
            .extend(working.into_iter().map(|change| ([change; 2], images)));
        cx.step(0)
    }
}

/// Gives the puzzle of each of `open` a search of `steps`. Returns those that have a solution, and
/// leaves those that may.
fn sift<T: Sync>(
    open: &mut Vec<T>,
    puzzle: impl Fn(&T) -> Puzzle + Sync,
    steps: u64,
    cx: &Search,
) -> Vec<T> {
    let solvable = cx.map(open.len(), |nth| {
        cx.step(0).ok()?;
        match trial(&puzzle(&open[nth]), steps, cx).ok()? {
            Verdict::Solved(_) => Some(true),
            Verdict::Impossible => Some(false),
            Verdict::Open => None,
        }
    });
    let mut working = Vec::new();
    for (item, solvable) in std::mem::take(open).into_iter().zip(solvable) {
        match solvable {
            Some(true) => working.push(item),
            Some(false) => {}
            None => open.push(item),
        }
    }
    working
}
