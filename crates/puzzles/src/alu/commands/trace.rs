//! The rows of `alu run --trace`: one for each instruction, or one for each digit.

use std::fmt;

use serde::Serialize;

use crate::alu::explain::FailedCondition;
use crate::alu::instruction::{Instruction, Opcode, Register};
use crate::alu::int::Int;
use crate::alu::interpreter::Registers;
use crate::alu::json;
use crate::alu::tuning::MOST_TRACED_ENTRIES;

/// The registers after one instruction, or after all the instructions of one digit. It prints as
/// one line.
#[derive(Clone, Debug, Serialize)]
pub struct TraceRow<'a> {
    line: usize,
    #[serde(flatten)]
    content: Content<'a>,
    #[serde(flatten)]
    registers: &'a Registers,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Content<'a> {
    Instruction {
        #[serde(serialize_with = "json::text")]
        instruction: &'a Instruction,
    },
    Digit {
        digit: String,
        #[serde(serialize_with = "json::text")]
        value: &'a Int,
        /// From the bottom, which is `...` if the stack is too deep to show.
        #[serde(skip_serializing_if = "Option::is_none")]
        stack: Option<Vec<String>>,
        /// The conditions that fail on this digit's lines.
        fails: Vec<&'a str>,
        #[serde(skip)]
        tracer: &'a DigitTracer<'a>,
    },
}

impl<'a> TraceRow<'a> {
    pub(super) fn after(instruction: &'a Instruction, registers: &'a Registers) -> Self {
        Self {
            line: instruction.line(),
            content: Content::Instruction { instruction },
            registers,
        }
    }
}

impl fmt::Display for TraceRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            line, registers, ..
        } = self;
        match &self.content {
            Content::Instruction { instruction } => {
                write!(f, "{line:>5}  {:<12} {registers}", instruction.to_string())
            }
            Content::Digit {
                digit,
                value,
                stack,
                fails,
                tracer,
            } => {
                let [name_width, line_width] = tracer.widths;
                write!(
                    f,
                    "line {line:<line_width$}  {digit:>name_width$} = {value}  "
                )?;
                match stack {
                    Some(entries) => write!(f, "{} = [{}]", tracer.register, entries.join(", "))?,
                    None => write!(f, "{registers}")?,
                }
                fails
                    .iter()
                    .try_for_each(|condition| write!(f, "  <- {condition} fails"))
            }
        }
    }
}

/// Makes a row at the end of each digit's instructions.
#[derive(Debug)]
pub(super) struct DigitTracer<'a> {
    instructions: &'a [Instruction],
    inputs: &'a [Int],
    /// The register that is shown as a stack, if `base` says that it is one.
    register: Register,
    base: Option<&'a Int>,
    /// The widths of the longest name of a digit and of the last line's number.
    widths: [usize; 2],
    /// The instructions and the digits that have been read, and the line of the last digit.
    executed: usize,
    read: usize,
    read_on: usize,
    /// Those that no row has shown yet, in the order of their lines.
    failed: &'a [FailedCondition],
}

impl<'a> DigitTracer<'a> {
    pub fn new(
        instructions: &'a [Instruction],
        inputs: &'a [Int],
        (register, base): (Register, Option<&'a Int>),
        failed: &'a [FailedCondition],
    ) -> Self {
        let last_line = instructions.last().map_or(0, Instruction::line);
        let widths = [
            format!("d{}", inputs.len()).len(),
            last_line.to_string().len(),
        ];
        Self {
            instructions,
            inputs,
            register,
            base,
            widths,
            executed: 0,
            read: 0,
            read_on: 0,
            failed,
        }
    }

    /// Takes in that the next instruction has left `registers`.
    pub fn advance<'r>(&'r mut self, registers: &'r Registers) -> Option<TraceRow<'r>> {
        let instruction = &self.instructions[self.executed];
        self.executed += 1;
        if instruction.opcode == Opcode::Inp {
            (self.read, self.read_on) = (self.read + 1, instruction.line());
        }
        let next = self.instructions.get(self.executed);
        if self.read == 0 || next.is_some_and(|next| next.opcode != Opcode::Inp) {
            return None;
        }
        let reached = self
            .failed
            .partition_point(|failure| failure.line <= instruction.line());
        let fails = self.failed.split_off(..reached).unwrap_or_default();
        let content = Content::Digit {
            digit: format!("d{}", self.read),
            value: &self.inputs[self.read - 1],
            stack: self
                .base
                .and_then(|base| entries(&registers.0[self.register as usize], base)),
            fails: fails.iter().map(|failure| &*failure.condition).collect(),
            tracer: self,
        };
        Some(TraceRow {
            line: self.read_on,
            content,
            registers,
        })
    }
}

/// The digits of `value` in `base`, unless it is negative.
fn entries(value: &Int, base: &Int) -> Option<Vec<String>> {
    let (mut rest, mut entries) = (value.clone(), Vec::new());
    while rest.is_positive() && entries.len() < MOST_TRACED_ENTRIES {
        entries.push((&rest % base).to_string());
        rest = rest / base;
    }
    entries.extend(rest.is_positive().then(|| "...".to_owned()));
    entries.reverse();
    (!value.is_negative()).then_some(entries)
}
