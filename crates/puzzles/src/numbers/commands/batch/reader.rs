//! Cutting the input of a batch into cases. It is CSV if it starts with a header that names a
//! field of a record. Otherwise each line is a case, in JSON or as plain text.

use std::io::{self, Read};

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::fields::{Field, Fields, Role, lossy};
use super::lines::{Lines, MAX_LINE};
use crate::numbers::check::Check;
use crate::numbers::language::{Vocabulary, is_number_list, puzzle_line};
use crate::numbers::targets::Targets;

/// The most lines above a header that are taken for a title.
const MOST_TITLE_LINES: usize = 10;

/// A case as it was cut out. It is read further on the thread that answers it.
pub(super) struct RawCase {
    pub line: usize,
    content: Content,
}

enum Content {
    Line(Vec<u8>),
    /// The cells of a row without anything between them, and where each ends.
    Row(Vec<u8>, Vec<usize>),
    Bad(String),
}

/// The text of a case, which the fields of a record borrow from.
pub(super) enum Case<'a> {
    Line(&'a str),
    Record(Fields<'a>),
}

impl RawCase {
    /// Calls `answer` with the case, or with why it is bad.
    pub fn read<T>(
        &self,
        header: &Header,
        answer: impl FnOnce(Result<Case<'_>, String>) -> T,
    ) -> T {
        match &self.content {
            Content::Bad(why) => answer(Err(why.clone())),
            Content::Line(bytes) if is_json(bytes) => {
                let text = lossy(bytes);
                let fields = serde_json::from_str(&text).map(Case::Record);
                answer(fields.map_err(|error| format!("this is not a JSON object: {error}")))
            }
            Content::Line(bytes) => {
                let text = lossy(bytes);
                answer(Ok(Case::Line(
                    text.split('#').next().unwrap_or_default().trim_end(),
                )))
            }
            Content::Row(bytes, ends) => answer(row(header, bytes, ends)),
        }
    }
}

fn row<'a>(header: &'a Header, bytes: &'a [u8], ends: &[usize]) -> Result<Case<'a>, String> {
    let cells: Result<Vec<_>, _> = cells(bytes, ends).map(str::from_utf8).collect();
    let cells = cells.map_err(|_| "this is not UTF-8 text; save the file as CSV UTF-8")?;
    let names = &header.names;
    if (cells.iter().skip(names.len())).any(|cell| !cell.trim().is_empty()) {
        let advice = "put quotes around a cell that lists numbers or steps";
        return Err(format!("it has more cells than the header: {advice}"));
    }
    // Where semicolons part the cells, a comma is the decimal mark and a point may group thousands.
    let target = header
        .place(Role::Target)
        .and_then(|place| cells.get(place));
    if header.delimiter == Some(b';') && target.is_some_and(|it| may_be_grouped(it.trim())) {
        return Err("target: its point may mark thousands; write 1200 or 1.2 for 1.200".into());
    }
    let fields = names
        .iter()
        .zip(cells.into_iter().chain(std::iter::repeat("")));
    let fields = fields.filter(|(name, cell)| !name.is_empty() || !cell.is_empty());
    let fields = fields.map(|(name, cell)| (name.into(), Field::Cell(cell)));
    Ok(Case::Record(Fields(fields.collect())))
}

fn may_be_grouped(number: &str) -> bool {
    let parts = number.trim_start_matches('-').split_once('.');
    parts.is_some_and(|(whole, rest)| {
        matches!(whole.as_bytes(), [b'1'..=b'9', ..]) && rest.len() == 3
    }) && !number.contains("..")
}

fn cells<'a>(bytes: &'a [u8], ends: &[usize]) -> impl Iterator<Item = &'a [u8]> {
    let starts = [&0].into_iter().chain(ends);
    starts
        .zip(ends)
        .map(move |(&start, &end)| &bytes[start..end])
}

fn is_json(line: &[u8]) -> bool {
    let inside = line.trim_ascii_start().strip_prefix(b"{");
    inside.is_some_and(|inside| inside.trim_ascii_start().starts_with(b"\""))
}

/// Whether `line` reads as a puzzle or an answer, and so is no title. A date is not an answer.
fn is_case(line: &[u8]) -> bool {
    let line = lossy(line);
    let line = line.split('#').next().unwrap_or_default();
    let puzzle = line.split('=').next().unwrap_or_default();
    is_number_list(puzzle)
        || puzzle_line::<Targets>(line, puzzle).is_ok()
        || line.contains(['=', '+', '*', 'x', '×', '÷', '^', '!', '('])
            && Check::parse(line, &Vocabulary::default()).is_ok()
}

fn is_blank_or_comment(line: &[u8]) -> bool {
    match line.trim_ascii_start() {
        [] | [b'#', ..] => true,
        text => !text[0].is_ascii() && lossy(text).trim().is_empty(),
    }
}

/// The first row of CSV.
#[derive(Clone, Default)]
pub(super) struct Header {
    pub names: Vec<String>,
    /// `None` for a single column, whose cells may hold any character.
    pub delimiter: Option<u8>,
}

impl Header {
    /// `line` cut at the delimiter by which it names the most fields of a record, if it names any.
    fn of(line: &[u8]) -> Option<Self> {
        let candidates = b"\t;,".map(|delimiter| {
            let mut reader = csv::ReaderBuilder::new();
            let mut reader = reader.delimiter(delimiter).from_reader(line);
            let cells = reader.byte_headers().into_iter().flatten();
            let names = Vec::from_iter(cells.map(|cell| lossy(cell).trim().to_owned()));
            let delimiter = Some(delimiter).filter(|_| names.len() > 1);
            Self { names, delimiter }
        });
        let header = candidates.into_iter().max_by_key(Self::roles)?;
        // A column may be headed `#`, but a comment is no header.
        let is_comment = line.trim_ascii_start().starts_with(b"#") && header.names[0] != "#";
        (header.roles() > 0 && !is_comment && !is_json(line)).then_some(header)
    }

    fn place(&self, role: Role) -> Option<usize> {
        role.place(self.names.iter().map(String::as_str))
    }

    fn roles(&self) -> usize {
        Role::ALL
            .into_iter()
            .filter_map(|role| self.place(role))
            .count()
    }
}

pub(super) struct Reader<R> {
    lines: Lines<R>,
    /// Whether the input starts with a byte-order mark, as a spreadsheet's does.
    pub has_mark: bool,
    pub header: Option<Header>,
    /// The first case, unless the input is CSV.
    pub first: Option<RawCase>,
    rows: csv_core::Reader,
}

impl<R: Read> Reader<R> {
    /// Reads as far as the header or the first case.
    pub fn open(input: R) -> io::Result<Self> {
        let (mut lines, mut has_mark) = (Lines::new(input), false);
        let (mut header, mut first) = (None, None);
        while let Some(mut line) = lines.next()? {
            if lines.number() == 1 && line.starts_with("\u{feff}".as_bytes()) {
                has_mark = true;
                line.drain(..3);
            }
            header = Header::of(&line);
            if header.is_some() {
                break;
            }
            // A program may be waiting for an answer to this line, so only what has come is searched.
            let is_title = || {
                let later = lines.arrived().split(|byte| matches!(byte, b'\n' | b'\r'));
                let mut later = later.filter(|line| !line.is_empty()).take(MOST_TITLE_LINES);
                !is_json(&line) && later.any(|line| Header::of(line).is_some()) && !is_case(&line)
            };
            if !is_blank_or_comment(&line) && !is_title() {
                first = Some(case(lines.number(), line));
                break;
            }
        }
        let delimiter = header.as_ref().and_then(|header| header.delimiter);
        Ok(Self {
            lines,
            has_mark,
            header,
            first,
            // No text has the byte 255, so that a single column is never cut.
            rows: ReaderBuilder::new()
                .delimiter(delimiter.unwrap_or(255))
                .build(),
        })
    }

    /// Up to `count` cases. It waits only for the first, and gives none only at the end.
    pub fn take(&mut self, count: usize) -> io::Result<Vec<RawCase>> {
        let mut cases = Vec::from_iter(self.first.take());
        while cases.is_empty() || cases.len() < count && self.lines.has_line() {
            let Some(line) = self.lines.next()? else {
                break;
            };
            if self.header.is_some() && line.len() <= MAX_LINE {
                cases.extend(self.row(line)?);
            } else if !is_blank_or_comment(&line) {
                cases.push(case(self.lines.number(), line));
            }
        }
        Ok(cases)
    }

    /// The row that starts with `text` and goes on while a quote is open. One that is empty, or the
    /// header again, gives nothing.
    fn row(&mut self, mut text: Vec<u8>) -> io::Result<Option<RawCase>> {
        let line = self.lines.number();
        let (mut bytes, mut ends) = (Vec::new(), Vec::new());
        if text.is_empty() {
            return Ok(None);
        }
        loop {
            text.push(b'\n');
            let (written, cells) = (bytes.len(), ends.len());
            bytes.resize(written + text.len() + 1, 0);
            ends.resize(cells + text.len() + 1, 0);
            let (result, _, more_bytes, more_cells) =
                (self.rows).read_record(&text, &mut bytes[written..], &mut ends[cells..]);
            bytes.truncate(written + more_bytes);
            ends.truncate(cells + more_cells);
            if result == ReadRecordResult::Record {
                break;
            }
            match self.lines.next()?.filter(|_| bytes.len() <= MAX_LINE) {
                Some(next) => text = next,
                None => {
                    self.rows.reset();
                    let content =
                        Content::Bad("a quote that opens in this row is never closed".into());
                    return Ok(Some(RawCase { line, content }));
                }
            }
        }
        ends.shrink_to_fit();
        let names = self.header.iter().flat_map(|header| &header.names);
        let is_header = cells(&bytes, &ends)
            .map(<[u8]>::trim_ascii)
            .eq(names.map(String::as_bytes));
        let is_comment = bytes.starts_with(b"#") && ends[0] == bytes.len();
        let is_case = !bytes.trim_ascii().is_empty() && !is_header && !is_comment;
        let content = Content::Row(bytes, ends);
        Ok(is_case.then_some(RawCase { line, content }))
    }
}

fn case(line: usize, text: Vec<u8>) -> RawCase {
    let is_array = matches!(text.trim_ascii(), [b'['] | [b'[', b'{', b'"', ..]);
    let content = match text.len() {
        _ if is_array => {
            Content::Bad("this is a JSON array; write each record on a line of its own".into())
        }
        ..=MAX_LINE => Content::Line(text),
        _ => Content::Bad(format!("the line is past the limit of {MAX_LINE} bytes")),
    };
    RawCase { line, content }
}
