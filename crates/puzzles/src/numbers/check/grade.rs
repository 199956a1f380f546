//! What the checker finds, in words that say why.

use std::fmt;

use crate::numbers::expression::Expression;
use crate::numbers::literal::Literal;
use crate::numbers::operation::{Notation, Spec};
use crate::numbers::value::{Number, Reject};
use crate::text::excerpt;

/// The result of a [`Check`](super::Check).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    pub(super) expression: Expression,
    pub(super) value: Option<Number>,
    pub(super) verdict: Verdict,
}

impl Grade {
    /// The answer as one expression, into which its steps are joined. If a step is false or
    /// cannot be worked out, this is that step.
    pub fn expression(&self) -> &Expression {
        &self.expression
    }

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
    /// It breaks no rule, but takes more arithmetic than a check may.
    TooMuchWork,
    /// A limit of the budget ended the check.
    Stopped,
}

impl Verdict {
    /// The kind of failure in one word: `undefined`, `value`, `step`, `numbers`, `operation`,
    /// `rule` or `undecided`. A valid answer and a stopped check have none.
    pub fn fault_name(&self) -> Option<&'static str> {
        Some(match self {
            Self::Valid | Self::Stopped => return None,
            Self::Undecided(..) | Self::TooMuchWork => "undecided",
            Self::Invalid(Fault::Undefined(_)) => "undefined",
            Self::Invalid(Fault::Value { .. }) => "value",
            Self::Invalid(Fault::Step { .. }) => "step",
            Self::Invalid(Fault::Extra(_) | Fault::Unused(_)) => "numbers",
            Self::Invalid(Fault::Operation(_)) => "operation",
            Self::Invalid(Fault::NotWhole { .. } | Fault::Literal(_) | Fault::Order) => "rule",
        })
    }
}

/// Why an answer fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It has another value than the target.
    Value {
        /// What it equals.
        value: Value,
        /// What was asked for.
        target: Number,
    },
    /// The two sides of an equals sign differ.
    Step {
        /// The side that does the work.
        work: Expression,
        /// What that equals.
        value: Value,
        /// What it is said to equal.
        claim: Expression,
    },
    /// This step has no value.
    Undefined(Expression),
    /// A step has a value that the rules forbid: a fraction, a negative number, or perhaps 0.
    NotWhole {
        /// The step.
        step: Expression,
        /// What it equals.
        value: Number,
    },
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

/// The value of a wrong answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// It is this.
    Exact(Number),
    /// It cannot be held exactly, and is near this decimal.
    About(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(value) => f.write_str(&brief(value)),
            Self::About(decimal) => write!(f, "about {}", brief(decimal)),
        }
    }
}

/// A value or a step in a message, cut short if it is very long.
fn brief(part: &impl fmt::Display) -> String {
    excerpt(&part.to_string())
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value { value, target } => write!(f, "it equals {value}, not {}", brief(target)),
            Self::Step { work, value, claim } => {
                write!(f, "{} equals {value}, not {}", brief(work), brief(claim))
            }
            Self::Undefined(step) => write!(f, "the step {} is undefined", brief(step)),
            Self::NotWhole { step, value } => {
                let why = match value {
                    _ if !value.is_integer() => "is not a whole number",
                    _ if value.is_negative() => "goes below 0",
                    _ => "is not above 0",
                };
                write!(f, "the step {} = {} {why}", brief(step), brief(value))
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
            Self::Undecided(step, reject) => {
                write!(
                    f,
                    "cannot decide exactly: at the step {}, {reject}",
                    brief(step)
                )
            }
            Self::TooMuchWork => {
                f.write_str("cannot decide: it is past the limit on the work of one check")
            }
            Self::Stopped => f.write_str("the check was stopped"),
        }
    }
}
