//! The commands of the numbers engine.

use std::io::{Cursor, Read};
use std::path::PathBuf;

use puzzles::numbers::commands::{
    CheckOptions, DealOptions, DigitsOptions, FewestOptions, ListFormat, MakeOptions, OpsOptions,
};
use puzzles::numbers::{AnyOperator, Sheet};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::{reporting, unknown};
use crate::convert::{options, value_error};
use crate::files;
use crate::job::{Work, take};
use crate::report::plain;

/// The fields that hold exact values.
pub const EXACT: &[&str] = &[
    "digits",
    "distance",
    "first_gap",
    "numbers",
    "seed",
    "target",
    "value",
];

pub fn work(
    command: &str,
    keywords: &Bound<PyDict>,
    operations: Vec<AnyOperator>,
) -> PyResult<Work> {
    // The options of each command hold the rules in a field of the same name.
    macro_rules! read {
        ($options:ty) => {{
            let mut options: $options = options(keywords)?;
            options.rules.operations = operations;
            options
        }};
    }
    macro_rules! table {
        ($options:ty) => {{
            let options = read!($options);
            reporting(
                move |budget, _| options.run(budget),
                EXACT,
                |it, format| render(it.sheet(), format),
            )
        }};
    }
    macro_rules! batch {
        ($options:ty) => {{
            let (input, options) = (batch_input(keywords)?, read!($options));
            Box::new(move |budget, channel| {
                let sink = |json: &[u8]| channel.send_json(json);
                options
                    .batch(input, ListFormat::Jsonl, budget, sink)
                    .map_err(value_error)?;
                Ok(None)
            })
        }};
    }
    Ok(match command {
        "digits" => table!(DigitsOptions),
        "make" => table!(MakeOptions),
        "fewest" => table!(FewestOptions),
        "deal" => table!(DealOptions),
        "make_batch" => batch!(MakeOptions),
        "check_batch" => batch!(CheckOptions),
        "check" => {
            let options = read!(CheckOptions);
            reporting(move |budget, _| options.run(budget), EXACT, plain)
        }
        "ops" => {
            let options: OpsOptions = options(keywords)?;
            reporting(move |budget, _| options.run(budget), &[], plain)
        }
        _ => return Err(unknown(command)),
    })
}

fn render(sheet: Sheet, format: &str) -> Option<Vec<String>> {
    match format {
        "markdown" => Some(vec![sheet.markdown().to_string()]),
        "latex" => Some(vec![sheet.latex().to_string()]),
        _ => None,
    }
}

/// The keyword `batch`, which is text or a path.
fn batch_input(keywords: &Bound<PyDict>) -> PyResult<Box<dyn Read + Send>> {
    let given = take(keywords, "batch")?.ok_or_else(|| value_error("batch: this must be given"))?;
    Ok(match given.cast::<PyString>() {
        Ok(text) => Box::new(Cursor::new(text.to_string_lossy().into_owned())),
        Err(_) => Box::new(files::open(&given.extract::<PathBuf>()?)?),
    })
}
