//! The trait for an operation of one's own, and the types that its inverse speaks in.

use super::spec::Spec;
use crate::numbers::value::{Number, Reject};

/// An operation on `N` numbers, where `N` is 1 or 2. For most, the closure builders of
/// [`Unary`](super::Unary) and [`Binary`](super::Binary) are shorter.
///
/// ```
/// use puzzles::numbers::{Binary, Known, Number, Operands, Operation, Operations, Reject, Spec};
///
/// struct Average;
///
/// impl Operation<2> for Average {
///     fn spec(&self) -> Spec {
///         Spec::function("avg").commutative()
///     }
///
///     fn apply(&self, [a, b]: [&Number; 2]) -> Result<Number, Reject> {
///         a.add(b)?.div(2)
///     }
///
///     fn invert(&self, result: &Number, known: Known<'_>) -> Result<Operands, Reject> {
///         match known {
///             Known::Left(other) | Known::Right(other) => Ok(result.mul(2)?.sub(other)?.into()),
///             Known::Nothing => Ok(Operands::Unknown),
///         }
///     }
/// }
///
/// let operations = Operations::basic().with(Binary::new(Average))?;
/// # Ok::<(), puzzles::numbers::OperationError>(())
/// ```
pub trait Operation<const N: usize>: Send + Sync + 'static {
    /// How it is written, what it costs, and which laws a search may rely on.
    fn spec(&self) -> Spec;

    /// The result. The same operands must always give the same.
    fn apply(&self, operands: [&Number; N]) -> Result<Number, Reject>;

    /// The values of the operand that is not `known` which give `result`. With this a search can
    /// work back from its targets, which is much faster than trying every operand.
    ///
    /// A wrong operand does no harm, since each is applied again, but a missing one can make a
    /// search call a target impossible. [`Reject::Undefined`] means that there is none.
    fn invert(&self, result: &Number, known: Known<'_>) -> Result<Operands, Reject> {
        let _ = (result, known);
        Ok(Operands::Unknown)
    }
}

/// The operand that is given when an operation is inverted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known<'a> {
    /// The operation is unary.
    Nothing,
    /// The left operand is this, and the right one is wanted.
    Left(&'a Number),
    /// The right operand is this, and the left one is wanted.
    Right(&'a Number),
}

/// The operands that give a result. A number, an `Option`, an array of two or a `Vec` converts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operands {
    /// No operand does.
    None,
    /// Only this one does.
    One(Number),
    /// Only these do, as with `x^2 = 9`.
    Two([Number; 2]),
    /// Only these do.
    Many(Vec<Number>),
    /// All or most do, as with `0 * x = 0`.
    Any,
    /// The operation cannot tell, so a search must try each.
    Unknown,
}

impl Operands {
    /// The operands, unless they are [`Any`](Self::Any) or [`Unknown`](Self::Unknown).
    #[inline]
    pub fn listed(&self) -> Option<&[Number]> {
        match self {
            Self::None => Some(&[]),
            Self::One(operand) => Some(std::slice::from_ref(operand)),
            Self::Two(operands) => Some(operands),
            Self::Many(operands) => Some(operands),
            Self::Any | Self::Unknown => None,
        }
    }
}

impl From<Number> for Operands {
    #[inline]
    fn from(operand: Number) -> Self {
        Self::One(operand)
    }
}

impl From<Option<Number>> for Operands {
    #[inline]
    fn from(operand: Option<Number>) -> Self {
        operand.map_or(Self::None, Self::One)
    }
}

impl From<[Number; 2]> for Operands {
    fn from(operands: [Number; 2]) -> Self {
        Self::Two(operands)
    }
}

impl From<Vec<Number>> for Operands {
    fn from(operands: Vec<Number>) -> Self {
        Self::Many(operands)
    }
}
