//! Turns a puzzle into the tables that the searches read. Past this module nothing knows of rows,
//! turns or mirrors: a board is a graph of cells, and a tile in a cell is a number.
//!
//! ```text
//!   Puzzle ─▶ Kinds ─▶ Term ─▶ Case ─▶ Region ─▶ Route ─▶ Encoding
//!             Group ───┘                 Pattern ─┘
//! ```
//!
//! | Name | Meaning |
//! |---|---|
//! | look | The edges that a cell shows. A picture is a look for each cell. |
//! | [`Kinds`] | The tiles, with those that can look the same merged. |
//! | `Group` | The symmetries of the board. |
//! | [`Term`] | One of the plain counts that add up to the count of distinct solutions. |
//! | [`Case`] | A share of a term in which each board stands for several of its images. |
//! | [`Region`] | A case ready to search: cells, links, and the poses that each cell may hold. |
//! | pile, pose | Copies of one kind that some cells draw from; a pile with one of its looks. |
//! | [`Route`] | A region with an order for its cells. A path is the poses laid so far. |
//! | [`Encoding`] | A route in bit fields, for the kernel and the join. |
//! | [`Filling`] | The kind and the look in each cell, from which a board is made. |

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
pub use order::Pattern;
pub use region::{Pile, Region};
pub use route::Route;
pub use symmetry::{Breaking, Case, Pin, Pins, Term, undo};
pub use view::View;
