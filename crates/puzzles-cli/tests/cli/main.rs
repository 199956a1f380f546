//! The binary as a user runs it.

#[cfg(feature = "alu")]
mod alu;
mod common;
#[cfg(feature = "tiles")]
mod counts;
#[cfg(all(feature = "numbers", feature = "alu", feature = "tiles"))]
mod manual;
#[cfg(feature = "numbers")]
mod numbers;
mod plumbing;
#[cfg(feature = "tiles")]
mod tiles;
