//! `--batch`: cases in, as lines or records, and a result for each out, in order. The fields of a
//! record that the command does not use come back beside its result.

mod fields;
mod lines;
mod reader;

use std::io::Read;
use std::ops::ControlFlow;
use std::str::FromStr;

pub(super) use fields::Field;
use fields::{Fields, Role};
use reader::{Case, Header, RawCase, Reader};
use serde::Serialize;
use serde_json::{Value, json};

use super::list::{List, ListFormat, cell};
use crate::command::{BadCase, InputError, Status, run_batch};
use crate::numbers::language::{Hand, ParseError, ParseErrorKind, puzzle_line};
use crate::{Budget, End};

/// A case as a command sees it.
pub(super) enum Given<'a> {
    Line(&'a str),
    Record {
        target: Option<Field<'a>>,
        numbers: Option<Field<'a>>,
        answer: Option<Field<'a>>,
    },
}

impl Given<'_> {
    /// The targets and the numbers, which must both be there.
    pub fn puzzle<T: FromStr<Err: Into<ParseErrorKind>>>(self) -> Result<(T, Hand), String> {
        match self {
            Self::Line(line) => puzzle_line(line, line).map_err(cause),
            Self::Record {
                target, numbers, ..
            } => {
                let target = target.ok_or("it has no `target`")?.text().parse::<T>();
                let target = target.map_err(|error| format!("target: {}", error.into()))?;
                Ok((target, numbers.ok_or("it has no `numbers`")?.hand()?))
            }
        }
    }
}

/// What a batch has to know of its command.
pub(super) struct BatchRun {
    pub format: ListFormat,
    /// Whether the command reads a record's answer.
    pub reads_answers: bool,
    /// The fields of a result that CSV shows. If it has `results`, each of those gives a row.
    pub columns: Vec<&'static str>,
}

#[derive(Serialize)]
struct Numbered<'a, T> {
    line: usize,
    #[serde(flatten)]
    result: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<&'a Fields<'a>>,
}

/// An error without its line, which the result gives.
pub(super) fn cause(error: ParseError) -> String {
    match error.column() {
        Some(column) => format!("column {column}: {}", error.kind()),
        None => error.kind().to_string(),
    }
}

/// Takes what a command reads out of a case, and leaves the other fields of a record.
fn split(case: Case<'_>, reads_answers: bool) -> (Given<'_>, Fields<'_>) {
    match case {
        Case::Line(text) => (Given::Line(text), Fields::default()),
        Case::Record(mut fields) => {
            let given = Given::Record {
                target: fields.take(Role::Target),
                numbers: fields.take(Role::Numbers),
                answer: reads_answers.then(|| fields.take(Role::Answer)).flatten(),
            };
            (given, fields)
        }
    }
}

/// Calls `visit` with each case of `text`, until that gives an error.
pub(super) fn each_case(
    text: &str,
    mut visit: impl FnMut(Given<'_>) -> Result<(), String>,
) -> Result<(), String> {
    let mut reader = Reader::open(text.as_bytes()).map_err(|error| error.to_string())?;
    let header = reader.header.clone().unwrap_or_default();
    while let Some(case) = reader.take(1).map_err(|error| error.to_string())?.pop() {
        let visited = case.read(&header, |case| {
            let (given, mut others) = split(case?, false);
            // A deal's own JSON is one document, with its puzzles in a list.
            let Some(Field::Json(results)) = others.take_named("results") else {
                return visit(given);
            };
            let results: Vec<Fields<'_>> =
                serde_json::from_str(results.get()).map_err(|error| error.to_string())?;
            (results.into_iter()).try_for_each(|fields| visit(split(Case::Record(fields), false).0))
        });
        visited.map_err(|why| format!("line {}: {why}", case.line))?;
    }
    Ok(())
}

impl BatchRun {
    /// `answer` gives how a case's search ended and its result, or why the case is bad.
    pub fn run<T: Serialize>(
        self,
        input: impl Read,
        budget: &Budget,
        mut sink: impl FnMut(&[u8]) -> ControlFlow<()>,
        answer: impl Fn(Given<'_>, &Budget) -> Result<(End, T), String> + Sync,
    ) -> Result<Status, InputError> {
        let mut reader = Reader::open(input).map_err(InputError::new)?;
        let output = Output::new(self, &reader);
        let mut start = Vec::new();
        if output.list.format == ListFormat::Csv && reader.has_mark {
            start.extend("\u{feff}".bytes());
        }
        output.list.header(&output.headings(), &mut start);
        if sink(&start).is_break() {
            return Ok(Status::Found);
        }
        run_batch(
            budget,
            |count| reader.take(count).map_err(InputError::new),
            |case, budget, out| output.answer(case, |given| answer(given, budget), out),
            |bytes| Ok(sink(bytes).is_continue()),
        )
    }
}

/// How the results of a batch are written.
struct Output {
    list: List,
    reads_answers: bool,
    /// It has no names unless the input is CSV.
    header: Header,
    /// The fields of the input with which a row of CSV starts: first those that the command does
    /// not read, then those that it does. JSON has no header, so its first record decides.
    echoed: Vec<String>,
    /// Whether the input has no header, so that a column must take what fits no other.
    has_rest: bool,
}

impl Output {
    fn new<R>(batch: BatchRun, reader: &Reader<R>) -> Self {
        let header = reader.header.clone().unwrap_or_default();
        let mut echoed = match &reader.first {
            None => header.names.clone(),
            Some(first) => first.read(&header, |case| match case {
                Ok(Case::Record(fields)) => fields.names().map(str::to_owned).collect(),
                _ => Vec::new(),
            }),
        };
        for role in Role::ALL {
            if let Some(place) = role.place(echoed.iter().map(String::as_str))
                && (role != Role::Answer || batch.reads_answers)
            {
                echoed[place..].rotate_left(1);
            }
        }
        let mut list = List::new(
            batch.format,
            [&batch.columns[..], &["line", "error"]].concat(),
        );
        list.delimiter = header.delimiter.unwrap_or(b',');
        Self {
            list,
            reads_answers: batch.reads_answers,
            header,
            echoed,
            has_rest: reader.header.is_none(),
        }
    }

    fn headings(&self) -> Vec<String> {
        let names = self.echoed.iter().map(|name| {
            let is_taken = (self.list.columns.iter()).any(|own| own.eq_ignore_ascii_case(name));
            if is_taken {
                format!("record_{name}")
            } else {
                name.clone()
            }
        });
        names.chain(self.has_rest.then(|| "input".into())).collect()
    }

    /// The cells with which the rows for `case` start.
    fn echo(&self, case: Option<&Case<'_>>) -> Vec<String> {
        let (mut fields, mut rest) = (Fields::default(), String::new());
        match case {
            Some(Case::Record(record)) => fields.0.clone_from(&record.0),
            Some(Case::Line(text)) => rest += text,
            None => {}
        }
        let cell = |name: &String| match fields.take_named(name) {
            Some(Field::Cell(text)) => text.to_owned(),
            field => field
                .map(|field| field.text().into_owned())
                .unwrap_or_default(),
        };
        let mut cells = Vec::from_iter(self.echoed.iter().map(cell));
        if !fields.0.is_empty() {
            rest = serde_json::to_string(&fields).expect("fields have names");
        }
        cells.extend(self.has_rest.then_some(rest));
        cells
    }

    fn answer<T: Serialize>(
        &self,
        case: &RawCase,
        answer: impl FnOnce(Given<'_>) -> Result<(End, T), String>,
        out: &mut Vec<u8>,
    ) -> Result<End, BadCase> {
        let line = case.line;
        case.read(&self.header, |case| {
            let is_csv = self.list.format == ListFormat::Csv;
            let echo = if is_csv {
                self.echo(case.as_ref().ok())
            } else {
                Vec::new()
            };
            let (answered, others) = match case.map(|case| split(case, self.reads_answers)) {
                Ok((given, others)) => (answer(given), others),
                Err(why) => (Err(why), Fields::default()),
            };
            let record = Some(&others).filter(|others| !is_csv && !others.0.is_empty());
            match answered {
                Ok((end, result)) => {
                    self.write(
                        &echo,
                        &Numbered {
                            line,
                            result,
                            record,
                        },
                        out,
                    );
                    Ok(end)
                }
                Err(why) => {
                    let result = json!({ "error": why });
                    self.write(
                        &echo,
                        &Numbered {
                            line,
                            result,
                            record,
                        },
                        out,
                    );
                    Err(BadCase)
                }
            }
        })
    }

    fn write(&self, echo: &[String], result: &impl Serialize, out: &mut Vec<u8>) {
        if self.list.format != ListFormat::Csv {
            return self.list.line(echo, result, out);
        }
        let result = serde_json::to_value(result).expect("a result has only strings as keys");
        let rows = result["results"].as_array().filter(|rows| !rows.is_empty());
        for row in rows.map_or(&[Value::Null][..], Vec::as_slice) {
            let columns = self.list.columns.iter();
            let cells = columns.map(|&name| cell(name, row.get(name).unwrap_or(&result[name])));
            self.list.cells(echo, cells, out);
        }
    }
}
