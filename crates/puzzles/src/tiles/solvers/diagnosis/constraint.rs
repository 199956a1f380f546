//! What one site asks of the tile in the cell that is being filled.

use super::looks::Look;
use super::sites::{Miss, Site};
use crate::tiles::model::{Label, Puzzle, Side};

/// It names no cell, so that many sites share one table of the looks that satisfy it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Constraint {
    side: Side,
    against: Against,
    /// Whether the site is to miss, and not to hold.
    is_miss: bool,
    /// Whether our tile, and the neighbour's, lies as its mirror image.
    mirrored: [bool; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Against {
    Neighbour(Side),
    /// On a board that wraps, a cell can touch itself.
    OwnSide(Side),
    Border(Label),
}

impl Constraint {
    /// What `site` asks of `cell`, if it concerns an edge, and the other cell that this depends on.
    /// `mirrored` is the cell whose tile lies as its mirror image.
    pub fn of(
        site: Site,
        cell: usize,
        is_miss: bool,
        mirrored: Option<usize>,
    ) -> Option<(Self, usize)> {
        let (side, against, other) = match site {
            Site::Cell(_) => return None,
            Site::Border((_, side), label) => (side, Against::Border(label), cell),
            Site::Joint(one, other) => {
                let [(_, side), (other, facing)] = match one.0 == cell {
                    true => [one, other],
                    false => [other, one],
                };
                match other == cell {
                    true => (side, Against::OwnSide(facing), cell),
                    false => (side, Against::Neighbour(facing), other),
                }
            }
        };
        let constraint = Self {
            side,
            against,
            is_miss,
            mirrored: [mirrored == Some(cell), mirrored == Some(other)],
        };
        Some((constraint, other))
    }

    /// Whether `ours` satisfies it where the other cell has `theirs`.
    pub fn allows(self, puzzle: &Puzzle, miss: Miss, ours: &Look, theirs: &Look) -> bool {
        let edge = |look: &Look, mirrored: bool, side: Side| {
            Some(look.shown.as_ref()?[usize::from(mirrored)].edge(side))
        };
        let other = match self.against {
            Against::Neighbour(side) => edge(theirs, self.mirrored[1], side),
            Against::OwnSide(side) => edge(ours, self.mirrored[0], side),
            Against::Border(label) => Some(label),
        };
        // An empty cell meets anything.
        let Some((label, other)) = edge(ours, self.mirrored[0], self.side).zip(other) else {
            return !self.is_miss;
        };
        let holds = match self.against {
            Against::Border(_) => label == other,
            _ => puzzle.meets(label, other),
        };
        match self.is_miss {
            true => !holds && (miss != Miss::TwoHalves || label == other),
            false => holds,
        }
    }
}
