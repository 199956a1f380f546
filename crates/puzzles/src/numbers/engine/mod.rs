//! The search behind every numbers solver.
//!
//! A *part* is some of the numbers of the hand. Its values are its literals and every binary *step*
//! on the values of two smaller parts, with *chains* of unary operations on top. The values of small
//! parts are stored, and those of large ones are sought from the targets back.
//!
//! ```text
//!   Query ──> drive ─┬─> whole     + - * / on whole numbers, for all targets at once
//!               │    ├─> tables    forward from the numbers: stored, or swept for targets
//!               │    ├─> backward  from a target to the tables: cheapest, all or nearest
//!               v    └─> centre    + - * / on residues, for a hard target from many numbers
//!            Answers                  │
//!                          step: applying, inverting and screening one operation
//!                          problem: parts, literals, bounds, and what was skipped
//! ```
//!
//! | Word | Meaning |
//! |---|---|
//! | layer, height | The parts of one size; the size of the largest that are stored |
//! | link | One unary operation in a chain |
//! | magnitudes | With `neg`, tables may leave out the signs |
//! | variant | The rules, or narrower ones |
//! | tier | A variant whose answers are preferred, such as the one with natural steps |
//! | class | The answers of one tier with one count of numbers |
//! | pass | The search of one variant under one set of bounds |
//! | round | One of several passes with longer and longer chains |
//! | tick | The unit of work, about one exact operation |
//! | trial | A backward search that is given up after so many ticks |
//!
//! `drive` chooses among the four searches, and keeps the simplest answer that any has found.
//! Every answer passes the checker before it is kept.

mod backward;
mod centre;
mod drive;
mod problem;
mod residue;
mod share;
mod step;
mod tables;
mod whole;

pub(super) use drive::{Query, Rulebook, all_answers, answers, each_answer, reached, summary};
pub(super) use problem::{MAX_COPIES, MAX_DIFFERENT, Numbers};
