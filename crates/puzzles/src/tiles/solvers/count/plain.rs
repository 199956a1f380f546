//! A count in one piece.

use super::checkpoint::Checkpoint;
use super::counting::{Counting, CountingError};
use super::tally::{Counts, Tally};
use crate::tiles::compile::Compiled;
use crate::tiles::lint::Contradiction;
use crate::tiles::model::{Puzzle, Usage};
use crate::tiles::search::backtrack::search_briefly;
use crate::tiles::search::work::share_done;
use crate::tiles::search::{Method, Shard, plan};
use crate::tiles::tuning::count::{LEAST_FALLBACK, SLOWEST_FALLBACK};
use crate::{Budget, Outcome, Search, Solver, Stopped};

/// The result of a [`Count`], with the search that gave it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Counted {
    /// The three counts.
    pub counts: Counts,
    /// The search that did most of the work, which is never [`Method::Auto`]. There is none if
    /// counting the edges shows that there is no solution, or if a stop came before any search.
    pub method: Option<Method>,
    /// The estimated share of the work that is done, which is 1 unless the count was stopped.
    pub fraction: f64,
}

/// Counts the solutions. For shards and checkpoints, see [`LongCount`](crate::tiles::LongCount).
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
#[must_use]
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
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// As [`Solver::solve`], and also says which method ran.
    pub fn run(&self, budget: &Budget) -> Outcome<Counted> {
        budget.run(|cx| self.counted(cx))
    }

    fn counted(&self, cx: &Search) -> Counted {
        let puzzle = self.puzzle;
        if Contradiction::find(puzzle).is_some() {
            return Counted {
                counts: Counts::default(),
                method: None,
                fraction: 1.0,
            };
        }
        let mut bounds = Vec::new();
        if self.method == Method::Auto && puzzle.usage() != Usage::Any {
            let compiled = Compiled::new(puzzle, None);
            let mut tally = Tally::new(&compiled);
            let is_exact = count_briefly(&compiled, &mut tally, cx) == Ok(true);
            let (counts, method) = (tally.counts(is_exact), Some(Method::Backtrack));
            if is_exact || cx.is_stopped() {
                return Counted {
                    counts,
                    method,
                    fraction: f64::from(is_exact),
                };
            }
            bounds.push(counts);
        }
        let start = Checkpoint::new(puzzle, Shard::WHOLE, Tally::for_puzzle(puzzle));
        let mut run = Counting::new(start.clone(), self.method, None, cx);
        let mut end = run.finish(puzzle, Vec::new(), f64::INFINITY);
        let mut method = run.method();
        if end == Err(CountingError::NoRoom) {
            // A kernel needs less memory, but where it would never end the user must hear of it.
            let longest = (SLOWEST_FALLBACK * run.state.nanoseconds()).max(LEAST_FALLBACK);
            bounds.push(run.state.counts());
            run = Counting::new(start, Method::widest_kernel(), None, cx);
            end = run.finish(puzzle, Vec::new(), longest);
            method = run.method().or(method);
        }
        if end == Err(CountingError::NoRoom) {
            _ = cx.stop_for_memory();
        }
        // After a stop, each attempt has a lower bound. Of equals, the last is taken.
        bounds.push(run.state.counts());
        let counts = bounds
            .into_iter()
            .max_by(|a, b| a.solutions.cmp(&b.solutions));
        Counted {
            counts: counts.unwrap_or_default(),
            method,
            fraction: share_done(run.state.fraction(), cx.steps(), run.state.nanoseconds()),
        }
    }
}

impl Solver for Count<'_> {
    type Output = Counts;

    fn search(&self, cx: &Search) -> Counts {
        self.counted(cx).counts
    }
}

/// Counts with no plan, and says whether that ended in less time than making one would take.
fn count_briefly(compiled: &Compiled, tally: &mut Tally, cx: &Search) -> Result<bool, Stopped> {
    let meter = &mut cx.meter();
    for term in &tally.terms(compiled) {
        let routes = plan::guess(compiled, term);
        let (cases, mut boards) = (routes.iter().map(|route| &route.region.case), 0);
        let has_ended = search_briefly(&routes, 0, meter, |route, path, meter| {
            if tally.needs_visits() {
                return tally.visit(compiled, cases.clone(), route, path, meter);
            }
            boards += route.weight(path) as u64;
            Ok(())
        });
        tally.add_term(term.number, term.multiple, boards.into());
        if !has_ended? {
            return Ok(false);
        }
    }
    Ok(true)
}
