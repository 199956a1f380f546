//! The geometry of a board. Cells are numbered from 0, row by row.

use std::fmt;

/// A side of a tile, a cell or the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The top.
    North,
    /// The right.
    East,
    /// The bottom.
    South,
    /// The left.
    West,
}

impl Side {
    /// The sides clockwise from the top, which is the order of a tile's edges.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// Its position in [`Self::ALL`].
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }

    /// The side of the neighbour that touches this one.
    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[(self.index() + 2) % 4]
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

/// The width and height of a board, in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The width.
    pub columns: usize,
    /// The height.
    pub rows: usize,
}

impl Size {
    /// A board that is `columns` wide and `rows` high.
    pub const fn new(columns: usize, rows: usize) -> Self {
        Self { columns, rows }
    }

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
            Side::West => (!cell.is_multiple_of(self.columns)).then(|| cell - 1),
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

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}
