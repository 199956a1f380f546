//! The report of any command, behind one type.

use std::fmt;

use puzzles::command::{self, Status};
use pyo3::prelude::*;

use crate::convert::{FromJson, value_error};

/// The other forms of a report, such as `svg` or `latex`, by name. Each has one page or several.
pub type Render<R> = fn(&R, &str) -> Option<Vec<String>>;

/// For a report that has only text and JSON.
pub fn plain<R>(_: &R, _: &str) -> Option<Vec<String>> {
    None
}

/// A picture, as what a report renders for `svg`.
pub fn svg(format: &str, draw: impl FnOnce() -> Option<String>) -> Option<Vec<String>> {
    Some(vec![(format == "svg").then(draw)??])
}

trait AnyReport: fmt::Display + Send + Sync {
    fn json(&self) -> serde_json::Result<Vec<u8>>;
    fn render(&self, format: &str) -> Option<Vec<String>>;
}

struct Rendered<R>(R, Render<R>);

impl<R: fmt::Display> fmt::Display for Rendered<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<R: command::Report + Send + Sync> AnyReport for Rendered<R> {
    fn json(&self) -> serde_json::Result<Vec<u8>> {
        serde_json::to_vec(&self.0)
    }

    fn render(&self, format: &str) -> Option<Vec<String>> {
        self.1(&self.0, format)
    }
}

/// What a command found. Nothing is converted until it is asked for.
#[pyclass(frozen, module = "puzzles._native")]
pub struct Report {
    report: Box<dyn AnyReport>,
    exact: &'static [&'static str],
    status: Status,
    /// The text, where the report's own is only a part of it.
    text: Option<String>,
}

impl Report {
    /// `exact` names the fields of its JSON that hold exact values.
    pub fn new<R: command::Report + Send + Sync + 'static>(
        report: R,
        exact: &'static [&'static str],
        render: Render<R>,
    ) -> Self {
        Self {
            status: report.status(),
            report: Box::new(Rendered(report, render)),
            exact,
            text: None,
        }
    }

    pub fn with_text(self, text: String) -> Self {
        Self {
            text: Some(text),
            ..self
        }
    }
}

#[pymethods]
impl Report {
    /// Whether the binary would exit with 0.
    #[getter]
    fn found(&self) -> bool {
        self.status == Status::Found
    }

    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let json = self.report.json().map_err(value_error)?;
        Ok(FromJson::new(py, self.exact).documents(&json)?.pop())
    }

    fn text(&self) -> String {
        (self.text.clone()).unwrap_or_else(|| self.report.to_string())
    }

    fn render(&self, format: &str) -> Option<Vec<String>> {
        self.report.render(format)
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.status.fmt(f)
    }
}
