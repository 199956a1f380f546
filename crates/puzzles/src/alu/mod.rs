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
//! A [`Puzzle`] sets other digits, another result or a pattern. The questions
//! [`Solve`](struct@Solve), [`Count`](struct@Count), [`List`], [`Explain`](struct@Explain),
//! [`Reduce`](struct@Reduce), [`Run`] and [`Diagnose`] are [`Solver`](crate::Solver)s, which take a
//! budget. A [`Generator`] makes programs like the puzzle's.

// Numbers and constants.
mod digits;
mod int;
mod interval;
mod limits;
mod tuning;

// Programs and what they mean.
mod accept;
mod error;
mod instruction;
mod interpreter;
mod parse;
mod program;
mod puzzle;

// The engine: from a program to conditions, from conditions to inputs, and the check of each.
mod effort;
mod listing;
mod reduce;
mod solve;
mod verify;

// The questions.
mod count;
mod explain;
mod extremes;
mod generate;
mod list;
mod run;
mod shorthand;

#[cfg(feature = "serde")]
pub mod commands;
#[cfg(feature = "serde")]
mod json;

pub use accept::{Accept, Relation};
pub use count::Count;
pub use digits::{Digits, Order};
pub use error::OptionError;
pub use explain::{
    CaseSummary, Definition, Diagnose, DigitGroup, Explain, ExplainedCondition, Explanation,
    FailedCondition, Picture, Reduce, Reduced, Requirement,
};
pub use extremes::{Extreme, Extremes, Solve};
pub use generate::{Disguise, GenerateError, Generated, Generator};
pub use instruction::{Instruction, Opcode, Operand, Register};
pub use interpreter::{Fault, Registers, RunError};
pub use list::List;
pub use listing::Listing;
pub use parse::ParseError;
pub use program::Program;
pub use puzzle::Puzzle;
pub use run::Run;
pub use shorthand::{Count, Explain, Reduce, Solve, UndecidedError};
