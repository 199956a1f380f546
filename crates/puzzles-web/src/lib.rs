//! The library as the web page's worker sees it: one function, [`call`], which takes a command with
//! its options as JSON and replies in JSON. `page/engine/commands.ts` has the type of each.

mod alu;
mod boards;
mod cards;
mod host;
mod numbers;
mod request;
mod tiles;

use puzzles::command::InputError;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use request::Request;

/// Runs a command on `text`, if it takes one, within `memory` bytes. The result is `{"reply": ...}`,
/// or `{"refusal": ...}` where the input is to blame.
#[wasm_bindgen]
pub fn call(command: &str, text: &str, options: &str, memory: usize) -> String {
    let budget = host::budget().memory(memory);
    let reply = Request::new(text, options, budget).and_then(|request| run(command, &request));
    let result = match reply {
        Ok(reply) => object([("reply", reply)]),
        Err(error) => object([("refusal", refusal(&error))]),
    };
    result.to_string()
}

/// An object that takes its values as they are. `json!` would copy each, with all that is in it.
fn object<const FIELDS: usize>(fields: [(&str, Value); FIELDS]) -> Value {
    let mut object = serde_json::Map::new();
    for (name, value) in fields {
        object.insert(name.into(), value);
    }
    object.into()
}

fn run(command: &str, request: &Request) -> Result<Value, InputError> {
    match command {
        "numbers.rules" => Ok(numbers::rules()),
        "numbers.make" => numbers::make(request),
        "numbers.fewest" => numbers::fewest(request),
        "numbers.check" => numbers::check(request),
        "numbers.deal" => numbers::deal(request),
        "alu.explain" => alu::explain(request),
        "alu.run" => alu::run(request),
        "tiles.cards" => cards::show(request),
        "tiles.edit" => cards::edit(request),
        "tiles.solve" => tiles::solve(request),
        "tiles.count" => tiles::count(request),
        "tiles.hint" => tiles::hint(request),
        "tiles.generate" => tiles::generate(request),
        "tiles.print" => tiles::print(request),
        "tiles.board" => boards::placed(request),
        "tiles.watch" => boards::watch(request),
        _ => Err(InputError::new("there is no such command")),
    }
}

fn refusal(error: &InputError) -> Value {
    let quote = error.quote().map(|quote| {
        json!({
            "line": quote.line,
            "before": quote.before,
            "marked": quote.marked,
            "after": quote.after,
        })
    });
    let field = error.option().or(error.is_in_text().then_some("text"));
    json!({ "message": error.message(), "field": field, "quote": quote })
}
