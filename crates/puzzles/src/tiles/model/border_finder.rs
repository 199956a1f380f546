//! Finding the border of a puzzle that does not name one: a label that the tiles show on just the
//! outer sides of the board. Such a label is said to make a frame.

use super::inventory::Usage;
use super::names::tally;
use super::shape::Shape;
use super::tile::{Label, Tile};
use super::topology::Topology;

/// Some tiles, and the board that they are for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BorderFinder<'a> {
    pub(super) tiles: &'a [Tile],
    pub(super) labels: usize,
    pub(super) board: &'a Topology,
    pub(super) rotate: bool,
    pub(super) usage: Usage,
    pub(super) missing: usize,
}

impl BorderFinder<'_> {
    /// The labels that would lie on just the outer sides if at most `slips` tiles were changed.
    pub fn within(self, slips: usize) -> impl Iterator<Item = Label> {
        self.candidates(slips)
            .filter(move |&label| self.wrong_tiles(label) <= slips)
    }

    /// The labels that are on the right number of edges for that, give or take `slips`.
    pub fn candidates(self, slips: usize) -> impl Iterator<Item = Label> {
        let (cells, perimeter) = (self.board.cells(), self.board.perimeter());
        // Where tiles are reused, or many are lost or spare, any label could pass by chance.
        let telling =
            self.usage != Usage::Any && 3 * self.missing <= cells && self.spare() <= cells;
        let edges = self.board.shape().edges();
        let lost = (self.missing * edges).min(perimeter / 2);
        let right =
            (perimeter - lost).saturating_sub(slips)..=perimeter + self.spare() * edges + slips;
        let counts = tally(self.tiles, self.labels).into_iter().enumerate();
        counts
            .filter(move |(_, count)| telling && perimeter > 0 && right.contains(count))
            .map(|(label, _)| Label::new(label))
    }

    fn spare(self) -> usize {
        (self.tiles.len() + self.missing).saturating_sub(self.board.cells())
    }

    /// How many tiles show `label` on a set of sides for which no cell with just those outer sides
    /// is left. A spare tile needs no cell, but must be like one.
    fn wrong_tiles(self, label: Label) -> usize {
        let shape = self.board.shape();
        let turns = if self.rotate { shape.turns() } else { 1 };
        let least =
            |sides| (1..turns).fold(sides, |least: u8, n| least.min(turned(shape, sides, n)));
        // For each set of sides, the tiles and the cells that have it.
        let mut counts = [(0usize, 0); 1 << Shape::MAX_EDGES];
        for tile in self.tiles {
            let sides = (tile.labels().rev()).fold(0, |bits, it| 2 * bits + u8::from(it == label));
            counts[usize::from(least(sides))].0 += 1;
        }
        for cell in 0..self.board.cells() {
            counts[usize::from(least(self.board.outer_sides(cell)))].1 += 1;
        }
        let excess = counts
            .iter()
            .map(|&(tiles, cells)| tiles.saturating_sub(cells));
        let unlike = counts
            .iter()
            .filter(|&&(_, cells)| cells == 0)
            .map(|it| it.0);
        excess
            .sum::<usize>()
            .saturating_sub(self.spare())
            .max(unlike.sum())
    }
}

/// A set of sides, as bits, after some turns.
fn turned(shape: Shape, sides: u8, turns: u8) -> u8 {
    (sides << turns | sides >> (shape.turns() - turns)) & ((1 << shape.turns()) - 1)
}
