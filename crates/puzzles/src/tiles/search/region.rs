//! One [`Case`] made ready to search: cells, the links between their sides, and the poses that
//! each cell may hold.
//!
//! A board that a turn leaves as it is, is fixed by a half or a quarter of its cells. Those make
//! a region too, with links that bend round the middle, so the searches know nothing of turns.

use std::ops::Range;

use super::labels::LabelIndex;
use super::stock::{Stock, looks};
use super::symmetry::{Case, Pin, is_middle, loose_copies, turn_cell};
use crate::tiles::{Puzzle, Side, Tile};

/// A kind of tile in one of its different turns. The poses of a kind are numbered together.
pub type Pose = u16;

/// What lies beyond one side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Beyond {
    Outside,
    Neighbour,
    /// A side of the same cell, where the links bend.
    Own(Side),
}

/// A side of a cell of the region.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub cell: usize,
    pub side: Side,
}

/// The poses that a cell may hold, as some words of a set.
#[derive(Clone, Debug)]
pub struct Domain {
    pub words: Range<usize>,
    /// Where the first of those words stands in `Region::domains`.
    start: usize,
}

#[derive(Clone, Debug)]
pub struct Cell {
    /// Its number on the board.
    pub place: usize,
    pub links: [Option<Link>; 4],
    pub domain: Domain,
    /// A pinned cell has a kind to itself.
    pub pinned: bool,
}

#[derive(Clone, Debug)]
pub struct Region<'p> {
    pub puzzle: &'p Puzzle,
    pub case: Case,
    pub cells: Vec<Cell>,
    /// For each kind. The kinds of the stock come first, then those of the pins.
    pub copies: Vec<u16>,
    /// How many kinds are the stock's.
    pub loose_kinds: usize,
    /// The length of a set of poses.
    pub words: usize,
    /// A pose is its kind shifted left by this, plus its turns.
    turn_bits: u32,
    shown: Vec<Tile>,
    domains: Vec<u64>,
    pub index: LabelIndex,
}

impl<'p> Region<'p> {
    /// The region of `case`, unless its pins take more tiles than there are.
    pub fn new(stock: &Stock<'p>, case: Case) -> Option<Self> {
        let puzzle = stock.puzzle;
        let mut copies = loose_copies(stock, &case.pins, case.fold)?;
        let loose_kinds = copies.len();
        copies.resize(loose_kinds + case.pins.iter().len(), 1);
        let kinds = (0..loose_kinds).chain(case.pins.iter().map(|pin| pin.kind));
        let mut shown = Vec::with_capacity(4 * copies.len());
        for kind in kinds {
            shown.extend((puzzle.turns(None)).map(|turns| stock.kinds[kind].tile.turned(turns)));
        }
        let mut region = Self {
            puzzle,
            case,
            cells: Vec::new(),
            copies,
            loose_kinds,
            words: shown.len().div_ceil(64),
            turn_bits: puzzle.turns(None).len().ilog2(),
            index: LabelIndex::new(puzzle, &shown),
            shown,
            domains: Vec::with_capacity(16),
        };

        region.lay_out_cells(stock);
        Some(region)
    }

    fn lay_out_cells(&mut self, stock: &Stock) {
        let (puzzle, size, fold) = (self.puzzle, self.puzzle.size(), self.case.fold);
        let mut places = Vec::with_capacity(size.cells());
        places.extend((0..size.cells()).filter(|&place| fold.to_stand_in(size, place) == 0));
        let pins: Vec<_> = self.case.pins.iter().collect();
        let mut shapes: Vec<([Beyond; 4], Domain)> = Vec::with_capacity(9);
        self.cells.reserve(places.len());
        for (cell, &place) in places.iter().enumerate() {
            // Turned sides of the middle cell are one side, which takes one link.
            let first_turn = |place, side: usize| match is_middle(puzzle, place) {
                true => side % usize::from(fold.least()),
                false => side % 4,
            };
            let mut links = [None; 4];
            let shape = Side::ALL.map(|side| {
                let Some(next) = size.neighbour(place, side) else {
                    return Beyond::Outside;
                };
                let quarters = fold.to_stand_in(size, next);
                let next = turn_cell(size, next, quarters);
                let link = Link {
                    cell: places.partition_point(|&place| place < next),
                    side: Side::ALL[first_turn(next, side.index() + 2 + usize::from(quarters))],
                };
                if link.cell == cell {
                    return Beyond::Own(link.side);
                }
                links[side.index()] =
                    (first_turn(place, side.index()) == side.index()).then_some(link);
                Beyond::Neighbour
            });
            let pin = pins.binary_search_by_key(&place, |pin| pin.cell).ok();
            let domain = match (pin, shapes.iter().find(|(known, _)| *known == shape)) {
                (Some(nth), _) => self.pinned_domain(stock, shape, nth, pins[nth]),
                (None, Some((_, domain))) => domain.clone(),
                (None, None) => {
                    let domain = self.domain(stock, shape, 0..self.loose_kinds, |_| true);
                    shapes.push((shape, domain.clone()));
                    domain
                }
            };
            self.cells.push(Cell {
                place,
                links,
                domain,
                pinned: pin.is_some(),
            });
        }
    }

    fn pinned_domain(&mut self, stock: &Stock, shape: [Beyond; 4], nth: usize, pin: Pin) -> Domain {
        let kind = self.loose_kinds + nth;
        self.domain(stock, shape, kind..kind + 1, |turns| pin.allows(turns))
    }

    fn domain(
        &mut self,
        stock: &Stock,
        shape: [Beyond; 4],
        kinds: Range<usize>,
        allowed: impl Fn(u8) -> bool,
    ) -> Domain {
        let puzzle = self.puzzle;
        let suits = |tile: Tile| {
            (tile.edges().into_iter().zip(shape)).all(|(label, beyond)| match beyond {
                Beyond::Outside => puzzle.border().is_none_or(|border| label == border),
                Beyond::Neighbour => stock.faces_inward(label),
                Beyond::Own(side) => puzzle.meets(label, tile.edge(side)),
            })
        };
        let words =
            (kinds.start << self.turn_bits) / 64..(kinds.end << self.turn_bits).div_ceil(64);
        let start = self.domains.len();
        self.domains.resize(start + words.len(), 0);
        for kind in kinds.filter(|&kind| self.copies[kind] > 0) {
            let first = kind << self.turn_bits;
            for turns in (0..looks(puzzle, self.shown[first])).filter(|&turns| allowed(turns)) {
                let pose = first + usize::from(turns);
                let bit = u64::from(suits(self.shown[pose])) << (pose % 64);
                self.domains[start + pose / 64 - words.start] |= bit;
            }
        }
        Domain { words, start }
    }

    #[inline]
    pub fn shown(&self, pose: Pose) -> Tile {
        self.shown[usize::from(pose)]
    }

    #[inline]
    pub fn kind(&self, pose: Pose) -> usize {
        usize::from(pose >> self.turn_bits)
    }

    /// The poses of the same kind as `pose`: a word of a set, and their bits in it.
    #[inline]
    pub fn siblings(&self, pose: Pose) -> (usize, u64) {
        let first = self.kind(pose) << self.turn_bits;
        (
            first / 64,
            ((1 << (1 << self.turn_bits)) - 1) << (first % 64),
        )
    }

    /// One word of a domain.
    #[inline]
    pub fn allowed(&self, domain: &Domain, word: usize) -> u64 {
        self.domains[domain.start + word - domain.words.start]
    }

    /// How many poses a domain has.
    pub fn size_of(&self, domain: &Domain) -> usize {
        let words = domain.words.clone();
        words
            .map(|word| self.allowed(domain, word).count_ones() as usize)
            .sum()
    }

    /// The poses in a domain, from the least.
    pub fn poses(&self, domain: &Domain) -> impl Iterator<Item = Pose> {
        (domain.words.clone()).flat_map(|word| poses_in(word, self.allowed(domain, word)))
    }
}

/// The poses in one word of a set, from the least.
#[inline]
pub fn poses_in(word: usize, mut bits: u64) -> impl Iterator<Item = Pose> {
    std::iter::from_fn(move || {
        let pose = (bits != 0).then(|| (word * 64) as Pose + bits.trailing_zeros() as Pose);
        bits &= bits.wrapping_sub(1);
        pose
    })
}
