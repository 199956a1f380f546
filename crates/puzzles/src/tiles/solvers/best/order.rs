//! An order in which a beam fills the cells.
//!
//! Every open edge is a demand that the tiles left must meet, so a good order keeps the rim of the
//! empty part short. It goes row by row, but for a *head* and a *tail* of a few rows that are
//! filled column by column, and it ends by closing in on a corner:
//!
//! ```text
//!    1  3  5  7  9     a head of 2 rows
//!    2  4  6  8 10
//!   11 12 13 14 15
//!   16 18 20 22 24     a tail of 2 rows
//!   17 19 21 23 25
//! ```

use crate::tiles::compile::View;
use crate::tiles::model::{Shape, Topology};

#[derive(Clone, Copy, Debug)]
pub struct CellOrder {
    pub view: View,
    pub head: usize,
    pub tail: usize,
}

impl CellOrder {
    /// Sorts some cells of `board`. The head and the tail are of the rows that these lie in.
    pub fn sort(self, board: &Topology, cells: &mut [usize]) {
        let place = |cell: usize| {
            let (row, along) = self.view.position(board, cell);
            // The straight columns of triangles and hexagons slant.
            match board.shape() {
                Shape::Square => (row, along, along),
                _ => (row, (along + row) / 2, along),
            }
        };
        let places = cells.iter().map(|&cell| place(cell));
        let top = places.clone().map(|(row, ..)| row).min().unwrap_or(0);
        let bottom = places.clone().map(|(row, ..)| row).max().unwrap_or(0);
        let is_tail = |row: usize| bottom - row < self.tail;
        let tail = places.filter(|&(row, ..)| is_tail(row));
        let right = tail.map(|(_, column, _)| column).max().unwrap_or(0);
        cells.sort_by_cached_key(|&cell| match place(cell) {
            (row, column, along) if is_tail(row) => {
                let ring = (bottom - row).max(right - column);
                let is_past_column = right - column < ring;
                [2, usize::MAX - ring, is_past_column.into(), row, along]
            }
            (row, column, along) if row - top < self.head => [0, column, 0, row, along],
            (row, _, along) => [1, 0, 0, row, along],
        });
    }
}

/// How many cells lie side by side in the longest rows of a view.
pub fn breadth(board: &Topology, view: View) -> usize {
    match board.shape() {
        Shape::Square => view.size.columns,
        _ => view.size.columns.div_ceil(2),
    }
}
