//! Fast, exact solvers for three kinds of puzzle: [`numbers`], such as the four fours and
//! Countdown; programs for the [`alu`] of Advent of Code; and edge-matching [`tiles`].
//!
//! Each question is a small type that implements [`Solver`]. It is solved within a [`Budget`], and
//! the [`Outcome`] has what was found and how the search [ended](End).
//!
//! ```
//! # #[cfg(all(feature = "numbers", feature = "alu", feature = "tiles"))] {
//! use puzzles::numbers::Make;
//! use puzzles::tiles::{Count, Puzzle};
//! use puzzles::{Budget, End, Solver, alu};
//!
//! let game = Make::new(24, [3, 3, 8, 8])?.solve(&Budget::default());
//! assert_eq!(game.found.get(24).unwrap().to_string(), "8 / (3 - 8 / 3)");
//!
//! // Nothing found and nothing skipped is a proof that there is no answer.
//! let game = Make::new(24, [1, 1, 1, 1])?.solve(&Budget::default());
//! assert_eq!((game.found.reached(), game.end), (0, End::Exhaustive));
//!
//! let program = alu::Program::parse("inp x\ninp z\nadd x 4\neql z x\neql z 0")?;
//! assert_eq!(program.largest()?.as_deref(), Some("59"));
//!
//! let puzzle = Puzzle::parse("0 1 2 0\n0 0 3 1\n2 4 0 0\n3 0 0 4")?;
//! let budget = Budget::default().time(std::time::Duration::from_secs(10));
//! assert_eq!(Count::new(&puzzle).solve(&budget).finished()?.distinct, 1u8.into());
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Constructors check their input, so solving has no error case, and what was found survives a
//! stop. Add an operation with [`numbers::Unary`] or [`numbers::Binary`], or a puzzle of your own
//! by implementing [`Solver`].
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `numbers`, `alu`, `tiles` | On | The engines, each of which builds alone |
//! | `threads` | On | Searches on several threads, with rayon |
//! | `serde` | Off | The module `commands` of each engine, with options that serde reads and results that it writes |

// Each engine uses only some of what they share.
#![cfg_attr(
    not(all(
        feature = "numbers",
        feature = "alu",
        feature = "tiles",
        feature = "serde"
    )),
    allow(dead_code, unused_imports)
)]

#[cfg(feature = "alu")]
pub mod alu;
mod cast;
#[cfg(feature = "serde")]
pub mod command;
#[cfg(feature = "numbers")]
pub mod numbers;
mod random;
mod search;
mod sorting;
mod text;
#[cfg(feature = "tiles")]
pub mod tiles;

pub use num_bigint::{BigInt, BigUint};
#[cfg(feature = "numbers")]
pub use num_rational::BigRational;
pub use search::{
    Bounds, Budget, Cancel, End, Meter, Outcome, Progress, Reservation, Search, Skip, Solver,
    Stats, Stop, Stopped,
};
pub use text::Located;
