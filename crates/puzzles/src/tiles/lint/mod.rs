//! Finds what is wrong with a puzzle: proofs by counting, likely mistakes, and their diagnosis.

mod fit;
mod obstacle;
mod problem;
pub(crate) mod slip;
mod surplus;

pub use obstacle::Obstacle;
pub use problem::Problem;
pub use slip::{Slip, SlipKind};
pub use surplus::Surplus;
