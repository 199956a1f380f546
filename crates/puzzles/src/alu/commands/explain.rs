//! `alu explain`.

use std::fmt;

use serde::Serialize;

use super::settings::puzzle_options;
use crate::alu::explain::{Explain, Explanation, Picture};
use crate::command::{InputError, Report, Status};
use crate::{Budget, End, Solver};

puzzle_options! {
    /// Asks for the conditions on the digits, where they come from, and how the answers follow.
    pub struct ExplainOptions {}
}

impl ExplainOptions {
    /// Explains the program in `text`.
    pub fn run(&self, text: &str, budget: &Budget) -> Result<ExplainReport, InputError> {
        let (explanation, end) = self
            .settings()
            .answer(text, budget, |puzzle, cx| Explain::new(puzzle).search(cx))?;
        Ok(ExplainReport { end, explanation })
    }
}

/// Why a program accepts what it does.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ExplainReport {
    /// How the search ended.
    #[serde(flatten)]
    pub end: End,
    /// `None` if it was stopped before it knew the conditions.
    #[serde(flatten)]
    pub explanation: Option<Explanation>,
}

impl ExplainReport {
    /// The explanation as an SVG document, if there is one.
    pub fn svg(&self) -> Option<String> {
        Some(Picture::new(self.explanation.as_ref()?).to_string())
    }
}

impl Report for ExplainReport {
    fn status(&self) -> Status {
        let page = self.explanation.as_ref();
        Status::after(
            &self.end,
            page.is_some_and(|page| !page.extremes.is_impossible()),
        )
    }
}

impl fmt::Display for ExplainReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(page) = &self.explanation {
            writeln!(f, "{page}")?;
        }
        writeln!(f, "The search was {}.", self.end)
    }
}
