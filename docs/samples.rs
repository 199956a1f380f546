//! Each page of the manual as documentation, so that `cargo test` runs its Rust samples. The
//! binary's tests run its transcripts.
#![cfg(doctest)]

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("alu.md")]
mod alu {}

#[doc = include_str!("best-boards.md")]
mod best_boards {}

#[doc = include_str!("extending.md")]
mod extending {}

#[doc = include_str!("handouts.md")]
mod handouts {}

#[doc = include_str!("long-counts.md")]
mod long_counts {}

#[doc = include_str!("marking.md")]
mod marking {}

#[doc = include_str!("numbers.md")]
mod numbers {}

#[doc = include_str!("tile-files.md")]
mod tile_files {}

#[doc = include_str!("tiles.md")]
mod tiles {}
