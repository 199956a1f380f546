//! Why each condition must hold, in words.

use super::notation::Notation;
use super::reach::Reach;
use super::replay::Replay;
use super::stack::entries;
use crate::alu::accept::{Comparison, Relation};
use crate::alu::effort::{Effort, Result, unless_impossible};
use crate::alu::instruction::{Instruction, Opcode};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::{Assumption, Cause, Condition, Forward, Reduction};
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
    /// The digits that it depends on, if any.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) reach: Option<Reach>,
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

/// What becomes of the main register: its entries before the next digit, and its last value.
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
    pub reaches: &'a [Option<Reach>],
    /// The base of the stack, if the main register is one.
    pub base: Option<&'a Int>,
}

impl Reasoner<'_> {
    pub fn reason(&self, condition: &Condition, effort: &mut Effort) -> Result<ExplainedCondition> {
        let (line, formula) = (condition.line as usize, self.notation.condition(condition));

        let reasons = match condition.cause {
            Cause::Accept(index) => vec![match &self.puzzle.accept.comparisons[index] {
                Comparison {
                    register,
                    relation: Relation::Equal,
                    source: None,
                    literal,
                } => format!("Otherwise {register} would not end as {literal}."),
                comparison => format!("Otherwise the program would not end with {comparison}."),
            }],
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
        let terms = self.reduction.graph().form(&condition.value).terms;
        let explained = ExplainedCondition {
            formula,
            line,
            reasons,
            reach: Reach::of_terms(terms, self.reaches),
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
        if let Some(difference) = self.replay.refuted_difference(condition, graph) {
            value = difference;
            explained.reach = Reach::of_terms(&value.terms, self.reaches);
            explained.formula = self.notation.relation(value.view(), "=", &Int::ZERO);
            wanted = Interval::ZERO;
        }
        let constant = std::mem::take(&mut value.constant);
        let (range, text) = (graph.range(value.view()), self.notation.text(value.view()));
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

    /// Why the instruction with this index must have its assumed result.
    fn reason_assumption(&self, index: usize, effort: &mut Effort) -> Result<Vec<String>> {
        let (assumptions, register) = (
            &self.reduction.assumptions,
            self.puzzle.accept.main_register(),
        );
        let nth = assumptions.partition_point(|assumption| assumption.instruction < index);
        let (instruction, result) = (
            &self.puzzle.program.instructions[index],
            &assumptions[nth].result,
        );
        let line = instruction.line();
        let sides = self.replay.linear_sides(index, self.reduction.graph());
        let what = match sides {
            Some(sides) => {
                let [left, right] = sides
                    .each_ref()
                    .map(|side| self.replay.history(side, line, self.notation));
                format!("Line {line} compares {left} with {right}.")
            }
            None => format!("`{instruction}` on line {line} must give {result}."),
        };
        let otherwise = match (sides, result.is_one()) {
            (Some(_), true) => "If they differed,",
            (Some(_), false) => "If they were equal,",
            (None, _) => "Otherwise",
        };
        Ok(match self.consequence(instruction, nth, effort)? {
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

    /// What the main register would end as if a comparison came out the other way.
    fn consequence(
        &self,
        instruction: &Instruction,
        nth: usize,
        effort: &mut Effort,
    ) -> Result<Option<Consequence>> {
        if instruction.opcode != Opcode::Eql || nth >= MOST_CONSEQUENCES {
            return Ok(None);
        }
        let mut assumptions = self.reduction.assumptions[..=nth].to_vec();
        assumptions[nth] = Assumption {
            result: Int::ONE - &assumptions[nth].result,
            ..assumptions[nth]
        };
        let mut forward = Forward::new(effort);
        let mut before_next_digit = None;
        let watch = |index: usize, state: &Forward| {
            let reads = self.puzzle.program.instructions[index].opcode == Opcode::Inp;
            if reads && index > assumptions[nth].instruction && before_next_digit.is_none() {
                before_next_digit =
                    Some(state.registers[self.puzzle.accept.main_register() as usize].clone());
            }
            Ok(())
        };
        unless_impossible(forward.run_watched(self.puzzle, &assumptions, effort, watch))?;
        // Only a condition on the register itself shows what that would be.
        let (graph, accept) = (forward.graph(), &self.puzzle.accept);
        let is_on_register = |refuted: &&Condition| {
            let Cause::Accept(index) = refuted.cause else {
                return false;
            };
            let comparison = &accept.comparisons[index];
            comparison.register == accept.main_register()
                && comparison.source.is_none()
                && comparison.relation != Relation::NotEqual
        };
        let Some(refuted) = graph.refuted().filter(is_on_register) else {
            return Ok(None);
        };
        let range = graph.range(graph.form(&refuted.value));
        let is_too_large = range.low > refuted.allowed.high;
        let end = match is_too_large {
            true => format!("{} or more", range.low),
            false => format!("{} or less", range.high),
        };
        let stack = self
            .base
            .filter(|_| is_too_large)
            .zip(before_next_digit)
            .and_then(|(base, form)| entries(form, base, graph, self.notation));
        Ok(Some(Consequence { stack, end }))
    }
}
