//! A line that may be a tile, and what may stand on it besides its edges.

use super::cells::{cells, exactly};
use crate::tiles::format::document::Cells;
use crate::tiles::format::error::MAX_COLUMNS;
use crate::tiles::format::label::read_label;
use crate::tiles::format::words::{is_separator, number, offset, words};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

#[derive(Debug)]
pub(super) struct Row<'a> {
    pub line: &'a str,
    /// The `5` of `Tile 5: ...`, or of a column of numbers once that is known.
    pub name: Option<&'a str>,
    pub cells: Cells<'a>,
    /// The cells after `or`.
    pub back: Option<Box<Cells<'a>>>,
}

impl<'a> Row<'a> {
    /// The usual line, which needs no closer look: four labels between spaces, with nothing that
    /// could start a comment, a name or a setting.
    pub fn plain(line: &'a str) -> Option<Self> {
        let (mut cells, mut start) = (Cells::new(), 0);
        for (at, byte) in line.bytes().chain([b' ']).enumerate() {
            match byte {
                b' ' if at == start => start += 1,
                b' ' if cells.len() < 4 => {
                    cells.push(&line[start..at]);
                    start = at + 1;
                }
                b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'-' | b'+' => {}
                b'/' if at > start => {}
                _ => return None,
            }
        }
        // A first word of some length may be `size` or `Tile`.
        let is_word = |cell: &str| cell.len() > 3 && cell.bytes().all(|b| b.is_ascii_alphabetic());
        (cells.len() == 4 && !is_word(cells[0])).then_some(Self {
            line,
            name: None,
            cells,
            back: None,
        })
    }

    /// Any line, without its comment.
    pub fn new(line: &'a str) -> Self {
        let (name, edges) = split_name(line.trim_matches(is_separator));
        let (front, back) = split_faces(edges);
        let (number, front) = unbracketed(front);
        Self {
            line,
            name: name.or(number),
            cells: cells(front),
            back: back.map(Box::new),
        }
    }

    /// The number in its name, if it has one.
    pub fn number(&self) -> Option<usize> {
        number(read_label(self.name?).trim_matches(|c: char| !c.is_ascii_digit()))
    }

    /// Cuts the line into `width` cells, if its separators allow that. A label with a space in
    /// it can make a line of three fields look like four words.
    pub fn recut(&mut self, width: usize) {
        if let [first, .., last] = self.cells[..]
            && let Some(cells) = exactly(self.spanning(first, last), width)
        {
            self.cells = cells;
        }
    }

    /// One cell that runs from the start of `first` to the end of `last`.
    pub fn spanning(&self, first: &str, last: &str) -> &'a str {
        &self.line[offset(self.line, first)..offset(self.line, last) + last.len()]
    }

    /// Whether one cell opens a bracket that a later cell closes.
    pub fn has_open_brackets(&self) -> bool {
        let has_only = |cell: &str, these: [char; 3], not: [char; 3]| {
            cell.len() > 1 && !cell.starts_with('"') && cell.contains(these) && !cell.contains(not)
        };
        let mut cells = self.cells.iter();
        cells.any(|cell| has_only(cell, OPENING, CLOSING))
            && cells.any(|cell| has_only(cell, CLOSING, OPENING))
    }
}

/// How many cells most rows have. A tie goes to the likeliest kind of tile.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    if let [first, others @ ..] = rows
        && others
            .iter()
            .all(|row| row.cells.len() == first.cells.len())
    {
        return first.cells.len();
    }
    let mut counts = [0; MAX_COLUMNS + 2];
    rows.iter().for_each(|row| counts[row.cells.len()] += 1);
    let widths = (0..counts.len()).filter(|&width| counts[width] > 0);
    let likeliest_last = [6, 3, 5, 4];
    let rank = |&width: &usize| {
        (
            counts[width],
            likeliest_last.iter().position(|&it| it == width),
        )
    };
    widths.max_by_key(rank).unwrap_or(4)
}

/// Splits the name from `Tile 5: ...`, `A: ...`, `5. ...`, `5) ...`, `5 - ...` or `Card 5 ...`, and
/// drops the bullet of a list.
fn split_name(line: &str) -> (Option<&str>, &str) {
    if let Some((name, rest)) = line.split_once(':')
        && !rest.contains(':')
        && !name.contains([',', ';', '"', '\t'])
        && (rest.is_empty() || rest.starts_with(is_separator) || number(name).is_some())
        && (1..=2).contains(&name.split_whitespace().count())
    {
        return (Some(name.trim_end()), rest);
    }
    let starts_with = |noun: &&str| {
        let word = line.get(..noun.len());
        word.is_some_and(|word| word.eq_ignore_ascii_case(noun))
    };
    let noun = ["tile ", "card ", "piece "].into_iter().find(starts_with);
    let start = &line[noun.map_or(0, str::len)..];
    let (digits, rest) = start.split_at(start.bytes().take_while(u8::is_ascii_digit).count());
    // A lone mark could also be a label, unless a whole square or hexagon follows.
    let marks = ['-', '–', '=', '|', '*', '•'];
    if let Some(edges) = rest.trim_start_matches(' ').strip_prefix(marks)
        && edges.starts_with(' ')
        && !edges.contains('|')
        && matches!(cells(split_faces(edges).0).len(), 4 | 6)
        && (digits.is_empty() || rest.starts_with(' '))
    {
        return (Some(digits).filter(|digits| !digits.is_empty()), edges);
    }
    match rest.strip_prefix(['.', ')']).or(noun.map(|_| rest)) {
        Some(rest) if !digits.is_empty() && rest.starts_with(is_separator) => (Some(digits), rest),
        _ => (None, line),
    }
}

/// Splits `a b c d or e f g h`. With fewer than three cells on a side, `or` is a label.
fn split_faces(text: &str) -> (&str, Option<Cells<'_>>) {
    let mut letters = text.as_bytes().windows(2);
    if !letters.any(|two| two.eq_ignore_ascii_case(b"or")) {
        return (text, None);
    }
    let is_or = |word: &&str| word.trim_matches('"').eq_ignore_ascii_case("or");
    let divides = |c| is_separator(c) || c == '|';
    for word in words(text, |_| false).take(MAX_COLUMNS).filter(is_or) {
        let (front, rest) = text.split_at(offset(text, word));
        let front = front.trim_end_matches(divides);
        let back = cells(unbracketed(rest[word.len()..].trim_start_matches(divides)).1);
        // Too few cells to be divided by their bars are cut into words, with the bars among them.
        let count = |cells: &Cells| cells.iter().filter(|&&cell| cell != "|").count();
        let edges = count(&back);
        // The front may have the tile's number as well.
        if edges >= 3 && (edges..=edges + 1).contains(&count(&cells(front))) {
            return (front, Some(back));
        }
    }
    (text, None)
}

/// The inside of `[1, 2, 3, 4]`, `5 (a b c d)` or `add(new Card(1, 2, 3, 4))`, as copied from a
/// program, and the number before it.
fn unbracketed(text: &str) -> (Option<&str>, &str) {
    let trimmed = text.trim_start();
    let Some((before, after)) = trimmed.rsplit_once(OPENING) else {
        return (None, text);
    };
    let inner = after.trim_end_matches(CLOSING);
    let digits = Some(before.trim_end_matches(is_separator)).filter(|it| number(it).is_some());
    // After a space, brackets more likely hold a remark in a title.
    let is_code = !before.ends_with(is_separator) || before.trim_end().ends_with('=');
    let starts_list = digits.is_some() || is_code && !before.contains([',', ';', '\t', '"']);
    let is_list = inner.len() < after.len() && !inner.contains(CLOSING) && cells(inner).len() > 2;
    if starts_list && is_list {
        (digits, inner)
    } else {
        (None, text)
    }
}
