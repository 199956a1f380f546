//! The questions that can be asked of a puzzle.

mod best;
mod count;
mod diagnosis;
mod generate;
mod hint;
mod solve;
mod steps;
mod trial;

pub use best::Best;
#[cfg(feature = "serde")]
pub(crate) use count::fingerprint::fingerprint;
pub use count::{
    Checkpoint, CheckpointError, Count, Counted, Counts, Estimate, Forecast, LongCount, MergeError,
    Resumable,
};
pub use diagnosis::{Diagnose, Diagnosis, Doubt};
pub use generate::Generate;
pub use hint::{Advice, Hint};
pub use solve::Solve;
pub use steps::{Step, Steps};
