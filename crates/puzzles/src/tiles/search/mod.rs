//! The searches. Each takes a route from `compile`, and knows nothing of the board's shape.
//!
//! | Module | Job |
//! |---|---|
//! | `backtrack` | Lays one tile at a time, in order. It takes any route. |
//! | `random` | The same in random order, for a puzzle with many solutions |
//! | `kernel` | Searches hundreds of partial boards at once |
//! | `join` | Counts two halves of the board, without visiting each solution |
//! | `reuse` | Counts and fills boards whose tiles may be used any number of times |
//! | `beam` | Fills the board with few mismatches |
//! | `plan` | Picks the cases, the routes and the method, from samples |
//! | `work` | Deals a plan out in batches, to shards and to threads |
//!
//! Times here are estimates in nanoseconds of one core. They steer choices and never a result.

pub(crate) mod backtrack;
pub(crate) mod beam;
pub(crate) mod join;
mod kernel;
mod method;
#[cfg(target_arch = "x86_64")]
mod packing;
mod partial;
pub(crate) mod plan;
pub(crate) mod random;
pub(crate) mod reuse;
pub(crate) mod rounding;
pub(crate) mod work;

pub use method::{Method, MethodError};
pub use work::{Shard, ShardError};
