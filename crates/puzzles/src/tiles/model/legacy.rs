//! Names for squares on a rectangle, which go when their last user has moved to the general model.
#![allow(missing_docs, non_upper_case_globals, dead_code)]

use std::fmt;

use super::{Board, BoardError, Label, Piece, Placement, Puzzle, PuzzleError, Side, Size, Tile};

pub type Invalid = PuzzleError;
pub type Flaw = BoardError;

impl Side {
    pub const North: Self = Self(0);
    pub const East: Self = Self(1);
    pub const South: Self = Self(2);
    pub const West: Self = Self(3);
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    #[inline]
    pub fn opposite(self) -> Self {
        Self((self.0 + 2) % 4)
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["top", "right", "bottom", "left"][self.index()])
    }
}

/// The kinds of cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// A corner, or an end of a board that is one tile wide.
    Corner,
    /// Any other cell with an outer edge.
    Side,
    /// A cell with four neighbours.
    Inside,
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Corner => "in a corner",
            Self::Side => "along a side",
            Self::Inside => "inside",
        })
    }
}

impl Size {
    /// How many cells there are.
    #[inline]
    pub fn cells(self) -> usize {
        self.columns.saturating_mul(self.rows)
    }

    /// How many pairs of cells touch.
    pub fn joints(self) -> usize {
        2 * self.cells() - self.columns - self.rows
    }

    /// How many edges lie on the outside.
    pub fn perimeter(self) -> usize {
        2 * (self.columns + self.rows)
    }

    /// The number of a cell.
    #[inline]
    pub fn cell(self, row: usize, column: usize) -> usize {
        row * self.columns + column
    }

    /// The row and the column of a cell.
    #[inline]
    pub fn position(self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    /// The cell across `side`, unless that is outside.
    #[inline]
    pub fn neighbour(self, cell: usize, side: Side) -> Option<usize> {
        match side {
            Side::North => cell.checked_sub(self.columns),
            Side::East => Some(cell + 1).filter(|next| !next.is_multiple_of(self.columns)),
            Side::South => Some(cell + self.columns).filter(|&below| below < self.cells()),
            _ => (!cell.is_multiple_of(self.columns)).then(|| cell - 1),
        }
    }

    /// Which sides of a cell are outside, in the order of [`Side::ALL`].
    #[inline]
    pub fn outer_sides(self, cell: usize) -> [bool; 4] {
        let (row, column) = self.position(cell);
        [
            row == 0,
            column + 1 == self.columns,
            row + 1 == self.rows,
            column == 0,
        ]
    }

    /// What kind of cell this is.
    pub fn spot(self, cell: usize) -> Spot {
        let [north, east, south, west] = self.outer_sides(cell);
        match (north || south, east || west) {
            (true, true) => Spot::Corner,
            (false, false) => Spot::Inside,
            _ => Spot::Side,
        }
    }
}

impl Tile {
    #[inline]
    pub fn edges(self) -> [Label; 4] {
        Side::ALL.map(|side| self.edge(side))
    }
}

impl Piece {
    pub fn at(self, size: Size, cell: usize) -> Placement {
        self.placed(size.position(cell))
    }
}

impl Board {
    pub fn pieces(&self) -> &[Piece] {
        &self.legacy
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Piece]> {
        self.legacy.chunks(self.size().columns)
    }
}

impl Puzzle {
    pub fn placed_board(&self) -> Option<Board> {
        Board::placed(self)
    }

    #[inline]
    pub fn turns(&self, fixed: Option<u8>) -> std::ops::Range<u8> {
        fixed.map_or(self.inventory().turns(), |turns| turns..turns + 1)
    }
}

pub(crate) fn fitting_size(given: Option<Size>, tiles: usize) -> Result<Size, PuzzleError> {
    let mut builder = Puzzle::builder();
    builder.tiles = vec![Tile::new(&[Label::new(0); 4]); tiles];
    if tiles > Puzzle::MAX_TILES {
        return Err(PuzzleError::TooLarge);
    }
    let builder = given.into_iter().fold(builder, super::Builder::size);
    builder.topology().map(|board| board.size())
}
