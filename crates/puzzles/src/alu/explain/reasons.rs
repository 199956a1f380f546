//! Why each condition must hold, in words.

use super::notation::Notation;
use super::replay::Replay;
use super::stack::entries;
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::options::Accept;
use crate::alu::program::{Instruction, Opcode};
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::{Cause, Condition, Fact, Form, Forward, Reduction};

/// Trying the other outcome takes a pass over the program, so only this many facts get one.
const MOST_TRIED: usize = 32;

/// A condition on the digits, with where it comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Reasoned {
    /// Such as `d4 = d3 + 4`.
    pub formula: String,
    /// The line that it comes from.
    pub line: usize,
    /// Why it must hold, a sentence at a time.
    pub reasons: Vec<String>,
}

/// What becomes of the accepted register: its entries before the next digit, and its last value.
struct Fate {
    stack: Option<Vec<String>>,
    end: String,
}

#[derive(Debug)]
pub struct Reasoner<'a> {
    pub puzzle: &'a Puzzle<'a>,
    pub reduction: &'a Reduction<'a>,
    pub replay: &'a Replay,
    pub notation: &'a Notation<'a>,
    /// The base of the stack, if the accepted register is one.
    pub base: Option<&'a Int>,
}

impl Reasoner<'_> {
    pub fn reason(&self, condition: &Condition, effort: &mut Effort) -> Result<Reasoned> {
        let (line, formula) = (condition.line as usize, self.notation.condition(condition));
        effort.tick(200 + 16 * formula.len())?;
        let reasons = match condition.cause {
            Cause::Result => {
                let Accept { register, value } = &self.puzzle.accept;
                vec![format!("Otherwise {register} would not end as {value}.")]
            }
            Cause::Fault(index) => {
                let instruction = &self.puzzle.program.instructions[index];
                let fault = match instruction.opcode {
                    Opcode::Div => "divide by 0",
                    _ => "be undefined",
                };
                vec![format!(
                    "Otherwise `{instruction}` on line {line} would {fault}."
                )]
            }
            Cause::Fact(index) => self.reason_fact(index, effort)?,
        };
        Ok(Reasoned {
            formula,
            line,
            reasons,
        })
    }

    /// The same for the condition that no input meets, with why none does.
    pub fn refute(&self, condition: &Condition, effort: &mut Effort) -> Result<Reasoned> {
        let mut reasoned = self.reason(condition, effort)?;
        let graph = self.reduction.graph();
        let mut value = graph.sum(&condition.value).to_form();
        let mut wanted = condition.allowed.clone();
        if let Cause::Fact(index) = condition.cause
            && let Some([left, right]) = self.plain_sides(index)
            && condition.allowed.low.is_one()
        {
            value = right.clone();
            value.add(&Int::MINUS_ONE, left.sum());
            reasoned.formula = self.notation.relation(value.sum(), "=", &Int::ZERO);
            wanted = Interval::ZERO;
        }
        let constant = std::mem::take(&mut value.constant);
        let (range, text) = (graph.range(value.sum()), self.notation.sum(value.sum()));
        let divisor = value.sum().common_divisor(&Int::ZERO);
        reasoned.reasons.push(if value.terms.is_empty() {
            "But that is false whatever the digits are.".to_owned()
        } else if wanted.shifted(&-&constant).intersection(&range).is_empty() {
            format!(
                "But {text} can only be from {} to {}.",
                range.low, range.high
            )
        } else {
            format!("But {text} is always a multiple of {divisor}.")
        });
        Ok(reasoned)
    }

    fn plain_sides(&self, index: usize) -> Option<&[Form; 2]> {
        let sides = self.replay.comparisons.get(&index)?;
        sides
            .iter()
            .all(|side| self.reduction.graph().is_plain(side.sum()))
            .then_some(sides)
    }

    fn reason_fact(&self, index: usize, effort: &mut Effort) -> Result<Vec<String>> {
        let (facts, register) = (&self.reduction.facts, self.puzzle.accept.register);
        let place = facts.partition_point(|fact| fact.instruction < index);
        let (instruction, result) = (
            &self.puzzle.program.instructions[index],
            &facts[place].result,
        );
        let line = instruction.line();
        let what = match self.plain_sides(index) {
            Some(sides) => {
                let [left, right] = sides
                    .each_ref()
                    .map(|side| self.replay.history(side, line, self.notation));
                format!("Line {line} compares {left} with {right}.")
            }
            None => format!("`{instruction}` on line {line} must give {result}."),
        };
        let otherwise = match (self.plain_sides(index), result.is_one()) {
            (Some(_), true) => "If they differed,",
            (Some(_), false) => "If they were equal,",
            (None, _) => "Otherwise",
        };
        Ok(match self.other_outcome(instruction, place, effort)? {
            Some(Fate {
                end,
                stack: Some(stack),
            }) => vec![
                what,
                format!("{otherwise} {register} would hold [{}].", stack.join(", ")),
                format!("The later lines cannot take off enough: {register} would end as {end}."),
            ],
            Some(Fate { end, .. }) => {
                vec![what, format!("{otherwise} {register} would end as {end}.")]
            }
            None => vec![
                what,
                format!("{otherwise} the input could not be accepted."),
            ],
        })
    }

    /// What the accepted register would end as if a comparison came out the other way.
    fn other_outcome(
        &self,
        instruction: &Instruction,
        place: usize,
        effort: &mut Effort,
    ) -> Result<Option<Fate>> {
        if instruction.opcode != Opcode::Eql || place >= MOST_TRIED {
            return Ok(None);
        }
        let mut facts = self.reduction.facts[..=place].to_vec();
        facts[place] = Fact {
            result: Int::ONE - &facts[place].result,
            ..facts[place]
        };
        let mut forward = Forward::new(effort);
        let mut before_next_digit = None;
        let watch = |index: usize, state: &Forward| {
            let reads = self.puzzle.program.instructions[index].opcode == Opcode::Inp;
            if reads && index > facts[place].instruction && before_next_digit.is_none() {
                before_next_digit =
                    Some(state.registers[self.puzzle.accept.register as usize].clone());
            }
        };
        match forward.run(self.puzzle, &facts, effort, watch) {
            Ok(()) | Err(Halt::Impossible) => {}
            Err(halt) => return Err(halt),
        }
        let (graph, accept) = (&forward.graph, &self.puzzle.accept);
        let Some(refuted) = graph
            .refuted()
            .filter(|refuted| refuted.cause == Cause::Result)
        else {
            return Ok(None);
        };
        let range = graph.range(graph.sum(&refuted.value));
        let end = match range.low > accept.value {
            true => format!("{} or more", range.low),
            false => format!("{} or less", range.high),
        };
        let stack = self
            .base
            .filter(|_| range.low > accept.value)
            .zip(before_next_digit)
            .and_then(|(base, form)| entries(form, base, graph, self.notation));
        Ok(Some(Fate { stack, end }))
    }
}
