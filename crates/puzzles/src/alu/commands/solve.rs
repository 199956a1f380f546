//! `alu solve`.

use std::fmt;

use serde::Serialize;

use super::settings::puzzle_options;
use crate::alu::extremes::{Extremes, Solve};
use crate::command::{InputError, Report, Status};
use crate::{Budget, End, Solver};

puzzle_options! {
    /// Asks for the largest and the smallest accepted input.
    pub struct SolveOptions {}
}

impl SolveOptions {
    /// Solves the program in `text`.
    pub fn run(&self, text: &str, budget: &Budget) -> Result<SolveReport, InputError> {
        let (extremes, end) = self
            .settings()
            .answer(text, budget, |puzzle, cx| Solve::new(puzzle).search(cx))?;
        Ok(SolveReport { end, extremes })
    }
}

/// The largest and the smallest accepted input.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolveReport {
    /// How the search ended.
    #[serde(flatten)]
    pub end: End,
    /// What it proved.
    #[serde(flatten)]
    pub extremes: Extremes,
}

impl Report for SolveReport {
    fn status(&self) -> Status {
        Status::after(&self.end, !self.extremes.is_impossible())
    }
}

impl fmt::Display for SolveReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.extremes.is_impossible() {
            writeln!(f, "No input is accepted; `puzzles alu explain` shows why.")?;
        } else {
            for (name, extreme) in self.extremes.named() {
                let digits = match extreme.input() {
                    Some("") => "\"\"",
                    digits => digits.unwrap_or("unknown"),
                };
                writeln!(f, "{name:<9} {digits}")?;
            }
        }
        writeln!(f, "The search was {}.", self.end)
    }
}
