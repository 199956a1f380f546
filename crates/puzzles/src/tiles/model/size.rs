//! The width and height of a board.

use std::fmt;

/// The columns and rows of a rectangle of squares, or of the drawing of any other board.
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

    /// The columns times the rows.
    #[inline]
    pub fn area(self) -> usize {
        self.columns.saturating_mul(self.rows)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}
