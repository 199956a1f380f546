//! Counting solutions. A [`Count`] and a [`LongCount`] both make a `Run` of a plan, which adds to
//! the `Tally` in a [`Checkpoint`].

mod checkpoint;
pub(super) mod fingerprint;
mod long;
mod merge_error;
mod plain;
mod record;
mod run;
mod tally;

pub use checkpoint::Checkpoint;
pub use long::{LongCount, Resumable};
pub use merge_error::MergeError;
pub use plain::{Count, Counted};
pub use record::CheckpointError;
pub use tally::Counts;
