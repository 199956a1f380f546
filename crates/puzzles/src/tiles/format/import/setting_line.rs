//! Telling a setting from a title, in any style in which people and spreadsheets write one.

use super::cells::cells;
use crate::text::closest;
use crate::tiles::format::error::FormatError;
use crate::tiles::format::setting::Setting;
use crate::tiles::format::settings::Settings;
use crate::tiles::format::words::{is_blank, is_one_of, is_separator, quoted_length};
use crate::tiles::model::Size;

/// What a spreadsheet may put around a value.
fn is_padding(c: char) -> bool {
    is_separator(c) || c == '"'
}

/// The setting on a line, and its value. The colon may be missing where that leaves no doubt.
pub(super) fn setting_in(line: &str) -> Result<Option<(Setting, &str)>, FormatError> {
    let start = line.trim_start_matches('"');
    let starts_in_quotes = start.len() < line.len();
    let (name, rest) = start.split_at(start.bytes().take_while(u8::is_ascii_alphabetic).count());
    let marked = rest.trim_start_matches(is_blank).strip_prefix([':', '=']);
    let is_unmarked = marked.is_none() && !rest.starts_with(is_padding);
    if name.len() < 3 || is_unmarked || starts_in_quotes && cells(line).len() >= 4 {
        return refuse_switch(line);
    }
    let value = marked.unwrap_or(rest).trim_matches(is_separator);
    // Quotes around the whole line, or the whole value, are a spreadsheet's.
    let is_in_cell = starts_in_quotes || quoted_length(value) == value.len();
    let value_for = |setting| match setting {
        Setting::Border if !starts_in_quotes => value,
        _ if is_in_cell => value.trim_matches(is_padding),
        _ => value,
    };
    let suits = |&setting: &Setting| match setting {
        Setting::Link => false,
        Setting::Border => cells(value_for(setting)).len() == 1,
        _ => Settings::default().set(setting, value_for(setting)).is_ok(),
    };
    match Setting::named(name) {
        Some(setting) if marked.is_some() && is_meant(setting, value_for(setting)) => {
            Ok(Some((setting, value_for(setting))))
        }
        Some(setting) if suits(&setting) => Ok(Some((setting, value_for(setting)))),
        None if marked.is_some() && nearest(name).is_some_and(|near| suits(&near)) => {
            Err(unknown(name))
        }
        _ => refuse_switch(line),
    }
}

/// Whether a value after a setting's name and a colon is an attempt at that setting. Some of the
/// names also start titles, such as `Board: fridge door` and `Missing: nothing`.
fn is_meant(setting: Setting, value: &str) -> bool {
    let is_near = |word: &str, list: &str| closest(word, list.split(' ')).is_some();
    match setting {
        Setting::Board if value.is_empty() => false,
        Setting::Board => {
            let name = value.trim_end_matches(|c: char| c.is_ascii_digit() || " -.".contains(c));
            is_near(name, "triangle triangles hexagon hexagons hex")
                || value.parse::<Size>().is_ok()
                || value.chars().all(|c| "./\\^vVxXoO*_- ".contains(c))
        }
        Setting::Use => is_near(value, "all some any once many yes no true false"),
        Setting::Missing => {
            value.contains(|c: char| c.is_ascii_digit()) && !value.contains(char::is_alphabetic)
                || is_one_of(value, "one two three yes true")
                || value.split_once(' ').is_some_and(|(count, noun)| {
                    count.parse::<u32>().is_ok() && is_near(noun, "tiles cards pieces cells")
                })
        }
        Setting::Flip | Setting::Wrap => is_near(
            value,
            "yes no true false allowed both horizontal horizontally vertical vertically torus",
        ),
        _ => true,
    }
}

/// Refuses `mirrors: yes` and the like, which ask for something that would not be done.
fn refuse_switch<T>(line: &str) -> Result<Option<T>, FormatError> {
    let is_name = |name: &str| {
        let is_part = |c: char| c.is_alphanumeric() || " -_?".contains(c);
        name.starts_with(char::is_alphabetic) && name.chars().all(is_part)
    };
    match line.trim_matches('"').split_once([':', '=']) {
        Some((name, value))
            if is_name(name)
                && is_one_of(value.trim_matches(is_padding), "yes no true false")
                // Only `Missing: no` comes here with the name of a setting, and it asks for nothing.
                && Setting::named(name.trim_end()).is_none() =>
        {
            Err(unknown(name.trim_end()))
        }
        _ => Ok(None),
    }
}

fn unknown(name: &str) -> FormatError {
    FormatError::UnknownSetting {
        name: name.into(),
        near: nearest(name),
    }
}

/// The setting that a word may have been meant for.
fn nearest(word: &str) -> Option<Setting> {
    let other_names = |setting| match setting {
        Setting::Size => "grid dimensions",
        Setting::Board => "shape outline",
        Setting::Wrap => "torus wraparound",
        Setting::Use => "usage",
        Setting::Match => "matching pairs rule",
        Setting::Rotate => "rotation rotations turn turning",
        Setting::Flip => "flipping mirror mirrors reflect reflections",
        Setting::Border => "frame outside",
        Setting::Place => "clue fix fixed hint put",
        Setting::Order => "edges sides",
        Setting::Missing | Setting::Case | Setting::Link => "",
    };
    let names = |setting: Setting| other_names(setting).split(' ').chain([setting.name()]);
    let mut all = Setting::ALL.iter().copied();
    let near = closest(word, all.clone().flat_map(names))?;
    all.find(|&setting| names(setting).any(|name| name == near))
}
