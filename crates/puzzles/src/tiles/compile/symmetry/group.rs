//! The symmetries that `distinct` does not tell apart, and what they do to a picture.

use smallvec::SmallVec;

use crate::tiles::model::{Puzzle, Symmetry, Tile, Topology};

/// A group of symmetries of a board. The identity comes first.
#[derive(Clone, Debug)]
pub struct Group<'p> {
    pub board: &'p Topology,
    pub elements: SmallVec<[Symmetry; 4]>,
}

impl<'p> Group<'p> {
    pub fn of(puzzle: &'p Puzzle) -> Self {
        Self {
            board: puzzle.topology(),
            elements: puzzle.symmetries().collect(),
        }
    }

    pub fn order(&self) -> usize {
        self.elements.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = Symmetry> + Clone {
        self.elements.iter().copied()
    }

    /// The elements that `keep` something, which make a group too.
    pub fn subgroup(&self, keep: impl Fn(Symmetry) -> bool) -> Self {
        Self {
            board: self.board,
            elements: self.iter().filter(|&element| keep(element)).collect(),
        }
    }

    /// What `inner` becomes when the board is first moved by `outer`.
    pub fn conjugate(&self, inner: Symmetry, outer: Symmetry) -> Symmetry {
        let board = self.board;
        outer.inverse(board).then(board, inner).then(board, outer)
    }

    /// The images of `picture` other than itself, each as the look of any cell.
    pub fn images(&self, picture: &[Tile]) -> impl Iterator<Item = impl Fn(usize) -> Tile + Copy> {
        let board = self.board;
        // This moves the picture by the inverse of each element, which is an element too.
        self.iter().skip(1).map(move |element| {
            move |cell| {
                let (there, orientation) = element.apply(board, cell);
                picture[there].oriented(orientation.inverse(board.shape()))
            }
        })
    }

    /// The least image of `picture`, which is the same for all of them.
    pub fn least_image(&self, picture: &[Tile]) -> Vec<Tile> {
        let cells = |image| (0..picture.len()).map(image);
        match self.images(picture).min_by(|&a, &b| cells(a).cmp(cells(b))) {
            Some(least) if cells(least).lt(picture.iter().copied()) => cells(least).collect(),
            _ => picture.to_vec(),
        }
    }
}
