//! What a puzzle is. Nothing here knows of files or of searching.
//!
//! A [`Puzzle`] is a [`Topology`] (cells, and which of their sides touch), an [`Inventory`] (tiles
//! of one [`Shape`], and how they may be used), an alphabet of labels, a border, and the tiles that
//! are placed in advance. A [`Board`] has a [`Piece`] in each cell, and can be checked against it.

pub(crate) mod alphabet;
mod board;
mod border;
pub(crate) mod builder;
mod error;
pub(crate) mod frame;
pub(crate) mod halves;
mod inventory;
mod legacy;
mod limits;
pub(crate) mod names;
pub(crate) mod origin;
mod outline;
mod piece;
mod puzzle;
mod shape;
mod size;
mod symmetry;
mod tile;
mod topology;

pub use alphabet::Matching;
pub use board::{Board, BoardError};
pub use builder::Builder;
pub use error::PuzzleError;
pub use inventory::{Inventory, Usage};
pub use legacy::{Flaw, Invalid, Spot};
pub use outline::Outline;
pub use piece::{Face, Piece, Placement};
pub use puzzle::Puzzle;
pub use shape::{Orientation, Shape, Side};
pub use size::Size;
pub use symmetry::Symmetry;
pub use tile::{Label, Tile};
pub use topology::{Joint, Topology};
