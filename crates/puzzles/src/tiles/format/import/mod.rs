//! The importer of files as people type them and spreadsheets save them.
//!
//! `lines` sorts the lines into settings and rows, `margins` tells the rows that are tiles from
//! those around them by their place in the `table`, and `header` and `columns` leave only the edges
//! of each. Each guess on the way becomes a [`Note`]. Where two readings are plausible, the file is
//! refused with an [`Ambiguity`] that names what decides.
//!
//! Cells, rows and columns are here a spreadsheet's, not the board's: a cell is one entry of a line.

mod cells;
mod columns;
mod header;
mod lines;
mod margins;
mod row;
mod setting_line;
mod table;

use self::cells::cells;
use self::columns::{keep_edges, sort_by_name, unpack_rows};
use self::header::{follow_header, refuse_quantities};
use self::lines::Lines;
use self::margins::Layout;
use self::row::{Row, usual_width};
use super::document::{Document, Faces};
use super::error::{Ambiguity, Blame, FormatError, ReadError};
use super::label::read_label;
use super::note::Note;
use super::order::Order;
use super::setting::Setting;
use super::settings::Settings;
use super::words::{is_blank, is_separator, number};
use crate::tiles::model::{Outline, PuzzleError};

/// The lines that an error in the puzzle as a whole may be traced to.
#[derive(Debug, Default)]
pub(super) struct Culprits<'a> {
    /// Each setting that no option replaces, its line and its value.
    settings: Vec<(Setting, &'a str, &'a str)>,
    last_text: Option<&'a str>,
    /// The line of the first tile, if it is all numbers and could be a program's header.
    numbers_first: Option<&'a str>,
}

/// Reads any text. `options` win over its settings.
pub(super) fn import<'a>(
    text: &'a str,
    options: &Settings,
) -> Result<(Document<'a>, Culprits<'a>), ReadError> {
    read_table(Lines::read(text)?, options)
        .map_err(|(error, part)| ReadError::within(error, text, part.trim_matches(is_blank)))
}

fn read_table<'a>(
    lines: Lines<'a>,
    options: &Settings,
) -> Result<(Document<'a>, Culprits<'a>), Blame<'a>> {
    let (mut rows, mut notes) = (lines.rows, Vec::new());
    let (own_size, own_order) = (lines.settings.size, lines.settings.order);
    let mut given = options.over(lines.settings);
    let mut culprits = Culprits {
        settings: lines.setting_lines,
        ..Culprits::default()
    };
    // Such as `Top row:`, which cannot be a tile.
    rows.retain(|row| !row.cells.is_empty());
    unpack_rows(&mut rows, &mut notes);
    if usual_width(&rows) == 3 {
        let odd = rows.iter_mut().filter(|row| row.cells.len() != 3);
        odd.for_each(|row| row.recut(3));
    }

    let layout = Layout::of(&rows, &given)?;
    if let Some((at, size)) = layout.size {
        let line = rows[at].line;
        if own_size.is_some_and(|own| own != size) {
            return Err((FormatError::Conflict(Setting::Size), line));
        } else if given.size.is_none() && given.board.is_none() {
            given.size = Some(size);
            culprits.settings.push((Setting::Size, line, line));
            notes.push(Note::Size(trimmed(line)));
        }
    }
    let header = layout.header.map(|(at, order)| (rows[at].line, order));
    if let Some((line, order)) = header {
        if own_order.is_some_and(|own| !own.agrees_with(order)) {
            return Err((FormatError::Conflict(Setting::Order), line));
        }
        given.order.get_or_insert(order);
    }
    // A header in unknown words may still name a column of quantities.
    let above = (layout.tiles.start.checked_sub(1)).map(|at| &rows[at]);
    let above = above.filter(|row| row.cells.len() > 3).map(|row| row.line);
    let mut text = cut_margins(&mut rows, &layout);
    if let Some(line) = header.map(|(line, _)| line).or(above) {
        refuse_quantities(line, &rows)?;
    }
    if let Some((line, _)) = header {
        follow_header(line, &mut rows)?;
        let remarks = rows.extract_if(.., |row| row.cells.is_empty());
        text.extend(remarks.map(|row| row.line));
    }
    if let Some((line, order)) = lines.commented_header.filter(|_| given.order.is_none()) {
        refuse_commented_tile(line, order, &rows)?;
        given.order = Some(order);
        notes.push(Note::CommentedHeader(trimmed(line)));
    }

    if !rows.is_empty() {
        keep_edges(&mut rows, &given, header.is_some(), &mut notes)?;
        let Row {
            line, name, cells, ..
        } = &rows[0];
        let is_numbers = name.is_none() && cells.iter().all(|cell| number(cell).is_some());
        culprits.numbers_first = Some(*line).filter(|_| is_numbers && header.is_none());
        if !sort_by_name(&mut rows)? {
            notes.push(Note::Renumbered);
        }
    }
    if let [first, more @ ..] = &text[..] {
        notes.insert(0, Note::Text(trimmed(first), more.len()));
    }
    culprits.last_text = text.pop();
    let faces = |Row { cells, back, .. }| Faces { front: cells, back };
    let document = Document {
        settings: given,
        tiles: rows.into_iter().map(faces).collect(),
        notes,
    };
    Ok((document, culprits))
}

/// Keeps the rows that are tiles, and returns the lines that are mere text.
fn cut_margins<'a>(rows: &mut Vec<Row<'a>>, layout: &Layout) -> Vec<&'a str> {
    let used = [layout.size.map(|it| it.0), layout.header.map(|it| it.0)];
    let outside = (0..layout.tiles.start).chain(layout.tiles.end..rows.len());
    let unused = outside.filter(|&at| !used.contains(&Some(at)));
    let text = unused.map(|at| rows[at].line).collect();
    rows.truncate(layout.tiles.end);
    rows.drain(..layout.tiles.start);
    text
}

/// Refuses a comment such as `# R W B T` if half of its words are labels of the tiles. One that
/// names the sides clockwise gives the same puzzle either way.
fn refuse_commented_tile<'a>(line: &'a str, order: Order, rows: &[Row]) -> Result<(), Blame<'a>> {
    let words = cells(line.trim_start_matches(|c| c == '#' || is_blank(c)));
    let is_label = |word: &&&str| {
        let mut labels = rows.iter().flat_map(|row| &row.cells);
        labels.any(|label| read_label(label) == read_label(word))
    };
    if !order.is_clockwise() && words.iter().filter(is_label).count() >= 2 {
        return Err((Ambiguity::HeaderOrTile(order).into(), line));
    }
    Ok(())
}

fn trimmed(line: &str) -> String {
    line.trim_matches(is_separator).into()
}

impl<'a> Culprits<'a> {
    /// Points an error in the puzzle as a whole to the line that is most to blame.
    pub fn locate(&self, error: FormatError, text: &'a str, options: &Settings) -> ReadError {
        let line_of = |wanted: Setting| {
            let found = self.settings.iter().rfind(|it| it.0 == wanted);
            found
                .filter(|_| options.get(wanted).is_none())
                .map(|it| it.1)
        };
        let is_the_files = options.size.is_none() && options.board.is_none();
        let board = || {
            line_of(Setting::Board)
                .or(line_of(Setting::Size))
                .filter(|_| is_the_files)
        };
        let first = |part: &str| text.matches(part).next();
        let line = match &error {
            FormatError::Link(_) => line_of(Setting::Link),
            FormatError::Pointing { .. } => board(),
            FormatError::OrderOfSquares(_) => line_of(Setting::Order),
            FormatError::Puzzle(cause) => match (cause, self.numbers_first, self.last_text) {
                (_, Some(line), _) if let Some(doubt) = one_too_many(cause) => {
                    return ReadError::within(doubt.into(), text, line);
                }
                (_, _, Some(line)) if lacks_tiles(cause) => {
                    return ReadError::within(FormatError::Skipped(cause.clone()), text, line);
                }
                (PuzzleError::Placement(placed, _), ..) => {
                    let mut lines = self.settings.iter().filter(|it| it.0 == Setting::Place);
                    lines.rfind(|it| it.2.parse() == Ok(*placed)).map(|it| it.1)
                }
                (PuzzleError::LongLabel(name), ..) => first(name),
                (PuzzleError::EmptyLabel, ..) => first("\"\"").or(first("''")),
                (PuzzleError::FrameLength { .. }, ..) => line_of(Setting::Border),
                (PuzzleError::WrapsOutline | PuzzleError::WrapsBorder, ..) => {
                    line_of(Setting::Wrap)
                }
                (PuzzleError::FlipsTwoFaces(_), ..) => line_of(Setting::Flip),
                (PuzzleError::AllMissing { .. }, ..) => line_of(Setting::Missing),
                (
                    PuzzleError::WrongCount { .. }
                    | PuzzleError::WrongShape { .. }
                    | PuzzleError::OffGrid { .. }
                    | PuzzleError::SizeAndBoard,
                    ..,
                ) => board(),
                _ => None,
            },
            _ => None,
        };
        match line {
            Some(line) => ReadError::within(error, text, line),
            None => ReadError::whole(error),
        }
    }
}

/// What to say if an error is that of one tile more than a board takes.
fn one_too_many(error: &PuzzleError) -> Option<Ambiguity> {
    let (tiles, outline) = match *error {
        PuzzleError::NoBoard {
            shape,
            tiles,
            missing,
        } => (tiles, Outline::all_with(shape, tiles + missing - 1).next()?),
        PuzzleError::WrongCount {
            outline,
            cells,
            missing,
            tiles,
        } if tiles + missing == cells + 1 => (tiles, outline),
        _ => return None,
    };
    (tiles > 4).then_some(Ambiguity::FirstLine { tiles, outline })
}

fn lacks_tiles(error: &PuzzleError) -> bool {
    match *error {
        PuzzleError::NoTiles | PuzzleError::NoBoard { .. } => true,
        PuzzleError::WrongCount {
            cells,
            missing,
            tiles,
            ..
        } => tiles + missing < cells,
        _ => false,
    }
}
