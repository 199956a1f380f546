//! Choosing how to search: the symmetry to break, the order of cells, the method, and the units
//! that the work is dealt out in.
//!
//! A plan depends only on the puzzle. Samples have fixed seeds, effort is counted and never timed,
//! and estimates use only the operations that IEEE 754 rounds alike on every processor.

mod candidate;
mod cover;
mod halves;
mod make;
mod part;
mod race;
mod sample;

pub use halves::join_within;
pub use make::{Purpose, for_random_search, guess, make};
pub use part::{Part, Spec, Strategy};
