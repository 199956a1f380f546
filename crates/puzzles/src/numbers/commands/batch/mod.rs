//! `--batch`: a case a line in, a JSON document a line out, in order.

mod lines;

use std::io::Read;
use std::ops::ControlFlow;

use lines::{Lines, MAX_LINE};
use serde::Serialize;

use super::list::{List, ListFormat};
use crate::command::{BadCase, InputError, Status, run_batch};
use crate::numbers::language::ParseError;
use crate::{Budget, End};

#[derive(Serialize)]
struct Numbered<T> {
    line: usize,
    #[serde(flatten)]
    document: T,
}

/// An error without its line, which the document gives.
pub(super) fn cause(error: ParseError) -> String {
    match error.column() {
        Some(column) => format!("column {column}: {}", error.kind()),
        None => error.kind().to_string(),
    }
}

/// `answer` gives how a line's search ended and its document, or why the line is bad.
pub(super) fn run<Document: Serialize>(
    input: impl Read,
    budget: &Budget,
    mut sink: impl FnMut(&[u8]) -> ControlFlow<()>,
    answer: impl Fn(&str, &Budget) -> Result<(End, Document), String> + Sync,
) -> Result<Status, InputError> {
    let (mut lines, list) = (Lines::new(input), List::new(ListFormat::Jsonl, Vec::new()));
    let read = |count| {
        let mut cases = Vec::new();
        while cases.is_empty() || cases.len() < count && lines.has_line() {
            let Some(bytes) = lines.next().map_err(InputError::new)? else {
                break;
            };
            if bytes.len() > MAX_LINE {
                let why = format_args!("a line is past the limit of {MAX_LINE} bytes");
                return Err(InputError::new(why));
            }
            let text = String::from_utf8_lossy(&bytes);
            let text = text.split('#').next().unwrap_or_default().trim_end();
            if !text.is_empty() {
                cases.push((lines.number(), text.to_owned()));
            }
        }
        Ok(cases)
    };
    let answer =
        |&(line, ref text): &(usize, String), budget: &Budget, out: &mut Vec<u8>| match answer(
            text, budget,
        ) {
            Ok((end, document)) => {
                list.line(&[], &Numbered { line, document }, out);
                Ok(end)
            }
            Err(error) => {
                let document = serde_json::json!({ "error": error });
                list.line(&[], &Numbered { line, document }, out);
                Err(BadCase)
            }
        };
    run_batch(budget, read, answer, |bytes| Ok(sink(bytes).is_continue()))
}
