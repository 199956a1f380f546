//! Counting solutions.

mod checkpoint;
mod long;
mod record;
mod run;
mod shard;
mod tally;

pub use checkpoint::{Checkpoint, MergeError};
pub use long::LongCount;
pub use record::CheckpointError;
pub use shard::{Shard, ShardError};
pub use tally::Counts;

use self::run::{Ended, Run, stop_for_memory};
use self::tally::Tally;
use super::backtrack::{Backtracker, Rest, trial_steps};
use super::pace::Pace;
use super::stock::Stock;
use super::symmetry::Term;
use super::{Method, plan};
use crate::tiles::Puzzle;
use crate::{Search, Solver, Stopped};

/// A search that stands in for a join may be this many times slower, or take a minute.
const SLOWEST_STAND_IN: f64 = 1000.0;
const MINUTE: f64 = 6e10;

/// Counts the solutions. For shards and checkpoints, see [`LongCount`].
///
/// ```
/// use puzzles::tiles::{Count, Puzzle};
/// use puzzles::{Budget, Solver};
///
/// let fridge = Puzzle::parse(include_str!("../../../../examples/data/fridge.txt"))?;
/// let counts = Count::new(&fridge).solve(&Budget::default()).finished()?;
/// assert_eq!((counts.solutions, counts.distinct), (12u8.into(), 3u8.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Count<'p> {
    puzzle: &'p Puzzle,
    method: Method,
}

impl<'p> Count<'p> {
    /// Asks for the three [`Counts`].
    pub fn new(puzzle: &'p Puzzle) -> Self {
        Self {
            puzzle,
            method: Method::Auto,
        }
    }

    /// Uses this method, where it can take the puzzle.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }
}

impl Solver for Count<'_> {
    type Output = Counts;

    fn search(&self, cx: &Search) -> Counts {
        if self.puzzle.obstacle().is_some() {
            return Counts::default();
        }
        let stock = Stock::new(self.puzzle);
        let mut tally = Tally::new(&stock);
        if self.method == Method::Auto && count_briefly(&stock, &mut tally, cx) == Ok(true) {
            return tally.counts(true);
        }
        let attempt = |method, longest| {
            let mut state = Checkpoint::new(&stock, Shard::WHOLE);
            let run = Run {
                state: &mut state,
                method,
                save: None,
                longest,
                cx,
            };
            (run.finish(&stock, Vec::new()), state)
        };
        let (mut end, mut state) = attempt(self.method, f64::INFINITY);
        let mut bounds = vec![tally.counts(false), state.counts()];
        if end == Err(Ended::Full) {
            // A kernel needs less memory, but where it would never end the user must hear of it.
            let longest = (SLOWEST_STAND_IN * state.nanoseconds()).max(MINUTE);
            (end, state) = attempt(Method::widest_kernel(), longest);
            bounds.push(state.counts());
        }
        match end {
            Ok(()) => return state.counts(),
            Err(Ended::Full) => stop_for_memory(cx),
            Err(Ended::Early) => {}
        }
        let best = bounds
            .into_iter()
            .max_by(|a, b| a.solutions.cmp(&b.solutions));
        best.unwrap_or_default()
    }
}

/// Counts with no plan, and says whether that ended in less time than making one would take.
fn count_briefly(stock: &Stock, tally: &mut Tally, cx: &Search) -> Result<bool, Stopped> {
    let pace = &mut Pace::new(cx, 0);
    for term in &Term::all(stock) {
        for route in plan::guess(stock, term) {
            let (mut allowance, mut boards) = (trial_steps(&route), 0u64);
            let mut search = Backtracker::new(&route, route.cells());
            let end = loop {
                match search.advance(&route, &mut allowance, pace) {
                    Ok(Rest::Found) if allowance > 0 => {
                        boards += u64::from(route.weight(search.path()))
                    }
                    end => break end,
                }
            };
            tally.add(term.number, term.multiple, boards.into());
            if end? != Rest::Ended {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
