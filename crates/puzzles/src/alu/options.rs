//! What may be said about a program besides its text: what counts as accepted, and its inputs.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;

use super::digits::Digits;
use super::int::Int;
use super::machine::Registers;
use super::parse::integer;
use super::program::Register;
use crate::text::excerpt;

/// What is wrong with a set of digits, an accepted value, a pattern or an input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// This text is not a set of digits.
    #[error("`{0}` is not a set of the digits 0 to 9; write it like 0..9 or 1,3,5..7")]
    Digits(String),
    /// This text is not a register and a value.
    #[error("`{0}` is not a register and an integer; write it like z=0")]
    Accept(String),
    /// A pattern has this character.
    #[error("a pattern has only digits and `?`, but this one has `{0}`")]
    PatternCharacter(String),
    /// A pattern fixes a digit that is not allowed.
    #[error("the pattern has the digit {digit}, but the digits allowed are {allowed}")]
    PatternDigit {
        /// The digit in the pattern.
        digit: u8,
        /// The digits that inputs may have.
        allowed: Digits,
    },
    /// A pattern or an input is too long or too short.
    #[error("the program reads {wanted} input{}, not {given}", if *.wanted == 1 { "" } else { "s" })]
    Length {
        /// How many the program reads.
        wanted: usize,
        /// How many were given.
        given: usize,
    },
    /// An input has this character.
    #[error("an input is a string of digits, but this one has `{0}`")]
    InputCharacter(String),
}

/// The value that one register must have at the end. The default is `z=0`.
///
/// ```
/// use puzzles::alu::{Accept, Register};
///
/// assert_eq!("x = -1".parse(), Ok(Accept::new(Register::X, -1)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accept {
    pub(super) register: Register,
    pub(super) value: Int,
}

impl Accept {
    /// Accepts the inputs that leave `value` in `register`.
    pub fn new(register: Register, value: impl Into<BigInt>) -> Self {
        Self {
            register,
            value: value.into().into(),
        }
    }

    /// Whether a run that ends with these registers is accepted.
    pub fn holds(&self, registers: &Registers) -> bool {
        registers.0[self.register as usize] == self.value
    }
}

impl Default for Accept {
    fn default() -> Self {
        Self {
            register: Register::Z,
            value: Int::ZERO,
        }
    }
}

impl FromStr for Accept {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let read = |(register, value): (&str, &str)| {
            let register = Register::named(register.trim())?;
            Some(Self {
                register,
                value: integer(value.trim()).ok()?,
            })
        };
        let sides = text.split_once("==").or(text.split_once('='));
        sides
            .and_then(read)
            .ok_or_else(|| OptionError::Accept(excerpt(text)))
    }
}

impl fmt::Display for Accept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.register, self.value)
    }
}
