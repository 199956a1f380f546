//! What a command takes from a case of a batch.

use std::str::FromStr;

use super::fields::{Field, Fields, Role};
use super::reader::Case;
use crate::numbers::language::{Hand, ParseError, ParseErrorKind, puzzle_line};

/// A case as a command sees it.
pub(crate) enum Given<'a> {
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

/// Takes what a command reads out of a case, and leaves the other fields of a record.
pub(super) fn split(case: Case<'_>, reads_answers: bool) -> (Given<'_>, Fields<'_>) {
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

/// An error without its line, which the result gives.
pub(crate) fn cause(error: ParseError) -> String {
    match error.column() {
        Some(column) => format!("column {column}: {}", error.kind()),
        None => error.kind().to_string(),
    }
}
