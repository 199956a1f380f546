//! Edge-matching puzzles: square tiles, laid on a rectangle so that touching edges meet.
//!
//! A [`Puzzle`] comes from text, through [`Reading`], from code, through [`Builder`], or from
//! [`Generate`]. [`Solve`], [`Count`], [`Hint`], [`Best`] and [`Diagnose`] answer questions about
//! it, and [`Picture`] draws a [`Board`].
//!
//! ```
//! use puzzles::tiles::{Picture, Puzzle, Solve};
//! use puzzles::{Budget, Solver};
//!
//! let puzzle = Puzzle::parse("A b C d\nc D a B\nc A b D\nA d B a")?;
//! let boards = Solve::first(&puzzle).solve(&Budget::default()).finished()?;
//! assert_eq!(boards[0].check(&puzzle), Ok(()));
//! println!("{}", Picture::new(&puzzle, &boards[0]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Tiles, rows and columns count from 0 in this module's values, and from 1 in all text that it
//! reads or writes.

mod alphabet;
mod best;
mod board;
mod builder;
mod diagnosis;
mod draw;
mod exact;
mod fit;
mod frame;
mod generate;
mod grid;
mod halves;
mod hint;
mod obstacle;
mod problem;
mod puzzle;
mod read;
mod slip;
mod surplus;
mod tile;
mod trial;
mod write;

pub use alphabet::Matching;
pub use best::Best;
pub use board::{Board, Flaw, Joint, Piece};
pub use builder::{Builder, Invalid};
pub use diagnosis::{Diagnose, Diagnosis, Rereading};
pub use draw::Picture;
pub use exact::{
    Checkpoint, CheckpointError, Count, Counts, LongCount, MergeError, Method, Shard, ShardError,
    Solve, Step, Steps,
};
pub use generate::Generate;
pub use grid::{Side, Size, Spot};
pub use hint::{Advice, Hint};
pub use obstacle::Obstacle;
pub use problem::Problem;
pub use puzzle::{Placement, Puzzle};
pub use read::{Fault, Order, ReadError, Reading, Setting, Settings};
pub use slip::{Slip, SlipKind};
pub use surplus::Surplus;
pub use tile::{Label, Tile};
