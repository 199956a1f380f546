//! The exact searches. Data moves one way:
//!
//! 1. `stock` merges identical tiles, and `symmetry` splits a question into cases.
//! 2. A `region` is one case ready to search, and a `route` gives its cells an order.
//! 3. `plan` picks the cases, the routes and the method, from samples.
//! 4. `work` deals a route out to threads, which search it with the `backtrack`er, the bucket
//!    `kernel` or the `join`. The last two see it through its `wiring`.
//! 5. `count`, `solve` and `steps` turn what is found into answers.
//!
//! Times here are estimates in nanoseconds of one core. They steer choices and never a result.

mod backtrack;
mod count;
mod join;
mod kernel;
mod labels;
mod method;
mod pace;
mod plan;
mod region;
#[allow(dead_code, unused_imports)]
mod reuse;
mod route;
mod solve;
mod steps;
mod stock;
mod symmetry;
mod tray;
mod wiring;
mod work;

pub use count::{
    Checkpoint, CheckpointError, Count, Counts, LongCount, MergeError, Shard, ShardError,
};
pub use method::Method;
pub use solve::Solve;
pub use steps::{Step, Steps};
