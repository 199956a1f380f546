//! Telling the tiles from the lines around them: titles, a size, a header row and footnotes.
//!
//! A full set is a number of tiles that fills the board. A line of another width than the tiles is
//! text if its words are not labels, or if it stands above a full set. Text of the tiles' width is
//! dropped only if that makes the set full.

use std::ops::Range;

use super::row::Row;
use super::table::Table;
use crate::tiles::format::error::{Ambiguity, Blame};
use crate::tiles::format::order::Order;
use crate::tiles::format::settings::Settings;
use crate::tiles::format::words::{is_separator, number, unquote};
use crate::tiles::model::{Outline, Shape, Size, Usage};
use crate::tiles::tuning::guess::{MARGIN, TILES_FOR_A_SET};

/// Which rows are what.
#[derive(Debug, Default)]
pub(super) struct Layout {
    pub tiles: Range<usize>,
    pub header: Option<(usize, Order)>,
    pub size: Option<(usize, Size)>,
}

impl Layout {
    pub fn of<'a>(rows: &[Row<'a>], given: &Settings) -> Result<Self, Blame<'a>> {
        let table = Table::new(rows);
        let takes_squares = given.board.as_ref().is_none_or(|it| it.takes_squares());
        let shape = match table.width {
            3 => Shape::Triangle,
            4 if !takes_squares => Shape::Triangle,
            // Perhaps with a name, or with two words for each label.
            6 | 7 | 12 | 13 => Shape::Hexagon,
            _ => Shape::Square,
        };
        let mut margins = Margins {
            rows,
            table: &table,
            given,
            shape,
            board_cells: given.topology(shape).ok().flatten().map(|it| it.cells()),
            layout: Self {
                tiles: 0..rows.len(),
                ..Self::default()
            },
        };
        // With the order given there is no need for a header, so rows that make a set are tiles.
        let is_set = given.order.is_some()
            && Shape::of(table.width).is_some()
            && table.is_uniform()
            && margins.fills_board_exactly(rows.len());
        if !is_set {
            margins.cut_head();
            margins.cut_foot();
            margins.cut_text_like_tiles()?;
        }
        Ok(margins.layout)
    }
}

/// A [`Layout`] whose margins are being cut.
struct Margins<'r, 'a> {
    rows: &'r [Row<'a>],
    table: &'r Table<'r, 'a>,
    given: &'r Settings,
    /// The shape that the width or a header suggests.
    shape: Shape,
    /// How many cells the board has, if that is known.
    board_cells: Option<usize>,
    layout: Layout,
}

impl<'a> Margins<'_, 'a> {
    /// Finds the titles, the size and the header row that stand above the tiles.
    fn cut_head(&mut self) {
        for (at, row) in self.rows.iter().enumerate().take(MARGIN) {
            // A table that was pasted with its row numbers has a numbered header.
            let heads_set = || {
                self.given.order.is_none()
                    && order_in(row).is_some()
                    && self.fills_board_exactly(self.rows.len() - at - 1)
            };
            if self.table.is_surely_a_tile(at) && !heads_set() {
                break;
            }
            let is_odd = self.table.is_odd(at);
            let starts_set = !is_odd && self.fills_board(self.rows.len() - at);
            // `T R B L` may be a tile as well as a header.
            let is_tile = || starts_set && self.table.unique_words(at) == 0;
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
            } else if at == 0 && starts_set && self.is_clean() || !self.table.is_text(at) {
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
            let is_note = |&at: &usize| self.table.is_odd(at) && self.table.is_text(at);
            let upwards = self.layout.tiles.clone().skip(1).rev();
            let notes = upwards.take(MARGIN).take_while(is_note);
            self.layout.tiles.end -= notes.count();
        }
    }

    fn cut_text_like_tiles(&mut self) -> Result<(), Blame<'a>> {
        let Range { start, end } = self.layout.tiles;
        if self.fills_board(end - start) {
            return self.refuse_text_in_open_set();
        }
        let is_text = |&at: &usize| self.table.is_text(at) || self.is_below_numbers(at, start);
        let above = (start..end).take(MARGIN).take_while(is_text).count();
        let upwards = (start + above..end).rev();
        let below = upwards.take(MARGIN).take_while(is_text).count();
        let mut cuts = [(above, 0), (0, below), (above, below)].into_iter();
        // One tile fills a board, so where none is given that says nothing of the other lines.
        let is_set = |tiles: usize| {
            self.fills_board(tiles) && (self.board_cells.is_some() || tiles >= TILES_FOR_A_SET)
        };
        if let Some((above, below)) = cuts.find(|(a, b)| is_set(end - start - a - b)) {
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
            !is_known && row.name.is_none() && row.cells.len().abs_diff(self.table.width) == 1
        };
        let below = Some(end).filter(|&end| end < self.rows.len());
        let mut around = start.checked_sub(1).into_iter().chain(below);
        if let Some(at) = around.find(is_nearly_a_tile) {
            return Err((Ambiguity::TextOrDamagedTile.into(), self.rows[at].line));
        } else if self.given.order.is_some() || end - start < 3 {
            return Ok(());
        }
        let stands_out = |&(at, next): &(usize, usize)| {
            2 * self.table.unique_words(at) > self.table.width
                && self.table.unique_words(next) == 0
                && !self.table.is_surely_a_tile(at)
        };
        let mut ends = [(start, start + 1), (end - 1, end - 2)].into_iter();
        match ends.find(stands_out) {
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
        let rows = at..self.rows.len();
        let tiles = rows.len() - rows.clone().take_while(|&it| self.table.is_odd(it)).count();
        tiles >= TILES_FOR_A_SET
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
        let is_odd = self.table.is_odd(at);
        let is_size = match number(text) {
            None => is_odd || size.area() == below,
            // One number may also count the tiles, or be a program's flag.
            Some(side) if side >= below.saturating_sub(1).max(2) => false,
            Some(_) => is_odd && (size.area() == below || !self.is_above_set(at)),
        };
        is_size.then_some(size)
    }

    /// Whether the rows are all alike, so that there is no need to look at their words.
    fn is_clean(&self) -> bool {
        self.table.is_uniform()
            && self.rows.get(1).is_none_or(|row| order_in(row).is_none())
            && !self.is_above_numbers(0)
    }

    /// Whether this row has a word above a column of tile numbers.
    fn is_above_numbers(&self, at: usize) -> bool {
        self.table.width == self.shape.edges() + 1
            && !starts_with_number(&self.rows[at])
            && self.rows[at + 1..].iter().all(starts_with_number)
    }

    /// Whether this row has a word, such as `Total`, below a column of tile numbers.
    fn is_below_numbers(&self, at: usize, first: usize) -> bool {
        self.table.width > self.shape.edges()
            && at > first
            && !starts_with_number(&self.rows[at])
            && self.rows[first..at].iter().all(starts_with_number)
    }
}

fn starts_with_number(row: &Row) -> bool {
    (row.cells.first()).is_some_and(|cell| number(&unquote(cell)).is_some())
}

/// The order that a row gives, if it is a header.
fn order_in(row: &Row) -> Option<Order> {
    match row.cells[..] {
        [word] => Order::read(word),
        _ => Order::of_headings(&row.cells),
    }
}
