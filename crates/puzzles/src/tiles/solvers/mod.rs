//! The questions that can be asked of a puzzle.

mod best;
mod diagnosis;
mod generate;
mod hint;
mod trial;

pub use best::Best;
pub use diagnosis::{Diagnose, Diagnosis};
pub use generate::Generate;
pub use hint::{Advice, Hint};
