//! What a puzzle is. Nothing here knows of files or of searching.
//!
//! A [`Puzzle`] is a [`Topology`] (cells, and which of their sides touch), an [`Inventory`] (tiles
//! of one [`Shape`], and how they may be used), an alphabet of labels, a border, and the tiles that
//! are placed in advance. A [`Board`] has a [`Piece`] in each cell, and can be checked against it.
//!
//! Where no pieces are in play, "the board" is the topology, as in the setting of that name. Its
//! "drawing" is the grid of rows and columns on which its cells lie.

pub(crate) mod alphabet;
mod arrangements;
mod board;
mod border;
mod border_finder;
mod builder;
mod error;
pub(crate) mod halves;
mod inventory;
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
pub(crate) use board::clashes;
pub use board::{Board, BoardError};
pub use builder::Builder;
pub use error::{PlacementError, PuzzleError};
pub use inventory::{Inventory, Usage};
pub use outline::Outline;
pub use piece::{Face, Piece, Placement};
pub use puzzle::Puzzle;
pub use shape::{Orientation, Shape, Side};
pub use size::Size;
pub use symmetry::Symmetry;
pub(crate) use symmetry::{centre, turned_by_sixths};
pub use tile::{Label, Tile};
pub use topology::{Joint, Topology};
