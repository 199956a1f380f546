//! The second pass over a file: from its rows to four edges for each tile.

use rustc_hash::FxHashSet;

use super::cells::{MOST, cells, columns, is_blank, spanning, unpack, unquote};
use super::margins::Page;
use super::order::sides_named;
use super::row::Row;
use super::settings::number;
use super::{Fault, Order, ReadError, Settings};
use crate::tiles::Size;

#[derive(Debug, Default)]
pub(super) struct Table<'a> {
    /// The edges of each tile, in the order of its line.
    pub tiles: Vec<[&'a str; 4]>,
    /// A header row, and the order that it gives.
    pub header: Option<(&'a str, Order)>,
    /// A line with a size, and that size.
    pub size: Option<(&'a str, Size)>,
    /// The lines that were taken for text.
    pub skipped: Vec<&'a str>,
    /// Whether the file calls its tiles something other than 1, 2, 3 and so on.
    pub renumbered: bool,
}

/// A fault, and the part of the text that has it.
type Blame<'a> = (Fault, &'a str);

impl<'a> Table<'a> {
    pub fn read(text: &str, rows: Vec<Row<'a>>, given: &Settings) -> Result<Self, ReadError> {
        let blame =
            |(fault, part): Blame| ReadError::within(fault, text, part.trim_matches(is_blank));
        Self::of(rows, given).map_err(blame)
    }

    fn of(mut rows: Vec<Row<'a>>, given: &Settings) -> Result<Self, Blame<'a>> {
        let mut table = Self::default();
        // Such as `Top row:`, which cannot be a tile.
        rows.retain(|row| !row.cells.is_empty());
        unpack_rows(&mut rows);
        let margins = Page::new(&rows, usual_width(&rows)).margins(given);
        table.size = margins.size.map(|(at, size)| (rows[at].line, size));
        table.header = margins.header.map(|(at, order)| (rows[at].line, order));
        let used = [
            margins.size.map(|(at, _)| at),
            margins.header.map(|(at, _)| at),
        ];
        let outside = (0..margins.body.start).chain(margins.body.end..rows.len());
        table.skipped = outside
            .filter(|&at| !used.contains(&Some(at)))
            .map(|at| rows[at].line)
            .collect();
        rows.truncate(margins.body.end);
        rows.drain(..margins.body.start);
        if let Some((header, _)) = table.header {
            follow_header(header, &mut rows)?;
            let remarks = rows.extract_if(.., |row| row.cells.is_empty());
            table.skipped.extend(remarks.map(|row| row.line));
        }
        if rows.is_empty() {
            return Ok(table);
        }
        let described = given.order.is_some() || given.matching.is_some() || table.header.is_some();
        square(&mut rows, described)?;
        table.renumbered = !sort_by_name(&mut rows)?;
        table.tiles = rows
            .iter()
            .map(|row| std::array::from_fn(|edge| row.cells[edge]))
            .collect();
        Ok(table)
    }
}

/// How many cells most rows have. A tie goes to what could be a tile.
fn usual_width(rows: &[Row]) -> usize {
    let mut counts = [0; MOST + 2];
    rows.iter().for_each(|row| counts[row.cells.len()] += 1);
    let widths = (0..counts.len()).filter(|&width| counts[width] > 0);
    widths
        .max_by_key(|&width| (counts[width], width == 4, width == 5))
        .unwrap_or(4)
}

/// Cuts up `cacd` and `1 cacd`, and a line that a spreadsheet has quoted whole.
fn unpack_rows(rows: &mut [Row]) {
    let width = usual_width(rows);
    for row in rows
        .iter_mut()
        .filter(|row| width <= 2 && row.cells.len() == width)
    {
        let word = row.cells[width - 1];
        let inner = cells(word.trim_matches('"'));
        if width == 1 || row.cells[0].ends_with(|c: char| c.is_ascii_digit()) && word.len() > 2 {
            row.cells.pop();
            row.cells
                .extend(if inner.len() > 1 { inner } else { unpack(word) });
        }
    }
}

/// Drops a header's repeats, and the columns that it has besides the edges and a name.
fn follow_header<'a>(header: &str, rows: &mut Vec<Row<'a>>) -> Result<(), Blame<'a>> {
    let headings = cells(header);
    // A row of single letters could be a tile.
    rows.retain(|row| row.cells != headings || headings[0].len() == 1);
    let ends_with_edges = sides_named(&headings).last() != Some(&None);
    match (headings.len(), usual_width(rows), rows.first()) {
        (5.., _, _) if !ends_with_edges => pick_columns(header, rows),
        (6.., 6.., _) => pick_columns(header, rows),
        (5.., 4, Some(row)) if row.name.is_none() => Err((Fault::Entries(4), row.line)),
        _ => Ok(()),
    }
}

/// Keeps the four columns that a header names, and takes the first for the tile's name. A row
/// with nothing in those four is left with no cells.
fn pick_columns<'a>(header: &str, rows: &mut [Row<'a>]) -> Result<(), Blame<'a>> {
    let headings = columns(header);
    let named = sides_named(&headings);
    let is_side = |&at: &usize| named[at].is_some();
    let sides: Vec<_> = (0..headings.len()).filter(is_side).collect();
    let first = headings
        .iter()
        .position(|heading| !heading.is_empty())
        .filter(|at| !is_side(at));
    for row in rows {
        let all = columns(row.line);
        let filled = |&at: &usize| {
            all.get(at)
                .copied()
                .filter(|cell| !unquote(cell).is_empty())
        };
        row.cells = sides.iter().filter_map(filled).collect();
        row.name = first.as_ref().and_then(filled);
        if !matches!(row.cells.len(), 0 | 4) {
            return Err((Fault::Edges(row.cells.len()), row.line));
        }
    }
    Ok(())
}

/// Leaves four cells in each row, by taking out a column of names and joining two-word labels.
fn square<'a>(rows: &mut [Row<'a>], described: bool) -> Result<(), Blame<'a>> {
    let mut width = usual_width(rows);
    if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
        let (cells, line) = (row.cells.len(), row.line);
        match width {
            4 => return Err((Fault::Edges(cells), line)),
            5 => return Err((Fault::Entries(cells), line)),
            8 | 9 => return Err((Fault::Edges(cells / 2), line)),
            _ if cells >= 4 && rows.len() < 4 => return Err((Fault::Edges(width), rows[0].line)),
            _ => return Err((Fault::NotSquares(width), rows[0].line)),
        }
    }
    let named = rows.iter().all(|row| row.name.is_some());
    let counts = |column: usize| {
        let mut numbers = rows.iter().map(|row| number(&unquote(row.cells[column])));
        let first = numbers.next().flatten().filter(|&first| first <= 1);
        first.is_some_and(|first| numbers.zip(first + 1..).all(|(n, due)| n == Some(due)))
    };
    let names = match width {
        _ if named => None,
        4 if !described && rows.len() > 4 && counts(0) => {
            return Err((Fault::NumberedTriangles, rows[0].line));
        }
        5 if !counts(0) && counts(4) => Some(4),
        5 | 7 | 9 => could_be_names(rows).then_some(0),
        _ => None,
    };
    if let Some(column) = names {
        width -= 1;
        rows.iter_mut()
            .for_each(|row| row.name = Some(row.cells.remove(column)));
    }
    if width == 8 && has_two_halves(rows) {
        for row in rows {
            row.cells = row
                .cells
                .chunks(2)
                .map(|parts| spanning(row.line, parts[0], parts[1]))
                .collect();
        }
    } else if width != 4 {
        return Err((Fault::NotSquares(width), rows[0].line));
    }
    Ok(())
}

/// Whether the first column could name the tiles, allowing for a name that was typed twice.
fn could_be_names(rows: &[Row]) -> bool {
    let first = || rows.iter().map(|row| row.cells[0]);
    let different: FxHashSet<_> = first().collect();
    let mut labels = rows.iter().flat_map(|row| &row.cells[1..]);
    different.len() + rows.len().div_ceil(10).min(rows.len() / 4) >= rows.len()
        && (first().all(|name| number(&unquote(name)).is_some())
            || first().is_sorted()
            || !labels.any(|label| different.contains(label)))
}

/// Whether every second cell is one of two words, as in `blue front red back ...`.
fn has_two_halves(rows: &[Row]) -> bool {
    let halves = rows
        .iter()
        .flat_map(|row| row.cells.iter().skip(1).step_by(2));
    let halves: FxHashSet<_> = halves.map(|half| half.to_lowercase()).collect();
    halves.len() == 2 && halves.iter().all(|half| number(half).is_none())
}

/// Puts tiles that are numbered from 1 in that order. Says whether all names, if any, now agree
/// with the tiles' positions.
fn sort_by_name<'a>(rows: &mut [Row<'a>]) -> Result<bool, Blame<'a>> {
    if rows.iter().all(|row| row.name.is_none()) {
        return Ok(true);
    }
    let number_of = |row: &Row| {
        let name = unquote(row.name?);
        number(name.trim_matches(|c: char| !c.is_ascii_digit()))
    };
    let Some(numbers) = rows.iter().map(number_of).collect::<Option<Vec<_>>>() else {
        return Ok(false);
    };
    let mut seen = FxHashSet::default();
    if let Some((row, &twice)) = rows.iter().zip(&numbers).find(|(_, n)| !seen.insert(**n)) {
        let plain = row
            .name
            .is_some_and(|name| number(&unquote(name)).is_some());
        return if plain {
            Err((Fault::SameNumber(twice), row.line))
        } else {
            Ok(false)
        };
    }
    let from_one = numbers
        .iter()
        .all(|number| (1..=rows.len()).contains(number));
    if from_one {
        rows.sort_by_cached_key(number_of);
    }
    Ok(from_one)
}
