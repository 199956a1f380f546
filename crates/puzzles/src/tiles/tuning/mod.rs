//! The constants of the tile engine, with how each was chosen. None can change a puzzle's count.
//!
//! - *Measured*: a time or a size that describes this code on an x86-64 server. The timings behind
//!   it were not kept, unless the constant names them.
//! - *Judgement*: a round number that no sweep is known to back.
//!
//! Times are estimates in nanoseconds of one core. A change to those in [`plan`], [`prefixes`], [`join`],
//! [`kernel`], [`symmetry`] or [`index`] can change how a count is split, so that new shards no
//! longer add up with stored ones. A test of stored shards shows that.

pub mod backtrack;
pub mod beam;
pub mod best;
pub mod count;
pub mod diagnosis;
pub mod estimate;
pub mod generate;
pub mod guess;
pub mod handout;
pub mod index;
pub mod join;
pub mod kernel;
pub mod listing;
pub mod odds;
pub mod plan;
pub mod prefixes;
pub mod random;
pub mod reuse;
pub mod symmetry;
pub mod work;
