//! `--batch`: cases in, as lines or records, and a result for each out, in order. The fields of a
//! record that the command does not use come back beside its result.

mod fields;
mod given;
mod lines;
mod output;
mod reader;

use std::io::Read;
use std::ops::ControlFlow;

pub(super) use fields::Field;
use fields::Fields;
use given::split;
pub(super) use given::{Given, cause};
use output::Output;
use reader::{Case, Reader};
use serde::Serialize;

use super::list::ListFormat;
use crate::command::{InputError, Status, run_batch};
use crate::{Budget, End};

/// What a batch has to know of its command.
pub(super) struct BatchRun {
    pub format: ListFormat,
    /// Whether the command reads a record's answer.
    pub reads_answers: bool,
    /// The fields of a result that CSV shows. If it has `results`, each of those gives a row.
    pub columns: Vec<&'static str>,
}

/// Calls `visit` with each case of `text`, until that gives an error.
pub(super) fn each_case(
    text: &str,
    mut visit: impl FnMut(Given<'_>) -> Result<(), String>,
) -> Result<(), String> {
    let mut reader = Reader::open(text.as_bytes()).map_err(|error| error.to_string())?;
    let header = reader.header.clone().unwrap_or_default();
    while let Some(case) = reader.take(1).map_err(|error| error.to_string())?.pop() {
        let visited = case.read(&header, |case| {
            let (given, mut others) = split(case?, false);
            // A deal's own JSON is one document, with its puzzles in a list.
            let Some(Field::Json(results)) = others.take_named("results") else {
                return visit(given);
            };
            let results: Vec<Fields<'_>> =
                serde_json::from_str(results.get()).map_err(|error| error.to_string())?;
            (results.into_iter()).try_for_each(|fields| visit(split(Case::Record(fields), false).0))
        });
        visited.map_err(|why| format!("line {}: {why}", case.line))?;
    }
    Ok(())
}

impl BatchRun {
    /// `answer` gives how a case's search ended and its result, or why the case is bad.
    pub fn run<T: Serialize>(
        self,
        input: impl Read,
        budget: &Budget,
        mut sink: impl FnMut(&[u8]) -> ControlFlow<()>,
        answer: impl Fn(Given<'_>, &Budget) -> Result<(End, T), String> + Sync,
    ) -> Result<Status, InputError> {
        let mut reader = Reader::open(input).map_err(InputError::new)?;
        let output = Output::new(self.format, &self.columns, self.reads_answers, &reader);
        if sink(&output.start(reader.has_mark)).is_break() {
            return Ok(Status::Found);
        }
        run_batch(
            budget,
            |count| reader.take(count).map_err(InputError::new),
            |case, budget, out| output.answer(case, |given| answer(given, budget), out),
            |bytes| Ok(sink(bytes).is_continue()),
        )
    }
}
