//! One [`Case`] made ready to search: cells, the links between their sides, and the poses that
//! each cell may hold.
//!
//! If a symmetry leaves a board unchanged, one cell of each orbit determines it. Those cells make a
//! region too, with links that bend back into it, so the searches know nothing of symmetry.

use std::ops::Range;

use num_integer::Integer;
use smallvec::SmallVec;

use super::index::{LabelIndex, Pose, poses_in};
use super::kinds::{Kinds, Ways};
use super::labels::Labels;
use super::symmetry::Case;
use crate::tiles::model::{Label, Orientation, Puzzle, Shape, Side, Tile, Usage};

/// Copies of one kind that some cells draw from.
#[derive(Clone, Copy, Debug)]
pub struct Pile {
    pub kind: usize,
    pub copies: usize,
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
    /// Where the first of those words stands in [`Region::domains`].
    start: usize,
}

#[derive(Clone, Debug)]
pub struct Cell {
    /// Its number on the board.
    pub place: usize,
    /// For each side, what it touches.
    pub links: [Option<Link>; Shape::MAX_EDGES],
    pub domain: Domain,
    /// A pinned cell has a pile to itself.
    pub pinned: bool,
    /// How many copies it takes from a pile. That is one unless the region [`Region::is_uneven`].
    pub takes: usize,
}

/// What one side of a cell asks of the edge on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SideRule {
    Anything,
    Border(Label),
    Neighbour,
    /// To meet another edge of the same tile, where the board wraps or the links bend.
    Own(Side),
}

/// All that decides a cell's domain.
#[derive(Clone, Debug, PartialEq, Eq)]
struct DomainKey {
    rules: [SideRule; Shape::MAX_EDGES],
    /// What must leave the cell's look as it is.
    kept_by: Orientation,
    piles: Range<usize>,
    ways: Ways,
}

#[derive(Clone, Debug)]
pub struct Region<'p> {
    pub puzzle: &'p Puzzle,
    pub labels: Labels<'p>,
    pub case: Case,
    pub cells: Vec<Cell>,
    /// Those that cells share come first, and then one for each pin.
    pub piles: Vec<Pile>,
    pub shared_piles: usize,
    /// Whether the cells stand for orbits of different sizes, as where a mirror runs through some.
    pub is_uneven: bool,
    /// The pile of blanks, where it must be used up although others need not.
    pub blank_pile: Option<usize>,
    /// The length of a set of poses.
    pub words: usize,
    pub index: LabelIndex,
    /// A pose is its pile shifted left by this, plus the way in which it lies.
    way_bits: u32,
    /// For each pose.
    looks: Vec<Tile>,
    domains: Vec<u64>,
}

impl<'p> Region<'p> {
    /// The region of `case`, unless its pins take more tiles than there are.
    pub fn new(kinds: &Kinds<'p>, case: Case) -> Option<Self> {
        let board = kinds.puzzle.topology();
        let copies = case.fold.copies_left(kinds, &case.pins)?;
        let unit = match case.fold.order() {
            1 => 1,
            _ => {
                let unpinned = case
                    .fold
                    .cells(board)
                    .filter(|&at| case.pins.at(at).is_none());
                let orbits = unpinned.map(|place| case.fold.orbit(board, place));
                orbits.reduce(|unit, orbit| unit.gcd(&orbit)).unwrap_or(1)
            }
        };
        let owed = kinds.blank.filter(|_| kinds.puzzle.usage() != Usage::All);
        if owed.is_some_and(|blank| copies[blank] % unit != 0) {
            return None;
        }
        let piles = copies.iter().enumerate().map(|(kind, copies)| Pile {
            kind,
            copies: copies / unit,
        });
        let mut region = Self::without_cells(kinds, case, piles.collect());
        region.blank_pile = owed;
        region.add_cells(kinds, unit);
        Some(region)
    }

    fn without_cells(kinds: &Kinds<'p>, case: Case, mut piles: Vec<Pile>) -> Self {
        let shared_piles = piles.len();
        piles.extend(case.pins.iter().map(|pin| Pile {
            kind: pin.kind,
            copies: 1,
        }));
        let ways = kinds.ways().next_power_of_two();
        let mut looks = Vec::with_capacity(ways * piles.len());
        for pile in &piles {
            looks.extend(kinds.looks(pile.kind).cycle().take(ways));
        }
        Self {
            puzzle: kinds.puzzle,
            labels: kinds.labels,
            case,
            cells: Vec::new(),
            piles,
            shared_piles,
            is_uneven: false,
            blank_pile: None,
            words: looks.len().div_ceil(64),
            index: LabelIndex::new(kinds.labels, kinds.puzzle.shape(), &looks),
            way_bits: ways.ilog2(),
            looks,
            domains: Vec::with_capacity(16),
        }
    }

    /// A copy in a pile stands for `unit` tiles.
    fn add_cells(&mut self, kinds: &Kinds, unit: usize) {
        let (board, fold) = (self.puzzle.topology(), self.case.fold.clone());
        let places: Vec<_> = fold.cells(board).collect();
        let mut known = SmallVec::<[(DomainKey, Domain); 9]>::new();
        self.cells.reserve(places.len());
        for (cell, &place) in places.iter().enumerate() {
            let mut links = [None; _];
            let mut rules = [SideRule::Anything; _];
            for side in board.shape().sides() {
                let Some((next, facing)) = fold.across(board, place, side) else {
                    let border = self.puzzle.border_at(place, side);
                    rules[side.index()] = border.map_or(SideRule::Anything, SideRule::Border);
                    continue;
                };
                let link = Link {
                    cell: places.partition_point(|&place| place < next),
                    side: facing,
                };
                // Sides that the fold takes to one another show one label, so one link is enough.
                if link.cell != cell && fold.least_side(board, place, side) == side {
                    links[side.index()] = Some(link);
                }
                rules[side.index()] = match link.cell == cell {
                    false if kinds.all_face_inward() => SideRule::Anything,
                    false => SideRule::Neighbour,
                    true => SideRule::Own(facing),
                };
            }
            let pin = self.case.pins.at(place);
            let own_pile = |nth| self.shared_piles + nth..self.shared_piles + nth + 1;
            let key = DomainKey {
                rules,
                kept_by: fold.keeping(board, place).next().unwrap_or_default(),
                piles: pin.map_or(0..self.shared_piles, |(nth, _)| own_pile(nth)),
                ways: pin.map_or(!0, |(_, pin)| pin.ways),
            };
            let domain = match known.iter().find(|(other, _)| *other == key) {
                Some((_, domain)) => domain.clone(),
                None => {
                    let domain = self.add_domain(kinds, &key);
                    known.extend(pin.is_none().then(|| (key, domain.clone())));
                    domain
                }
            };
            let takes = pin.map_or_else(|| fold.orbit(board, place) / unit, |_| 1);
            self.is_uneven |= takes > 1;
            self.cells.push(Cell {
                place,
                links,
                domain,
                pinned: pin.is_some(),
                takes,
            });
        }
    }

    fn add_domain(&mut self, kinds: &Kinds, key: &DomainKey) -> Domain {
        let (labels, piles) = (self.labels, key.piles.clone());
        let is_free = key.kept_by == Orientation::default();
        let suits = |look: Tile| {
            let suits_side = |(label, rule): (Label, &SideRule)| match *rule {
                SideRule::Anything => true,
                SideRule::Border(border) => label == border || labels.blank == Some(label),
                SideRule::Neighbour => kinds.faces_inward(label),
                SideRule::Own(side) => labels.meet(label, look.edge(side)),
            };
            look.labels().zip(&key.rules).all(suits_side)
                && (is_free || look.oriented(key.kept_by) == look)
        };
        let words = (piles.start << self.way_bits) / 64..(piles.end << self.way_bits).div_ceil(64);
        let start = self.domains.len();
        self.domains.resize(start + words.len(), 0);
        for pile in piles.filter(|&pile| self.piles[pile].copies > 0) {
            let ways = kinds.list[self.piles[pile].kind].looks & key.ways;
            for way in poses_in(0, ways.into()) {
                let pose = (pile << self.way_bits) + way as usize;
                let bit = u64::from(suits(self.looks[pose])) << (pose % 64);
                self.domains[start + pose / 64 - words.start] |= bit;
            }
        }
        Domain { words, start }
    }

    /// Whether matching edges and enough copies are its only rules. Only the backtracker takes a
    /// region that has more.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.is_uneven && self.blank_pile.is_none()
    }

    #[inline]
    pub fn look(&self, pose: Pose) -> &Tile {
        &self.looks[pose as usize]
    }

    #[inline]
    pub fn pile(&self, pose: Pose) -> usize {
        (pose >> self.way_bits) as usize
    }

    /// The poses of the same pile as `pose`: a word of a set, and their bits in it.
    #[inline]
    pub fn siblings(&self, pose: Pose) -> (usize, u64) {
        let first = self.pile(pose) << self.way_bits;
        let all = (1 << (1 << self.way_bits)) - 1;
        (first / 64, all << (first % 64))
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
