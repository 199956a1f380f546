//! Edge-matching puzzles: triangles, squares or hexagons, laid on a board so that touching edges
//! meet.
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

#[cfg(feature = "serde")]
pub mod commands;
mod compile;
mod draw;
mod format;
mod handout;
mod lint;
mod model;
mod search;
mod solvers;
mod tuning;

pub use draw::*;
pub use format::*;
pub use handout::*;
pub use lint::*;
pub use model::*;
pub use search::*;
pub use solvers::*;
