//! An edge of a tile, as a message points to it.

use std::fmt;

use crate::tiles::model::{Face, Label, Orientation, Piece, Puzzle, Shape, Side};

/// An edge of a tile as it was given, not turned. It prints as in "tile 4, right edge".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    /// The tile's position in [`Puzzle::tiles`].
    pub tile: usize,
    /// The face, which is the back only if the tile has one of its own.
    pub face: Face,
    /// The side of that face.
    pub side: Side,
    shape: Shape,
}

impl Edge {
    /// Each edge that was given, with its label.
    pub(crate) fn all(puzzle: &Puzzle) -> impl Iterator<Item = (Self, Label)> + Clone {
        let (shape, faces) = (puzzle.shape(), puzzle.inventory().given_faces());
        faces.flat_map(move |(tile, face, labels)| {
            let edge = move |side| Self {
                tile,
                face,
                side,
                shape,
            };
            shape.sides().map(edge).zip(labels.labels())
        })
    }

    /// The edge that lies on one side of a piece.
    pub(crate) fn of(puzzle: &Puzzle, piece: Piece, side: Side) -> Self {
        let (shape, mirrored) = (puzzle.shape(), puzzle.flips() && piece.face == Face::Back);
        let lie = Orientation {
            mirrored,
            turns: piece.turns,
        };
        Self {
            tile: piece.tile,
            face: if mirrored { Face::Front } else { piece.face },
            side: lie.inverse(shape).side(shape, side),
            shape,
        }
    }

    /// The label that it has.
    pub(crate) fn label(self, puzzle: &Puzzle) -> Label {
        puzzle
            .shown(Piece::new(self.tile, 0).face(self.face))
            .edge(self.side)
    }

    /// What its side is called, such as "top" or "third".
    pub fn side_name(self) -> &'static str {
        self.shape.edge_name(self.side)
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let face = match self.face {
            Face::Front => "",
            Face::Back => ", face 2",
        };
        write!(f, "tile {}{face}, {} edge", self.tile + 1, self.side_name())
    }
}
