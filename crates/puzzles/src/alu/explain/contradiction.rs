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
    let mut unfolded = Reduction::new(Vec::new(), effort);
    unfolded.forward.builder.fold = false;
    let learnt = (unfolded.forward.run(puzzle, &[], effort)).and_then(|()| unfolded.learn(effort));
    unfolded.forward.builder.fold = true;
    let names_the_cause = learnt == Ok(true)
        && unfolded.run(puzzle, effort) == Err(Halt::Impossible)
        && (unfolded.graph().refuted())
            .is_some_and(|refuted| matches!(refuted.cause, Cause::Assumption(_)));
    Ok((if names_the_cause { unfolded } else { reduction }, true))
}
