//! The bucket kernel, which searches hundreds of partial boards at once.
//!
//! The route is cut into runs of a few cells. A partial board is a state, and waits in a bucket
//! with others that show the same labels to the next run. They all have the same moves, that is,
//! ways to fill the run, and differ only in the tiles that remain. A full bucket is
//! transposed into a row of bits for each tile, so that a few ANDs test a move in all its states.
//! What passes goes into the buckets of the next run.
//!
//! A bucket's key is the labels that its states show to the run. A move's demands are the rows that
//! a state must be in to make it: one for each tile, and the verdict of the look-ahead.

mod blueprint;
mod buckets;
mod hits;
mod lanes;
mod layout;
mod look_ahead;
mod moves;
mod pipeline;
mod rows;
mod runs;
mod state;

pub use blueprint::{Blueprint, Vectors, Workload};
pub use pipeline::{Findings, Kernel};
pub use runs::nanoseconds;
