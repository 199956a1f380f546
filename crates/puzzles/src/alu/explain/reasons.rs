//! Why each condition must hold, in words.

use super::notation::Notation;
use super::replay::Replay;
use super::stack::entries;
use crate::alu::accept::Accept;
use crate::alu::effort::{Effort, Result, unless_impossible};
use crate::alu::instruction::{Instruction, Opcode};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::{Assumption, Cause, Condition, Form, Forward, Reduction};
use crate::alu::tuning::MOST_CONSEQUENCES;

/// A condition on the digits, with where it comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ExplainedCondition {
    /// Such as `d4 = d3 + 4`.
    pub formula: String,
    /// The line that it comes from.
    pub line: usize,
    /// Why it must hold, a sentence at a time.
    pub reasons: Vec<String>,
}

impl ExplainedCondition {
    /// The memory that it takes, with its share of the lists that it is in.
    pub(super) fn bytes(&self) -> usize {
        let texts = self.reasons.iter().chain([&self.formula]);
        2 * size_of::<Self>()
            + texts
                .map(|text| 2 * size_of::<String>() + text.capacity())
                .sum::<usize>()
    }
}

/// What becomes of the accepted register: its entries before the next digit, and its last value.
struct Consequence {
    stack: Option<Vec<String>>,
    end: String,
}

/// All that the reasons are drawn from.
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
    pub fn reason(&self, condition: &Condition, effort: &mut Effort) -> Result<ExplainedCondition> {
        let (line, formula) = (condition.line as usize, self.notation.condition(condition));

        let reasons = match condition.cause {
            Cause::Accept => {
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
            Cause::Assumption(index) => self.reason_assumption(index, effort)?,
        };
        let explained = ExplainedCondition {
            formula,
            line,
            reasons,
        };
        effort.tick(4 * explained.bytes())?;
        Ok(explained)
    }

    /// The same for the condition that no input meets, with why none does.
    pub fn refute(&self, condition: &Condition, effort: &mut Effort) -> Result<ExplainedCondition> {
        let mut explained = self.reason(condition, effort)?;
        let graph = self.reduction.graph();
        let mut value = graph.form(&condition.value).to_form();
        let mut wanted = condition.allowed.clone();
        if let Cause::Assumption(index) = condition.cause
            && let Some([left, right]) = self.linear_sides(index)
            && condition.allowed.low.is_one()
        {
            value = right.clone();
            value.add_multiple(&Int::MINUS_ONE, left.view());
            explained.formula = self.notation.relation(value.view(), "=", &Int::ZERO);
            wanted = Interval::ZERO;
        }
        let constant = std::mem::take(&mut value.constant);
        let (range, text) = (graph.range(value.view()), self.notation.sum(value.view()));
        let divisor = value.view().common_divisor(&Int::ZERO);
        explained.reasons.push(if value.terms.is_empty() {
            "But that is false whatever the digits are.".to_owned()
        } else if wanted.shifted(&-&constant).intersection(&range).is_empty() {
            format!(
                "But {text} can only be from {} to {}.",
                range.low, range.high
            )
        } else {
            format!("But {text} is always a multiple of {divisor}.")
        });
        Ok(explained)
    }

    /// The sides of the assumed `eql` with this index, if they have only digits and numbers.
    fn linear_sides(&self, index: usize) -> Option<&[Form; 2]> {
        let sides = self.replay.comparisons.get(&index)?;
        sides
            .iter()
            .all(|side| self.reduction.graph().is_linear(side.view()))
            .then_some(sides)
    }

    /// Why the instruction with this index must have its assumed result.
    fn reason_assumption(&self, index: usize, effort: &mut Effort) -> Result<Vec<String>> {
        let (assumptions, register) = (&self.reduction.assumptions, self.puzzle.accept.register);
        let place = assumptions.partition_point(|assumption| assumption.instruction < index);
        let (instruction, result) = (
            &self.puzzle.program.instructions[index],
            &assumptions[place].result,
        );
        let line = instruction.line();
        let what = match self.linear_sides(index) {
            Some(sides) => {
                let [left, right] = sides
                    .each_ref()
                    .map(|side| self.replay.history(side, line, self.notation));
                format!("Line {line} compares {left} with {right}.")
            }
            None => format!("`{instruction}` on line {line} must give {result}."),
        };
        let otherwise = match (self.linear_sides(index), result.is_one()) {
            (Some(_), true) => "If they differed,",
            (Some(_), false) => "If they were equal,",
            (None, _) => "Otherwise",
        };
        Ok(match self.consequence(instruction, place, effort)? {
            Some(Consequence {
                end,
                stack: Some(stack),
            }) => vec![
                what,
                format!("{otherwise} {register} would hold [{}].", stack.join(", ")),
                format!("The later lines cannot take off enough: {register} would end as {end}."),
            ],
            Some(Consequence { end, .. }) => {
                vec![what, format!("{otherwise} {register} would end as {end}.")]
            }
            None => vec![
                what,
                format!("{otherwise} the input could not be accepted."),
            ],
        })
    }

    /// What the accepted register would end as if a comparison came out the other way.
    fn consequence(
        &self,
        instruction: &Instruction,
        place: usize,
        effort: &mut Effort,
    ) -> Result<Option<Consequence>> {
        if instruction.opcode != Opcode::Eql || place >= MOST_CONSEQUENCES {
            return Ok(None);
        }
        let mut assumptions = self.reduction.assumptions[..=place].to_vec();
        assumptions[place] = Assumption {
            result: Int::ONE - &assumptions[place].result,
            ..assumptions[place]
        };
        let mut forward = Forward::new(effort);
        let mut before_next_digit = None;
        let watch = |index: usize, state: &Forward, _: &mut Effort| {
            let reads = self.puzzle.program.instructions[index].opcode == Opcode::Inp;
            if reads && index > assumptions[place].instruction && before_next_digit.is_none() {
                before_next_digit =
                    Some(state.registers[self.puzzle.accept.register as usize].clone());
            }
            Ok(())
        };
        unless_impossible(forward.run_watched(self.puzzle, &assumptions, effort, watch))?;
        let (graph, accept) = (forward.graph(), &self.puzzle.accept);
        let Some(refuted) = graph
            .refuted()
            .filter(|refuted| refuted.cause == Cause::Accept)
        else {
            return Ok(None);
        };
        let range = graph.range(graph.form(&refuted.value));
        let end = match range.low > accept.value {
            true => format!("{} or more", range.low),
            false => format!("{} or less", range.high),
        };
        let stack = self
            .base
            .filter(|_| range.low > accept.value)
            .zip(before_next_digit)
            .and_then(|(base, form)| entries(form, base, graph, self.notation));
        Ok(Some(Consequence { stack, end }))
    }
}
