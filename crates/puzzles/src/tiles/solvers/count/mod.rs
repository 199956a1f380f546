//! Counting solutions. A [`Count`] and a [`LongCount`] both start a `Counting`, which follows a
//! plan and adds to the `Tally` in a [`Checkpoint`]. An [`Estimate`] times a sample of that plan.

mod checkpoint;
mod counting;
mod estimate;
pub(super) mod fingerprint;
mod long;
mod merge_error;
mod plain;
mod record;
mod tally;
mod tree;

pub use checkpoint::Checkpoint;
pub use estimate::{Estimate, Forecast};
pub use long::{LongCount, Resumable};
pub use merge_error::MergeError;
pub use plain::{Count, Counted};
pub use record::CheckpointError;
pub use tally::Counts;
