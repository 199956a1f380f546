//! What people type: expressions, definitions, the names of operations, and hands of numbers.
//!
//! A [`Vocabulary`] is the way in. It holds a `lexicon` of spellings, in which `parse` looks up
//! the operations of a formula, and turns a formula with parameters into a `definition`. An
//! answer is found in a longer `reply`, and read as `working`: formulas with equals signs.

mod definition;
mod error;
mod grouping;
mod hand;
mod lexicon;
mod limits;
mod line;
mod numeral;
mod parse;
mod reply;
mod scan;
mod vocabulary;
mod working;

pub use error::{ParseError, ParseErrorKind};
pub use hand::{Hand, HandError};
pub use lexicon::UnknownOperation;
pub(crate) use line::{answered_line, is_number_list, puzzle_line};
pub use vocabulary::{ListError, Vocabulary};
pub(crate) use working::Equation;
