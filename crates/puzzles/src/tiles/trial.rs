//! A short search inside a longer job, which goes on if the search is not finished.

use super::{Board, Puzzle, Solve};
use crate::{Budget, Search, Solver, Stopped};

/// The most steps of a trial. It does not see the clock, so this keeps it well within 0.2 s.
pub(super) const LONGEST: u64 = 1 << 23;

#[derive(Debug)]
pub(super) enum Verdict {
    Solved(Board),
    Impossible,
    Open,
}

/// Looks for a solution for at most `steps`, on this thread, and charges them to `cx`.
pub(super) fn trial(puzzle: &Puzzle, steps: u64, cx: &Search) -> Result<Verdict, Stopped> {
    cx.step(4 * puzzle.tiles().len() as u64)?;
    let budget = Budget::default()
        .threads(1)
        .steps(steps.min(LONGEST))
        .memory(cx.memory_left());
    let mut outcome = Solve::first(puzzle).solve(&budget);
    // What was found counts even if it used up the last of the budget.
    let charged = cx.step(outcome.stats.steps);
    match outcome.found.pop() {
        Some(board) => Ok(Verdict::Solved(board)),
        None if outcome.end.is_exhaustive() => Ok(Verdict::Impossible),
        None => charged.map(|()| Verdict::Open),
    }
}
