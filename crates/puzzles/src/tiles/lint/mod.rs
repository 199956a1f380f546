//! Finds what is wrong with a puzzle: proofs by counting, likely mistakes, and their diagnosis.

mod diagnosis;
mod fit;
mod obstacle;
mod problem;
mod slip;
mod surplus;
pub(crate) mod trial;

pub use diagnosis::{Diagnose, Diagnosis, Rereading};
pub use obstacle::Obstacle;
pub use problem::Problem;
pub use slip::{Slip, SlipKind};
pub use surplus::Surplus;
