//! Puzzles as text.
//!
//! ```text
//!          grammar (strict; what a puzzle prints)
//!   text <                                         > Document -- assemble --> Reading
//!          import/ (files as people type them)                   (guess, spelling, link/)
//! ```
//!
//! A `Document` is settings and the words of each tile. The importer reports each guess about
//! lines and columns as a [`Note`], and `assemble` reports each [`Setting`] that it had to guess.

mod assemble;
mod board_shape;
mod cards;
mod document;
mod error;
mod grammar;
mod guess;
mod import;
pub(crate) mod label;
mod link;
mod note;
mod order;
mod reading;
mod setting;
mod settings;
mod spelling;
mod values;
mod words;

pub use board_shape::BoardShape;
pub use cards::Cards;
pub use error::{Ambiguity, FormatError, ReadError};
#[cfg(feature = "serde")]
pub(crate) use link::find::linked_placements;
pub use note::Note;
pub use order::Order;
pub use reading::{Reading, Rereading};
pub use setting::Setting;
pub use settings::Settings;
#[cfg(feature = "serde")]
pub(crate) use values::yes_or_no;
pub use values::{Border, Case};
