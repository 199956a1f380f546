//! Questions that are refused before a search starts.

use crate::numbers::engine::{MAX_COPIES, MAX_DIFFERENT};
use crate::numbers::{Number, TargetsError};

/// Why a solver cannot be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The range of targets is empty or too long.
    #[error(transparent)]
    Targets(#[from] TargetsError),
    /// There is no number to use.
    #[error("there must be at least one number")]
    NoNumbers,
    /// There are more numbers than [`Make::MAX_NUMBERS`](super::Make::MAX_NUMBERS).
    #[error("{0} numbers are past the limit of {MAX_DIFFERENT}")]
    TooManyNumbers(usize),
    /// There are more copies than [`Digits::MAX_COPIES`](super::Digits::MAX_COPIES).
    #[error("{0} copies are past the limit of {MAX_COPIES}")]
    TooManyCopies(usize),
    /// The number to be copied is negative, a fraction or a root.
    #[error("{0} is not a digit or another whole number")]
    NotADigit(Number),
    /// A given number is a root.
    #[error("{0} cannot be given: the numbers are integers or fractions")]
    NotRational(Number),
    /// Every answer was asked for, and unary operations give infinitely many.
    #[error("all answers can be listed for binary operations only, and `{0}` is unary")]
    UnaryOperation(String),
    /// The fewest copies were asked for all targets, of which there is no end.
    #[error("the fewest copies need a target or a range, not `all`")]
    EndlessTargets,
}
