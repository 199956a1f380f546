//! Dealing out the work of one part of a plan.
//!
//! A [`Cursor`] lists the part's units in order, a [`Batch`] at a time, and the threads finish each
//! batch before the next begins. So at the end of a batch, one position says all that has been done.

mod batch;
mod batch_size;
mod cursor;
mod in_order;
mod joiners;
mod searchers;
mod setup;
mod shard;
mod threads;

pub use batch::Batch;
pub use batch_size::BatchSize;
pub use cursor::{Cursor, Position, share_done};
pub use in_order::list_in_order;
pub use joiners::Joiners;
pub use searchers::Searchers;
pub use setup::{Aim, Setup};
pub use shard::{Shard, ShardError};
pub use threads::threads;
