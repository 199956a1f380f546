//! The tile commands.

use std::ops::ControlFlow;

use puzzles::command::InputError;
use puzzles::tiles::commands::{
    CountOptions, Finding, GenerateOptions, HintOptions, Input, PrintOptions, SearchReport,
    SolveOptions,
};
use puzzles::tiles::{Advice, Picture};
use serde_json::{Value, json};

use crate::boards;
use crate::request::Request;

pub fn solve(request: &Request) -> Result<Value, InputError> {
    let options: SolveOptions = request.options()?;
    let input = Input::new(request.text, &options.settings)?;
    boards::refuse_if_too_large(input.puzzle())?;
    let report = options.run_on(&input, &request.budget, |_| ControlFlow::Continue(()));
    let picture = (report.found.board()).map(|board| Picture::new(input.puzzle(), board));
    let mut reply = searched(&report);
    reply["svg"] = json!(picture.as_ref().map(Picture::svg));
    reply["legend"] = json!(picture.as_ref().map(Picture::legend));
    reply["board"] = json!(report.found.board());
    Ok(reply)
}

pub fn count(request: &Request) -> Result<Value, InputError> {
    let options: CountOptions = request.options()?;
    Ok(searched(&options.run(request.text, &request.budget)?))
}

pub fn hint(request: &Request) -> Result<Value, InputError> {
    let options: HintOptions = request.options()?;
    let input = Input::new(request.text, &options.settings)?;
    boards::refuse_if_too_large(input.puzzle())?;
    let report = options.run_on(&input, &request.budget);
    let mut placements = input.puzzle().placements().to_vec();
    // A later placement in a cell is drawn in place of an earlier one.
    placements.extend(&report.found.turned);
    if let Some(Advice::Place(next)) = report.found.advice {
        placements.push(next);
    }
    let mut reply = searched(&report);
    reply["board"] = boards::with(input.puzzle(), &placements);
    Ok(reply)
}

pub fn generate(request: &Request) -> Result<Value, InputError> {
    let options: GenerateOptions = request.options()?;
    Ok(json!(options.run(&request.budget)?))
}

/// The pages, with the key last if it is asked for.
pub fn print(request: &Request) -> Result<Value, InputError> {
    let options: PrintOptions = request.options()?;
    let printout = options.run(request.text, &request.budget)?.printout;
    Ok(printout.pages.into_iter().chain(printout.key).collect())
}

fn searched(report: &SearchReport<impl Finding>) -> Value {
    json!({
        "report": report,
        "reading": report.input.reading().to_string(),
        "text": report.result().to_string(),
    })
}
