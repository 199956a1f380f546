//! The questions that can be asked, as solvers.

mod batch;
mod digits;
mod fewest;
mod make;

pub use batch::Batch;
pub use digits::Digits;
pub use fewest::Fewest;
pub use make::Make;

use super::{Number, TargetsError};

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
    /// There are more numbers than [`Make::MAX_NUMBERS`].
    #[error("{0} numbers are past the limit of {most}", most = Make::MAX_NUMBERS)]
    TooManyNumbers(usize),
    /// There are more copies than [`Digits::MAX_COPIES`].
    #[error("{0} copies are past the limit of {most}", most = Digits::MAX_COPIES)]
    TooManyCopies(usize),
    /// A digit is above 9.
    #[error("{0} is not a digit from 0 to 9")]
    NotADigit(u8),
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

fn copies_of(digit: u8, copies: usize) -> Result<Vec<Number>, SetupError> {
    match (digit, copies) {
        (10.., _) => Err(SetupError::NotADigit(digit)),
        (_, 0) => Err(SetupError::NoNumbers),
        (_, 1..=Digits::MAX_COPIES) => Ok(vec![digit.into(); copies]),
        _ => Err(SetupError::TooManyCopies(copies)),
    }
}
