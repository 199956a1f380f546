//! Programs for the ALU of Advent of Code 2021, day 24: which strings of digits does one accept?
//!
//! ```
//! use puzzles::alu::Program;
//!
//! // Accepts three digits that, read as a number, leave 1 when divided by 97.
//! let block = "inp w\nmul z 10\nadd z w\n";
//! let program = Program::parse(&format!("{}mod z 97\nadd z -1", block.repeat(3)))?;
//! assert_eq!(program.largest()?.as_deref(), Some("971"));
//! assert_eq!(program.count()?, 8u8.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Puzzle`] sets other digits, another result or a pattern. [`Solve`], [`Count`],
//! [`Explain`], [`Reduce`] and [`Run`] are [`Solver`](crate::Solver)s, which take a budget, and
//! [`Puzzle::list`] streams. A [`Generator`] makes programs like the puzzle's.

mod answers;
mod digits;
mod effort;
mod explain;
mod generate;
mod int;
mod interval;
mod list;
mod machine;
mod options;
mod parse;
mod program;
mod puzzle;
mod reduce;
mod solve;
mod verify;

pub use answers::{Count, Extreme, Extremes, Solve, Undecided};
pub use digits::{Digits, Order};
pub use explain::{
    Definition, DigitGroup, Explain, Explanation, Reasoned, Reduce, Reduced, Requirement, Scenario,
};
pub use generate::{Disguise, GenerateError, Generated, Generator};
pub use list::Listing;
pub use machine::{Fault, Registers, Run, RunError};
pub use options::{Accept, OptionError};
pub use parse::ParseError;
pub use program::{Instruction, Program, Register};
pub use puzzle::Puzzle;
