//! Searching a puzzle whole, or case by case. Supposing the outcome of a comparison often lets the
//! reducer finish the job, but may as well double the work for nothing, and there is no telling in
//! advance. So both ways take turns, with growing allowances, until one of them is done.

use super::case::Case;
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::Assumption;
use crate::alu::tuning::{
    CASE_SEARCH_GROWTH, CASE_SEARCH_SHARE, FIRST_TURN_STEPS, FIRST_TURN_STEPS_PER_INSTRUCTION,
    TURN_GROWTH,
};

/// What is asked of each case. The answers for disjoint cases can be put together.
pub trait Query<'a> {
    type Answer: Default;

    /// Adds the answer for `case` to `answer`, which an error leaves as it was.
    fn ask(
        &self,
        case: &mut Case<'a>,
        answer: &mut Self::Answer,
        effort: &mut Effort<'a>,
    ) -> Result;
}

/// Answers `query` for `whole`. After an error, `answer` holds that of some of its cases.
pub fn search_cases<'a, Q: Query<'a>>(
    puzzle: &Puzzle,
    whole: &mut Case<'a>,
    query: &Q,
    answer: &mut Q::Answer,
    effort: &mut Effort<'a>,
) -> Result {
    let size = puzzle.program.instructions.len() as u64;
    let mut allowance = FIRST_TURN_STEPS + FIRST_TURN_STEPS_PER_INSTRUCTION * size;
    // The cases that are left, from the first split on.
    let mut open: Option<Vec<Vec<Assumption>>> = None;
    let (mut whole_fits, mut memory) = (true, effort.memory());
    loop {
        if whole_fits {
            let mut own = Q::Answer::default();
            let trial = if whole.has_branches() {
                allowance
            } else {
                u64::MAX
            };
            match effort.trial(trial, |effort| query.ask(whole, &mut own, effort)) {
                Ok(()) | Err(Halt::Impossible) => {
                    *answer = own;
                    return Ok(());
                }
                Err(Halt::OutOfSteps) => effort.check()?,
                Err(Halt::OutOfMemory) if whole.branch().is_some() => {
                    whole.forget();
                    whole_fits = false;
                }
                Err(halt) => return Err(halt),
            }
        }
        if open.is_none() {
            open = halves(whole).map(Vec::from);
        }
        if let Some(open) = &mut open {
            let turn = |effort: &mut Effort<'a>| {
                while let Some(assumptions) = open.last() {
                    memory.grow_to(open.len() * size_of_val(&assumptions[..]))?;
                    let halves =
                        answer_or_split(puzzle, assumptions.clone(), query, answer, effort)?;
                    open.pop();
                    open.extend(halves.into_iter().flatten());
                }
                Ok(())
            };
            match effort.trial(allowance, turn) {
                Err(Halt::OutOfSteps) => effort.check()?,
                // The memory may only be taken up by the other way.
                Err(Halt::OutOfMemory) if whole_fits => {
                    whole.forget();
                    whole_fits = false;
                }
                done => return done,
            }
        }
        allowance = allowance.saturating_mul(TURN_GROWTH);
    }
}

/// Answers one case, or returns its halves if answering would cost more than reducing those.
fn answer_or_split<'a, Q: Query<'a>>(
    puzzle: &Puzzle,
    assumptions: Vec<Assumption>,
    query: &Q,
    answer: &mut Q::Answer,
    effort: &mut Effort<'a>,
) -> Result<Option<[Vec<Assumption>; 2]>> {
    let start = effort.spent();
    let asked = Case::new(puzzle, assumptions, effort).and_then(|mut case| {
        let mut allowance = CASE_SEARCH_SHARE * (effort.spent() - start);
        loop {
            match effort.trial(allowance, |effort| query.ask(&mut case, answer, effort)) {
                Err(Halt::OutOfSteps) if case.branch().is_none() => effort.check()?,
                Err(Halt::OutOfSteps) => return Ok(halves(&case)),
                done => return done.map(|()| None),
            }
            allowance = allowance.saturating_mul(CASE_SEARCH_GROWTH);
        }
    });
    match asked {
        Err(Halt::Impossible) => Ok(None),
        _ => asked,
    }
}

/// The assumptions of the two cases into which the group that was too hard splits.
fn halves(case: &Case) -> Option<[Vec<Assumption>; 2]> {
    Some(case.branch()?.halves(&case.assumptions))
}
