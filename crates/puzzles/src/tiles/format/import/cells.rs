//! Cutting a line into cells. Each line is cut on its own, because typed files mix separators.

use unicode_segmentation::UnicodeSegmentation;

use crate::tiles::format::document::Cells;
use crate::tiles::format::error::MAX_COLUMNS;
use crate::tiles::format::words::{fields, is_separator, number, unquote, words};
use crate::tiles::model::Shape;

/// What may divide a line into cells that hold spaces, the surest first.
const SEPARATORS: [char; 4] = [';', '\t', '|', ','];

pub(super) fn is_empty(cell: &str) -> bool {
    !cell.starts_with(|c: char| c.is_ascii_alphanumeric()) && unquote(cell).is_empty()
}

/// A line up to its comment. A hash that ends a word, as in `C#`, starts none.
pub(super) fn uncommented(line: &str) -> &str {
    let mut is_quoted = false;
    for (at, byte) in line.bytes().enumerate() {
        let starts_word = || line[..at].chars().next_back().is_none_or(is_separator);
        let ends_word = || {
            let next = line[at + 1..].chars().next();
            next.is_none_or(|c| is_separator(c) || c == '=')
        };
        match byte {
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b'#' if starts_word() || !ends_word() => return &line[..at],
            b'/' if line[at..].starts_with("//") && starts_word() => return &line[..at],
            _ => {}
        }
    }
    line
}

/// The cells of a line, with the empty ones of a spreadsheet. A cell may hold spaces where
/// something else divides the line into enough cells for a tile.
pub(super) fn columns(line: &str) -> Cells<'_> {
    let mut three = None;
    for cells in divisions(line) {
        let mut filled = cells.iter().filter(|cell| !is_empty(cell));
        let count = filled.clone().count();
        // In `1 a, b, c, d` the first field is a tile number and an edge.
        let first = filled.next().and_then(|cell| cell.split_once(' '));
        let is_numbered = first
            .is_some_and(|(word, edge)| number(word).is_some() && !edge.trim_start().contains(' '))
            && !filled.any(|cell| cell.contains(' '));
        match count {
            _ if is_numbered => {}
            4.. => return cells,
            3 => three = three.or(Some(cells)),
            _ => {}
        }
    }
    let by_words: Cells = words(line, |_| false).take(MAX_COLUMNS).collect();
    // `a b, c, d` is a square with a comma left out.
    three.filter(|_| by_words.len() != 4).unwrap_or(by_words)
}

/// The fields of a line, for each separator that it has.
fn divisions(line: &str) -> impl Iterator<Item = Cells<'_>> {
    // In `a,\tb,\tc,\td` the tabs only align the cells.
    let divides = |&c: &char| {
        line.bytes().any(|byte| char::from(byte) == c) && !(c == '\t' && line.contains(",\t"))
    };
    let separators = SEPARATORS.into_iter().filter(divides);
    separators.map(|separator| fields(line, separator).take(MAX_COLUMNS).collect())
}

/// The cells of a line that are not empty.
pub(super) fn cells(line: &str) -> Cells<'_> {
    let mut cells = columns(line);
    cells.retain(|cell| !is_empty(cell));
    cells
}

/// The fields of a line, if one kind of separator divides it into exactly this many.
pub(super) fn exactly(line: &str, count: usize) -> Option<Cells<'_>> {
    divisions(line).find_map(|mut cells| {
        cells.retain(|cell| !is_empty(cell));
        (cells.len() == count).then_some(cells)
    })
}

/// The edges in a word with no separator: a character each, perhaps with a sign before it, or
/// two each if there are eight.
pub(super) fn unpack(word: &str) -> Cells<'_> {
    let word = word.trim_matches('"');
    let characters = word.grapheme_indices(true).map(|(at, _)| at);
    let mut starts: Vec<_> = characters.take(MAX_COLUMNS).collect();
    let is_unsigned = |&at: &usize| !word[..at].ends_with(['+', '-']);
    let edges = starts.iter().copied().filter(is_unsigned).count();
    // A dash among four characters may be a label, so other shapes need a sign on every edge.
    if edges == 4 || Shape::of(edges).is_some() && starts.len() == 2 * edges {
        starts.retain(is_unsigned);
    } else if starts.len() == 8 {
        starts = starts.into_iter().step_by(2).collect();
    }
    starts.push(word.len());
    let ends = starts.windows(2);
    ends.map(|ends| &word[ends[0]..ends[1]]).collect()
}
