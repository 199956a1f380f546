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
//! They do not go through [`compile`](crate::tiles::compile), whose tables are for boards of at most
//! 10,000 cells with few symmetries. Here there can be millions of both.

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
