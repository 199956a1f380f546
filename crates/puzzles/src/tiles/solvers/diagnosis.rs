//! Why a puzzle has no solution: which other reading of the file, or which one edge read
//! otherwise, would give it one. Each idea gets a short search, and those still open a longer
//! one, so that a few hard cases cannot keep the easy ones from being tried.

use crate::tiles::lint::counts_add_up;
use crate::tiles::lint::slip::{Change, Slip, SlipKind, Suspect};
use crate::tiles::solvers::trial::{Verdict, trial};
use crate::tiles::{Puzzle, Reading, Rereading, Setting};
use crate::{Search, Solver, Stopped};

/// The steps that each idea gets, round by round.
const ROUNDS: [u64; 4] = [1 << 14, 1 << 17, 1 << 20, 1 << 24];

/// What would give a puzzle a solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The other readings of the file that have a solution.
    pub readings: Vec<Rereading>,
    /// The single edges whose change gives a solution, the likeliest first.
    pub slips: Vec<Slip>,
    /// The changes that make the edges add up where they did not, but whose search was too long.
    pub suspects: Vec<Slip>,
}

/// Finds the [`Diagnosis`] of a puzzle that has no solution. On a board past 4x4 it can take
/// long, so give it a time limit: the likeliest ideas are tried first.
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

    fn examine(&self, found: &mut Findings, suspect: &Suspect, cx: &Search) -> Result<(), Stopped> {
        for other in self.reading.into_iter().flat_map(Reading::alternatives) {
            cx.step(self.puzzle.tiles().len() as u64)?;
            found.readings.open.push(other);
        }
        let as_read = |(_, puzzle): &(Rereading, Puzzle)| puzzle.clone();
        found.readings.try_open(as_read, ROUNDS[0], cx)?;
        let changes = suspect.changes(cx)?.into_iter();
        (found.likely.open, found.other.open) =
            changes.partition(|it| it.kind < SlipKind::OtherLabel);
        let changed = |&change: &Change| suspect.after(change);
        // The many unlikely changes are two rounds behind.
        for round in 0..ROUNDS.len() + 2 {
            if let Some(&steps) = ROUNDS.get(round) {
                found.readings.try_open(as_read, steps, cx)?;
                found.likely.try_open(changed, steps, cx)?;
            }
            if let Some(round) = round.checked_sub(2) {
                found.other.try_open(changed, ROUNDS[round], cx)?;
            }
        }
        if found.readings.open.len() + found.likely.open.len() + found.other.open.len() > 0 {
            cx.skip("changes that need a long search");
        }
        Ok(())
    }
}

impl Solver for Diagnose<'_> {
    type Output = Diagnosis;

    fn search(&self, cx: &Search) -> Diagnosis {
        let suspect = Suspect::new(self.puzzle);
        let mut found = Findings::default();
        // The search knows of a stop, and what was found before it stands.
        let _ = self.examine(&mut found, &suspect, cx);
        let Findings {
            mut readings,
            likely,
            other,
        } = found;
        readings
            .working
            .sort_by_key(|(it, _)| (it.setting == Setting::Size, it.to_string()));
        let slips = |changes: [Vec<Change>; 2]| {
            let mut changes = changes.concat();
            changes.sort_unstable();
            changes
                .into_iter()
                .map(|change| suspect.slip(change))
                .collect()
        };
        let open = if counts_add_up(self.puzzle) {
            Default::default()
        } else {
            [likely.open, other.open]
        };
        Diagnosis {
            readings: readings
                .working
                .into_iter()
                .map(|(reading, _)| reading)
                .collect(),
            slips: slips([likely.working, other.working]),
            suspects: slips(open),
        }
    }
}

#[derive(Default)]
struct Findings {
    readings: Ideas<(Rereading, Puzzle)>,
    likely: Ideas<Change>,
    other: Ideas<Change>,
}

/// The ideas that are known to give a solution, and those that still may.
struct Ideas<T> {
    working: Vec<T>,
    open: Vec<T>,
}

impl<T> Default for Ideas<T> {
    fn default() -> Self {
        Self {
            working: Vec::new(),
            open: Vec::new(),
        }
    }
}

impl<T: Sync> Ideas<T> {
    fn try_open(
        &mut self,
        puzzle: impl Fn(&T) -> Puzzle + Sync,
        steps: u64,
        cx: &Search,
    ) -> Result<(), Stopped> {
        let verdicts = cx.map(self.open.len(), |idea| {
            cx.step(0)?;
            trial(&puzzle(&self.open[idea]), steps, cx).map(|verdict| match verdict {
                Verdict::Solved(_) => Some(true),
                Verdict::Impossible => Some(false),
                Verdict::Open => None,
            })
        });
        for (idea, verdict) in std::mem::take(&mut self.open).into_iter().zip(verdicts) {
            match verdict {
                Ok(Some(true)) => self.working.push(idea),
                Ok(Some(false)) => {}
                Ok(None) | Err(_) => self.open.push(idea),
            }
        }
        cx.step(0)
    }
}
