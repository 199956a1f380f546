//! `alu run`.

use std::fmt;
use std::ops::ControlFlow;

use num_bigint::BigInt;
use serde::{Deserialize, Deserializer, Serialize};

use super::settings::puzzle_options;
use super::trace::{DigitTracer, TraceRow};
use crate::alu::accept::Comparison;
use crate::alu::effort::Effort;
use crate::alu::explain::{Diagnose, FailedCondition, base_of_stack};
use crate::alu::instruction::Instruction;
use crate::alu::int::Int;
use crate::alu::interpreter::{Registers, RunError};
use crate::alu::puzzle::Puzzle;
use crate::alu::run::Run;

use crate::command::{FromText, InputError, Report, Status};
use crate::{Budget, End, Search, Solver};

puzzle_options! {
    /// Asks what a program does with one input.
    pub struct RunOptions {
        /// One digit for each `inp`.
        pub input: Option<String>,
        /// Any integers in place of `input`. They are held to `digits` and `pattern` only if one
        /// of those is given.
        #[serde(deserialize_with = "integers")]
        pub inputs: Option<Vec<BigInt>>,
        /// Whether to show the registers after each instruction.
        pub trace: bool,
        /// Whether to trace with one row for each digit, and a stack shown as a stack.
        pub by_digit: bool,
    }
}

fn integers<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<BigInt>>, D::Error> {
    let list = Option::<Vec<FromText<BigInt>>>::deserialize(deserializer)?;
    Ok(list.map(|list| list.into_iter().map(|read| read.0).collect()))
}

impl RunOptions {
    /// Whether [`run`](Self::run) has rows for its sink.
    pub fn is_traced(&self) -> bool {
        self.trace || self.by_digit
    }

    /// Runs the program in `text`, and shows `sink` the trace, if one is asked for. If that breaks,
    /// the run goes on without it. An error comes only before the first row.
    pub fn run(
        &self,
        text: &str,
        budget: &Budget,
        sink: impl FnMut(&TraceRow) -> ControlFlow<()>,
    ) -> Result<RunReport, InputError> {
        let (report, end) = self
            .settings()
            .search(text, budget, |puzzle, cx| self.judge(puzzle, cx, sink))?;
        let mut report = report.transpose()?.unwrap_or_default();
        if let (None, End::Stopped(_)) = (report.accepted, &end) {
            (report.search, report.reason) = (Some(end.name()), Some(format!("the run was {end}")));
        }
        Ok(report)
    }

    fn judge(
        &self,
        puzzle: &Puzzle,
        cx: &Search,
        mut sink: impl FnMut(&TraceRow) -> ControlFlow<()>,
    ) -> Result<RunReport, InputError> {
        let run = match (&self.input, &self.inputs) {
            (Some(_), Some(_)) => return Err(InputError::new("give digits or `inputs`, not both")),
            (_, Some(inputs)) => Run::new(puzzle.program, inputs.iter().cloned()),
            (digits, _) => Run::on_digits(puzzle.program, digits.as_deref().unwrap_or_default()),
        };
        let run = run.map_err(InputError::new)?;
        let is_held = self.inputs.is_none() || self.digits.is_some() || self.pattern.is_some();
        // The verdict does not depend on these, so they are searches of their own, which may fail.
        let diagnose = || {
            let question = Diagnose::of_run(puzzle, &run).allow_any_input(!is_held);
            cx.attempt(u64::MAX, |cx| question.search(cx))
        };
        let find_base = |cx: &Search| {
            Effort::run(cx, puzzle.program, |effort| {
                base_of_stack(&puzzle.widened_to(&[]), effort)
            })?
        };
        let diagnosis = self.by_digit.then(diagnose);
        let base = self
            .by_digit
            .then(|| cx.attempt(u64::MAX, find_base).found)
            .flatten();
        let stack = (puzzle.accept.main_register(), base.as_ref());
        let mut tracer = diagnosis.as_ref().map(|failed| {
            DigitTracer::new(
                &puzzle.program.instructions,
                &run.inputs,
                stack,
                &failed.found,
            )
        });
        let mut is_shown = self.is_traced();
        let result = run.trace(cx, |instruction, registers| {
            let row = match &mut tracer {
                _ if !is_shown => None,
                Some(tracer) => tracer.advance(registers),
                None => Some(TraceRow::after(instruction, registers)),
            };
            is_shown &= row.is_none_or(|row| sink(&row).is_continue());
            ControlFlow::Continue(())
        });

        let mut report = RunReport {
            stack_base: base.as_ref().map(Int::to_big),
            ..RunReport::default()
        };
        let reason = match result {
            Ok(registers) => {
                let holds = puzzle.accept.holds(report.registers.insert(registers));
                (!holds).then(|| format!("it does not end with {}", puzzle.accept))
            }
            Err(error @ RunError::Fault { line, .. }) => {
                report.line = Some(line);
                Some(error.to_string())
            }
            Err(error @ RunError::TooLarge { line }) if self.is_traced() => {
                (report.line, report.reason) = (Some(line), Some(error.to_string()));
                return Ok(report);
            }
            Err(error @ RunError::TooLarge { .. }) => return Err(InputError::new(error)),
            Err(RunError::Stopped) => return Ok(report),
        };

        let ruled_out = ruled_out(puzzle, &run).filter(|_| is_held && report.line.is_none());
        report.reason = ruled_out.or(reason);
        report.accepted = Some(report.reason.is_none());
        if report.reason.is_some() {
            let mut diagnosis = diagnosis.unwrap_or_else(diagnose);
            if let (Some(registers), false) = (&report.registers, diagnosis.end.is_exhaustive()) {
                diagnosis
                    .found
                    .extend(failed_comparisons(puzzle, registers));
            }
            report.failed = Some(diagnosis.found);
        }
        Ok(report)
    }
}

/// What can be said of a program that is too much for the reducer: the comparisons that fail.
fn failed_comparisons(puzzle: &Puzzle, registers: &Registers) -> Vec<FailedCondition> {
    let line = puzzle
        .program
        .instructions
        .last()
        .map_or(0, Instruction::line);
    let failure = |comparison: &Comparison| FailedCondition {
        condition: comparison.to_string(),
        line,
        values: comparison
            .registers()
            .map(|register| (register.to_string(), registers.get(register)))
            .collect(),
        definitions: Vec::new(),
    };
    let comparisons = puzzle.accept.comparisons.iter();
    comparisons
        .filter(|comparison| !comparison.holds(registers))
        .map(failure)
        .collect()
}

/// Why the digits or the pattern rule out the input of `run`, if they do.
fn ruled_out(puzzle: &Puzzle, run: &Run) -> Option<String> {
    let mut inputs = run.inputs.iter().enumerate();
    let (place, input) = inputs.find(|(place, input)| !puzzle.allows(*place, input))?;
    let rule = match puzzle.fixed.get(place) {
        Some(Some(digit)) => format!("the pattern has {digit} there"),
        _ => format!("the digits allowed are {}", puzzle.digits),
    };
    Some(format!("d{} is {input}, but {rule}", place + 1))
}

/// What a program did with one input. With a trace, its JSON is the fields that follow `trace`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct RunReport {
    /// The registers, if the run came to the end.
    #[serde(flatten)]
    pub registers: Option<Registers>,
    /// Whether the input is accepted, unless a limit ended the run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accepted: Option<bool>,
    /// The line that was undefined, or whose result was past the limit on numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<&'static str>,
    /// Why the input is not accepted, or why that is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The conditions that a rejected input fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed: Option<Vec<FailedCondition>>,
    /// The base of the stack, if the trace shows one.
    #[serde(
        skip_serializing_if = "Option::is_none",
        serialize_with = "crate::alu::json::optional_text"
    )]
    pub stack_base: Option<BigInt>,
}

impl Report for RunReport {
    fn status(&self) -> Status {
        match (self.accepted, self.search) {
            (Some(accepted), _) => accepted.into(),
            (None, Some(_)) => Status::Stopped,
            (None, None) => Status::BadInput,
        }
    }
}

impl fmt::Display for RunReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(base) = &self.stack_base {
            writeln!(f, "The stack is in base {base}, with its top on the right.")?;
        }
        if let Some(registers) = &self.registers {
            writeln!(f, "{registers}")?;
        }
        let reason = self.reason.as_deref().unwrap_or_default();
        match self.accepted {
            Some(true) => writeln!(f, "Accepted."),
            Some(false) => writeln!(f, "Not accepted: {reason}."),
            None => writeln!(f, "Not decided: {reason}."),
        }?;
        self.failed
            .iter()
            .flatten()
            .try_for_each(|failure| writeln!(f, "  {failure}"))
    }
}
