//! Some boards of a term, each of which is counted for several of its images.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::fold::Fold;
use super::group::Group;
use super::pins::Pins;
use crate::tiles::compile::filling::Filling;
use crate::tiles::compile::kinds::Kinds;
use crate::tiles::model::{Orientation, Tile};

/// Cells that a group takes to one another. Of the images of a board, only those are searched in
/// which these cells read least.
#[derive(Clone, Debug, Default)]
pub struct Core {
    pub cells: SmallVec<[usize; 6]>,
    /// For each element but the identity, and each cell: the position in `cells` of the one whose
    /// tile comes there, and how that is turned.
    sources: Vec<(usize, Orientation)>,
}

impl Core {
    pub fn new(group: &Group, cells: SmallVec<[usize; 6]>) -> Self {
        let mut sources = Vec::with_capacity(group.order() * cells.len());
        for element in group.iter().skip(1) {
            sources.extend(cells.iter().map(|&cell| {
                let (source, orientation) = element.apply(group.board, cell);
                let position = cells.partition_point(|&other| other < source);
                (position, orientation.inverse(group.board.shape()))
            }));
        }
        Self { cells, sources }
    }
}

#[derive(Clone, Debug)]
pub struct Case {
    pub pins: Pins,
    pub fold: Fold,
    /// It may have no cells.
    pub core: Core,
    /// How many boards each one stands for, unless its core is the same in some of them.
    pub images: usize,
}

impl Case {
    /// All the boards that obey `pins`, each for itself.
    pub fn of_pins(pins: Pins) -> Self {
        Self {
            pins,
            fold: Fold::none(),
            core: Core::default(),
            images: 1,
        }
    }

    /// How many boards one stands for, or 0 if another stands for it, given the `look` of each cell
    /// of the core by its position there.
    #[inline]
    pub fn weight(&self, look: impl Fn(usize) -> Tile) -> usize {
        let mut alike = 1;
        for sources in self.core.sources.chunks(self.core.cells.len().max(1)) {
            let image = (sources.iter()).map(|&(source, turn)| look(source).oriented(turn));
            match (0..sources.len()).map(&look).cmp(image) {
                Ordering::Less => {}
                Ordering::Equal => alike += 1,
                Ordering::Greater => return 0,
            }
        }
        self.images / alike
    }

    /// Whether a search of this case finds the board with this `look` in each cell, which must be
    /// an image of a solution.
    pub fn finds(&self, kinds: &Kinds, look: impl Fn(usize) -> Tile + Copy) -> bool {
        // The placed tiles may be the only ones that have a face which another cell shows.
        let leaves_enough_tiles = || {
            let picture = || (0..kinds.puzzle.topology().cells()).map(look).collect();
            kinds.shared_faces.is_empty() || Filling::showing(kinds, picture()).is_some()
        };
        self.pins
            .iter()
            .all(|pin| pin.admits(kinds, look(pin.cell)))
            && self.weight(|nth| look(self.core.cells[nth])) > 0
            && leaves_enough_tiles()
    }
}
