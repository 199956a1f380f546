//! From the rows that are tiles to their edges: a column of names is taken out, and labels that
//! were typed as two words, or tiles that were typed as one, are put right.

use rustc_hash::FxHashSet;

use super::cells::{cells, unpack};
use super::row::{Row, usual_width};
use crate::sorting::ColdSort;
use crate::tiles::format::document::Cells;
use crate::tiles::format::error::{Ambiguity, Blame, FormatError};
use crate::tiles::format::label::whole_number;
use crate::tiles::format::note::Note;
use crate::tiles::format::order::Order;
use crate::tiles::format::settings::Settings;
use crate::tiles::format::words::{number, unquote};
use crate::tiles::model::Shape;
use crate::tiles::tuning::guess::{FEW_ROWS, ROWS_FOR_A_REPEAT};

/// Cuts up `cacd`, `1 cacd` and `cacd or bdab`, and a line that a spreadsheet has quoted whole.
pub(super) fn unpack_rows(rows: &mut [Row], notes: &mut Vec<Note>) {
    let has_two_words =
        |row: &Row| matches!(row.cells[..], [a, "or", b] if a.len() > 2 && b.len() > 2);
    if rows
        .iter()
        .all(|row| row.cells.len() != 3 || has_two_words(row))
    {
        for row in rows.iter_mut().filter(|row| has_two_words(row)) {
            row.back = Some(Box::new(unpack(row.cells[2])));
            row.cells.truncate(1);
        }
    }
    let width = usual_width(rows);
    if width > 2 {
        return;
    }
    for row in rows.iter_mut().filter(|row| row.cells.len() == width) {
        let word = row.cells[width - 1];
        let is_numbered = row.cells[0].ends_with(|c: char| c.is_ascii_digit()) && word.len() > 2;
        if width == 1 || is_numbered {
            row.cells.pop();
            let inner = cells(word.trim_matches('"'));
            let is_packed = inner.len() <= 1;
            row.cells
                .extend(if is_packed { unpack(word) } else { inner });
            if is_packed && notes.last() != Some(&Note::Packed) {
                notes.push(Note::Packed);
            }
        }
    }
}

/// Leaves only the edges in each of some rows. `given.order` is set if a header names the sides.
pub(super) fn keep_edges<'a>(
    rows: &mut [Row<'a>],
    given: &Settings,
    has_header: bool,
    notes: &mut Vec<Note>,
) -> Result<(), Blame<'a>> {
    let mut width = common_width(rows)?;
    let first = rows[0].line;
    if rows.iter().all(Row::has_open_brackets) {
        return Err((FormatError::Brackets, first));
    }
    let names = name_column(rows, width, given, has_header).map_err(|error| (error, first))?;
    if let Some(column) = names {
        width -= 1;
        (rows.iter_mut()).for_each(|row| row.name = Some(row.cells.remove(column)));
        let note = if column == 0 {
            Note::NamesFirst
        } else {
            Note::NamesLast
        };
        notes.extend((!has_header).then_some(note));
    }
    // Named tiles with `order: clockwise` are how `Cards` writes hexagons, whatever their labels.
    let is_hexagon = width == 6 && given.order == Some(Order::CLOCKWISE) && rows[0].name.is_some();
    if matches!(width, 6 | 8 | 12) && !is_hexagon && has_two_halves(rows) {
        width /= 2;
        rows.iter_mut().for_each(join_words);
        notes.push(Note::TwoWords);
    }
    if Shape::of(width).is_none() {
        return Err((FormatError::NoShape(width), first));
    }
    let odd_back = |row: &Row<'a>| {
        let (usual, found) = (width, row.back.as_ref()?.len());
        (found != usual).then_some((FormatError::Edges { usual, found }, row.line))
    };
    rows.iter().find_map(odd_back).map_or(Ok(()), Err)
}

/// How many cells each row has.
fn common_width<'a>(rows: &[Row<'a>]) -> Result<usize, Blame<'a>> {
    let usual = usual_width(rows);
    let Some(row) = rows.iter().find(|row| row.cells.len() != usual) else {
        return Ok(usual);
    };
    let found = row.cells.len();
    let edges = |usual, found| FormatError::Edges { usual, found };
    let entries = |edges| FormatError::Entries { edges, found };
    Err(match usual {
        3 | 4 | 6 => (edges(usual, found), row.line),
        5 | 7 => (entries(usual - 1), row.line),
        // Each label is two words.
        8 | 9 | 12 | 13 => (edges(usual / 2, found / 2), row.line),
        _ => (FormatError::NoShape(usual), rows[0].line),
    })
}

/// The column that names the tiles, if one does.
fn name_column(
    rows: &[Row],
    width: usize,
    given: &Settings,
    has_header: bool,
) -> Result<Option<usize>, FormatError> {
    if rows.iter().all(|row| row.name.is_some()) {
        return Ok(None);
    }
    let is_decided = given.order.is_some() || given.board.is_some();
    let looks_numbered = || match rows.len() {
        ..2 => false,
        2..=FEW_ROWS => {
            given.size.is_none() && counts_up(rows, 0) && is_first_column_distinct(rows)
        }
        _ => counts_up(rows, 0) || given.size.is_none() && has_bullets(rows),
    };
    // A column of names is one more than the 3, 4 or 6 edges, or than 8 or 12 halves of labels.
    match width {
        4 if given.board.as_ref().is_some_and(|it| !it.takes_squares()) => {
            Ok((could_be_names(rows) || has_bullets(rows)).then_some(0))
        }
        4 if !is_decided && looks_numbered() => Err(Ambiguity::NumberedTriangles.into()),
        6 if !is_decided && looks_numbered() => Err(Ambiguity::NumberedSquares.into()),
        5 | 7 if !counts_up(rows, 0) && counts_up(rows, width - 1) => Ok(Some(width - 1)),
        5 | 7 | 9 | 13 if !has_header && has_quantities(rows) => Err(FormatError::Quantities),
        5 | 7 | 9 | 13 => Ok(could_be_names(rows).then_some(0)),
        _ => Ok(None),
    }
}

fn column<'a>(rows: &[Row<'a>], at: usize) -> impl Iterator<Item = &'a str> + Clone {
    rows.iter().map(move |row| row.cells[at])
}

fn number_in(cell: &str) -> Option<usize> {
    number(&unquote(cell))
}

/// Whether a column counts up from 0 or 1.
fn counts_up(rows: &[Row], at: usize) -> bool {
    let mut numbers = column(rows, at).map(number_in);
    let first = numbers.next().flatten().filter(|&first| first <= 1);
    first.is_some_and(|first| numbers.zip(first + 1..).all(|(n, due)| n == Some(due)))
}

/// Whether every row starts with the same mark of a list.
fn has_bullets(rows: &[Row]) -> bool {
    ["-", "*", "•"].contains(&rows[0].cells[0]) && column(rows, 0).all(|it| it == rows[0].cells[0])
}

/// Whether no word of the first column stands in any other.
fn is_first_column_distinct(rows: &[Row]) -> bool {
    let unsigned = |cell: &str| cell.trim_start_matches(['+', '-']).to_owned();
    let first: FxHashSet<_> = column(rows, 0).map(unsigned).collect();
    let mut others = rows.iter().flat_map(|row| &row.cells[1..]);
    !others.any(|cell| first.contains(&unsigned(cell)))
}

/// Whether the first column could name the tiles, allowing for a name that was typed twice.
fn could_be_names(rows: &[Row]) -> bool {
    let different: FxHashSet<_> = column(rows, 0).collect();
    let repeats = rows
        .len()
        .div_ceil(ROWS_FOR_A_REPEAT)
        .min(rows.len() / FEW_ROWS);
    different.len() + repeats >= rows.len()
        && (column(rows, 0).all(|name| number_in(name).is_some())
            || column(rows, 0).is_sorted()
            || is_first_column_distinct(rows))
}

/// Whether a column at either end could say how many copies there are of each tile.
fn has_quantities(rows: &[Row]) -> bool {
    let last = rows[0].cells.len() - 1;
    let is_marked = |cell: &str| {
        let count = cell.strip_suffix(['x', '×']).or(cell.strip_prefix('×'));
        count.and_then(number).is_some()
    };
    let is_count = |cell: &str| number_in(cell.trim_matches(['x', '×'])).is_some_and(|n| n > 0);
    if column(rows, 0).all(is_marked) {
        return true;
    } else if !column(rows, last).all(is_count) {
        return false;
    }
    let mut inner = rows.iter().flat_map(|row| &row.cells[1..last]);
    let are_edges_words =
        !inner.any(|cell| is_count(cell) || whole_number(&unquote(cell)).is_some());
    // Among numbers, the last column is an edge only if the first is surely none.
    let mut numbers: Vec<_> = column(rows, 0).map(number_in).collect();
    let ascends = rows.len() > FEW_ROWS && numbers.is_sorted() && numbers[0].is_some();
    numbers.cold_sort();
    let is_run = numbers[0]
        .is_some_and(|first| first <= 1 && (first..).zip(&numbers).all(|(due, &n)| n == Some(due)));
    are_edges_words
        || could_be_names(rows) && !ascends && !is_run && !is_first_column_distinct(rows)
}

/// Whether every second cell is one of two words that no other cell is, as in `blue front red back`.
fn has_two_halves(rows: &[Row]) -> bool {
    let every_second = |from| {
        let cells = rows
            .iter()
            .flat_map(move |row| row.cells.iter().skip(from).step_by(2));
        cells.map(|cell| cell.to_lowercase())
    };
    let halves: FxHashSet<_> = every_second(1).collect();
    halves.len() == 2
        && halves.iter().all(|half| number(half).is_none())
        && !every_second(0).any(|picture| halves.contains(&picture))
}

fn join_words<'a>(row: &mut Row<'a>) {
    let joined = |cells: &Cells<'a>| -> Cells<'a> {
        let pairs = cells.chunks(2);
        (pairs.map(|words| row.spanning(words[0], words[words.len() - 1]))).collect()
    };
    (row.cells, row.back) = (
        joined(&row.cells),
        row.back.as_deref().map(joined).map(Box::new),
    );
}

/// Puts tiles that are numbered from 1 in that order. Says whether all names, if any, now agree
/// with the tiles' positions.
pub(super) fn sort_by_name<'a>(rows: &mut [Row<'a>]) -> Result<bool, Blame<'a>> {
    if rows.iter().all(|row| row.name.is_none()) {
        return Ok(true);
    }
    let Some(numbers) = rows.iter().map(Row::number).collect::<Option<Vec<_>>>() else {
        return Ok(false);
    };
    let mut seen = FxHashSet::default();
    if let Some((row, &twice)) = rows.iter().zip(&numbers).find(|(_, n)| !seen.insert(**n)) {
        // `A1` and `B1` are two names.
        return match row.name.and_then(number_in) {
            Some(_) => Err((FormatError::SameNumber(twice), row.line)),
            None => Ok(false),
        };
    }
    let are_from_one = numbers.iter().all(|n| (1..=rows.len()).contains(n));
    if are_from_one {
        rows.cold_sort_by_key(Row::number);
    }
    Ok(are_from_one)
}
