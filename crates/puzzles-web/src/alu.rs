//! The ALU commands.

use std::ops::ControlFlow;

use puzzles::alu::commands::{ExplainOptions, RunOptions};
use puzzles::command::InputError;
use serde_json::{Value, json};

use crate::request::Request;

pub fn explain(request: &Request) -> Result<Value, InputError> {
    let options: ExplainOptions = request.options()?;
    let report = options.run(request.text, &request.budget)?;
    Ok(json!({ "report": report, "text": report.to_string(), "svg": report.svg() }))
}

pub fn run(request: &Request) -> Result<Value, InputError> {
    let options: RunOptions = request.options()?;
    let report = options.run(request.text, &request.budget, |_| ControlFlow::Break(()))?;
    Ok(json!(report))
}
