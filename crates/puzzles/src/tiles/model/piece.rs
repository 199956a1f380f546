//! A tile as it lies in a cell, and a tile that is placed in advance.

use std::fmt;

/// The face of a tile that is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    /// The face that was given first.
    #[default]
    Front,
    /// Its second face, or its mirror image if tiles flip.
    Back,
}

impl Face {
    /// Its number in text: 1 or 2.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }
}

/// A tile as it lies in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Piece {
    /// The tile's position in [`Puzzle::tiles`](crate::tiles::Puzzle::tiles).
    pub tile: usize,
    /// The face that is up.
    pub face: Face,
    /// How many sides each edge of that face has moved clockwise.
    pub turns: u8,
}

impl Piece {
    /// A tile with its front up.
    #[inline]
    pub const fn new(tile: usize, turns: u8) -> Self {
        Self {
            tile,
            face: Face::Front,
            turns,
        }
    }

    /// The same with this face up.
    #[inline]
    #[must_use]
    pub const fn face(self, face: Face) -> Self {
        Self { face, ..self }
    }

    /// The placement of exactly this piece in a row and column.
    pub fn placed(self, (row, column): (usize, usize)) -> Placement {
        Placement {
            face: (self.face == Face::Back).then_some(Face::Back),
            ..Placement::new(self.tile, row, column).turns(self.turns)
        }
    }
}

/// A tile that must lie in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placement {
    /// The tile's position in [`Puzzle::tiles`](crate::tiles::Puzzle::tiles).
    pub tile: usize,
    /// The row of the board's drawing, from 0.
    pub row: usize,
    /// The column of the board's drawing, from 0.
    pub column: usize,
    /// Its turns clockwise, or `None` for any.
    pub turns: Option<u8>,
    /// The face that is up. `None` is the front if the turns are given, and else either.
    pub face: Option<Face>,
}

impl Placement {
    /// A tile in a row and column, lying in any way.
    pub const fn new(tile: usize, row: usize, column: usize) -> Self {
        Self {
            tile,
            row,
            column,
            turns: None,
            face: None,
        }
    }

    /// The same with exactly these turns, or with any for `None`.
    #[must_use]
    pub fn turns(mut self, turns: impl Into<Option<u8>>) -> Self {
        self.turns = turns.into();
        self
    }

    /// The same with this face up.
    #[must_use]
    pub const fn face(mut self, face: Face) -> Self {
        self.face = Some(face);
        self
    }

    /// Whether its cell may hold `piece`.
    #[inline]
    pub fn allows(self, piece: Piece) -> bool {
        let face = self.face.or(self.turns.map(|_| Face::Front));
        piece.tile == self.tile
            && self.turns.is_none_or(|turns| turns == piece.turns)
            && face.is_none_or(|face| face == piece.face)
    }
}

impl fmt::Display for Placement {
    /// As in "5 at 2,3 turns 1", which counts from 1.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [tile, row, column] = [self.tile, self.row, self.column].map(|n| n.saturating_add(1));
        write!(f, "{tile} at {row},{column}")?;
        if let Some(turns) = self.turns {
            write!(f, " turns {turns}")?;
        }
        self.face
            .map_or(Ok(()), |face| write!(f, " face {}", face.number()))
    }
}
