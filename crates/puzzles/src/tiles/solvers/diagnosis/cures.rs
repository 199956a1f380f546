//! From a near miss to the changes that would make it a solution.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::change::Change;
use super::looks::Look;
use super::sites::{CellSide, Site};
use crate::tiles::lint::Edge;
use crate::tiles::model::{Label, Piece, Puzzle};

/// What gives a solution: two changes, the lesser first, or one that is given twice.
pub type Cure = [Change; 2];

/// How many solutions there are after each cure. The cures keep the order in which they were
/// found, so that sums over them are the same on every platform.
pub type Cures = IndexMap<Cure, f64, FxBuildHasher>;

/// A full board that is no solution.
pub struct NearMiss<'a> {
    pub puzzle: &'a Puzzle,
    pub looks: &'a [Look],
    /// For each cell, the number of its look.
    pub cells: &'a [u8],
}

/// A change to the piece in a cell, which mends one miss.
struct Mend {
    change: Change,
    piece: Piece,
    cell: usize,
    /// Of the boards that look like this one, the share that have that piece there.
    share: f64,
}

impl NearMiss<'_> {
    /// Adds the cures of a board that misses at one or two sites, and stands for `weight` boards.
    /// Returns how many it has.
    pub fn add_to(&self, cures: &mut Cures, first: Site, second: Option<Site>, weight: f64) -> u64 {
        let empty = (0..self.cells.len()).filter(|&cell| self.look(cell).shown.is_none());
        // Where tiles are spare, one could take the place of a cell that must stay empty.
        if self.puzzle.missing() > 0 && empty.count() < self.puzzle.missing() {
            return 0;
        }
        let (firsts, mut added) = (self.mends(first), 0);
        // Where neither label of a joint meets any, both must change, to two that meet.
        if let (Site::Joint(one, other), [], None) = (first, &firsts[..], second) {
            for label in self.puzzle.labels() {
                for &partner in self.puzzle.partners(label) {
                    let [one, other] = [Site::Border(one, label), Site::Border(other, partner)];
                    added += self.add_to(cures, one, Some(other), weight);
                }
            }
        }
        let mut add = |one: Change, other: Change, share: f64| {
            *cures.entry([one.min(other), one.max(other)]).or_default() += weight * share;
            added += 1;
        };
        let seconds = second.map(|site| self.mends(site));
        for one in &firsts {
            let Some(seconds) = &seconds else {
                add(one.change, one.change, one.share);
                continue;
            };
            // Two changes in one cell are to one piece, and in two cells to two tiles.
            for other in seconds {
                if other.cell == one.cell && other.piece == one.piece {
                    add(one.change, other.change, one.share);
                } else if other.cell != one.cell && other.piece.tile != one.piece.tile {
                    add(one.change, other.change, one.share * other.share);
                }
            }
        }
        added
    }

    fn look(&self, cell: usize) -> &Look {
        &self.looks[usize::from(self.cells[cell])]
    }

    fn mends(&self, site: Site) -> SmallVec<[Mend; 4]> {
        let mut mends = SmallVec::new();
        let mut add = |cell: usize, change: &dyn Fn(Piece) -> Change| {
            let pieces = &self.look(cell).pieces;
            for &piece in pieces {
                mends.push(Mend {
                    change: change(piece),
                    piece,
                    cell,
                    share: 1.0 / pieces.len() as f64,
                });
            }
        };
        let mut relabel = |(cell, side): CellSide, labels: &[Label]| {
            for &label in labels {
                let edge = |piece| Edge::of(self.puzzle, piece, side);
                add(cell, &|piece| Change::Relabel(edge(piece), label));
            }
        };
        let partners = |(cell, side): CellSide| match self.look(cell).shown {
            Some([shown, _]) => self.puzzle.partners(shown.edge(side)),
            None => &[],
        };
        match site {
            Site::Border(ours, label) => relabel(ours, &[label]),
            Site::Joint(one, other) => {
                relabel(one, partners(other));
                relabel(other, partners(one));
            }
            Site::Cell(cell) => add(cell, &|piece| Change::Mirror(piece.tile, piece.face)),
        }
        mends
    }
}
