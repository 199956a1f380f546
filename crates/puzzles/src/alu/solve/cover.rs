//! Searching a puzzle whole, or case by case. Supposing the outcome of a comparison often lets the
//! reducer finish the job, but may as well double the work for nothing, and there is no telling in
//! advance. So both ways take turns, with growing allowances, until one of them is done.

use super::case::Case;
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::Fact;

/// A question whose answers for disjoint cases can be put together.
pub trait Question<'a> {
    type Answer: Default;

    /// Adds the answer for `case` to `answer`, which an error leaves as it was.
    fn ask(
        &self,
        case: &mut Case<'a>,
        answer: &mut Self::Answer,
        effort: &mut Effort<'a>,
    ) -> Result;
}

/// Answers `question` for `whole`. After an error, `answer` holds that of some of its cases.
pub fn cover<'a, Q: Question<'a>>(
    puzzle: &Puzzle,
    whole: &mut Case<'a>,
    question: &Q,
    answer: &mut Q::Answer,
    effort: &mut Effort<'a>,
) -> Result {
    let size = puzzle.program.instructions.len() as u64;
    let mut allowance = 20_000 + 32 * size;
    // The cases that are left, from the first split on.
    let mut open: Option<Vec<Vec<Fact>>> = None;
    let (mut whole_fits, mut room) = (true, effort.room());
    loop {
        if whole_fits {
            let mut own = Q::Answer::default();
            let trial = if whole.has_forks() {
                allowance
            } else {
                u64::MAX
            };
            match effort.trial(trial, |effort| question.ask(whole, &mut own, effort)) {
                Ok(()) | Err(Halt::Impossible) => {
                    *answer = own;
                    return Ok(());
                }
                Err(Halt::TooHard) => effort.tick(0)?,
                Err(Halt::NoRoom) if whole.fork().is_some() => {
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
                while let Some(facts) = open.last() {
                    room.cover(open.len() * size_of_val(&facts[..]))?;
                    let halves = settle(puzzle, facts.clone(), question, answer, effort)?;
                    open.pop();
                    open.extend(halves.into_iter().flatten());
                }
                Ok(())
            };
            match effort.trial(allowance, turn) {
                Err(Halt::TooHard) => effort.tick(0)?,
                // The memory may only be taken up by the other way.
                Err(Halt::NoRoom) if whole_fits => {
                    whole.forget();
                    whole_fits = false;
                }
                done => return done,
            }
        }
        allowance = allowance.saturating_mul(3);
    }
}

/// Answers one case, or returns its halves if answering would cost more than reducing those.
fn settle<'a, Q: Question<'a>>(
    puzzle: &Puzzle,
    facts: Vec<Fact>,
    question: &Q,
    answer: &mut Q::Answer,
    effort: &mut Effort<'a>,
) -> Result<Option<[Vec<Fact>; 2]>> {
    let start = effort.spent();
    let asked = Case::new(puzzle, facts, effort).and_then(|mut case| {
        let mut allowance = 2 * (effort.spent() - start);
        loop {
            match effort.trial(allowance, |effort| question.ask(&mut case, answer, effort)) {
                Err(Halt::TooHard) if case.fork().is_none() => effort.tick(0)?,
                Err(Halt::TooHard) => return Ok(halves(&case)),
                done => return done.map(|()| None),
            }
            allowance = allowance.saturating_mul(8);
        }
    });
    match asked {
        Err(Halt::Impossible) => Ok(None),
        _ => asked,
    }
}

/// The facts of the two cases into which the group that was too hard splits.
fn halves(case: &Case) -> Option<[Vec<Fact>; 2]> {
    Some(case.fork()?.halves(&case.facts))
}
