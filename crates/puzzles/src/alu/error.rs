//! Errors in what is said about a program besides its text.

/// What is wrong with a set of digits, an accepted value, a pattern or an input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// This text is not a set of digits.
    #[error("`{0}` is not a set of the digits 0 to 9; write it like 0..9 or 1,3,5..7")]
    Digits(String),
    /// This text is not one comparison of a register.
    #[error(
        "`{0}` does not compare a register with an integer or a register; write it like z=0, x>3"
    )]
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
        allowed: String,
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
