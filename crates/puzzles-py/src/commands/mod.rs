//! Each command of the library as the work of a job.

mod alu;
pub mod numbers;
mod tiles;

use std::sync::Arc;

use puzzles::Budget;
use puzzles::command::{self, InputError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::value_error;
use crate::job::{Channel, Job, Limits, Work};
use crate::operation::take_operations;
use crate::report::{Render, Report};

/// Starts a command of an engine. `text` stands in place of its FILE.
#[pyfunction]
pub fn start(engine: &str, command: &str, text: String, keywords: &Bound<PyDict>) -> PyResult<Job> {
    let (keywords, channel) = (&keywords.copy()?, Arc::default());
    let mut limits = Limits::take(keywords)?;
    let (work, exact) = match engine {
        "numbers" => {
            let operations = take_operations(keywords, &channel)?;
            if !operations.is_empty() && !limits.has_threads {
                // Threads would only queue for the interpreter lock.
                limits.budget = limits.budget.threads(1);
            }
            (
                numbers::work(command, keywords, operations)?,
                numbers::EXACT,
            )
        }
        "alu" => (alu::work(command, text, keywords)?, alu::EXACT),
        "tiles" => (tiles::work(command, text, keywords)?, tiles::EXACT),
        _ => return Err(unknown(engine)),
    };
    Job::start(work, limits, channel, exact)
}

/// The work of running a command, and of keeping its report with the ways to render that.
fn reporting<R: command::Report + Send + Sync + 'static>(
    run: impl FnOnce(&Budget, &Channel) -> Result<R, InputError> + Send + 'static,
    exact: &'static [&'static str],
    render: Render<R>,
) -> Work {
    Box::new(move |budget, channel| {
        let report = run(budget, channel).map_err(value_error)?;
        Ok(Some(Report::new(report, exact, render)))
    })
}

fn unknown(name: &str) -> PyErr {
    value_error(format!("there is no command `{name}`"))
}
