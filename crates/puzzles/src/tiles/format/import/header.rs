//! The columns that a header row names.

use super::cells::{cells, columns, is_empty};
use super::row::{Row, usual_width};
use crate::tiles::format::error::{Blame, FormatError};
use crate::tiles::format::label::read_label;
use crate::tiles::format::order::sides_named;
use crate::tiles::format::words::{is_one_of, unquote};

/// Drops the repeats of a header that names the sides, and the columns that it has besides the
/// edges and a name. A row with nothing in the columns of the edges is left with no cells.
pub(super) fn follow_header<'a>(header: &str, rows: &mut Vec<Row<'a>>) -> Result<(), Blame<'a>> {
    let headings = cells(header);
    // A row of single letters could be a tile.
    rows.retain(|row| row.cells != headings || headings[0].len() == 1);
    let ends_with_edges = sides_named(&headings).last() != Some(&None);
    match (headings.len(), usual_width(rows), rows.first()) {
        // There are columns besides the edges and a name before them.
        (5.., _, _) if !ends_with_edges => pick_columns(header, rows),
        (6.., 6.., _) => pick_columns(header, rows),
        // The header has a column of names, so a row of four cells lacks one.
        (5.., 4, Some(row)) if row.name.is_none() => {
            Err((FormatError::Entries { edges: 4, found: 4 }, row.line))
        }
        _ => Ok(()),
    }
}

/// Keeps the four columns that name the sides, and takes the first for the tile's name.
fn pick_columns<'a>(header: &str, rows: &mut [Row<'a>]) -> Result<(), Blame<'a>> {
    let headings = columns(header);
    let named = sides_named(&headings);
    let is_side = |&at: &usize| named[at].is_some();
    let sides: Vec<_> = (0..headings.len()).filter(is_side).collect();
    let first = headings.iter().position(|heading| !heading.is_empty());
    let name = first.filter(|at| !is_side(at) && !is_quantity(headings[*at]));
    for row in rows {
        let all = columns(row.line);
        let filled = |&at: &usize| all.get(at).copied().filter(|cell| !is_empty(cell));
        row.cells = sides.iter().filter_map(filled).collect();
        row.name = name.as_ref().and_then(filled);
        // An `or` within a remark divides no faces.
        row.back
            .take_if(|_| !all.iter().any(|cell| is_one_of(&unquote(cell), "or")));
        if let found @ 1..4 = row.cells.len() {
            return Err((FormatError::Edges { usual: 4, found }, row.line));
        }
    }
    Ok(())
}

/// Refuses a row that has anything but 1 under a heading such as `Quantity`. To drop that column
/// would lose tiles.
pub(super) fn refuse_quantities<'a>(header: &str, rows: &[Row<'a>]) -> Result<(), Blame<'a>> {
    let Some(column) = columns(header).iter().position(|it| is_quantity(it)) else {
        return Ok(());
    };
    let has_copies = |row: &&Row| {
        let cell = columns(row.line).get(column).copied();
        cell.is_some_and(|cell| !is_empty(cell) && read_label(cell) != "1")
    };
    let found = rows.iter().find(has_copies);
    found.map_or(Ok(()), |row| Err((FormatError::Quantities, row.line)))
}

fn is_quantity(heading: &str) -> bool {
    let names = "qty quantity count copies amount times anzahl menge quantité cantidad 数量";
    is_one_of(unquote(heading).trim_end_matches('.'), names)
}
