//! Cells that must hold a given kind of tile: those that the puzzle places, and those that a
//! search adds to break a symmetry.

use super::{Turns, turn_cell};
use crate::tiles::search::stock::Stock;
use crate::tiles::{Size, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pin {
    pub cell: usize,
    /// A position in the stock's kinds.
    pub kind: usize,
    /// A bit for each turn of the kind that may lie there. Turns that look alike agree.
    pub turns: u8,
}

impl Pin {
    /// The pin for each turn of a kind that is `allowed`.
    pub fn new(stock: &Stock, cell: usize, kind: usize, allowed: impl Fn(Tile) -> bool) -> Self {
        let tile = stock.kinds[kind].tile;
        let turns = (stock.puzzle.turns(None)).filter(|&turns| allowed(tile.turned(turns)));
        Self {
            cell,
            kind,
            turns: turns.map(|turns| 1 << turns).sum(),
        }
    }

    pub fn turned(self, size: Size, quarters: u8) -> Self {
        Self {
            cell: turn_cell(size, self.cell, quarters),
            turns: (self.turns << quarters | self.turns >> (4 - quarters)) & 0b1111,
            ..self
        }
    }

    pub fn allows(self, turns: u8) -> bool {
        self.turns >> turns & 1 == 1
    }

    /// Whether a cell that shows `shown` obeys it.
    pub fn admits(self, stock: &Stock, shown: Tile) -> bool {
        let tile = stock.kinds[self.kind].tile;
        (0..4).any(|turns| self.allows(turns) && tile.turned(turns) == shown)
    }
}

/// Pins in the order of their cells, at most one to a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pins(Vec<Pin>);

impl Pins {
    /// The tiles that the puzzle places.
    pub fn placed(stock: &Stock) -> Self {
        let puzzle = stock.puzzle;
        let pins = puzzle.placements().iter().map(|placed| {
            let tile = puzzle.tiles()[placed.tile];
            let cell = puzzle.size().cell(placed.row, placed.column);
            let allowed = |shown| placed.turns.is_none_or(|n| tile.turned(n) == shown);
            Pin::new(stock, cell, stock.kind_of(tile), allowed)
        });
        Self::all_of(pins).expect("no two placements share a cell")
    }

    /// All these pins at once, unless they contradict one another.
    pub fn all_of(pins: impl IntoIterator<Item = Pin>) -> Option<Self> {
        let mut pins: Vec<_> = pins.into_iter().collect();
        pins.sort_unstable();
        pins.dedup_by(|later, kept| {
            let same_cell = later.cell == kept.cell;
            if same_cell {
                kept.turns &= later.turns * u8::from(later.kind == kept.kind);
            }
            same_cell
        });
        pins.iter().all(|pin| pin.turns != 0).then_some(Self(pins))
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Pin> + Clone {
        self.0.iter().copied()
    }

    pub fn turned(&self, size: Size, quarters: u8) -> Self {
        let mut pins: Vec<_> = self.iter().map(|pin| pin.turned(size, quarters)).collect();
        pins.sort_unstable();
        Self(pins)
    }

    /// The turns of the board that leave these pins as they are.
    pub fn symmetry(&self, stock: &Stock) -> Turns {
        let keeps = |group: &Turns| self.turned(stock.puzzle.size(), group.least()) == *self;
        let mut groups = Turns::of(stock.puzzle).subgroups().rev();
        groups.find(keeps).unwrap_or(Turns::NONE)
    }
}
