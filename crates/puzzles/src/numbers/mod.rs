//! Number puzzles: the four fours, the 24 game, Countdown, the year game and Tchisla, in exact
//! arithmetic and with any operations.
//!
//! | To | Use |
//! |---|---|
//! | Reach targets | [`Make`], [`Digits`] or [`Fewest`], and a [`Batch`] for many hands |
//! | Choose the game | [`Rules`], with [`Operations`] that may be your own [`Unary`] and [`Binary`] |
//! | Mark an answer | [`Check`] |
//! | Set and rate puzzles | [`Deal`] and [`Rater`] |
//! | Read and print | [`Vocabulary`], [`Expression`] and [`Sheet`] |

mod answers;
mod check;
#[cfg(feature = "serde")]
pub mod commands;
mod deal;
mod difficulty;
mod engine;
mod expression;
mod floats;
mod language;
mod laws;
mod literal;
mod operation;
mod range;
mod rules;
mod sheet;
mod solvers;
mod targets;
mod tuning;
mod value;

pub use answers::{Answer, Answers, Row, Summary};
pub use check::{Check, Fault, Grade, Value, Verdict};
pub use deal::{Deal, DealError, Dealt, Level};
pub use difficulty::Rater;
pub use expression::{Expression, Node, Step, Subexpression, Symbols, SymbolsError};
pub use language::{
    Hand, HandError, ListError, ParseError, ParseErrorKind, UnknownOperation, Vocabulary,
};
pub use laws::{Law, Laws, Violation};
pub use literal::{Literal, Literals};
pub use operation::{
    AnyOperator, Binary, Known, Notation, Operands, Operation, OperationError, Operations,
    Operator, Precedence, Signs, Spec, Unary,
};
pub use rules::Rules;
pub use sheet::Sheet;
pub use solvers::{AllAnswers, Batch, Digits, Fewest, Make, SetupError, Summarize};
pub use targets::{Targets, TargetsError};
pub use value::{Number, NumberError, Reject};
