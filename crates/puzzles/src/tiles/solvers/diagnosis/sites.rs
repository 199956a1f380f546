//! The places at which a board can miss being a solution.

use super::change::Change;
use crate::tiles::model::{Label, Puzzle, Shape, Side};

/// What is wrong with the boards that are looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// One edge does not meet its neighbour or the border, or one tile lies as its mirror image.
    One,
    TwoEdges,
    /// Two edges each show the same half as their neighbour. Far fewer boards do that.
    TwoHalves,
}

impl Miss {
    /// At how many sites a board misses.
    pub fn count(self) -> usize {
        1 + usize::from(self != Self::One)
    }
}

/// A cell, and one of its sides.
pub type CellSide = (usize, Side);

/// Something that holds on a solution.
#[derive(Clone, Copy, Debug)]
pub enum Site {
    /// The tile in this cell lies as it was typed, and not as its mirror image.
    Cell(usize),
    /// The edges on these two sides meet.
    Joint(CellSide, CellSide),
    /// The edge on this side shows the border's label.
    Border(CellSide, Label),
}

impl Site {
    /// The cells that it concerns, of which one may be given twice.
    pub fn cells(self) -> [usize; 2] {
        match self {
            Self::Cell(cell) | Self::Border((cell, _), _) => [cell; 2],
            Self::Joint((one, _), (other, _)) => [one, other],
        }
    }
}

/// The sites of a puzzle, with all that is the same in any order of its cells.
pub struct Sites<'p> {
    pub puzzle: &'p Puzzle,
    pub miss: Miss,
    /// Those of whole cells come first, if a mirror image is looked for.
    pub list: Vec<Site>,
    /// For each cell, the sites that concern it.
    pub of_cell: Vec<Vec<usize>>,
    /// For each symmetry, where it takes each site.
    pub images: Vec<Vec<usize>>,
    /// For each site, the shares of the boards that hold there and that miss, if the labels lay on
    /// the edges at random.
    pub shares: Vec<[f64; 2]>,
}

impl<'p> Sites<'p> {
    pub fn new(puzzle: &'p Puzzle, miss: Miss) -> Self {
        let (board, shape) = (puzzle.topology(), puzzle.shape());
        let mut list = Vec::new();
        if miss == Miss::One && Change::can_mirroring_help(puzzle) {
            list.extend((0..board.cells()).map(Site::Cell));
        }
        let mut of_side = vec![[0; Shape::MAX_EDGES]; board.cells()];
        for here @ (cell, side) in board.sides() {
            let site = match (board.across(cell, side), puzzle.border_at(cell, side)) {
                (Some(there @ (next, facing)), _) if there < here => {
                    of_side[next][facing.index()] = list.len();
                    Site::Joint(here, there)
                }
                (None, Some(label)) => Site::Border(here, label),
                _ => continue,
            };
            of_side[cell][side.index()] = list.len();
            list.push(site);
        }
        // An image of a board need not keep the placed tiles.
        let usable = match puzzle.placements() {
            [] => usize::MAX,
            _ => 1,
        };
        let images = puzzle.symmetries().take(usable).map(|symmetry| {
            let image = |&site: &Site| match site {
                Site::Cell(cell) => symmetry.apply(board, cell).0,
                Site::Joint((cell, side), _) | Site::Border((cell, side), _) => {
                    let (image, orientation) = symmetry.apply(board, cell);
                    of_side[image][orientation.side(shape, side).index()]
                }
            };
            list.iter().map(image).collect()
        });
        let of_cell = |cell| {
            let concerns = |&site: &usize| list[site].cells().contains(&cell);
            (0..list.len()).filter(concerns).collect()
        };
        Self {
            puzzle,
            miss,
            images: images.collect(),
            of_cell: (0..board.cells()).map(of_cell).collect(),
            shares: shares(puzzle, miss, &list),
            list,
        }
    }
}

fn shares(puzzle: &Puzzle, miss: Miss, sites: &[Site]) -> Vec<[f64; 2]> {
    let counts = puzzle.label_counts();
    let edges = counts.iter().sum::<usize>() as f64;
    let share = |label: Label| counts[label.index()] as f64 / edges;
    // The chance that two different edges meet.
    let mut meets = 0.0;
    for label in puzzle.labels().filter(|&it| Some(it) != puzzle.border()) {
        for &partner in puzzle.partners(label) {
            let others = counts[partner.index()].saturating_sub(usize::from(partner == label));
            meets += share(label) * others as f64 / (edges - 1.0);
        }
    }
    let shares = |&site: &Site| match (site, miss) {
        // Each tile has a mirror image, which fits as often.
        (Site::Cell(_), _) => [1.0, 1.0],
        (Site::Joint(..), Miss::TwoHalves) => [meets, meets],
        (Site::Joint(..), _) => [meets, 1.0 - meets],
        (Site::Border(_, label), Miss::TwoHalves) => [share(label), 0.0],
        (Site::Border(_, label), _) => [share(label), 1.0 - share(label)],
    };
    sites.iter().map(shares).collect()
}
