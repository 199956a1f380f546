//! Why an operation has no result.

use super::size::MAX_BITS;

/// Why an operation has no result. Only [`Undefined`](Self::Undefined) leaves a proof valid: the
/// others make a search bounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Reject {
    /// There is no such value, as with `1/0`.
    #[error("the value is undefined")]
    Undefined,
    /// The value is longer than [`Number::MAX_BITS`](super::Number::MAX_BITS), or than the search keeps.
    #[error("the value is past the limit of {MAX_BITS} bits")]
    TooLarge,
    /// The value is not a root of a fraction, as with `1 + sqrt(2)`.
    #[error("the value is not a fraction or a root of one, so it cannot be held exactly")]
    Unrepresentable,
}
