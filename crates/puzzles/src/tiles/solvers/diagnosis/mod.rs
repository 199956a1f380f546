//! Why a puzzle has no solution: which other reading of the file, or which change to its tiles,
//! would give it one.
//!
//! On a small board, one exact search for the `near` misses finds all `cures` of a kind at once,
//! along a `route` that keeps it short. Where that would take too long, each `change` that makes the
//! labels add up gets a search of its own, as each other reading does: first a short one, and then
//! longer ones for those still open. The `odds`, which take in the `habits` of the set, then put
//! the `findings` in order.
//!
//! | Term | Meaning |
//! |---|---|
//! | Slip | A mistake in typing one edge |
//! | Change | What undoes a mistake: another label for an edge, or the mirror image of a face |
//! | Cure | One change, or two, after which there is a solution |
//! | Site | A place at which a board can be wrong: a joint, an outer side, or a whole cell |
//! | Near miss | A full board that is wrong at only one or two sites |

mod change;
mod constraint;
mod cures;
mod findings;
mod habits;
mod looks;
mod near;
mod odds;
mod route;
mod sites;

use self::change::Change;
use self::cures::Cures;
use self::findings::ranked;
pub use self::findings::{Diagnosis, Doubt};
use self::habits::Habits;
use self::looks::Looks;
use self::odds::Odds;
use self::route::Route;
use self::sites::{Miss, Sites};
use super::trial::{Verdict, trial};
use crate::sorting::ColdSort;
use crate::tiles::format::{Reading, Rereading, Setting};
use crate::tiles::lint::{counts_add_up, fewest_mismatches, twins};
use crate::tiles::model::Puzzle;
use crate::tiles::tuning::diagnosis::{
    FEW_CHANGES, LEAD_ROUNDS, MOST_COST, OPTIONAL_COST, OVERRUN, QUICK_COST, ROUNDS,
};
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
        let habits = Habits::new(&puzzle, self.puzzle.alphabet.first_halves(&counts));
        let mut inquiry = Inquiry {
            puzzle: &puzzle,
            looks: Looks::of(&puzzle),
            odds: Odds::new(&puzzle, habits),
            readings: Vec::new(),
            open_readings: Vec::new(),
            cures: Cures::default(),
            open_changes: Vec::new(),
        };
        // The search knows of a stop, and what was found before it stands.
        let _ = inquiry.run(self.reading, cx);
        (inquiry.readings).cold_sort_by_key(|it| (it.setting == Setting::Size, it.to_string()));
        let cures = &inquiry.cures;
        (inquiry.open_changes).retain(|&change| !cures.contains_key(&[change; 2]));
        // Where the counts add up as they are, nothing speaks for a change that is still open.
        if counts_add_up(&puzzle) {
            inquiry.open_changes.clear();
        }
        Diagnosis {
            twins: twins(&puzzle),
            readings: inquiry.readings,
            ..Diagnosis::new(&inquiry.odds, cures, &inquiry.open_changes)
        }
    }
}

/// What is known to give a solution, and what still may.
struct Inquiry<'p> {
    puzzle: &'p Puzzle,
    /// There are none where the search for near misses cannot take the puzzle.
    looks: Option<Looks>,
    odds: Odds<'p>,
    readings: Vec<Rereading>,
    open_readings: Vec<(Rereading, Puzzle)>,
    cures: Cures,
    /// The likeliest first.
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
        if !self.find_near_misses(Miss::One, QUICK_COST, cx)? {
            let changes = Change::worth_trying(puzzle, cx)?.into_iter();
            let weighed = changes.map(|change| (change, self.odds.of([change; 2])));
            self.open_changes = ranked(weighed).into_iter().map(|it| it.0).collect();
            if self.open_changes.len() > FEW_CHANGES
                && self.find_near_misses(Miss::One, MOST_COST, cx)?
            {
                self.open_changes.clear();
            }
        }
        // The likeliest changes, one for each edge, are some rounds ahead of the rest.
        let likeliest = puzzle.shape().edges() * puzzle.tiles().len();
        for round in 0..ROUNDS.len() + LEAD_ROUNDS {
            if let Some(&steps) = ROUNDS.get(round) {
                self.try_readings(steps, cx)?;
                self.try_changes(likeliest, steps, cx)?;
            }
            if let Some(round) = round.checked_sub(LEAD_ROUNDS) {
                self.try_changes(usize::MAX, ROUNDS[round], cx)?;
            }
        }
        if self.open_readings.len() + self.open_changes.len() > 0 {
            cx.skip_as(Skip::Effort, "changes that need a long search");
        }
        self.find_two_slips(cx)
    }

    /// Two slips are looked for in full only where nothing else explains the puzzle. Otherwise
    /// they only help to rank, and get a short search.
    fn find_two_slips(&mut self, cx: &Search) -> Result<(), Stopped> {
        let puzzle = self.puzzle;
        if self.find_near_misses(Miss::TwoEdges, OPTIONAL_COST, cx)? {
            return Ok(());
        }
        if puzzle.labels().any(|label| !puzzle.meets(label, label)) {
            let most_cost = match self.is_explained() {
                true => OPTIONAL_COST,
                false => MOST_COST,
            };
            self.find_near_misses(Miss::TwoHalves, most_cost, cx)?;
        }
        if !self.is_explained() && !self.find_near_misses(Miss::TwoEdges, MOST_COST, cx)? {
            cx.skip_as(Skip::Effort, "changes of two edges");
        }
        Ok(())
    }

    /// Twins explain nothing here, since a set may have them by chance or by design.
    fn is_explained(&self) -> bool {
        !self.readings.is_empty() || !self.cures.is_empty()
    }

    /// Finds all near misses of a kind, if that is within `most_cost`, and says whether it did.
    fn find_near_misses(
        &mut self,
        miss: Miss,
        most_cost: f64,
        cx: &Search,
    ) -> Result<bool, Stopped> {
        let may_mirror = miss == Miss::One && Change::can_mirroring_help(self.puzzle);
        if !may_mirror && fewest_mismatches(self.puzzle) > miss.count() {
            return Ok(true);
        }
        let Some(looks) = &self.looks else {
            return Ok(false);
        };
        let sites = Sites::new(self.puzzle, miss);
        let route = Route::best(&sites, most_cost, cx)?;
        if route.cost > most_cost {
            return Ok(false);
        }
        // The estimate takes the labels to be random. If they are not, the search gives up.
        let steps = (OVERRUN * route.cost).clamp(most_cost / 2.0, 2.0 * most_cost);
        let Some(cures) = near::search(&route, looks, steps, cx) else {
            return Ok(false);
        };
        self.cures.extend(cures);
        cx.step(0).map(|()| true)
    }

    fn try_readings(&mut self, steps: u64, cx: &Search) -> Result<(), Stopped> {
        let working = sift(&mut self.open_readings, |it| it.1.clone(), steps, cx);
        self.readings.extend(working.into_iter().map(|it| it.0));
        cx.step(0)
    }

    /// Tries the first `count` of the changes that are open.
    fn try_changes(&mut self, count: usize, steps: u64, cx: &Search) -> Result<(), Stopped> {
        let (puzzle, open) = (self.puzzle, &mut self.open_changes);
        let rest = open.split_off(count.min(open.len()));
        let working = sift(open, |change| change.made_to(puzzle), steps, cx);
        open.extend(rest);
        // Only one solution was found, so each counts as that and its images.
        for change in working {
            let images = puzzle.symmetries().take(1 << 16).count();
            self.cures.insert([change; 2], images as f64);
        }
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
