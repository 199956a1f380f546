//! The commands of the tile engine.

use std::fmt::Write;
use std::path::PathBuf;

use puzzles::tiles::commands::{
    BestOptions, CheckOptions, CountOptions, EstimateOptions, Finding, GenerateOptions,
    HintOptions, Input, MergeOptions, PrintOptions, Printout, SearchReport, SolveOptions,
};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::{reporting, unknown};
use crate::convert::{options, value_error};
use crate::files::{read_checkpoint, read_text, save_checkpoint};
use crate::job::{Work, take};
use crate::report::{Report, plain, svg};

/// The fields that hold exact values.
pub const EXACT: &[&str] = &["arrangements", "distinct", "labelled", "seed", "solutions"];

pub fn work(command: &str, text: String, keywords: &Bound<PyDict>) -> PyResult<Work> {
    macro_rules! run {
        ($options:ty, $render:expr) => {{
            let options: $options = options(keywords)?;
            reporting(move |budget, _| options.run(&text, budget), EXACT, $render)
        }};
    }
    macro_rules! run_saving {
        ($options:ty) => {
            match take(keywords, "checkpoint")? {
                None => run!($options, picture),
                Some(path) => {
                    let (path, options): (PathBuf, $options) =
                        (path.extract()?, options(keywords)?);
                    let saved = read_checkpoint(&path)?;
                    Box::new(move |budget, _| {
                        let input = Input::new(&text, &options.settings).map_err(value_error)?;
                        let report =
                            options.run_saving(&input, budget, saved.as_deref(), |state| {
                                save_checkpoint(&path, state)
                            });
                        Ok(Some(Report::new(
                            report.map_err(value_error)??,
                            EXACT,
                            picture,
                        )))
                    })
                }
            }
        };
    }
    Ok(match command {
        "solve" => solve(text, options(keywords)?),
        "count" => run_saving!(CountOptions),
        "best" => run_saving!(BestOptions),
        "hint" => run!(HintOptions, picture),
        "check" => run!(CheckOptions, plain),
        "estimate" => run!(EstimateOptions, plain),
        "print" => run!(PrintOptions, |it, format| sheets(&it.printout, format)),
        "generate" => {
            let options: GenerateOptions = options(keywords)?;
            reporting(
                move |budget, _| options.run(budget),
                EXACT,
                |it, format| sheets(&it.printout, format),
            )
        }
        "merge" => {
            let results = take(keywords, "results")?
                .map(|it| it.extract())
                .transpose()?;
            let results: Vec<(String, String)> = results.unwrap_or_default();
            let options: MergeOptions = options(keywords)?;
            let read = |file: &str| read_text(file.into()).ok();
            reporting(move |_, _| options.run(&results, read), EXACT, plain)
        }
        _ => return Err(unknown(command)),
    })
}

/// The boards are the items, and the text of the report shows the first.
fn solve(text: String, options: SolveOptions) -> Work {
    Box::new(move |budget, channel| {
        let mut first = String::new();
        let report = options.run(&text, budget, |solution| {
            if solution.number == 1 {
                let _ = write!(first, "{solution}");
            }
            channel.send(solution.board)
        });
        let report = report.map_err(value_error)?;
        let text = format!("{}{first}{}", report.input, report.result());
        Ok(Some(Report::new(report, EXACT, picture).with_text(text)))
    })
}

fn picture<T: Finding>(report: &SearchReport<T>, format: &str) -> Option<Vec<String>> {
    svg(format, || report.svg())
}

fn sheets(printout: &Printout, format: &str) -> Option<Vec<String>> {
    match format {
        "svg" => Some(printout.pages.clone()),
        "key" => printout.key.clone().map(|page| vec![page]),
        _ => None,
    }
}
