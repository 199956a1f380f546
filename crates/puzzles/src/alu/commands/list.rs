//! `alu list`.

use std::fmt;
use std::num::NonZeroU64;
use std::ops::ControlFlow;

use serde::Serialize;

use super::settings::{puzzle_options, refusal};
use crate::alu::digits::Order;
use crate::alu::list::List;
use crate::alu::tuning::SLOW_INPUT_STEPS;
use crate::command::{InputError, Report, Status};
use crate::{Budget, End};

puzzle_options! {
    /// Asks for the accepted inputs in order.
    pub struct ListOptions {
        /// Whether to start from the largest input.
        pub descending: bool,
        /// The most inputs to list.
        pub limit: Option<NonZeroU64>,
    }
}

impl ListOptions {
    /// Shows `sink` each input that the program in `text` accepts, until it breaks. An error comes
    /// only before the first input.
    pub fn run(
        &self,
        text: &str,
        budget: &Budget,
        mut sink: impl FnMut(ListedInput) -> ControlFlow<()>,
    ) -> Result<ListReport, InputError> {
        let order = if self.descending {
            Order::Descending
        } else {
            Order::Ascending
        };
        let limit = self.limit.map_or(u64::MAX, NonZeroU64::get);
        let (mut listed, mut steps) = (0, 0);
        let (_, end) = self.settings().search(text, budget, |puzzle, cx| {
            List::new(puzzle)
                .order(order)
                .limit(limit)
                .each(cx, |input| {
                    let spent = cx.steps() - std::mem::replace(&mut steps, cx.steps());
                    let is_awaited = listed == 0 || spent >= SLOW_INPUT_STEPS;
                    listed += 1;
                    sink(ListedInput { input, is_awaited })
                });
        })?;
        match refusal(&end) {
            Some(error) if listed == 0 => Err(error),
            _ => Ok(ListReport { end, listed }),
        }
    }
}

/// One accepted input. Its JSON is a line of JSON Lines.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct ListedInput<'a> {
    /// Its digits.
    pub input: &'a str,
    /// Whether it is the first, or was slow to find, and so should not wait in a buffer.
    #[serde(skip)]
    pub is_awaited: bool,
}

impl ListedInput<'_> {
    /// The first row of a list in CSV.
    pub const CSV_HEADER: &'static str = "input";

    /// Its row of CSV. The empty input is quoted, or readers would skip it as a blank line.
    pub fn csv(&self) -> &str {
        if self.input.is_empty() {
            "\"\""
        } else {
            self.input
        }
    }
}

/// How a listing ended. Its JSON is the fields that follow `inputs`, and its text is a remark,
/// which is empty if the list speaks for itself.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ListReport {
    /// How the search ended.
    #[serde(flatten)]
    pub end: End,
    /// How many inputs were listed.
    #[serde(skip)]
    pub listed: u64,
}

impl Report for ListReport {
    fn status(&self) -> Status {
        match refusal(&self.end) {
            Some(_) => Status::BadInput,
            None => Status::after(&self.end, self.listed > 0),
        }
    }
}

impl fmt::Display for ListReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.status() {
            Status::Found => Ok(()),
            Status::NotFound => writeln!(f, "No input is accepted."),
            Status::Stopped | Status::BadInput => writeln!(f, "The search was {}.", self.end),
        }
    }
}
