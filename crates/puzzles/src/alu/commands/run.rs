//! `alu run`.

use std::fmt;
use std::ops::ControlFlow;

use num_bigint::BigInt;
use serde::{Deserialize, Deserializer, Serialize};

use super::settings::puzzle_options;
use crate::alu::interpreter::{Registers, RunError};
use crate::alu::puzzle::Puzzle;
use crate::alu::run::Run;
use crate::command::{FromText, InputError, Report, Status};
use crate::{Budget, End, Search};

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
    }
}

fn integers<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<BigInt>>, D::Error> {
    let list = Option::<Vec<FromText<BigInt>>>::deserialize(deserializer)?;
    Ok(list.map(|list| list.into_iter().map(|read| read.0).collect()))
}

impl RunOptions {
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
        let mut is_shown = self.trace;
        let result = run.trace(cx, |instruction, registers| {
            is_shown = is_shown
                && sink(&TraceRow {
                    line: instruction.line(),
                    instruction,
                    registers,
                })
                .is_continue();
            ControlFlow::Continue(())
        });
        let mut report = RunReport::default();
        let reason = match result {
            Ok(registers) => {
                let holds = puzzle.accept.holds(report.registers.insert(registers));
                (!holds).then(|| format!("it does not end with {}", puzzle.accept))
            }
            Err(error @ RunError::Fault { line, .. }) => {
                report.line = Some(line);
                Some(error.to_string())
            }
            Err(error @ RunError::TooLarge { line }) if self.trace => {
                (report.line, report.reason) = (Some(line), Some(error.to_string()));
                return Ok(report);
            }
            Err(error @ RunError::TooLarge { .. }) => return Err(InputError::new(error)),
            Err(RunError::Stopped) => return Ok(report),
        };
        let is_held = self.inputs.is_none() || self.digits.is_some() || self.pattern.is_some();
        let ruled_out = ruled_out(puzzle, &run).filter(|_| is_held && report.line.is_none());
        report.reason = ruled_out.or(reason);
        report.accepted = Some(report.reason.is_none());
        Ok(report)
    }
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

/// The registers after one instruction.
#[derive(Clone, Debug, Serialize)]
pub struct TraceRow<'a> {
    line: usize,
    #[serde(serialize_with = "crate::alu::json::text")]
    instruction: &'a crate::alu::Instruction,
    #[serde(flatten)]
    registers: &'a Registers,
}

impl fmt::Display for TraceRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let instruction = self.instruction.to_string();
        write!(f, "{:>5}  {instruction:<12} {}", self.line, self.registers)
    }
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
        if let Some(registers) = &self.registers {
            writeln!(f, "{registers}")?;
        }
        let reason = self.reason.as_deref().unwrap_or_default();
        match self.accepted {
            Some(true) => writeln!(f, "Accepted."),
            Some(false) => writeln!(f, "Not accepted: {reason}."),
            None => writeln!(f, "Not decided: {reason}."),
        }
    }
}
