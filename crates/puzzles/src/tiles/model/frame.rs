//! Whether the edges with one label make a frame: four corners, the sides between them, and
//! nothing inside.

use crate::tiles::model::alphabet::tally;
use crate::tiles::{Label, Puzzle, Size, Tile};

/// Which of four sides have something, as bits.
pub(crate) fn pattern(sides: [bool; 4]) -> usize {
    sides
        .iter()
        .rev()
        .fold(0, |bits, &side| 2 * bits + usize::from(side))
}

/// The four turns of a pattern.
pub(crate) fn turns_of(pattern: usize) -> [usize; 4] {
    [0, 1, 2, 3].map(|turns| (pattern << turns | pattern >> (4 - turns)) & 15)
}

/// Some tiles, and the board that they are for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frames<'a> {
    pub tiles: &'a [Tile],
    pub labels: usize,
    pub size: Size,
    pub rotate: bool,
}

impl Frames<'_> {
    /// The labels that would make exactly a frame if at most `slips` tiles were changed.
    pub fn within(self, slips: usize) -> impl Iterator<Item = Label> {
        self.candidates(slips)
            .filter(move |&label| self.wrong_tiles(label) <= slips)
    }

    /// The labels that have as many edges as a frame, give or take `slips`.
    pub fn candidates(self, slips: usize) -> impl Iterator<Item = Label> {
        let counts = tally(self.tiles, self.labels).into_iter().enumerate();
        counts
            .filter(move |&(_, edges)| edges.abs_diff(self.size.perimeter()) <= slips)
            .map(|(label, _)| Label::new(label))
    }

    fn wrong_tiles(self, label: Label) -> usize {
        let shape = |sides| {
            let turns = turns_of(pattern(sides));
            turns
                .into_iter()
                .filter(|_| self.rotate)
                .fold(turns[0], usize::min)
        };
        let mut spare = [0isize; 16];
        for (cell, tile) in self.tiles.iter().enumerate() {
            spare[shape(tile.edges().map(|edge| edge == label))] += 1;
            spare[shape(self.size.outer_sides(cell))] -= 1;
        }
        spare.iter().map(|&tiles| tiles.max(0) as usize).sum()
    }
}

impl Puzzle {
    pub(crate) fn frames(&self) -> Frames<'_> {
        Frames {
            tiles: &self.tiles,
            labels: self.labels().len(),
            size: self.size,
            rotate: self.rotate,
        }
    }
}
