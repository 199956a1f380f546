//! What may stand on a tile's line besides its edges, and the lines that only look like one.

use super::Order;
use super::cells::{Cells, cells, is_blank, is_separator};
use super::settings::number;

/// A line that may be a tile.
#[derive(Debug)]
pub(super) struct Row<'a> {
    pub line: &'a str,
    /// The `5` of `Tile 5: ...`, or of a column of numbers once that is known.
    pub name: Option<&'a str>,
    pub cells: Cells<'a>,
}

/// The cells of the usual line, which needs no closer look: four labels between spaces, with
/// nothing that could start a comment, a name or a setting.
pub(super) fn plain_tile(line: &str) -> Option<Cells<'_>> {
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
    let is_word =
        |cell: &str| cell.len() > 3 && cell.bytes().all(|byte| byte.is_ascii_alphabetic());
    (cells.len() == 4 && !is_word(cells[0])).then_some(cells)
}

/// Whether a line is a header such as `#,N,E,S,W` or `Tile #,N,E,S,W`, whose hash is no comment.
pub(super) fn is_header_with_hash(line: &str) -> bool {
    let Some((before, after)) = line.split_once('#') else {
        return false;
    };
    let is_heading = match before.trim_matches(is_blank) {
        "" | "|" => after
            .trim_start_matches(' ')
            .starts_with([',', ';', '\t', '|']),
        word => ["tile", "card", "piece"]
            .iter()
            .any(|noun| word.eq_ignore_ascii_case(noun)),
    };
    is_heading && Order::of(&cells(line)).is_some()
}

/// Whether a line only rules a table, fences or brackets it, or names a spreadsheet's separator.
pub(super) fn is_decoration(line: &str) -> bool {
    let only = |marks: &str| line.chars().all(|c| marks.contains(c));
    let ruled = || line.len() != 4 && ["---", "===", "```"].iter().any(|rule| line.contains(rule));
    only("-=`|:+ ") && ruled() || only("[]") && line.len() < 4 || line == "sep="
}

/// Splits the name from `Tile 5: ...`, `A: ...`, `5. ...`, `5) ...`, `5 - ...` or `Card 5 ...`, and
/// drops the bullet of a list.
pub(super) fn named(line: &str) -> (Option<&str>, &str) {
    if let Some((name, rest)) = line.split_once(':')
        && !rest.contains(':')
        && !name.contains([',', ';', '"', '\t'])
        && (rest.is_empty() || rest.starts_with(is_separator) || number(name).is_some())
        && (1..=2).contains(&name.split_whitespace().count())
    {
        return (Some(name.trim_end()), rest);
    }
    let is_noun = |noun: &&str| {
        line.get(..noun.len())
            .is_some_and(|word| word.eq_ignore_ascii_case(noun))
    };
    let noun = ["tile ", "card ", "piece "].into_iter().find(is_noun);
    let start = &line[noun.map_or(0, str::len)..];
    let (digits, rest) = start.split_at(start.bytes().take_while(u8::is_ascii_digit).count());
    // A lone mark could also be a label, unless four more follow.
    let after_mark = rest
        .trim_start_matches(' ')
        .strip_prefix(['-', '–', '=', '|', '*', '•']);
    if let Some(edges) = after_mark.filter(|edges| {
        edges.starts_with(' ')
            && !edges.contains('|')
            && cells(edges).len() == 4
            && (digits.is_empty() || rest.starts_with(' '))
    }) {
        return (Some(digits).filter(|digits| !digits.is_empty()), edges);
    }
    match rest.strip_prefix(['.', ')']).or(noun.map(|_| rest)) {
        Some(rest) if !digits.is_empty() && rest.starts_with(is_separator) => (Some(digits), rest),
        _ => (None, line),
    }
}

/// The inside of `[1, 2, 3, 4]` or `(1 2 3 4)`, as copied from a program.
pub(super) fn unbracketed(line: &str) -> &str {
    const BRACKETS: [char; 6] = ['[', '(', '{', ']', ')', '}'];
    let text = line.trim_start();
    let inner = text.trim_matches(BRACKETS);
    let enclosed = text.starts_with(&BRACKETS[..3]) && text.ends_with(&BRACKETS[3..]);
    if enclosed && !inner.contains(BRACKETS) && inner.contains(is_separator) {
        inner
    } else {
        line
    }
}
