//! What the checker finds, in words that say why.

use std::fmt;

use crate::numbers::{Expression, Literal, Notation, Number, Reject, Spec};
use crate::text::excerpt;

/// The result of a [`Check`](super::Check).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    pub(super) value: Option<Number>,
    pub(super) verdict: Verdict,
}

impl Grade {
    /// The value of the expression, if it has one that can be held exactly.
    pub fn value(&self) -> Option<&Number> {
        self.value.as_ref()
    }

    /// Whether the answer holds, and if not, why.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// Whether the answer is proved to hold.
    pub fn is_valid(&self) -> bool {
        self.verdict == Verdict::Valid
    }
}

/// Whether an answer holds. Only what is proved counts as valid or invalid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It does all that was asked.
    Valid,
    /// It does not.
    Invalid(Fault),
    /// It breaks no rule, but the value of this step cannot be held exactly.
    Undecided(Expression, Reject),
    /// A limit of the budget ended the check.
    Stopped,
}

/// Why an answer fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It has the first value, and the second was asked for.
    Value(Number, Number),
    /// This step has no value.
    Undefined(Expression),
    /// This step has a value that is not a whole number above 0.
    NotWhole(Expression, Number),
    /// The rules do not allow this operation.
    Operation(Spec),
    /// The rules do not allow a literal to be written like this.
    Literal(Literal),
    /// It uses this number or digit more often than it is given.
    Extra(Number),
    /// It leaves these numbers out.
    Unused(Vec<Number>),
    /// It has the given numbers in another order.
    Order,
}

/// A value or a step in a message, cut short if it is very long.
fn brief(part: &impl fmt::Display) -> String {
    excerpt(&part.to_string())
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value, target) => {
                write!(f, "it equals {}, not {}", brief(value), brief(target))
            }
            Self::Undefined(sum) => write!(f, "the step {} is undefined", brief(sum)),
            Self::NotWhole(sum, value) => {
                let (sum, value) = (brief(sum), brief(value));
                write!(f, "the step {sum} = {value} is not a whole number above 0")
            }
            Self::Operation(spec) => {
                write!(f, "the operation `{}` is not allowed", spec.symbol())?;
                match spec.notation() {
                    Notation::Prefix(_) => write!(f, " in front of a number ({})", spec.name()),
                    Notation::Postfix(symbol) if symbol == "!!" => {
                        f.write_str("; the factorial twice is written (4!)!")
                    }
                    _ => Ok(()),
                }
            }
            Self::Literal(literal) => {
                let why = if literal.has_leading_zero() {
                    "a literal cannot start with a needless 0"
                } else if literal.is_recurring() {
                    "the rules have no recurring decimals"
                } else if literal.is_decimal() {
                    "the rules have no decimals"
                } else {
                    "it is not a given number, and the rules do not let digits join"
                };
                write!(f, "{} is not allowed: {why}", brief(literal))
            }
            Self::Extra(number) => {
                write!(f, "it uses an extra {}, which is not given", brief(number))
            }
            Self::Unused(numbers) => {
                let numbers: Vec<_> = numbers.iter().map(brief).collect();
                write!(f, "it leaves {} unused", numbers.join(", "))
            }
            Self::Order => f.write_str("the numbers are not in the given order"),
        }
    }
}

impl std::error::Error for Fault {}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Valid => f.write_str("it is valid"),
            Self::Invalid(fault) => fault.fmt(f),
            Self::Undecided(sum, reject) => {
                write!(
                    f,
                    "cannot decide exactly: at the step {}, {reject}",
                    brief(sum)
                )
            }
            Self::Stopped => f.write_str("the check was stopped"),
        }
    }
}
