//! Turns a puzzle into the tables that the searches read. In those a board is a graph of cells and
//! a tile in a cell is a number, so that no search knows of shapes, turns or mirrors.
//!
//! ```text
//!   Puzzle ─▶ Compiled ─▶ Term ───▶ Case ─▶ Region ─▶ Route ─▶ Encoding
//!          (Kinds, Group)   Breaking ┘    Pattern, View ┘  └─ a path ─▶ Filling ─▶ Board
//! ```
//!
//! | Name | Meaning |
//! |---|---|
//! | look, picture | The edges that a cell shows; a look for each cell |
//! | image | A picture after a symmetry of the board. The least is the first when looks are compared as lists. |
//! | [`Kinds`] | The tiles, with those that can look the same merged |
//! | way | A face and a turn of a kind. Several ways may have one look. |
//! | pin | A cell that must hold a given kind, such as a placement |
//! | fold | The boards that one symmetry leaves unchanged |
//! | [`Term`] | One of the plain counts that add up to the count of distinct solutions |
//! | [`Breaking`] | A rule that picks one image to search: by the middle cells (the core), or by the place of one tile (the anchor) |
//! | [`Case`] | A share of a term, in which each board stands for several of its images |
//! | [`Region`] | A case ready to search: cells, links, and the poses that each cell may hold |
//! | pile, pose | Copies of one kind that some cells draw from; a pile with one of its looks |
//! | [`Route`] | A region with an order for its cells. A path is the poses laid so far, and its length is a depth. |
//! | [`Encoding`] | A route in bit fields, for the kernel and the join. A fit is a pose with codes for its edges. |
//! | [`Filling`] | The kind and the look in each cell, from which a board is made |

mod assignment;
mod compiled;
mod encoding;
mod field;
mod filling;
mod index;
mod kinds;
mod labels;
mod order;
mod region;
mod route;
mod symmetry;
mod view;

pub use assignment::assign;
pub use compiled::Compiled;
pub use encoding::{CellTable, Code, Encoding, Fit, Port};
pub use field::{Field, bits_for};
pub use filling::Filling;
pub use index::{Pose, Wanted, poses_in};
pub use kinds::{Kinds, faces_key};
pub use labels::Labels;
pub use order::Pattern;
pub use region::{Pile, Region};
pub use route::Route;
#[cfg(test)]
pub use symmetry::Pins;
pub use symmetry::{Breaking, Case, Fold, Group, Term};
pub use view::View;
