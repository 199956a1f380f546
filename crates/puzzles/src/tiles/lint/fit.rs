//! Which tiles can lie in which cells, whatever their neighbours are.

use smallvec::SmallVec;

use crate::tiles::model::{Label, Placement, Puzzle, Shape, Tile};

pub(super) struct Fit<'p> {
    puzzle: &'p Puzzle,
    /// For each label, whether it can face another cell, and whether it can face the outside.
    can_face: SmallVec<[[bool; 2]; 64]>,
}

/// The cells that have one number of outer sides, and the tiles for them.
#[derive(Clone, Copy, Default)]
pub(super) struct Census {
    pub cells: usize,
    /// How many tiles can lie there, and how many of those can lie nowhere else.
    pub can: usize,
    pub must: usize,
}

impl<'p> Fit<'p> {
    pub fn new(puzzle: &'p Puzzle, counts: &[usize]) -> Self {
        let shown = |label: &Label| counts[label.index()] > 0;
        let can_face = |label| {
            let inward = puzzle.missing() > 0 || puzzle.partners(label).iter().any(shown);
            [inward, !puzzle.has_border()]
        };
        let mut can_face: SmallVec<[_; 64]> = puzzle.labels().map(can_face).collect();
        puzzle
            .border_labels()
            .for_each(|label| can_face[label.index()][1] = true);
        Self { puzzle, can_face }
    }

    /// Whether some label is barred from some side.
    pub fn restricts(&self) -> bool {
        self.can_face.iter().any(|&it| it != [true; 2])
    }

    /// Whether `tile` suits a cell that has these outer sides, as bits.
    fn suits(&self, tile: Tile, outer: u8) -> bool {
        let mut labels = tile.labels().enumerate();
        labels.all(|(side, label)| self.can_face[label.index()][usize::from(outer >> side & 1)])
    }

    /// What a placed tile can show in its cell.
    pub fn looks(&self, placed: Placement) -> SmallVec<[Tile; 12]> {
        let (puzzle, cell) = (self.puzzle, self.puzzle.cell_of(placed));
        let outer = puzzle.topology().outer_sides(cell);
        (puzzle.pieces_for(placed).map(|piece| puzzle.shown(piece)))
            .filter(|&tile| self.suits(tile, outer) && puzzle.keeps_border(tile, cell))
            .collect()
    }

    /// A census for each number of outer sides, and the first tile that suits no cell.
    pub fn census(&self) -> ([Census; Shape::MAX_EDGES + 1], Option<usize>) {
        let (puzzle, topology) = (self.puzzle, self.puzzle.topology());
        let mut census = [Census::default(); Shape::MAX_EDGES + 1];
        // A bit for each set of outer sides that some cell has.
        let mut patterns = 0u64;
        for outer in (0..topology.cells()).map(|cell| topology.outer_sides(cell)) {
            census[outer.count_ones() as usize].cells += 1;
            patterns |= 1 << outer;
        }
        let patterns: SmallVec<[u8; 64]> = (0..64).filter(|it| patterns >> it & 1 == 1).collect();
        let mut homeless = None;
        for tile in 0..puzzle.tiles().len() {
            // A bit for each number of outer sides.
            let mut suited = 0u8;
            for shown in puzzle.pieces_of(tile).map(|piece| puzzle.shown(piece)) {
                for &outer in patterns.iter().filter(|&&outer| self.suits(shown, outer)) {
                    suited |= 1 << outer.count_ones();
                }
            }
            homeless = homeless.or((suited == 0).then_some(tile));
            for (sides, census) in census.iter_mut().enumerate() {
                census.can += usize::from(suited >> sides & 1);
                census.must += usize::from(suited == 1 << sides);
            }
        }
        (census, homeless)
    }
}
