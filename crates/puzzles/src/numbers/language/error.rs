//! Why a text is not an expression or a definition.

use super::hand::HandError;
use super::lexicon::UnknownOperation;
use super::limits::{MAX_DEFINITION, MAX_LENGTH, MAX_NESTING, MAX_STEPS};
use crate::numbers::operation::OperationError;
use crate::numbers::targets::TargetsError;
use crate::numbers::value::NumberError;
use crate::text::Located;

/// What is wrong with an expression, a definition or a line of a batch, and where.
pub type ParseError = Located<ParseErrorKind>;

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// Something else had to come here.
    #[error("expected {wanted}, found {found}")]
    Expected {
        /// What would have fitted.
        wanted: &'static str,
        /// What is there.
        found: String,
    },
    /// An answer has nothing in it.
    #[error("no answer is given")]
    Blank,
    /// A bracket has no partner.
    #[error("this `{0}` is never closed")]
    Unclosed(&'static str),
    /// A word names no operation.
    #[error(transparent)]
    Unknown(#[from] UnknownOperation),
    /// A call has too few or too many operands.
    #[error("`{name}` is written {name}({})", ["x", "x, y"][.operands - 1])]
    Call {
        /// The operation.
        name: String,
        /// How many operands it takes.
        operands: usize,
    },
    /// People read this in two ways. With advice on how to write it.
    #[error("this is ambiguous: {0}")]
    Ambiguous(&'static str),
    /// A number is malformed or too large.
    #[error(transparent)]
    Number(#[from] NumberError),
    /// The numbers of a line are malformed.
    #[error(transparent)]
    Hand(#[from] HandError),
    /// The targets of a line are malformed.
    #[error(transparent)]
    Targets(#[from] TargetsError),
    /// A line seems to end with its target.
    #[error(
        "this number is set apart as if it were the target, but the target comes first, as in \
         `24 3 3 8 8` or `24: 3, 8`"
    )]
    TargetLast,
    /// A definition cannot have this name.
    #[error(transparent)]
    Name(#[from] OperationError),
    /// A definition does not start as it must.
    #[error(
        "a definition has a name, one or two different parameters and a formula, as in avg(a,b)=(a+b)/2"
    )]
    Head,
    /// The text is longer than [`MAX_LENGTH`](super::Vocabulary::MAX_LENGTH).
    #[error("the text is past the limit of {MAX_LENGTH} bytes")]
    TooLong,
    /// The text nests deeper than [`MAX_NESTING`](super::Vocabulary::MAX_NESTING).
    #[error("the nesting is past the limit of {MAX_NESTING} levels")]
    TooDeep,
    /// An answer has more than [`MAX_STEPS`](super::Vocabulary::MAX_STEPS) steps.
    #[error("the answer is past the limit of {MAX_STEPS} steps")]
    TooManySteps,
    /// A definition has more than [`MAX_DEFINITION`](super::Vocabulary::MAX_DEFINITION) terms.
    #[error(
        "with the definitions that it uses, this one is past the limit of {MAX_DEFINITION} terms"
    )]
    TooComplex,
}
