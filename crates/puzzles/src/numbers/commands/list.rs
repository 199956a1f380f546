//! Results as a list with a line for each: JSON Lines, or CSV with a header.

use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::Value;

use crate::End;
use crate::command::{Status, csv_text};

/// A format that has a line for each result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ListFormat {
    /// A JSON document on each line.
    Jsonl,
    /// A header, and then a row for each result.
    Csv,
}

/// How a command ended that has written its results as a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListReport {
    /// Whether it found what it was asked for.
    pub status: Status,
    /// What the list itself cannot say, such as that the search was stopped.
    pub notes: Vec<String>,
}

/// Writes the lines of a list. The cells of CSV are the fields of the JSON, so the two agree.
pub(super) struct List {
    pub format: ListFormat,
    /// The fields that CSV shows.
    pub columns: Vec<&'static str>,
    pub delimiter: u8,
}

impl List {
    pub fn new(format: ListFormat, columns: Vec<&'static str>) -> Self {
        let delimiter = b',';
        Self {
            format,
            columns,
            delimiter,
        }
    }

    /// Hands the header to `sink`, which will get the lines too.
    pub fn into_sink<F: FnMut(&[u8]) -> ControlFlow<()>>(self, mut sink: F) -> ListSink<F> {
        let mut buffer = Vec::new();
        self.header(&[], &mut buffer);
        let flow = sink(&buffer);
        ListSink {
            list: self,
            buffer,
            sink,
            flow,
        }
    }

    /// Appends the header, if the format has one. It starts with the cells of `before`.
    pub fn header(&self, before: &[String], out: &mut Vec<u8>) {
        if self.format == ListFormat::Csv {
            self.cells(before, self.columns.iter().map(|&name| name.into()), out);
        }
    }

    /// Appends the line of `result`. In CSV it starts with the cells of `before`.
    pub fn line(&self, before: &[String], result: &impl Serialize, out: &mut Vec<u8>) {
        const IS_JSON: &str = "a result has only strings as keys, and memory takes any write";
        if self.format == ListFormat::Jsonl {
            serde_json::to_writer(&mut *out, result).expect(IS_JSON);
            out.push(b'\n');
        } else {
            let fields = serde_json::to_value(result).expect(IS_JSON);
            let own = self.columns.iter().map(|&name| cell(name, &fields[name]));
            self.cells(before, own, out);
        }
    }

    pub fn cells(&self, before: &[String], own: impl Iterator<Item = String>, out: &mut Vec<u8>) {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.delimiter)
            .buffer_capacity(256)
            .from_writer(out);
        let cells = before.iter().cloned().chain(own).map(|cell| {
            // A negative number is not text, and a spreadsheet should take it as a number.
            let is_number = cell.strip_prefix('-').is_some_and(|digits| {
                !digits.is_empty() && digits.bytes().all(|c| c.is_ascii_digit() || c == b'.')
            });
            if is_number {
                cell
            } else {
                csv_text(&cell).into_owned()
            }
        });
        writer.write_record(cells).expect("memory takes any write");
    }
}

/// A list that goes to a closure a line at a time, until that breaks.
pub(super) struct ListSink<F> {
    list: List,
    buffer: Vec<u8>,
    sink: F,
    flow: ControlFlow<()>,
}

impl<F: FnMut(&[u8]) -> ControlFlow<()>> ListSink<F> {
    pub fn line(&mut self, result: &impl Serialize) -> ControlFlow<()> {
        self.flow?;
        self.buffer.clear();
        self.list.line(&[], result, &mut self.buffer);
        self.flow = (self.sink)(&self.buffer);
        self.flow
    }

    /// `end` is how the search ended, if a reader of the list has to know.
    pub fn finish(self, status: Status, end: Option<&End>) -> ListReport {
        let end = end.filter(|_| self.flow.is_continue());
        let notes = Vec::from_iter(end.map(|end| format!("The search was {end}.")));
        ListReport { status, notes }
    }
}

/// The text of a field. That of a list is one that the commands read back.
pub(super) fn cell(name: &str, field: &Value) -> String {
    match field {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(|item| cell(name, item)).collect();
            items.join(if name == "steps" { "; " } else { " " })
        }
        other => other.to_string(),
    }
}
