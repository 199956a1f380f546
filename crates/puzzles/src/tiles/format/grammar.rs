//! The strict grammar: what a [`Puzzle`] prints, and what is read with no guess about its lines.
//!
//! ```text
//! file    = { setting | comment } { tile | comment }     each on a line of its own
//! setting = NAME ": " VALUE                              as `Settings` prints it
//! comment = "" | "# " TEXT
//! tile    = face [ " or " face ]
//! face    = label { " " label }                          three, four or six labels
//! label   = bare | '"' { CHARACTER | '""' | "\u{" HEX "}" } '"'
//! bare    = letters, digits and "+-/_", with a letter or a digit, not starting with "//"
//! ```
//!
//! A file gives `size` or `board`, and `match`, `rotate`, `border` and `order`. It gives `case` if
//! a word is written in two letter cases. Only `place` may be repeated, and there is no `link`.
//! A first tile whose labels are the names of the four sides has them in quotes.

use std::fmt;

use super::document::{Cells, Document, Faces};
use super::error::{Blame, FormatError, MAX_LINE};
use super::label::{Written, is_bare};
use super::order::Order;
use super::setting::Setting;
use super::settings::Settings;
use super::values::spaced;
use super::words::quoted_length;
use crate::tiles::model::{Puzzle, PuzzleError, Shape, Tile};

/// A quick test that each puzzle in the grammar passes, and that few typed files do.
pub(super) fn is_worth_trying(text: &str) -> bool {
    let last = text.lines().rfind(|line| !is_comment(line));
    text.contains("order: ") && last.and_then(labels).is_some()
}

fn is_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with("# ")
}

/// Reads a text that keeps to the grammar.
pub(super) fn parse<'a>(text: &'a str, options: &Settings) -> Result<Document<'a>, Blame<'a>> {
    let (mut settings, mut tiles) = (Settings::default(), Vec::new());
    for line in text.lines() {
        let added = if line.len() > MAX_LINE || line.bytes().any(|byte| matches!(byte, b'\r' | 0)) {
            Err(FormatError::Grammar("a line of plain text"))
        } else if is_comment(line) {
            Ok(())
        } else if tiles.is_empty()
            && let Some((name, value)) = line.split_once(':')
            && !name.contains('"')
        {
            add_setting(&mut settings, name, value)
        } else {
            add_tile(&mut tiles, line, &settings)
        };
        added.map_err(|error| (error, line))?;
    }
    Ok(Document {
        settings: options.over(settings),
        tiles,
        notes: Vec::new(),
    })
}

fn add_setting(settings: &mut Settings, name: &str, value: &str) -> Result<(), FormatError> {
    let setting = Setting::named(name)
        .filter(|&setting| setting.name() == name && setting != Setting::Link)
        .ok_or(FormatError::Grammar("the name of a setting"))?;
    if settings.replace(setting, value)? {
        Err(FormatError::Conflict(setting))
    } else if settings.get(setting).as_deref() != Some(value.strip_prefix(' ').unwrap_or("")) {
        Err(FormatError::Grammar("a value in its usual spelling"))
    } else {
        Ok(())
    }
}

fn add_tile<'a>(
    tiles: &mut Vec<Faces<'a>>,
    line: &'a str,
    given: &Settings,
) -> Result<(), FormatError> {
    let is_complete = (given.size.is_some() || given.board.is_some())
        && given.matching.is_some()
        && given.rotate.is_some()
        && given.border.is_some()
        && given.order.is_some();
    if !is_complete {
        return Err(FormatError::Grammar(
            "`size` or `board`, `match`, `rotate`, `border` and `order` above the tiles",
        ));
    } else if tiles.len() == Puzzle::MAX_TILES {
        return Err(PuzzleError::TooLarge.into());
    }
    let mut front = labels(line).ok_or(FormatError::Grammar("labels between single spaces"))?;
    let middle = front.len() / 2;
    let has_back = front.len() % 2 == 1 && middle >= 3 && front[middle] == "or";
    let back = has_back.then(|| Box::new(front.drain(middle..).skip(1).collect()));
    if Shape::of(front.len()).is_none() {
        return Err(FormatError::Grammar("three, four or six labels"));
    } else if tiles.is_empty() && !line.contains('"') && Order::of_headings(&front).is_some() {
        return Err(FormatError::Grammar("a tile here, and has no header row"));
    }
    tiles.push(Faces { front, back });
    Ok(())
}

fn labels(mut line: &str) -> Option<Cells<'_>> {
    let mut labels = Cells::new();
    while labels.len() <= 2 * Shape::MAX_EDGES {
        let length = if line.starts_with('"') {
            Some(quoted_length(line)).filter(|&length| length > 0)?
        } else {
            let length = line.bytes().take_while(|&byte| byte != b' ').count();
            is_bare(&line[..length]).then_some(length)?
        };
        labels.push(&line[..length]);
        if length == line.len() {
            return Some(labels);
        }
        line = line[length..].strip_prefix(' ')?;
    }
    None
}

impl fmt::Display for Puzzle {
    /// A tile file in the strict grammar, which reads back as the same puzzle.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Settings::of(self).fmt(f)?;
        let names = |face: Tile| face.labels().map(|label| self.name(label));
        let first: Cells = names(self.tiles()[0]).collect();
        let starts_like_a_header = Order::of_headings(&first).is_some();
        for (tile, &front) in self.tiles().iter().enumerate() {
            if tile == 0 && starts_like_a_header {
                spaced(f, names(front), |f, name| Written(name).quoted(f))?;
            } else {
                spaced(f, names(front), |f, name| Written(name).fmt(f))?;
            }
            if let Some(back) = self.inventory().back(tile) {
                f.write_str(" or ")?;
                spaced(f, names(back), |f, name| Written(name).fmt(f))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
