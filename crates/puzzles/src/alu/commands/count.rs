//! `alu count`.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;

use super::settings::puzzle_options;
use crate::alu::count::Count;
use crate::command::{InputError, Report, Status};
use crate::{Budget, End, Solver};

puzzle_options! {
    /// Asks how many inputs are accepted.
    pub struct CountOptions {}
}

impl CountOptions {
    /// Counts the inputs of the program in `text`.
    pub fn run(&self, text: &str, budget: &Budget) -> Result<CountReport, InputError> {
        let (count, end) = self
            .settings()
            .answer(text, budget, |puzzle, cx| Count::new(puzzle).search(cx))?;
        Ok(CountReport {
            lower_bound: end.is_stopped(),
            end,
            count,
        })
    }
}

/// How many inputs are accepted.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CountReport {
    /// How the search ended.
    #[serde(flatten)]
    pub end: End,
    /// The inputs that it counted.
    #[serde(serialize_with = "crate::alu::json::text")]
    pub count: BigUint,
    /// Whether there may be more.
    pub lower_bound: bool,
}

impl Report for CountReport {
    fn status(&self) -> Status {
        Status::after(&self.end, self.count != BigUint::ZERO)
    }
}

impl fmt::Display for CountReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = if self.lower_bound { "at least " } else { "" };
        writeln!(f, "accepted  {bound}{}", self.count)?;
        writeln!(f, "The search was {}.", self.end)
    }
}
