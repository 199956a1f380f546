//! The questions that can be asked, as solvers.

mod all_answers;
mod batch;
mod digits;
mod fewest;
mod make;
mod summarize;

pub use all_answers::AllAnswers;
pub use batch::Batch;
pub use digits::Digits;
pub use fewest::Fewest;
pub use make::Make;
pub use summarize::Summarize;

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

fn copies_of(digit: Number, copies: usize) -> Result<Vec<Number>, SetupError> {
    match copies {
        _ if !digit.is_integer() || digit.is_negative() => Err(SetupError::NotADigit(digit)),
        0 => Err(SetupError::NoNumbers),
        1..=Digits::MAX_COPIES => Ok(vec![digit; copies]),
        _ => Err(SetupError::TooManyCopies(copies)),
    }
}
