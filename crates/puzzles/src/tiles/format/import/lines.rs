//! The first pass over a typed file: each line is nothing, a setting, a link, or a row of the table.

use super::cells::{cells, uncommented};
use super::row::Row;
use super::setting_line::setting_in;
use crate::tiles::format::error::{FormatError, MAX_LINE, ReadError};
use crate::tiles::format::link::find::in_result;
use crate::tiles::format::order::Order;
use crate::tiles::format::setting::Setting;
use crate::tiles::format::settings::Settings;
use crate::tiles::format::words::{is_blank, is_one_of, is_separator, quoted_length};
use crate::tiles::model::{Puzzle, PuzzleError};

/// How many lines of titles, headers and notes a file at the limit on tiles may have.
const OTHER_ROWS: usize = 100;
/// A longer comment is not a header row.
const LONGEST_HEADER: usize = 64;
/// Nor is a comment below this many rows.
const ROWS_ABOVE_HEADER: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Lines<'a> {
    pub settings: Settings,
    pub rows: Vec<Row<'a>>,
    /// A comment that names the four sides, such as `# N S W E`, and their order.
    pub commented_header: Option<(&'a str, Order)>,
    /// The line of each setting and its value, for messages.
    pub setting_lines: Vec<(Setting, &'a str, &'a str)>,
}

impl<'a> Lines<'a> {
    pub fn read(text: &'a str) -> Result<Self, ReadError> {
        if let Some(at) = text.find('\0') {
            return Err(ReadError::at(FormatError::Binary, text, at..at + 1));
        }
        let mut lines = Self::default();
        if let Some(link) = in_result(text) {
            let blame = |error| ReadError::within(error, text, link);
            lines.set(Setting::Link, link, link).map_err(blame)?;
            return Ok(lines);
        }
        lines.rows.reserve(16);
        let mut start = 0;
        while start < text.len() {
            let line = first_record(&text[start..]);
            if line.len() > MAX_LINE {
                let number = text[..start].matches('\n').count() + 1;
                return Err(ReadError::whole(FormatError::LongLine(number)));
            }
            let blame = |error| ReadError::within(error, text, line.trim_matches(is_blank));
            lines.add(line).map_err(blame)?;
            start += line.len() + 1;
        }
        Ok(lines)
    }

    fn add(&mut self, whole: &'a str) -> Result<(), FormatError> {
        if let Some(row) = Row::plain(whole) {
            return self.push(row);
        }
        let line = if is_header_with_hash(whole) {
            whole
        } else {
            uncommented(whole)
        };
        let content = line.trim_matches(is_separator);
        // A spreadsheet puts a comment in quotes if it has a comma.
        let is_quoted_comment =
            content.starts_with("\"# ") && quoted_length(content) == content.len();
        if content.is_empty() || is_quoted_comment {
            self.add_comment(whole);
            Ok(())
        } else if is_link(line) && !content.starts_with("Tile ") {
            // A line that starts with `Tile` is a tile, even if a label of it looks like a link.
            let link = whole.split(is_blank).find(|word| is_link(word));
            self.set(Setting::Link, link.unwrap_or(whole), whole)
        } else if let Some((setting, value)) = setting_in(content)? {
            self.set(setting, value, content)
        } else if is_decoration(content) {
            Ok(())
        } else {
            self.push(Row::new(line))
        }
    }

    fn add_comment(&mut self, line: &'a str) {
        if self.commented_header.is_none()
            && self.rows.len() < ROWS_ABOVE_HEADER
            && line.len() <= LONGEST_HEADER
            && !line.contains(':')
        {
            let headings = cells(line.trim_start_matches(|c| c == '#' || is_blank(c)));
            let order = Order::of_headings(&headings).filter(|_| headings.len() <= 5);
            self.commented_header = order.map(|order| (line, order));
        }
    }

    fn push(&mut self, row: Row<'a>) -> Result<(), FormatError> {
        if self.rows.len() == Puzzle::MAX_TILES + OTHER_ROWS {
            return Err(PuzzleError::TooLarge.into());
        }
        self.rows.push(row);
        Ok(())
    }

    fn set(&mut self, setting: Setting, value: &'a str, line: &'a str) -> Result<(), FormatError> {
        if self.settings.replace(setting, value)? {
            return Err(FormatError::Conflict(setting));
        }
        // A file may repeat a setting any number of times.
        if self.setting_lines.len() < Puzzle::MAX_TILES + OTHER_ROWS {
            self.setting_lines.push((setting, line, value));
        }
        Ok(())
    }
}

/// The first line of `text`, and those that follow it within a quoted cell of CSV.
fn first_record(text: &str) -> &str {
    let bytes = text.as_bytes();
    let is_boundary = |byte: &u8| matches!(byte, b',' | b';' | b'\t' | b'\n' | b'\r');
    let mut at = 0;
    let is_comment = text.starts_with("# ") || text.starts_with("//");
    loop {
        let plain = bytes[at..]
            .iter()
            .take_while(|byte| !matches!(byte, b'\n' | b'\r' | b'"'));
        at += plain.count();
        if bytes.get(at) != Some(&b'"') {
            return &text[..at];
        }
        let opens_cell = !is_comment && bytes[..at].last().is_none_or(is_boundary);
        let quoted = if opens_cell {
            quoted_length(&text[at..])
        } else {
            0
        };
        // A stray quote is not closed at the end of a cell.
        let is_cell = quoted > 0 && bytes.get(at + quoted).is_none_or(is_boundary);
        at += if is_cell { quoted } else { 1 };
    }
}

fn is_link(text: &str) -> bool {
    let has = |part: &[u8]| {
        let mut windows = text.as_bytes().windows(part.len());
        windows.any(|window| window.eq_ignore_ascii_case(part))
    };
    text.contains(['.', '=']) && (has(b"e2.bucas.name") || has(b"board_edges="))
}

/// Whether a line is a header such as `#,N,E,S,W` or `Tile #,N,E,S,W`, whose hash is no comment.
fn is_header_with_hash(line: &str) -> bool {
    let Some((before, after)) = line.split_once('#') else {
        return false;
    };
    let is_heading = match before.trim_matches(is_blank) {
        "" | "|" => (after.trim_start_matches(' ')).starts_with([',', ';', '\t', '|']),
        word => is_one_of(word, "tile card piece"),
    };
    is_heading && Order::of_headings(&cells(line)).is_some()
}

/// Whether a line only rules a table, fences or brackets it, or names a spreadsheet's separator.
fn is_decoration(line: &str) -> bool {
    let has_only = |marks: &str| line.chars().all(|c| marks.contains(c));
    let has_rule = || ["---", "===", "```"].iter().any(|rule| line.contains(rule));
    // Four marks could be a tile.
    has_only("-=`|:+ ") && line.len() != 4 && has_rule()
        || has_only("[](){}") && line.len() < 4
        || line == "sep="
}
