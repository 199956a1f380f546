//! Cells that must hold a given kind of tile: those that the puzzle places, and those that a
//! search adds to break a symmetry.

use crate::tiles::compile::kinds::{Kinds, Ways};
use crate::tiles::model::{Symmetry, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pin {
    pub cell: usize,
    pub kind: usize,
    /// How the kind may lie there. Ways that look alike agree.
    pub ways: Ways,
}

impl Pin {
    /// The pin for each look of a kind that is `allowed`.
    pub fn new(kinds: &Kinds, cell: usize, kind: usize, allowed: impl Fn(Tile) -> bool) -> Self {
        let ways = kinds.ways_where(kind, allowed);
        Self { cell, kind, ways }
    }

    /// Whether a cell with this look obeys it.
    pub fn admits(self, kinds: &Kinds, look: Tile) -> bool {
        kinds.ways_where(self.kind, |own| own == look) & self.ways != 0
    }

    /// What it becomes when the board is moved.
    pub fn moved(self, kinds: &Kinds, symmetry: Symmetry) -> Self {
        if symmetry == Symmetry::IDENTITY {
            return self;
        }
        let (cell, orientation) = symmetry.apply(kinds.puzzle.topology(), self.cell);
        let looks = kinds.looks(self.kind).enumerate();
        let allowed = looks.filter(|&(way, _)| self.ways >> way & 1 == 1);
        let images = allowed.map(|(_, look)| look.oriented(orientation));
        let ways = images.map(|image| kinds.ways_where(self.kind, |look| look == image));
        Self {
            cell,
            kind: self.kind,
            ways: ways.fold(0, |all, ways| all | ways),
        }
    }
}

/// Pins in the order of their cells, at most one to a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pins(Vec<Pin>);

impl Pins {
    /// The tiles that the puzzle places.
    pub fn placed(kinds: &Kinds) -> Self {
        let puzzle = kinds.puzzle;
        let pins = puzzle.placements().iter().map(|&placed| {
            let allowed = |look| (puzzle.pieces_for(placed)).any(|it| puzzle.shown(it) == look);
            let kind = kinds.of_tile[placed.tile];
            Pin::new(kinds, puzzle.cell_of(placed), kind, allowed)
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
                kept.ways &= later.ways * Ways::from(later.kind == kept.kind);
            }
            same_cell
        });
        pins.iter().all(|pin| pin.ways != 0).then_some(Self(pins))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Pin> + Clone {
        self.0.iter().copied()
    }

    /// The pin on a cell, with its position among them.
    pub fn at(&self, cell: usize) -> Option<(usize, Pin)> {
        let nth = self.0.binary_search_by_key(&cell, |pin| pin.cell).ok()?;
        Some((nth, self.0[nth]))
    }

    pub fn moved(&self, kinds: &Kinds, symmetry: Symmetry) -> Self {
        let mut pins: Vec<_> = self.iter().map(|pin| pin.moved(kinds, symmetry)).collect();
        pins.sort_unstable();
        Self(pins)
    }

    /// Whether moving the board turns these pins into `others`.
    pub fn turn_into(&self, others: &Self, kinds: &Kinds, symmetry: Symmetry) -> bool {
        let is_there = |pin: Pin| others.at(pin.cell).is_some_and(|(_, other)| other == pin);
        self.0.len() == others.0.len()
            && self.iter().all(|pin| is_there(pin.moved(kinds, symmetry)))
    }
}
