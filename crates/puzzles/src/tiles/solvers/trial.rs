//! A short search inside a longer job, which goes on if the search is not finished.

use crate::tiles::{Board, Puzzle, Solve};
use crate::{Search, Solver, Stopped};

#[derive(Debug)]
pub(crate) enum Verdict {
    Solved(Board),
    Impossible,
    Open,
}

/// Looks for a solution for at most `steps`, on this thread, and charges them to `cx`.
pub(crate) fn trial(puzzle: &Puzzle, steps: u64, cx: &Search) -> Result<Verdict, Stopped> {
    cx.step(4 * puzzle.tiles().len() as u64)?;
    let mut outcome = cx.attempt(steps, |cx| Solve::first(puzzle).search(cx));
    match outcome.found.pop() {
        Some(board) => Ok(Verdict::Solved(board)),
        None if outcome.end.is_exhaustive() => Ok(Verdict::Impossible),
        None => cx.step(0).map(|()| Verdict::Open),
    }
}
