//! The binary as a user runs it.

#[cfg(feature = "alu")]
mod alu;
#[cfg(feature = "tiles")]
mod best;
mod common;
#[cfg(feature = "tiles")]
mod counts;
#[cfg(all(feature = "numbers", feature = "alu", feature = "tiles"))]
mod manual;
#[cfg(feature = "numbers")]
mod numbers;
mod plumbing;
#[cfg(all(
    target_os = "linux",
    feature = "numbers",
    feature = "alu",
    feature = "tiles"
))]
mod shell;
#[cfg(feature = "tiles")]
mod tiles;
