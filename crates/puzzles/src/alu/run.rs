//! Running a program on one input.

use std::ops::ControlFlow;

use num_bigint::BigInt;

use super::error::OptionError;
use super::instruction::{Instruction, Opcode};
use super::int::Int;
use super::interpreter::{Registers, RunError};
use super::program::Program;
use crate::text::excerpt;
use crate::{Search, Solver};

/// A program with a value for each `inp`. Solving it runs it.
///
/// ```
/// use puzzles::alu::{Program, Register, Run};
/// use puzzles::{Budget, Solver};
///
/// let program = Program::parse("inp z\ninp x\ndiv z x")?;
/// let registers = Run::new(&program, [13, -5])?.solve(&Budget::default()).found?;
/// assert_eq!(registers.get(Register::Z), (-2).into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Run<'a> {
    program: &'a Program,
    pub(super) inputs: Vec<Int>,
}

impl<'a> Run<'a> {
    /// A run on any integers, one for each `inp`.
    pub fn new(
        program: &'a Program,
        inputs: impl IntoIterator<Item: Into<BigInt>>,
    ) -> Result<Self, OptionError> {
        let inputs = inputs.into_iter().map(|input| Int::from(input.into()));
        Self::checked(program, inputs.collect())
    }

    /// A run on a string of digits, one for each `inp`.
    pub fn on_digits(program: &'a Program, digits: &str) -> Result<Self, OptionError> {
        let digit = |c: char| match c.to_digit(10) {
            Some(digit) => Ok(Int::Small(digit.into())),
            None => Err(OptionError::InputCharacter(excerpt(&c.to_string()))),
        };
        let inputs = digits.trim().chars().map(digit);
        Self::checked(program, inputs.collect::<Result<_, _>>()?)
    }

    fn checked(program: &'a Program, inputs: Vec<Int>) -> Result<Self, OptionError> {
        program.check_length(inputs.len())?;
        Ok(Self { program, inputs })
    }

    /// Runs the program, and shows `watch` the registers after each instruction. If it breaks,
    /// the run ends with [`RunError::Stopped`].
    pub fn trace(
        &self,
        cx: &Search,
        mut watch: impl FnMut(&Instruction, &Registers) -> ControlFlow<()>,
    ) -> Result<Registers, RunError> {
        let (mut registers, mut meter) = (Registers::default(), cx.meter());
        let (mut inputs, mut input) = (self.inputs.iter(), &Int::ZERO);
        for instruction in &self.program.instructions {
            if instruction.opcode == Opcode::Inp {
                input = inputs.next().expect("there is an input for each `inp`");
            }
            registers.execute(instruction, input, &mut meter)?;
            // The watcher may well print all four registers.
            let size = registers.heap_words();
            if watch(instruction, &registers).is_break() || meter.tick(1 + size as u64).is_err() {
                return Err(RunError::Stopped);
            }
        }
        Ok(registers)
    }
}

impl Solver for Run<'_> {
    type Output = Result<Registers, RunError>;

    fn search(&self, cx: &Search) -> Self::Output {
        self.trace(cx, |_, _| ControlFlow::Continue(()))
    }
}
