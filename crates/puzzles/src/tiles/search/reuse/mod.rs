//! Tiles that may be used any number of times.
//!
//! Nothing is used up, so what can follow a part of the board depends only on the labels along
//! its edge. That allows methods which the other searches cannot use:
//!
//! - `count` adds up boards by their `frontier`, cell by cell, without ever laying one. The boards
//!   that a symmetry keeps are counted in the same way on the `quotient` by that symmetry.
//! - `fill` lays a map of any size in one sweep, and where it gets stuck solves a `window` anew.
//! - `list` starts from that map, and goes through all others with one window over the board.
//!
//! All of them lay `looks`, which are the different things that a cell can show. A map has a look
//! for each cell.
//!
//! They take labels and symmetries from [`compile`](crate::tiles::compile), but not its regions and
//! routes. Those hold some 700 bytes for each cell and try every power of a symmetry on it, and here
//! there can be a million cells, with a thousand powers.

mod count;
mod fill;
mod frontier;
mod list;
mod looks;
mod quotient;
mod states;
mod window;

pub(crate) use count::count;
pub(crate) use list::each;

#[cfg(test)]
mod tests;
