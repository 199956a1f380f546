//! What a puzzle is: its cells, tiles and labels, and the boards that solve it.

pub(crate) mod alphabet;
mod board;
pub(crate) mod builder;
pub(crate) mod frame;
mod grid;
mod puzzle;
mod tile;

pub use alphabet::Matching;
pub use board::{Board, Flaw, Joint, Piece};
pub use builder::{Builder, Invalid};
pub use grid::{Side, Size, Spot};
pub use puzzle::{Placement, Puzzle};
pub use tile::{Label, Tile};
