//! What the words of a row say about it, beside those of the other rows: text, or a tile.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::row::{Row, usual_width};
use crate::tiles::format::words::number;
use crate::tiles::tuning::guess::MARGIN;

/// All rows of a file, of which most are tiles.
pub(super) struct Table<'r, 'a> {
    pub rows: &'r [Row<'a>],
    /// How many cells most rows have.
    pub width: usize,
    /// For each word, the only row that has it.
    owners: OnceCell<FxHashMap<String, Option<usize>>>,
}

impl<'r, 'a> Table<'r, 'a> {
    pub fn new(rows: &'r [Row<'a>]) -> Self {
        Self {
            rows,
            width: usual_width(rows),
            owners: OnceCell::new(),
        }
    }

    /// Whether a row has another number of cells than the tiles have.
    pub fn is_odd(&self, at: usize) -> bool {
        self.rows[at].cells.len() != self.width
    }

    pub fn is_uniform(&self) -> bool {
        self.rows.iter().all(|row| row.cells.len() == self.width)
    }

    /// Whether a row has the form of the tiles in a way that no title, header or footnote has,
    /// whatever its labels are.
    pub fn is_surely_a_tile(&self, at: usize) -> bool {
        !self.is_odd(at) && (self.is_numbered_in_turn(at) || self.has_known_halves(at))
    }

    /// Whether the tiles have names such as `Tile 5`, and a row has the number after the one above
    /// it, or before the one below it. A bare number may as well start a footnote, and 0 a title.
    fn is_numbered_in_turn(&self, at: usize) -> bool {
        let number_of = |at: usize| {
            let row = self.rows.get(at).filter(|_| !self.is_odd(at))?;
            row.number().filter(|&number| number > 0)
        };
        // The row in the middle is a tile, whatever stands above and below.
        let own = number_of(self.rows.len() / 2).and_then(|_| number_of(at));
        own.is_some_and(|own| {
            let above = at.checked_sub(1).and_then(number_of);
            let is_next = |one: usize, other: usize| other.checked_sub(one) == Some(1);
            self.rows.len() == 1
                || above.is_some_and(|above| is_next(above, own))
                || number_of(at + 1).is_some_and(|below| is_next(own, below))
        })
    }

    /// Whether each cell of a row ends in a half, such as `/head`, that a row nearby has too.
    fn has_known_halves(&self, at: usize) -> bool {
        let nearby = at.saturating_sub(MARGIN)..self.rows.len().min(at + MARGIN);
        let is_known = |half: &str| {
            let mut others = nearby.clone().filter(|&other| other != at);
            others.any(|it| (self.rows[it].cells.iter()).any(|cell| half_of(cell) == Some(half)))
        };
        (self.rows[at].cells.iter()).all(|cell| half_of(cell).is_some_and(is_known))
    }

    /// Whether half of a row's words are not labels, as far as the other rows tell.
    pub fn is_text(&self, at: usize) -> bool {
        let Row { name, cells, .. } = &self.rows[at];
        // Such as `Year: 1990`, above tiles that have no names.
        let is_remark = name.is_some_and(|it| it.len() > 2 && it.chars().all(char::is_alphabetic))
            && self.is_odd(at)
            && self.rows[self.rows.len() / 2].name.is_none();
        is_remark || !self.is_surely_a_tile(at) && 2 * self.unique_words(at) >= cells.len()
    }

    /// How many cells of a row are words that no other row has.
    pub fn unique_words(&self, at: usize) -> usize {
        let owners = self.owners.get_or_init(|| {
            let mut owners = FxHashMap::default();
            for at in (0..self.rows.len()).filter(|&at| !self.is_odd(at)) {
                for cell in &self.rows[at].cells {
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

/// The `head` of `cat/head`. Other marks do not count, since headings such as `top_edge` have them.
fn half_of(cell: &str) -> Option<&str> {
    let (picture, half) = cell.trim_matches('"').rsplit_once('/')?;
    (!picture.is_empty() && half.starts_with(char::is_alphabetic)).then_some(half)
}
