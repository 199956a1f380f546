//! Telling the tiles from the lines around them: titles, a size, a header row and footnotes.
//! A line is taken for text only if its words are not labels, and the caller is told of each.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cells::{is_separator, unquote};
use super::row::Row;
use super::{Order, Settings};
use crate::tiles::Size;
use crate::tiles::model::builder::fitting_size;

/// How far into a file a header row or a size may stand.
const HEAD: usize = 30;

#[derive(Debug, Default)]
pub(super) struct Margins {
    /// The rows that are tiles.
    pub body: Range<usize>,
    pub header: Option<(usize, Order)>,
    pub size: Option<(usize, Size)>,
}

pub(super) struct Page<'r, 'a> {
    rows: &'r [Row<'a>],
    /// How many cells most rows have.
    width: usize,
    /// For each word, the only row that has it.
    owners: OnceCell<FxHashMap<String, Option<usize>>>,
}

impl<'r, 'a> Page<'r, 'a> {
    pub fn new(rows: &'r [Row<'a>], width: usize) -> Self {
        Self {
            rows,
            width,
            owners: OnceCell::new(),
        }
    }

    pub fn margins(&self, given: &Settings) -> Margins {
        let alike = || self.rows.iter().all(|row| row.cells.len() == 4);
        // With the order given there is no need for a header, so rows that make the board are tiles.
        if given.order.is_some() && fitting_size(given.size, self.rows.len()).is_ok() && alike() {
            return Margins {
                body: 0..self.rows.len(),
                ..Margins::default()
            };
        }
        let mut found = self.head(given);
        let size = given.size.or(found.size.map(|(_, size)| size));
        let body = &mut found.body;
        // Under a header with more columns, a row's width says little.
        if found
            .header
            .is_none_or(|(at, _)| self.rows[at].cells.len() <= 5)
        {
            let is_note = |&at: &usize| self.rows[at].cells.len() != self.width && self.is_text(at);
            body.end -= body.clone().skip(1).rev().take_while(is_note).count();
        }
        // Text with the shape of a tile is dropped only if that makes the number of tiles right.
        let fits = |tiles| fitting_size(size, tiles).is_ok();
        if !fits(body.len()) {
            let is_text = |&at: &usize| self.is_text(at) || self.sums_numbers(at, body.start);
            let first = body.clone().take(HEAD).take_while(is_text).count();
            let backwards = (body.start + first..body.end).rev();
            let last = backwards.take(HEAD).take_while(is_text).count();
            let mut trims = [(first, 0), (0, last), (first, last)].into_iter();
            if let Some((first, last)) = trims.find(|(a, b)| fits(body.len() - a - b)) {
                *body = body.start + first..body.end - last;
            }
        }
        found
    }

    /// Finds the titles, the size and the header row that stand above the tiles.
    fn head(&self, given: &Settings) -> Margins {
        let mut found = Margins {
            body: 0..self.rows.len(),
            ..Margins::default()
        };
        for (at, row) in self.rows.iter().enumerate().take(HEAD) {
            let below = self.rows.len() - at - 1;
            let size = found.size.map(|(_, size)| size);
            let odd = row.cells.len() != self.width;
            let completes = !odd && fitting_size(given.size.or(size), below + 1).is_ok();
            // `T R B L` may be a tile as well as a header.
            let is_tile = || completes && self.strangers(at) == 0;
            if let Some(order) = order_in(row).filter(|_| found.header.is_none() && !is_tile()) {
                found.header = Some((at, order));
            } else if let Some(size) = size_in(row, odd, below).filter(|_| size.is_none()) {
                found.size = Some((at, size));
            } else if odd && row.cells.len() == 1 && row.cells[0].parse() == Ok(below) {
                // The number of tiles says nothing new.
            } else if at == 0 && completes && self.is_regular() || !self.is_text(at) {
                break;
            } else if !odd && !self.heads_numbers(at) {
                // It has the shape of a tile, so it is text only if more of the head follows.
                continue;
            }
            found.body.start = at + 1;
        }
        found
    }

    /// Whether the rows are all alike, as in a clean file, which then needs no look at its words.
    fn is_regular(&self) -> bool {
        self.rows.iter().all(|row| row.cells.len() == self.width)
            && self.rows.get(1).is_none_or(|row| order_in(row).is_none())
            && !self.heads_numbers(0)
    }

    /// Whether this row has a word above a column of tile numbers.
    fn heads_numbers(&self, at: usize) -> bool {
        self.width == 5
            && !is_numbered(&self.rows[at])
            && self.rows[at + 1..].iter().all(is_numbered)
    }

    /// Whether this row has a word, such as `Total`, below a column of tile numbers.
    fn sums_numbers(&self, at: usize, first: usize) -> bool {
        self.width == 5
            && at > first
            && !is_numbered(&self.rows[at])
            && self.rows[first..at].iter().all(is_numbered)
    }

    fn is_text(&self, at: usize) -> bool {
        let Row { name, cells, .. } = &self.rows[at];
        // Such as `Year: 1990`, above tiles that have no names.
        let remark = name
            .is_some_and(|name| name.len() > 2 && name.chars().all(char::is_alphabetic))
            && cells.len() != self.width
            && self.rows[self.rows.len() / 2].name.is_none();
        remark || 2 * self.strangers(at) >= cells.len()
    }

    /// How many cells of a row are words that no other row has.
    fn strangers(&self, at: usize) -> usize {
        let owners = self.owners.get_or_init(|| {
            let mut owners = FxHashMap::default();
            let shaped = self
                .rows
                .iter()
                .enumerate()
                .filter(|(_, row)| row.cells.len() == self.width);
            for (at, row) in shaped {
                for cell in &row.cells {
                    let owner = owners.entry(stem(cell)).or_insert(Some(at));
                    *owner = owner.filter(|&owner| owner == at);
                }
            }
            owners
        });
        let is_stranger = |stem: &String| {
            !is_number(stem) && owners.get(stem).is_none_or(|&owner| owner == Some(at))
        };
        self.rows[at]
            .cells
            .iter()
            .map(|cell| stem(cell))
            .filter(is_stranger)
            .count()
    }
}

/// What a label has in common with its other half: `cat` of `-cat` and of `Cat/head`.
fn stem(cell: &str) -> String {
    let mut parts = cell.split(|c: char| !c.is_alphanumeric());
    parts
        .find(|part| !part.is_empty())
        .unwrap_or(cell)
        .to_lowercase()
}

fn is_numbered(row: &Row) -> bool {
    row.cells
        .first()
        .is_some_and(|cell| is_number(&unquote(cell)))
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The order that a row gives, if it is a header.
fn order_in(row: &Row) -> Option<Order> {
    let order = Order::of(&row.cells);
    order.or_else(|| Order::parse(row.cells.first().filter(|_| row.cells.len() == 1)?))
}

/// The size on a line of its own, above this many rows. One number may also count the tiles.
fn size_in(row: &Row, odd: bool, below: usize) -> Option<Size> {
    let text = row.line.trim_matches(|c| is_separator(c) || c == '"');
    let size: Size = text
        .starts_with(|c: char| c.is_ascii_digit())
        .then(|| text.parse().ok())??;
    let counts_tiles = is_number(text) && size.columns >= below.saturating_sub(1).max(2);
    (!counts_tiles && (odd || !is_number(text) && size.cells() == below)).then_some(size)
}
