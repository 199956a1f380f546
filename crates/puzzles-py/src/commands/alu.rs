//! The commands of the ALU engine.

use puzzles::alu::commands::{
    CountOptions, ExplainOptions, GenerateOptions, ListOptions, ReduceOptions, RunOptions,
    SolveOptions,
};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::{reporting, unknown};
use crate::convert::options;
use crate::job::Work;
use crate::report::{plain, svg};

/// The fields that hold exact values. An input stays text, because it may start with 0.
pub const EXACT: &[&str] = &["count", "seed", "stack_base", "value", "w", "x", "y", "z"];

pub fn work(command: &str, text: String, keywords: &Bound<PyDict>) -> PyResult<Work> {
    macro_rules! run {
        ($options:ty, $exact:expr, $render:expr) => {{
            let options: $options = options(keywords)?;
            reporting(move |budget, _| options.run(&text, budget), $exact, $render)
        }};
    }
    Ok(match command {
        "solve" => run!(SolveOptions, EXACT, plain),
        "count" => run!(CountOptions, EXACT, plain),
        "explain" => run!(ExplainOptions, EXACT, |it, format| svg(format, || it.svg())),
        // Its registers are formulas.
        "reduce" => run!(ReduceOptions, &[], plain),
        "list" => {
            let options: ListOptions = options(keywords)?;
            reporting(
                move |budget, channel| options.run(&text, budget, |it| channel.send(&it.input)),
                EXACT,
                plain,
            )
        }
        "run" => {
            let options: RunOptions = options(keywords)?;
            reporting(
                move |budget, channel| options.run(&text, budget, |row| channel.send(row)),
                EXACT,
                plain,
            )
        }
        "generate" => {
            let options: GenerateOptions = options(keywords)?;
            reporting(move |budget, _| options.run(budget), EXACT, plain)
        }
        _ => return Err(unknown(command)),
    })
}
