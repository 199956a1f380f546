//! How promising a part of a board is: the logarithm of the number of ways in which the edges
//! that are left could pair up, with the open edges on the board and with one another.
//!
//! Let a label be on `left` edges of unused tiles, of which `wanted` are needed to meet open
//! edges, and let `spare` be the difference. Choosing those that are wanted has `left! / spare!`
//! ways, and pairing the rest about `sqrt(spare!)`. The product over all labels favours boards
//! that use some labels up early and keep few kinds for the end, where the choice is small.

use super::scan::Visit;
use crate::tiles::Puzzle;
use crate::tiles::model::alphabet::tally;

/// The weight of `ln(spare!)`. The count above gives a half, but it takes edges to be free of
/// their tiles; this does better on boards with and without a frame.
const SPARE_WEIGHT: f32 = 0.35;
/// What a mismatch costs beyond the choice that it opens, since there are many places for one.
const SURCHARGE: f32 = 1.2;

/// What a part of a board leaves of one label.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Supply {
    left: u16,
    wanted: u16,
}

#[derive(Debug)]
pub(super) struct Outlook {
    /// The supply of each label before any tile is laid, and last of one that no tile has.
    pub start: Vec<Supply>,
    /// What a mismatch costs.
    pub penalty: f32,
    /// The label that each label wants next to it.
    partners: Vec<u16>,
    border: Option<usize>,
    /// For each count, what is lost when `left` falls from it.
    loss: Vec<f32>,
    /// For each count, what is gained when `spare` falls from it.
    gain: Vec<f32>,
}

impl Outlook {
    pub fn new(puzzle: &Puzzle) -> Self {
        let none = puzzle.labels().len();
        let counts = tally(puzzle.tiles(), none + 1);
        let border = puzzle.border().map(|label| label.index());
        let supply = |(label, &left): (usize, &usize)| Supply {
            left: left as u16,
            wanted: if Some(label) == border {
                puzzle.size().perimeter() as u16
            } else {
                0
            },
        };
        let commonest = |label| {
            let partners = puzzle.partners(label).iter().map(|other| other.index());
            partners.max_by_key(|&other| counts[other]).unwrap_or(none) as u16
        };
        let partners: Vec<_> = puzzle.labels().map(commonest).collect();
        let meeting = partners
            .iter()
            .zip(&counts)
            .map(|(&other, count)| count * counts[usize::from(other)]);
        let edges = 4.0 * puzzle.tiles().len() as f32;
        let odds_against_meeting = edges * edges / meeting.sum::<usize>().max(1) as f32;
        let each_count =
            || (0..=counts.iter().copied().max().unwrap_or(0)).map(|count| count as f32);
        Self {
            start: counts.iter().enumerate().map(supply).collect(),
            penalty: odds_against_meeting.ln() + SURCHARGE,
            partners,
            border,
            loss: each_count().map(|left| (left + 0.5).ln()).collect(),
            gain: each_count()
                .map(|spare| SPARE_WEIGHT * spare.ln_1p())
                .collect(),
        }
    }

    /// Notes that the open edges around a cell want nothing more, and returns the change.
    #[inline]
    pub fn cover(&self, visit: &Visit, open_edges: &[u16], supply: &mut [Supply]) -> f32 {
        let mut change = 0.0;
        let mut cover = |label: usize| {
            supply[label].wanted -= 1;
            change -= self.gain(supply[label]);
        };
        visit
            .closes
            .iter()
            .for_each(|&(_, slot)| cover(self.partner(open_edges[slot])));
        if let Some(border) = self.border {
            (0..visit.outer_sides()).for_each(|_| cover(border));
        }
        change
    }

    /// Notes that a piece is laid in a cell whose open edges are covered, and returns the change.
    /// It is endlessly bad to take an edge that the border needs.
    #[inline]
    pub fn lay(&self, visit: &Visit, edges: [u16; 4], supply: &mut [Supply]) -> f32 {
        let mut change = 0.0;
        for label in edges {
            let supply = &mut supply[usize::from(label)];
            change += self.gain(*supply) - self.loss[usize::from(supply.left)];
            supply.left -= 1;
        }
        for &(side, _) in &visit.opens {
            let supply = &mut supply[self.partner(edges[side])];
            change += self.gain(*supply);
            supply.wanted += 1;
        }
        let starved = self
            .border
            .is_some_and(|border| usize::from(supply[border].left) < visit.outer_after);
        if starved { f32::NEG_INFINITY } else { change }
    }

    /// The change that [`Self::lay`] would make.
    #[inline]
    pub fn weigh(&self, visit: &Visit, edges: [u16; 4], supply: &mut [Supply]) -> f32 {
        let change = self.lay(visit, edges, supply);
        edges
            .iter()
            .for_each(|&label| supply[usize::from(label)].left += 1);
        visit
            .opens
            .iter()
            .for_each(|&(side, _)| supply[self.partner(edges[side])].wanted -= 1);
        change
    }

    #[inline]
    fn partner(&self, label: u16) -> usize {
        self.partners[usize::from(label)].into()
    }

    #[inline]
    fn gain(&self, supply: Supply) -> f32 {
        self.gain[usize::from(supply.left.saturating_sub(supply.wanted))]
    }
}
