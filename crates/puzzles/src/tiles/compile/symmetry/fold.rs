//! The boards that one symmetry leaves as they are. The symmetry and its powers sort the cells into
//! orbits, and one cell of each orbit stands for the others, as if the board were folded up.

use num_integer::Integer;
use smallvec::{SmallVec, smallvec};

use super::pins::{Pin, Pins};
use crate::tiles::compile::kinds::Kinds;
use crate::tiles::model::{Orientation, Side, Symmetry, Tile, Topology, Usage};

/// The powers of one symmetry, from the identity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fold(SmallVec<[Symmetry; 4]>);

impl Fold {
    /// The fold that leaves the board whole.
    pub fn none() -> Self {
        Self(smallvec![Symmetry::IDENTITY])
    }

    pub fn new(board: &Topology, symmetry: Symmetry) -> Self {
        let next = |power: &Symmetry| {
            Some(power.then(board, symmetry)).filter(|&next| next != Symmetry::IDENTITY)
        };
        Self(std::iter::successors(Some(Symmetry::IDENTITY), next).collect())
    }

    pub fn powers(&self) -> &[Symmetry] {
        &self.0
    }

    /// The powers that have all the others as their own powers, and so keep the same boards.
    pub fn generators(&self) -> impl Iterator<Item = Symmetry> {
        let powers = self.0.iter().enumerate();
        powers.filter_map(|(exponent, &power)| (exponent.gcd(&self.order()) == 1).then_some(power))
    }

    /// The size of most orbits.
    pub fn order(&self) -> usize {
        self.0.len()
    }

    /// What each power other than the identity that leaves `cell` in its place does to its tile.
    #[inline]
    pub fn keeping(&self, board: &Topology, cell: usize) -> impl Iterator<Item = Orientation> {
        let images = self.0[1..]
            .iter()
            .map(move |power| power.apply(board, cell));
        images.filter_map(move |(image, orientation)| (image == cell).then_some(orientation))
    }

    /// The size of a cell's orbit.
    #[inline]
    pub fn orbit(&self, board: &Topology, cell: usize) -> usize {
        self.order() / (1 + self.keeping(board, cell).count())
    }

    /// The power that takes `cell` to the one that stands for its orbit. Those cells make up one
    /// end of a long board, so that few edges are open at a time in a search of them.
    #[inline]
    fn to_stand_in(&self, board: &Topology, cell: usize) -> Symmetry {
        let rank = |power: &&Symmetry| {
            let (row, column) = board.position(power.apply(board, cell).0);
            match board.size().columns > board.size().rows {
                true => (column, row),
                false => (row, column),
            }
        };
        match &self.0[..] {
            [identity] => *identity,
            powers => *powers.iter().min_by_key(rank).unwrap_or(&powers[0]),
        }
    }

    /// The cells that stand for their orbits, in ascending order.
    pub fn cells(&self, board: &Topology) -> impl Iterator<Item = usize> {
        (0..board.cells()).filter(|&cell| self.to_stand_in(board, cell) == Symmetry::IDENTITY)
    }

    /// The first of the sides of `cell` that must show the same label as `side`.
    #[inline]
    pub fn least_side(&self, board: &Topology, cell: usize, side: Side) -> Side {
        let images = self.keeping(board, cell);
        images
            .map(|it| it.side(board.shape(), side))
            .fold(side, Side::min)
    }

    /// What a side touches on the folded board.
    #[inline]
    pub fn across(&self, board: &Topology, cell: usize, side: Side) -> Option<(usize, Side)> {
        let (next, facing) = board.across(cell, side)?;
        if self.order() == 1 {
            return Some((next, facing));
        }
        let (next, orientation) = self.to_stand_in(board, next).apply(board, next);
        let facing = orientation.side(board.shape(), facing);
        Some((next, self.least_side(board, next, facing)))
    }

    /// The pins that the folded board needs before any others, unless counting shows that the
    /// tiles cannot lie like this: the copies of a kind lie in whole orbits, and few are short.
    pub fn forced_pins(&self, kinds: &Kinds) -> Option<Pins> {
        let (board, order) = (kinds.puzzle.topology(), self.order());
        if order == 1 || kinds.puzzle.usage() == Usage::Any {
            return Some(Pins::default());
        }
        let in_whole_orbits = kinds.list.iter().map(|kind| kind.copies / order * order);
        let lacking = board.cells().saturating_sub(in_whole_orbits.sum());
        let short = (0..board.cells()).filter(|&cell| self.orbit(board, cell) < order);
        match short.collect::<SmallVec<[_; 4]>>()[..] {
            ref short if short.len() < lacking => None,
            // The kind with an odd copy must have it in the middle.
            [middle] if kinds.puzzle.usage() == Usage::All => {
                let kind = kinds.list.iter().position(|it| it.copies % order != 0)?;
                let kept_by = self.keeping(board, middle).next()?;
                let is_kept = |look: Tile| look.oriented(kept_by) == look;
                Pins::all_of([Pin::new(kinds, middle, kind, is_kept)])
            }
            _ => Some(Pins::default()),
        }
    }

    /// `pins` moved to the cells that stand for their orbits, together with the `forced` ones,
    /// unless the tiles cannot lie like that.
    pub fn fold_pins(&self, kinds: &Kinds, pins: &Pins, forced: &Pins) -> Option<Pins> {
        let board = kinds.puzzle.topology();
        let moved = (pins.iter()).map(|pin| pin.moved(kinds, self.to_stand_in(board, pin.cell)));
        let pins = Pins::all_of(moved.chain(forced.iter()))?;
        (pins.is_empty() || self.copies_left(kinds, &pins).is_some()).then_some(pins)
    }

    /// For each kind, the copies that the orbits of `pins` leave, unless they take too many.
    pub fn copies_left(&self, kinds: &Kinds, pins: &Pins) -> Option<Vec<usize>> {
        let mut copies: Vec<_> = kinds.list.iter().map(|kind| kind.copies).collect();
        for pin in pins.iter() {
            let taken = self.orbit(kinds.puzzle.topology(), pin.cell);
            copies[pin.kind] = copies[pin.kind].checked_sub(taken)?;
        }
        Some(copies)
    }
}
