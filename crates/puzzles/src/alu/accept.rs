//! What the registers must hold at the end for an input to be accepted.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;

use super::error::OptionError;
use super::instruction::{Operand, Register};
use super::int::Int;
use super::interpreter::Registers;
use super::parse::integer;
use crate::text::excerpt;

/// Comparisons between registers and integers, all of which must hold at the end. The default is
/// `z=0`.
///
/// ```
/// use puzzles::alu::{Accept, Operand, Register, Relation};
///
/// let above_y = Accept::comparing(Register::X, Relation::Greater, Operand::Register(Register::Y));
/// assert_eq!("z = -1, x > y".parse(), Ok(Accept::new(Register::Z, -1).and(above_y)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Accept {
    /// At least one.
    pub(super) comparisons: Vec<Comparison>,
}

impl Accept {
    /// Accepts the inputs that leave `value` in `register`.
    pub fn new(register: Register, value: impl Into<BigInt>) -> Self {
        Self::comparing(register, Relation::Equal, Operand::Integer(value.into()))
    }

    /// Accepts the inputs that leave `register` in this relation to `operand`.
    pub fn comparing(register: Register, relation: Relation, operand: Operand) -> Self {
        let (source, literal) = match operand {
            Operand::Register(source) => (Some(source), Int::ZERO),
            Operand::Integer(value) => (None, value.into()),
        };
        Self {
            comparisons: vec![Comparison {
                register,
                relation,
                source,
                literal,
            }],
        }
    }

    /// Accepts the inputs that both accept.
    pub fn and(mut self, other: Self) -> Self {
        self.comparisons.extend(other.comparisons);
        self
    }

    /// Whether a run that ends with these registers is accepted.
    pub fn holds(&self, registers: &Registers) -> bool {
        self.comparisons
            .iter()
            .all(|comparison| comparison.holds(registers))
    }

    /// The first register that is named, which explanations follow through the program.
    pub(super) fn main_register(&self) -> Register {
        self.comparisons[0].register
    }
}

impl Default for Accept {
    fn default() -> Self {
        Self::new(Register::Z, 0)
    }
}

impl FromStr for Accept {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let read = |item: &str| {
            Comparison::read(item).ok_or_else(|| OptionError::Accept(excerpt(item.trim())))
        };
        let comparisons = text.split(',').map(read).collect::<Result<_, _>>()?;
        Ok(Self { comparisons })
    }
}

impl fmt::Display for Accept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comparisons: Vec<_> = self.comparisons.iter().map(ToString::to_string).collect();
        f.write_str(&comparisons.join(", "))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Accept {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::command::FromText::deserialize(deserializer).map(|read| read.0)
    }
}

/// A register against another, or against a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Comparison {
    pub register: Register,
    pub relation: Relation,
    /// The right side, or `None` if that is `literal`, which is otherwise 0.
    pub source: Option<Register>,
    pub literal: Int,
}

impl Comparison {
    /// Either side may be the number, so `3 < x` is read as `x > 3`.
    fn read(text: &str) -> Option<Self> {
        let split = |&(sign, relation): &(&str, Relation)| Some((text.split_once(sign)?, relation));
        let ((left, right), relation) = Relation::SPELLINGS.iter().find_map(split)?;
        let (left, right) = (left.trim(), right.trim());
        let (register, relation, other) = match Register::named(left) {
            Some(register) => (register, relation, right),
            None => (Register::named(right)?, relation.reversed(), left),
        };
        let source = Register::named(other);
        let literal = match source {
            Some(_) => Int::ZERO,
            None => integer(other).ok()?,
        };
        Some(Self {
            register,
            relation,
            source,
            literal,
        })
    }

    pub fn holds(&self, registers: &Registers) -> bool {
        let right = self
            .source
            .map_or(&self.literal, |source| &registers.0[source as usize]);
        let order = registers.0[self.register as usize].cmp(right);
        match self.relation {
            Relation::Equal => order.is_eq(),
            Relation::NotEqual => order.is_ne(),
            Relation::Less => order.is_lt(),
            Relation::AtMost => order.is_le(),
            Relation::Greater => order.is_gt(),
            Relation::AtLeast => order.is_ge(),
        }
    }

    /// The registers that it reads.
    pub fn registers(&self) -> impl Iterator<Item = Register> {
        [self.register]
            .into_iter()
            .chain(self.source.filter(|&source| source != self.register))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} ", self.register, self.relation)?;
        match self.source {
            Some(source) => write!(f, "{source}"),
            None => write!(f, "{}", self.literal),
        }
    }
}

/// How one value must compare with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// `=`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    Greater,
    /// `>=`
    AtLeast,
}

impl Relation {
    /// The ways to write each. `<=` comes before `<` and `=`, so that it is found first.
    const SPELLINGS: [(&str, Self); 10] = [
        ("==", Self::Equal),
        ("!=", Self::NotEqual),
        ("<=", Self::AtMost),
        (">=", Self::AtLeast),
        ("=", Self::Equal),
        ("<", Self::Less),
        (">", Self::Greater),
        ("≠", Self::NotEqual),
        ("≤", Self::AtMost),
        ("≥", Self::AtLeast),
    ];

    /// The same relation with its sides exchanged.
    fn reversed(self) -> Self {
        match self {
            Self::Equal | Self::NotEqual => self,
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
        }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["=", "!=", "<", "<=", ">", ">="][*self as usize])
    }
}
