//! Puzzles as text: reading and writing tile files.

pub(crate) mod read;
pub(crate) mod write;

pub use read::{Fault, Order, ReadError, Reading, Setting, Settings};
