//! Telling the tiles from the lines around them: titles, a size, a header row and footnotes.
//!
//! A full set is a number of tiles that fills the board.
//! A line is text if its words are not labels, or if it lacks the shape of a tile and stands above
//! a full set. Text with the shape of a tile is dropped only if that makes the set full.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::row::{Row, usual_width};
use crate::tiles::format::error::{Ambiguity, Blame};
use crate::tiles::format::order::Order;
use crate::tiles::format::settings::Settings;
use crate::tiles::format::words::{is_separator, number, unquote};
use crate::tiles::model::{Outline, Shape, Size, Usage};

/// How many lines of text may stand above or below the tiles.
const MARGIN: usize = 30;

/// Which rows are what.
#[derive(Debug, Default)]
pub(super) struct Layout {
    pub tiles: Range<usize>,
    pub header: Option<(usize, Order)>,
    pub size: Option<(usize, Size)>,
}

impl Layout {
    pub fn of<'a>(rows: &[Row<'a>], given: &Settings) -> Result<Self, Blame<'a>> {
        let width = usual_width(rows);
        let takes_squares = given.board.as_ref().is_none_or(|it| it.takes_squares());
        let shape = match width {
            3 => Shape::Triangle,
            4 if !takes_squares => Shape::Triangle,
            6 | 7 | 12 | 13 => Shape::Hexagon,
            _ => Shape::Square,
        };
        let mut page = Page {
            rows,
            width,
            given,
            shape,
            board_cells: given.topology(shape).ok().flatten().map(|it| it.cells()),
            owners: OnceCell::new(),
            layout: Self {
                tiles: 0..rows.len(),
                ..Self::default()
            },
        };
        // With the order given there is no need for a header, so rows that make a set are tiles.
        if given.order.is_none() || !page.fills_board_exactly(rows.len()) || !page.is_uniform() {
            page.cut_head();
            page.cut_foot();
            page.cut_text_like_tiles()?;
        }
        Ok(page.layout)
    }
}

struct Page<'r, 'a> {
    rows: &'r [Row<'a>],
    /// How many cells most rows have.
    width: usize,
    given: &'r Settings,
    /// The shape that the width or a header suggests.
    shape: Shape,
    /// How many cells the board has, if that is known.
    board_cells: Option<usize>,
    /// For each word, the only row that has it.
    owners: OnceCell<FxHashMap<String, Option<usize>>>,
    layout: Layout,
}

impl<'a> Page<'_, 'a> {
    /// Finds the titles, the size and the header row that stand above the tiles.
    fn cut_head(&mut self) {
        for (at, row) in self.rows.iter().enumerate().take(MARGIN) {
            let is_odd = row.cells.len() != self.width;
            let starts_set = !is_odd && self.fills_board(self.rows.len() - at);
            // `T R B L` may be a tile as well as a header.
            let is_tile = || starts_set && self.unique_words(at) == 0;
            if self.layout.header.is_none()
                && let Some(order) = order_in(row).filter(|_| !is_tile())
            {
                (self.layout.header, self.shape) = (Some((at, order)), Shape::Square);
            } else if self.layout.size.is_none()
                && let Some(size) = self.size_in(at)
            {
                self.layout.size = Some((at, size));
                self.board_cells = self.board_cells.or(Some(size.area()));
            } else if is_odd && (self.counts_rows_below(at) || self.is_above_set(at)) {
                // A count of the tiles, or a program's flags above a full set.
            } else if self.is_above_numbers(at)
                && self.fills_board_exactly(self.rows.len() - at - 1)
            {
                // Among numbered tiles, a line with no number is as odd as one of another width.
            } else if at == 0 && starts_set && self.is_clean() || !self.is_text(at) {
                break;
            } else if !is_odd && !self.is_above_numbers(at) {
                // It has the shape of a tile, so it is text only if more of the head follows.
                continue;
            }
            self.layout.tiles.start = at + 1;
        }
    }

    fn cut_foot(&mut self) {
        // Under a header with more columns, a row's width says little.
        let header = self.layout.header;
        if header.is_none_or(|(at, _)| self.rows[at].cells.len() <= 5) {
            let is_note = |&at: &usize| self.rows[at].cells.len() != self.width && self.is_text(at);
            let notes = self
                .layout
                .tiles
                .clone()
                .skip(1)
                .rev()
                .take(MARGIN)
                .take_while(is_note);
            self.layout.tiles.end -= notes.count();
        }
    }

    fn cut_text_like_tiles(&mut self) -> Result<(), Blame<'a>> {
        let Range { start, end } = self.layout.tiles;
        if self.fills_board(end - start) {
            return self.refuse_text_in_open_set();
        }
        let is_text = |&at: &usize| self.is_text(at) || self.is_below_numbers(at, start);
        let above = (start..end).take(MARGIN).take_while(is_text).count();
        let upwards = (start + above..end).rev();
        let below = upwards.take(MARGIN).take_while(is_text).count();
        let mut cuts = [(above, 0), (0, below), (above, below)].into_iter();
        if let Some((above, below)) = cuts.find(|(a, b)| self.fills_board(end - start - a - b)) {
            self.layout.tiles = start + above..end - below;
        }
        Ok(())
    }

    /// Where any number of tiles will do, their number cannot tell text from a tile, nor from one
    /// that was typed with an edge too few or too many.
    fn refuse_text_in_open_set(&self) -> Result<(), Blame<'a>> {
        let Range { start, end } = self.layout.tiles;
        if self.takes_one_number() {
            return Ok(());
        }
        let is_nearly_a_tile = |&at: &usize| {
            let row = &self.rows[at];
            let is_known = self.layout.header.is_some_and(|it| it.0 == at)
                || self.layout.size.is_some_and(|it| it.0 == at);
            !is_known && row.name.is_none() && row.cells.len().abs_diff(self.width) == 1
        };
        let below = Some(end).filter(|&end| end < self.rows.len());
        if let Some(at) = start
            .checked_sub(1)
            .into_iter()
            .chain(below)
            .find(is_nearly_a_tile)
        {
            return Err((Ambiguity::TextOrDamagedTile.into(), self.rows[at].line));
        } else if self.given.order.is_some() || end - start < 3 {
            return Ok(());
        }
        let stands_out = |&(at, next): &(usize, usize)| {
            2 * self.unique_words(at) > self.width && self.unique_words(next) == 0
        };
        match [(start, start + 1), (end - 1, end - 2)]
            .into_iter()
            .find(stands_out)
        {
            Some((at, _)) => Err((Ambiguity::TextOrTile.into(), self.rows[at].line)),
            None => Ok(()),
        }
    }

    /// Whether the board takes only one number of tiles.
    fn takes_one_number(&self) -> bool {
        self.board_cells.is_none() || self.given.usage.unwrap_or_default() == Usage::All
    }

    fn fills_board_exactly(&self, tiles: usize) -> bool {
        self.takes_one_number() && self.fills_board(tiles)
    }

    /// Whether this many tiles make a puzzle.
    fn fills_board(&self, tiles: usize) -> bool {
        let missing = self.given.missing.unwrap_or(0);
        let filled = tiles.saturating_add(missing);
        match (self.board_cells, self.given.usage.unwrap_or_default()) {
            _ if tiles == 0 => false,
            (Some(cells), Usage::All) => filled == cells,
            (Some(cells), Usage::Some) => filled >= cells,
            (Some(_), Usage::Any) => true,
            (None, _) => {
                u16::try_from(filled).is_ok() && Outline::all_with(self.shape, filled).count() > 0
            }
        }
    }

    /// Whether this row starts a run of rows without the shape of a tile, above a full set. None
    /// of them can be a damaged tile, since the set has no room for it.
    fn is_above_set(&self, at: usize) -> bool {
        let rows = &self.rows[at..];
        let odd = rows.iter().take_while(|row| row.cells.len() != self.width);
        let tiles = rows.len() - odd.count();
        tiles > 2
            && self.fills_board_exactly(tiles)
            && !(tiles + 1..=rows.len()).any(|more| self.fills_board(more))
    }

    fn counts_rows_below(&self, at: usize) -> bool {
        matches!(self.rows[at].cells[..], [count] if number(count) == Some(self.rows.len() - at - 1))
    }

    /// The size on a line of its own.
    fn size_in(&self, at: usize) -> Option<Size> {
        let (row, below) = (&self.rows[at], self.rows.len() - at - 1);
        let text = row.line.trim_matches(|c| is_separator(c) || c == '"');
        if !text.starts_with(|c: char| c.is_ascii_digit()) || self.shape != Shape::Square {
            return None;
        }
        let size: Size = text.parse().ok()?;
        let is_odd = row.cells.len() != self.width;
        let is_size = match number(text) {
            None => is_odd || size.area() == below,
            // One number may also count the tiles, or be a program's flag.
            Some(side) if side >= below.saturating_sub(1).max(2) => false,
            Some(_) => is_odd && (size.area() == below || !self.is_above_set(at)),
        };
        is_size.then_some(size)
    }

    fn is_uniform(&self) -> bool {
        Shape::of(self.width).is_some() && self.rows.iter().all(|row| row.cells.len() == self.width)
    }

    /// Whether the rows are all alike, so that there is no need to look at their words.
    fn is_clean(&self) -> bool {
        self.rows.iter().all(|row| row.cells.len() == self.width)
            && self.rows.get(1).is_none_or(|row| order_in(row).is_none())
            && !self.is_above_numbers(0)
    }

    /// Whether this row has a word above a column of tile numbers.
    fn is_above_numbers(&self, at: usize) -> bool {
        self.width == self.shape.edges() + 1
            && !is_numbered(&self.rows[at])
            && self.rows[at + 1..].iter().all(is_numbered)
    }

    /// Whether this row has a word, such as `Total`, below a column of tile numbers.
    fn is_below_numbers(&self, at: usize, first: usize) -> bool {
        self.width > self.shape.edges()
            && at > first
            && !is_numbered(&self.rows[at])
            && self.rows[first..at].iter().all(is_numbered)
    }

    fn is_text(&self, at: usize) -> bool {
        let Row { name, cells, .. } = &self.rows[at];
        // Such as `Year: 1990`, above tiles that have no names.
        let is_remark = name.is_some_and(|it| it.len() > 2 && it.chars().all(char::is_alphabetic))
            && cells.len() != self.width
            && self.rows[self.rows.len() / 2].name.is_none();
        is_remark || 2 * self.unique_words(at) >= cells.len()
    }

    /// How many cells of a row are words that no other row has.
    fn unique_words(&self, at: usize) -> usize {
        let owners = self.owners.get_or_init(|| {
            let mut owners = FxHashMap::default();
            let rows = self.rows.iter().enumerate();
            for (at, row) in rows.filter(|(_, row)| row.cells.len() == self.width) {
                for cell in &row.cells {
                    let owner = owners.entry(stem(cell)).or_insert(Some(at));
                    *owner = owner.filter(|&owner| owner == at);
                }
            }
            owners
        });
        let is_unique = |stem: &String| {
            number(stem).is_none() && owners.get(stem).is_none_or(|&owner| owner == Some(at))
        };
        let stems = self.rows[at].cells.iter().map(|cell| stem(cell));
        stems.filter(is_unique).count()
    }
}

/// What a label has in common with its other half: `cat` of `-cat` and of `Cat/head`.
fn stem(cell: &str) -> String {
    let mut parts = cell.split(|c: char| !c.is_alphanumeric());
    let first = parts.find(|part| !part.is_empty());
    first.unwrap_or(cell).to_lowercase()
}

fn is_numbered(row: &Row) -> bool {
    (row.cells.first()).is_some_and(|cell| number(&unquote(cell)).is_some())
}

/// The order that a row gives, if it is a header.
fn order_in(row: &Row) -> Option<Order> {
    match row.cells[..] {
        [word] => Order::read(word),
        _ => Order::of_headings(&row.cells),
    }
}
