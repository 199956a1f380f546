//! The results of a batch, each with its line and with the fields that its record came with.

use serde::Serialize;
use serde_json::Value;

use super::fields::{Field, Fields, Role};
use super::given::{Given, split};
use super::reader::{Case, Header, RawCase, Reader};
use crate::End;
use crate::command::BadCase;
use crate::numbers::commands::list::{List, ListFormat, cell};

#[derive(Serialize)]
struct Numbered<'a, T> {
    line: usize,
    #[serde(flatten)]
    result: CaseResult<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<&'a Fields<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum CaseResult<T> {
    Answered(T),
    Bad { error: String },
}

/// How the results of a batch are written.
pub(super) struct Output {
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
    pub fn new<R>(
        format: ListFormat,
        columns: &[&'static str],
        reads_answers: bool,
        reader: &Reader<R>,
    ) -> Self {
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
                && (role != Role::Answer || reads_answers)
            {
                echoed[place..].rotate_left(1);
            }
        }
        let mut list = List::new(format, [columns, &["line", "error"]].concat());
        list.delimiter = header.delimiter.unwrap_or(b',');
        Self {
            list,
            reads_answers,
            header,
            echoed,
            has_rest: reader.header.is_none(),
        }
    }

    /// What comes before the first result. CSV goes back to a spreadsheet with a byte-order mark
    /// if it came with one.
    pub fn start(&self, has_mark: bool) -> Vec<u8> {
        let mut start = Vec::new();
        if self.list.format == ListFormat::Csv && has_mark {
            start.extend("\u{feff}".bytes());
        }
        self.list.header(&self.headings(), &mut start);
        start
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

    pub fn answer<T: Serialize>(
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
            let (end, result) = match answered {
                Ok((end, result)) => (Ok(end), CaseResult::Answered(result)),
                Err(error) => (Err(BadCase), CaseResult::Bad { error }),
            };
            let numbered = Numbered {
                line,
                result,
                record,
            };
            self.write(&echo, &numbered, out);
            end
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
