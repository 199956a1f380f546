//! Cutting a line into cells. Each line is cut on its own, because typed files mix separators,
//! and each cell stays a slice of the text, so that a message can point to it.

use std::borrow::Cow;

use smallvec::SmallVec;
use unicode_segmentation::UnicodeSegmentation;

use super::settings::number;

/// More cells than any table of tiles has. The rest of a line is not cut.
pub(super) const MOST: usize = 64;
const QUOTES: [(char, char); 3] = [('"', '"'), ('“', '”'), ('\'', '\'')];

pub(super) type Cells<'a> = SmallVec<[&'a str; 6]>;

/// White space, and the invisible marks that editors leave.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\x1a'
        )
}

pub(super) fn is_separator(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | ';' | '，' | '、' | '；')
}

/// The length of the quotation at the start of `text`, or 0.
pub(super) fn quoted_length(text: &str) -> usize {
    let Some(&(open, close)) = QUOTES[..2].iter().find(|(open, _)| text.starts_with(*open)) else {
        return 0;
    };
    let mut end = open.len_utf8();
    while let Some(at) = text[end..].find(close) {
        end += at + close.len_utf8();
        if !text[end..].starts_with(close) {
            return end;
        }
        end += close.len_utf8();
    }
    0
}

/// A cell without the quotes around it.
pub(super) fn unquote(cell: &str) -> Cow<'_, str> {
    let inner = QUOTES
        .iter()
        .find_map(|&(open, close)| cell.strip_prefix(open)?.strip_suffix(close));
    match inner.map(|inner| inner.trim_matches(is_blank)) {
        Some(inner) if inner.contains("\"\"") => inner.replace("\"\"", "\"").into(),
        inner => inner.unwrap_or(cell).into(),
    }
}

fn is_empty(cell: &str) -> bool {
    !cell.starts_with(|c: char| c.is_ascii_alphanumeric()) && unquote(cell).is_empty()
}

/// A line up to its comment. A hash that ends a word, as in `C#`, starts none.
pub(super) fn uncommented(line: &str) -> &str {
    let mut quoted = false;
    for (at, byte) in line.bytes().enumerate() {
        let starts_word = || line[..at].chars().next_back().is_none_or(is_separator);
        let ends_word = || {
            line[at + 1..]
                .chars()
                .next()
                .is_none_or(|c| is_separator(c) || c == '=')
        };
        match byte {
            b'"' => quoted = !quoted,
            b'#' if !quoted && (starts_word() || !ends_word()) => return &line[..at],
            b'/' if !quoted && line[at..].starts_with("//") && starts_word() => return &line[..at],
            _ => {}
        }
    }
    line
}

/// The words between separators, and between the characters that `also` picks.
pub(super) fn words(mut text: &str, also: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let divides = |c| is_separator(c) || also(c);
        text = text.trim_start_matches(divides);
        let quoted = quoted_length(text);
        let length = text[quoted..]
            .find(divides)
            .map_or(text.len(), |at| quoted + at);
        let word;
        (word, text) = text.split_at(length);
        (length > 0).then_some(word)
    })
}

/// Where `wanted` first stands outside the quotations that start words.
fn find_unquoted(text: &str, wanted: char) -> Option<usize> {
    let mut word = 0;
    loop {
        let opens = text[word..].starts_with(['"', '“']);
        let plain = word + quoted_length(&text[word..]);
        // After a quote that is never closed, no other is.
        let ends = |c| c == wanted || is_blank(c) && (plain > word || !opens);
        let (at, end) = text[plain..].char_indices().find(|&(_, c)| ends(c))?;
        if end == wanted {
            return Some(plain + at);
        }
        word = plain + at + end.len_utf8();
    }
}

/// The fields between one kind of separator, empty ones too.
fn fields(line: &str, separator: char) -> Cells<'_> {
    let mut rest = Some(line);
    let next = || {
        let text = rest?.trim_start_matches(|c| c != separator && is_blank(c));
        let end = find_unquoted(text, separator);
        rest = end.map(|end| &text[end + 1..]);
        Some(text[..end.unwrap_or(text.len())].trim_end_matches(is_blank))
    };
    std::iter::from_fn(next).take(MOST).collect()
}

/// The cells of a line, with the empty ones of a spreadsheet. A cell may hold spaces where
/// something else divides the line into enough of them.
pub(super) fn columns(line: &str) -> Cells<'_> {
    if line
        .bytes()
        .any(|byte| matches!(byte, b';' | b'\t' | b'|' | b','))
    {
        for separator in [';', '\t', '|', ','] {
            let cells = fields(line, separator);
            let filled = || cells.iter().filter(|cell| !is_empty(cell));
            // In `1 a, b, c, d` the first field is a tile number and an edge.
            let numbered = || {
                let spaced = |cell: &&str| cell.contains(' ');
                let first = filled().next().and_then(|cell| cell.split_once(' '));
                first.is_some_and(|(word, _)| number(word).is_some())
                    && !filled().skip(1).any(spaced)
            };
            // In `a,\tb,\tc,\td` the tabs only align the cells.
            let aligns = || separator == '\t' && line.contains(",\t");
            if filled().count() >= 4 && !numbered() && !aligns() {
                return cells;
            }
        }
    }
    words(line, |_| false).take(MOST).collect()
}

/// The cells of a line that are not empty.
pub(super) fn cells(line: &str) -> Cells<'_> {
    let mut cells = columns(line);
    cells.retain(|cell| !is_empty(cell));
    cells
}

/// The edges in a word with no separator: a character each, perhaps with a sign before it, or
/// two each if there are eight.
pub(super) fn unpack(word: &str) -> Cells<'_> {
    let word = word.trim_matches('"');
    let mut starts: Vec<_> = word
        .grapheme_indices(true)
        .map(|(at, _)| at)
        .take(MOST)
        .collect();
    let unsigned = |&at: &usize| !word[..at].ends_with(['+', '-']);
    if starts.iter().copied().filter(unsigned).count() == 4 {
        starts.retain(unsigned);
    } else if starts.len() == 8 {
        starts = starts.into_iter().step_by(2).collect();
    }
    starts.push(word.len());
    starts
        .windows(2)
        .map(|ends| &word[ends[0]..ends[1]])
        .collect()
}

/// One cell that runs from the start of `first` to the end of `last`, both slices of `line`.
pub(super) fn spanning<'a>(line: &'a str, first: &str, last: &str) -> &'a str {
    &line[offset(line, first)..offset(line, last) + last.len()]
}

/// Where `part`, a slice of `text`, starts.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
