//! What the registers must hold at the end for an input to be accepted.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;

use super::error::OptionError;
use super::instruction::Register;
use super::int::Int;
use super::interpreter::Registers;
use super::parse::integer;
use crate::text::excerpt;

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

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Accept {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::command::FromText::deserialize(deserializer).map(|read| read.0)
    }
}
