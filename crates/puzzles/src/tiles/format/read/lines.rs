//! The first pass over a file: each line is nothing, a setting, a link, or a row of the table.

use super::cells::{cells, is_blank, is_separator, quoted_length, uncommented};
use super::row::{Row, is_decoration, is_header_with_hash, named, plain_tile, unbracketed};
use super::{Fault, Order, ReadError, Setting, Settings};
use crate::tiles::{Invalid, Placement, Puzzle};

/// How many lines of titles, headers and notes a file at the limit on tiles may have.
const OTHER_ROWS: usize = 100;

/// The most bytes in a line, which the longest link and the most pairs stay below.
pub(super) const MAX_LINE: usize = 4_000_000;
/// A longer comment is not a header row.
const LONGEST_HEADER: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Lines<'a> {
    pub settings: Settings,
    pub rows: Vec<Row<'a>>,
    /// The order in a comment that is a header row, such as `# N S W E`.
    pub commented_order: Option<Order>,
    /// The last line of each setting, and the line of each placement, for messages.
    setting_lines: [Option<&'a str>; Setting::ALL.len()],
    placement_lines: Vec<(Placement, &'a str)>,
}

impl<'a> Lines<'a> {
    pub fn read(text: &'a str) -> Result<Self, ReadError> {
        if let Some(at) = text.find('\0') {
            return Err(ReadError::at(Fault::Binary, text, at..at + 1));
        }
        let mut lines = Self {
            rows: Vec::with_capacity(16),
            ..Self::default()
        };
        let mut start = 0;
        for line in text.as_bytes().split(|byte| matches!(byte, b'\n' | b'\r')) {
            let line = &text[start..start + line.len()];
            start += line.len() + 1;
            if line.len() > MAX_LINE {
                return Err(ReadError::whole(Fault::LongLine(
                    text[..start - 1].matches('\n').count() + 1,
                )));
            }
            let blame = |fault| ReadError::within(fault, text, line.trim_matches(is_blank));
            lines.add(line).map_err(blame)?;
        }
        Ok(lines)
    }

    pub fn line_of(&self, setting: Setting) -> Option<&'a str> {
        self.setting_lines[setting as usize]
    }

    pub fn line_placing(&self, placed: Placement) -> Option<&'a str> {
        self.placement_lines
            .iter()
            .rfind(|given| given.0 == placed)
            .map(|given| given.1)
    }

    fn add(&mut self, whole: &'a str) -> Result<(), Fault> {
        if let Some(cells) = plain_tile(whole) {
            let (line, name) = (whole, None);
            return self.push(Row { line, name, cells });
        }
        let line = if is_header_with_hash(whole) {
            whole
        } else {
            uncommented(whole)
        };
        let content = line.trim_matches(is_separator);
        // A spreadsheet puts a comment in quotes if it has a comma.
        if content.is_empty()
            || content.starts_with("\"# ") && quoted_length(content) == content.len()
        {
            if self.rows.len() < 4 && whole.len() <= LONGEST_HEADER && !whole.contains(':') {
                let headings = cells(whole.trim_start_matches(|c| c == '#' || is_blank(c)));
                let order = Order::of(&headings).filter(|_| headings.len() <= 5);
                self.commented_order = self.commented_order.or(order);
            }
            return Ok(());
        }
        let is_link = |text: &&str| {
            let text = text.to_ascii_lowercase();
            text.contains("e2.bucas.name") || text.contains("board_edges=")
        };
        if line.len() > 12 && is_link(&line) {
            return self.set(
                Setting::Link,
                whole.split(is_blank).find(is_link).unwrap_or(whole),
                whole,
            );
        }
        if let Some((setting, value)) = setting(content)? {
            return self.set(setting, value, content);
        }
        if is_decoration(content) {
            return Ok(());
        }
        let (name, edges) = named(content);
        self.push(Row {
            line,
            name,
            cells: cells(unbracketed(edges)),
        })
    }

    fn push(&mut self, row: Row<'a>) -> Result<(), Fault> {
        if self.rows.len() == Puzzle::MAX_TILES + OTHER_ROWS {
            return Err(Invalid::TooLarge.into());
        }
        self.rows.push(row);
        Ok(())
    }

    fn set(&mut self, setting: Setting, value: &str, line: &'a str) -> Result<(), Fault> {
        if self.settings.replace(setting, value)? {
            return Err(Fault::Conflict(setting));
        }
        self.setting_lines[setting as usize] = Some(line);
        if setting == Setting::Place
            && let Some(&placed) = self.settings.placements.last()
        {
            self.placement_lines.push((placed, line));
        }
        Ok(())
    }
}

/// The setting on a line, and its value. The colon may be missing where that leaves no doubt.
fn setting(line: &str) -> Result<Option<(Setting, &str)>, Fault> {
    let is_padding = |c| is_separator(c) || c == '"';
    let start = line.trim_start_matches('"');
    let (key, rest) = start.split_at(start.bytes().take_while(u8::is_ascii_alphabetic).count());
    let marked = rest.trim_start_matches(is_blank).strip_prefix([':', '=']);
    let quoted_label = || start.len() < line.len() && cells(line).len() >= 4;
    if key.len() < 3 || marked.is_none() && !rest.starts_with(is_padding) || quoted_label() {
        return Ok(None);
    }
    let value = marked.unwrap_or(rest).trim_matches(is_separator);
    // Quotes around the whole line, or the whole value, are a spreadsheet's.
    let in_cell = start.len() < line.len() || quoted_length(value) == value.len();
    let value_for = |setting| match setting {
        Setting::Border if start.len() == line.len() => value,
        _ if in_cell => value.trim_matches(is_padding),
        _ => value,
    };
    let suits = |setting| match setting {
        Setting::Link => false,
        Setting::Border => cells(value_for(setting)).len() == 1,
        _ => Settings::default().set(setting, value_for(setting)).is_ok(),
    };
    match Setting::ALL
        .into_iter()
        .find(|known| key.eq_ignore_ascii_case(known.name()))
    {
        Some(setting) if marked.is_some() || suits(setting) => {
            Ok(Some((setting, value_for(setting))))
        }
        None if marked.is_some() => match Setting::near(key).filter(|&near| suits(near)) {
            Some(near) => Err(Fault::Misspelt(near)),
            None => Ok(None),
        },
        _ => Ok(None),
    }
}
