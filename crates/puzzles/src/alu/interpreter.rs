//! The interpreter. It knows only what each instruction does, and is the judge of every answer
//! that the solver gives.

use std::fmt;

use num_bigint::BigInt;

use super::instruction::{Instruction, Opcode, Register};
use super::int::Int;
use super::limits::MAX_BITS;
use crate::Meter;

/// The values of the four registers. They print as `w=1 x=0 y=0 z=-3`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Registers(pub(super) [Int; 4]);

/// Why a run ended before the last instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The program did something undefined, so the input is not accepted.
    #[error("line {line}: {fault}")]
    Fault {
        /// The line of the instruction.
        line: usize,
        /// What it did.
        fault: Fault,
    },
    /// A result has more than [`Program::MAX_BITS`](super::Program::MAX_BITS) bits.
    #[error("line {line}: the result is past the limit of {} bits", MAX_BITS)]
    TooLarge {
        /// The line of the instruction.
        line: usize,
    },
    /// The budget ran out.
    #[error("the run was stopped")]
    Stopped,
}

/// What the ALU leaves undefined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// `div a b` with b = 0.
    #[error("division by 0")]
    DivisionByZero,
    /// `mod a b` with a < 0.
    #[error("mod of a negative number")]
    NegativeDividend,
    /// `mod a b` with b <= 0.
    #[error("mod by a number that is not above 0")]
    BadModulus,
}

impl Registers {
    /// The value of `register`.
    pub fn get(&self, register: Register) -> BigInt {
        self.0[register as usize].to_big()
    }

    /// The words that their values hold on the heap.
    pub(super) fn heap_words(&self) -> usize {
        self.0.iter().map(Int::heap_words).sum()
    }

    /// Carries out one instruction, which reads `input` if it is an `inp`. Only work on big numbers
    /// is charged to `meter`.
    #[inline(always)]
    pub(super) fn execute(
        &mut self,
        instruction: &Instruction,
        input: &Int,
        meter: &mut Meter,
    ) -> Result<(), RunError> {
        // Nearly all instructions are well-defined arithmetic on machine words.
        if let &Int::Small(b) = self.operand(instruction)
            && let Int::Small(a) = &mut self.0[instruction.target as usize]
            && let Some(result) = match instruction.opcode {
                Opcode::Inp => input.to_word(),
                Opcode::Add => a.checked_add(b),
                Opcode::Mul => a.checked_mul(b),
                Opcode::Div => a.checked_div(b),
                Opcode::Mod => (*a >= 0 && b > 0).then(|| *a % b),
                Opcode::Eql => Some((*a == b).into()),
            }
        {
            *a = result;
            return Ok(());
        }
        self.execute_exactly(instruction, input, meter)
    }

    #[inline(always)]
    fn operand<'a>(&'a self, instruction: &'a Instruction) -> &'a Int {
        instruction
            .source
            .map_or(&instruction.literal, |source| &self.0[source as usize])
    }

    #[inline(never)]
    fn execute_exactly(
        &mut self,
        instruction: &Instruction,
        input: &Int,
        meter: &mut Meter,
    ) -> Result<(), RunError> {
        let line = instruction.line();
        let fault = |fault| Err(RunError::Fault { line, fault });
        let (a, b) = (
            &self.0[instruction.target as usize],
            self.operand(instruction),
        );
        let result = match instruction.opcode {
            Opcode::Inp => input.clone(),
            Opcode::Add => a + b,
            Opcode::Mul => a * b,
            Opcode::Div if b.is_zero() => return fault(Fault::DivisionByZero),
            Opcode::Div => a / b,
            Opcode::Mod if a.is_negative() => return fault(Fault::NegativeDividend),
            Opcode::Mod if !b.is_positive() => return fault(Fault::BadModulus),
            Opcode::Mod => a % b,
            Opcode::Eql => Int::from(a == b),
        };
        if let Int::Big(_) = result {
            if result.bits() > MAX_BITS {
                return Err(RunError::TooLarge { line });
            }
            meter
                .tick(result.heap_words() as u64)
                .map_err(|_| RunError::Stopped)?;
        }
        self.0[instruction.target as usize] = result;
        Ok(())
    }
}

impl fmt::Display for Registers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [w, x, y, z] = &self.0;
        write!(f, "w={w} x={x} y={y} z={z}")
    }
}

/// The fields `w`, `x`, `y` and `z`, as strings.
#[cfg(feature = "serde")]
impl serde::Serialize for Registers {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use crate::command::AsText;
        serializer.collect_map(
            Register::ALL
                .map(AsText)
                .iter()
                .zip(self.0.iter().map(AsText)),
        )
    }
}
