//! What people type: expressions, definitions, the names of operations, and hands of numbers.
//!
//! A [`Vocabulary`] is the way in. It holds a `lexicon` of spellings, in which `parse` looks up
//! the operations of a formula, and turns a formula with parameters into a `definition`.

mod definition;
mod error;
mod hand;
mod lexicon;
mod limits;
mod line;
mod parse;
mod vocabulary;

pub use error::{ParseError, ParseErrorKind};
pub use hand::{Hand, HandError};
pub use lexicon::UnknownOperation;
pub(crate) use line::puzzle_line;
pub use vocabulary::{ListError, Vocabulary};
