//! Reducing a puzzle so that, if nothing is accepted, the condition to blame is in sight.

use crate::alu::effort::{Effort, Halt, Result, unless_impossible};
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::{Cause, Reduction};

/// The reduction to show, and whether it ended in a contradiction.
pub fn reduce_for_reader<'a>(
    puzzle: &Puzzle,
    effort: &mut Effort<'a>,
) -> Result<(Reduction<'a>, bool)> {
    let mut reduction = Reduction::new(Vec::new(), effort);
    if unless_impossible(reduction.run(puzzle, effort))?.is_some() {
        return Ok((reduction, false));
    }
    // A comparison that can never hold is folded away before it is known to matter, which leaves
    // only "z is too large". With folding off at first, it is found to be needed, and then fails.
    // If this ends in any other way, the first proof stands.
    let mut closer = Reduction::new(Vec::new(), effort);
    closer.forward.builder.fold = false;
    let learnt = (closer.forward.run(puzzle, &[], effort)).and_then(|()| closer.learn(effort));
    closer.forward.builder.fold = true;
    let is_closer = learnt == Ok(true)
        && closer.run(puzzle, effort) == Err(Halt::Impossible)
        && (closer.graph().refuted())
            .is_some_and(|refuted| matches!(refuted.cause, Cause::Assumption(_)));
    Ok((if is_closer { closer } else { reduction }, true))
}
