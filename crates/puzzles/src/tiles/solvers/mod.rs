//! The questions that can be asked of a puzzle.

mod best;
mod generate;
mod hint;

pub use best::Best;
pub use generate::Generate;
pub use hint::{Advice, Hint};
