//! Edge-matching puzzles: square tiles, laid on a rectangle so that touching edges meet.
//!
//! Tiles, rows and columns count from 0 in this module's values, and from 1 in all text that it
//! reads or writes.

mod alphabet;
mod board;
mod builder;
mod exact;
mod frame;
mod grid;
mod halves;
mod obstacle;
mod problem;
mod puzzle;
mod read;
mod surplus;
mod tile;
mod write;

pub use alphabet::Matching;
pub use board::{Board, Flaw, Joint, Piece};
pub use builder::{Builder, Invalid};
pub use exact::{Count, Counts, Solve, Step, Steps};
pub use grid::{Side, Size, Spot};
pub use obstacle::Obstacle;
pub use problem::Problem;
pub use puzzle::{Placement, Puzzle};
pub use read::{Fault, Order, ReadError, Reading, Setting, Settings};
pub use surplus::Surplus;
pub use tile::{Label, Tile};
