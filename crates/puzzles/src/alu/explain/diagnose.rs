//! Why one input is rejected: the reducer's conditions, each worked out on that input.
//!
//! A condition is stated as if all others held, so one wrong digit fails only its own, although in
//! the real run it upsets every comparison after it.

use std::fmt;

use num_bigint::BigInt;

use super::contradiction::reduce_for_reader;
use super::formula::Definition;
use super::notation::Notation;
use super::replay::Replay;
use crate::alu::digits::digit_name;
use crate::alu::effort::{Effort, Result};
use crate::alu::error::OptionError;
use crate::alu::instruction::Opcode;
use crate::alu::int::Int;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::{Form, FormView, Graph};
use crate::alu::run::Run;
use crate::alu::solve::Value;
use crate::sorting::ColdSort;
use crate::{Search, Solver};

/// Finds the conditions that one input fails, in the order of their lines. If the search is
/// exhaustive, there are none exactly if the input is accepted.
///
/// ```
/// use puzzles::alu::{Diagnose, Program, Puzzle};
/// use puzzles::{Budget, Solver};
///
/// let program = Program::parse("inp x\ninp z\nadd x 4\neql z x\neql z 0")?;
/// let puzzle = Puzzle::new(&program);
/// let failed = Diagnose::on_digits(&puzzle, "38")?.solve(&Budget::default()).found;
/// assert_eq!(failed[0].to_string(), "d2 = d1 + 4 (line 4) fails: d1 is 3 and d2 is 8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagnose<'a> {
    puzzle: &'a Puzzle<'a>,
    inputs: Vec<Int>,
    allows_any_input: bool,
}

impl<'a> Diagnose<'a> {
    /// Asks about any integers, one for each `inp`.
    pub fn new(
        puzzle: &'a Puzzle<'a>,
        inputs: impl IntoIterator<Item: Into<BigInt>>,
    ) -> Result<Self, OptionError> {
        Run::new(puzzle.program, inputs).map(|run| Self::of_run(puzzle, &run))
    }

    /// Asks about a string of digits, one for each `inp`.
    pub fn on_digits(puzzle: &'a Puzzle<'a>, digits: &str) -> Result<Self, OptionError> {
        Run::on_digits(puzzle.program, digits).map(|run| Self::of_run(puzzle, &run))
    }

    /// `run` must be of the puzzle's program.
    pub(in crate::alu) fn of_run(puzzle: &'a Puzzle<'a>, run: &Run) -> Self {
        Self {
            puzzle,
            inputs: run.inputs.clone(),
            allows_any_input: false,
        }
    }

    /// Whether to pass over the puzzle's digits and pattern, which are otherwise conditions too.
    pub fn allow_any_input(self, allows_any_input: bool) -> Self {
        Self {
            allows_any_input,
            ..self
        }
    }

    /// The inputs that the digits or the pattern rule out.
    fn ruled_out(&self) -> impl Iterator<Item = FailedCondition> {
        let instructions = self.puzzle.program.instructions.iter();
        let reads = instructions.filter(|instruction| instruction.opcode == Opcode::Inp);
        let inputs = self.inputs.iter().zip(reads).enumerate();
        inputs
            .filter(|(place, (input, _))| {
                !self.allows_any_input && !self.puzzle.allows(*place, input)
            })
            .map(|(place, (input, read))| {
                let (name, choices) = (digit_name(place), self.puzzle.choices(place));
                let sign = if choices.len() == 1 { "=" } else { "in" };
                FailedCondition {
                    condition: format!("{name} {sign} {choices}"),
                    line: read.line(),
                    values: vec![(name, input.to_big())],
                    definitions: Vec::new(),
                }
            })
    }

    fn find(&self, failed: &mut Vec<FailedCondition>, effort: &mut Effort) -> Result {
        let mut memory = effort.memory();
        let mut keep = |failure: FailedCondition, effort: &mut Effort| {
            effort.tick(failure.bytes())?;
            memory.grow_by(failure.bytes())?;
            failed.push(failure);
            Result::<()>::Ok(())
        };
        for failure in self.ruled_out() {
            keep(failure, effort)?;
        }
        let puzzle = self.puzzle.widened_to(&self.inputs);
        let (reduction, _) = reduce_for_reader(&puzzle, effort)?;
        let graph = reduction.graph();
        let values = evaluate(graph, &self.inputs, effort)?;
        let notation = Notation::new(graph, effort)?;
        // A refuted condition is the last, and may need its sides back to be worth reading.
        let difference = match graph.refuted() {
            Some(refuted) => Replay::new(
                &puzzle,
                &reduction.assumptions,
                &mut effort.memory(),
                effort,
            )?
            .refuted_difference(refuted, graph),
            None => None,
        };
        for (index, condition) in graph.conditions.iter().enumerate() {
            let form = graph.form(&condition.value);
            effort.tick(form.bytes())?;
            // A condition has no value only after an earlier one has failed.
            if value_of(form, &values).is_none_or(|value| condition.allowed.contains(&value)) {
                continue;
            }
            let difference = difference
                .as_ref()
                .filter(|_| index + 1 == graph.conditions.len());
            let (subject, formula) = match difference.map(Form::view) {
                Some(form) => (form, notation.relation(form, "=", &Int::ZERO)),
                None => (graph.shown_form(condition), notation.condition(condition)),
            };
            let named = notation.names_in(subject);
            let value = |&node: &usize| {
                Some((
                    notation.name(node).to_owned(),
                    values[node].as_ref()?.to_big(),
                ))
            };
            let failure = FailedCondition {
                condition: formula,
                line: condition.line as usize,
                values: named.iter().filter_map(value).collect(),
                definitions: named
                    .iter()
                    .filter_map(|&node| notation.definition(node).cloned())
                    .collect(),
            };
            keep(failure, effort)?;
        }
        Ok(())
    }
}

impl Solver for Diagnose<'_> {
    type Output = Vec<FailedCondition>;

    fn search(&self, cx: &Search) -> Vec<FailedCondition> {
        let mut failed = Vec::new();
        Effort::run(cx, self.puzzle.program, |effort| {
            self.find(&mut failed, effort)
        });
        failed.cold_sort_by_key(|failure| failure.line);
        failed
    }
}

/// The value of each node. One has none if it is undefined, or is outside its bounds, which hold
/// only for inputs that meet the conditions before it.
fn evaluate(graph: &Graph, inputs: &[Int], effort: &mut Effort) -> Result<Vec<Option<Int>>> {
    let mut values: Vec<_> = inputs.iter().cloned().map(Some).collect();
    for (id, node) in graph.operations() {
        effort.tick(16 * (1 + graph.ranges[id].heap_words()))?;
        let [left, right] =
            [&node.left, &node.right].map(|side| value_of(graph.form(side), &values));
        let value = left
            .zip(right)
            .and_then(|(left, right)| Int::apply(node.kind, &left, &right));
        values.push(value.filter(|value| graph.ranges[id].contains(value)));
    }
    Ok(values)
}

fn value_of(form: FormView, values: &[Option<Int>]) -> Option<Int> {
    let mut total = form.constant.clone();
    for term in form.terms {
        total.add_product(&term.factor, values[term.node].as_ref()?);
    }
    Some(total)
}

/// A condition that an input does not meet. It prints as a sentence, such as
/// `d9 = d8 + 6 (line 151) fails: d8 is 3 and d9 is 8`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FailedCondition {
    /// A formula, in the notation of [`Reduced`](super::Reduced).
    pub condition: String,
    /// The line that it comes from.
    pub line: usize,
    /// The value of each name in it.
    #[cfg_attr(
        feature = "serde",
        serde(serialize_with = "crate::alu::json::text_map")
    )]
    pub values: Vec<(String, BigInt)>,
    /// What those names stand for that are not digits.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub definitions: Vec<Definition>,
}

impl FailedCondition {
    /// The memory that it takes, with its share of a list.
    fn bytes(&self) -> usize {
        let values = self
            .values
            .iter()
            .map(|(_, value)| 128 + 8 * value.iter_u64_digits().len());
        let definitions = self.definitions.iter().map(Definition::bytes);
        2 * size_of::<Self>() + self.condition.capacity() + values.chain(definitions).sum::<usize>()
    }
}

impl fmt::Display for FailedCondition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (line {}) fails", self.condition, self.line)?;
        for (index, (name, value)) in self.values.iter().enumerate() {
            let lead = match index {
                0 => ":",
                _ if index + 1 == self.values.len() => " and",
                _ => ",",
            };
            write!(f, "{lead} {name} is {value}")?;
        }
        for (index, definition) in self.definitions.iter().enumerate() {
            write!(
                f,
                "{} {definition}",
                if index == 0 { ", where" } else { " and" }
            )?;
        }
        Ok(())
    }
}
