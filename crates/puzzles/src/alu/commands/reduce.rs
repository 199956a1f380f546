//! `alu reduce`.

use std::fmt;

use serde::Serialize;

use super::settings::puzzle_options;
use crate::alu::explain::{Reduce, Reduced};
use crate::command::{InputError, Report, Status};
use crate::{Budget, End, Solver};

puzzle_options! {
    /// Asks for the simplified program.
    pub struct ReduceOptions {
        /// Whether to give each register at the end as a formula of the digits, too.
        pub registers: bool,
    }
}

impl ReduceOptions {
    /// Simplifies the program in `text`.
    pub fn run(&self, text: &str, budget: &Budget) -> Result<ReduceReport, InputError> {
        let (reduced, end) = self.settings().answer(text, budget, |puzzle, cx| {
            Reduce::new(puzzle).registers(self.registers).search(cx)
        })?;
        Ok(ReduceReport { end, reduced })
    }
}

/// A program as conditions on its digits.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReduceReport {
    /// How the work ended.
    #[serde(flatten)]
    pub end: End,
    /// `None` if it was stopped.
    #[serde(flatten)]
    pub reduced: Option<Reduced>,
}

impl Report for ReduceReport {
    fn status(&self) -> Status {
        Status::after(&self.end, true)
    }
}

impl fmt::Display for ReduceReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.reduced {
            Some(reduced) => reduced.fmt(f),
            None => writeln!(f, "The search was {}.", self.end),
        }
    }
}
