//! Choosing how to search: the symmetry to break, the order of cells, the method, and the units
//! that the work is dealt out in.
//!
//! A plan depends only on the puzzle. Samples have fixed seeds, effort is counted and never timed,
//! and estimates use only the operations that IEEE 754 rounds alike on every processor.
//!
//! Each way to break a term's symmetry gives a `Cover` of regions. With an order for their cells it
//! becomes a `Candidate`, which has a `SampledTree` for each region, and a `Race` of samples picks one.
//! Then `cutting` sees whether a join beats it. A plan is a list of [`Part`]s, one for each region,
//! and a checkpoint keeps the [`Spec`] of each.

mod candidate;
mod cover;
mod cutting;
mod make;
mod part;
mod race;
mod sample;

pub use cutting::join_if_faster;
pub use make::{Purpose, for_random_search, guess, make};
pub use part::{Dealing, Part, Spec, Strategy};
