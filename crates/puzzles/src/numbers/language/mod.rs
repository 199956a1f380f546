//! What people type: expressions, definitions, the names of operations, and hands of numbers.

mod definition;
mod error;
mod hand;
mod parse;
mod rules;
mod vocabulary;

pub use error::{ParseError, ParseErrorKind};
pub use hand::{Hand, HandError};
pub use vocabulary::{ListError, UnknownOperation, Vocabulary};
