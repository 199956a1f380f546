//! Whether the edges with one label make a frame: every outer side of the board, and nothing inside.

use super::names::tally;
use super::shape::Shape;
use super::tile::{Label, Tile};
use super::topology::Topology;

/// Some tiles, and a board with as many cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frames<'a> {
    pub tiles: &'a [Tile],
    pub labels: usize,
    pub board: &'a Topology,
    pub rotate: bool,
}

impl Frames<'_> {
    /// The labels that would make exactly a frame if at most `slips` tiles were changed.
    pub fn within(self, slips: usize) -> impl Iterator<Item = Label> {
        self.candidates(slips)
            .filter(move |&label| self.wrong_tiles(label) <= slips)
    }

    /// The labels that have as many edges as a frame, give or take `slips`. There are none if
    /// the board has no outside, or not one cell for each tile.
    pub fn candidates(self, slips: usize) -> impl Iterator<Item = Label> {
        let perimeter = self.board.perimeter();
        let possible = perimeter > 0 && self.board.cells() == self.tiles.len();
        let counts = tally(self.tiles, self.labels).into_iter().enumerate();
        counts
            .filter(move |&(_, edges)| possible && edges.abs_diff(perimeter) <= slips)
            .map(|(label, _)| Label::new(label))
    }

    /// How many tiles have `label` on a set of sides that no cell is left for.
    fn wrong_tiles(self, label: Label) -> usize {
        let shape = self.board.shape();
        let turns = if self.rotate { shape.turns() } else { 1 };
        let least =
            |sides| (1..turns).fold(sides, |least: u8, n| least.min(turned(shape, sides, n)));
        let mut spare = [0isize; 1 << Shape::MAX_EDGES];
        for (cell, tile) in self.tiles.iter().enumerate() {
            let sides = (tile.labels().rev()).fold(0, |bits, it| 2 * bits + u8::from(it == label));
            spare[usize::from(least(sides))] += 1;
            spare[usize::from(least(self.board.outer_sides(cell)))] -= 1;
        }
        spare.iter().map(|tiles| tiles.max(&0).unsigned_abs()).sum()
    }
}

/// A set of sides, as bits, after some turns.
fn turned(shape: Shape, sides: u8, turns: u8) -> u8 {
    (sides << turns | sides >> (shape.turns() - turns)) & ((1 << shape.turns()) - 1)
}
