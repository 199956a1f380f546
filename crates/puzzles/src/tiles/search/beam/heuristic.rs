//! How promising a partial board is: the logarithm of the number of ways in which the edges
//! that are left could pair up, with the open edges on the board and with one another.
//!
//! Let a label be on `left` edges of unused tiles, of which `wanted` are needed to meet open
//! edges, and let `spare` be the difference. Choosing those that are wanted has `left! / spare!`
//! ways, and pairing the rest about `sqrt(spare!)`. The product over all labels favours boards
//! that use some labels up early and keep few kinds for the end, where the choice is small.

use super::schedule::Visit;
use crate::cast::narrow;
use crate::tiles::model::{Label, Puzzle, Tile, Usage};
use crate::tiles::tuning::beam::{SPARE_WEIGHT, SURCHARGE};

/// What a partial board leaves of one label.
#[derive(Clone, Copy, Debug, Default)]
pub struct Supply {
    left: u16,
    wanted: u16,
}

#[derive(Debug)]
pub struct Heuristic {
    /// The supply of each label before any tile is laid, and last of the blank label, which also
    /// stands in for the partner of a label that has none. It is empty where tiles are reused.
    pub start: Vec<Supply>,
    /// What a mismatch costs.
    pub penalty: f32,
    /// The label that each label wants next to it.
    partners: Vec<u16>,
    /// The label all round, if a board that runs short of it is lost.
    border: Option<usize>,
    /// For each count, what is lost when `left` falls from it.
    loss: Vec<f32>,
    /// For each count, what is gained when `spare` falls from it.
    gain: Vec<f32>,
}

impl Heuristic {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (blank, board) = (puzzle.labels().len(), puzzle.topology());
        let mut counts = puzzle.label_counts();
        counts.push(puzzle.missing() * board.shape().edges());
        // No board shows more edges than a `u16` can count, although two-faced tiles may have more.
        let supply = |&left: &usize| Supply {
            left: left.try_into().unwrap_or(u16::MAX),
            wanted: 0,
        };
        let mut start: Vec<_> = counts.iter().map(supply).collect();
        if puzzle.usage() == Usage::Any {
            start.clear();
        } else if puzzle.has_border() {
            let border = board
                .outside()
                .filter_map(|(cell, side)| puzzle.border_at(cell, side));
            border.for_each(|label| start[label.index()].wanted += 1);
        }
        let commonest = |label| {
            let partners = puzzle.partners(label).iter().map(|other| other.index());
            partners.max_by_key(|&other| counts[other]).unwrap_or(blank)
        };
        let partners: Vec<u16> = puzzle
            .labels()
            .map(commonest)
            .chain([blank])
            .map(narrow)
            .collect();
        let meeting = (partners[..blank].iter().zip(&counts))
            .map(|(&other, &count)| count as f32 * counts[usize::from(other)] as f32);
        let edges = counts[..blank].iter().sum::<usize>() as f32;
        let odds_against_meeting = edges * edges / meeting.sum::<f32>().max(1.0);
        let each_count = || (0..=start.iter().map(|it| it.left).max().unwrap_or(0)).map(f32::from);
        // The standard library's logarithm may round differently on another system.
        Self {
            penalty: libm::logf(odds_against_meeting.max(1.0)) + SURCHARGE,
            partners,
            border: puzzle
                .border()
                .filter(|_| puzzle.missing() == 0)
                .map(Label::index),
            loss: each_count().map(|left| libm::logf(left + 0.5)).collect(),
            gain: each_count()
                .map(|spare| SPARE_WEIGHT * libm::log1pf(spare))
                .collect(),
            start,
        }
    }

    /// Notes that the open edges around a cell want nothing more, and returns the change.
    #[inline]
    pub fn cover(&self, visit: &Visit, open_edges: &[Label], supply: &mut [Supply]) -> f32 {
        if supply.is_empty() {
            return 0.0;
        }
        let mut change = 0.0;
        let mut cover = |label: usize| {
            supply[label].wanted -= 1;
            change -= self.gain(supply[label]);
        };
        visit
            .closes
            .iter()
            .for_each(|&(_, slot)| cover(self.partner(open_edges[slot])));
        visit.border.iter().for_each(|label| cover(label.index()));
        change
    }

    /// Notes that a tile is laid in a cell whose open edges are covered, and returns the change.
    /// It is infinitely bad to take an edge that the border needs.
    #[inline]
    pub fn lay(&self, visit: &Visit, look: &Tile, supply: &mut [Supply]) -> f32 {
        if supply.is_empty() {
            return 0.0;
        }
        let mut change = 0.0;
        for label in look.labels() {
            let supply = &mut supply[label.index()];
            change += self.gain(*supply) - self.loss[usize::from(supply.left)];
            supply.left -= 1;
        }
        for &(side, _) in &visit.opens {
            let supply = &mut supply[self.partner(look.edge(side))];
            change += self.gain(*supply);
            supply.wanted += 1;
        }
        let starved = self
            .border
            .is_some_and(|border| usize::from(supply[border].left) < visit.border_after);
        if starved { f32::NEG_INFINITY } else { change }
    }

    /// The change that [`Self::lay`] would make.
    #[inline]
    pub fn weigh(&self, visit: &Visit, look: &Tile, supply: &mut [Supply]) -> f32 {
        let change = self.lay(visit, look, supply);
        if supply.is_empty() {
            return change;
        }
        look.labels()
            .for_each(|label| supply[label.index()].left += 1);
        visit
            .opens
            .iter()
            .for_each(|&(side, _)| supply[self.partner(look.edge(side))].wanted -= 1);
        change
    }

    #[inline]
    fn partner(&self, label: Label) -> usize {
        self.partners[label.index()].into()
    }

    #[inline]
    fn gain(&self, supply: Supply) -> f32 {
        self.gain[usize::from(supply.left.saturating_sub(supply.wanted))]
    }
}
