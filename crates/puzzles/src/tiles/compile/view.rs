//! The board as it is seen after it has been turned or mirrored, so that one pattern for its cells
//! gives several orders. Squares have 8 views, and triangles and hexagons have 12.

use smallvec::SmallVec;

use crate::tiles::model::{Shape, Size, Topology, centre, turned_by_sixths};

#[derive(Clone, Copy, Debug)]
pub struct View {
    /// Its two lowest bits mirror the board, and the rest says which way the rows run.
    number: u8,
    /// The columns and rows that it sees.
    pub size: Size,
    /// The least row and column before they are counted from 0.
    origin: (isize, isize),
}

impl View {
    const FROM_RIGHT: u8 = 1;
    const FROM_BOTTOM: u8 = 2;

    /// All views, with the likeliest first: those that have short rows and start near the `pinned`
    /// cells.
    pub fn all(
        board: &Topology,
        pinned: impl Iterator<Item = usize> + Clone,
    ) -> SmallVec<[Self; 12]> {
        let count = if board.shape() == Shape::Square {
            8
        } else {
            12
        };
        let ranked = (0..count).map(|number| {
            let view = Self::new(board, number);
            let positions = pinned.clone().map(|cell| view.position(board, cell));
            let area = board.size().area() as u64;
            let distances = positions.map(|(row, column)| row as u64 * area + column as u64);
            (distances.sum::<u64>(), view)
        });
        let mut ranked: SmallVec<[_; 12]> = ranked.collect();
        ranked.sort_by_key(|&(distance, view)| (view.size.columns, distance));
        ranked.into_iter().map(|(_, view)| view).collect()
    }

    fn new(board: &Topology, number: u8) -> Self {
        let Size { columns, rows } = board.size();
        let mut view = Self {
            number,
            size: board.size(),
            origin: (0, 0),
        };
        if board.shape() != Shape::Square {
            let places = (0..board.cells()).map(|cell| view.turned(board, cell));
            let first = view.turned(board, 0);
            let (least, most) = places.fold((first, first), |(least, most), (row, column)| {
                let least = (least.0.min(row), least.1.min(column));
                (least, (most.0.max(row), most.1.max(column)))
            });
            view.size = Size::new(most.1.abs_diff(least.1) + 1, most.0.abs_diff(least.0) + 1);
            view.origin = least;
        } else if number >= 4 {
            view.size = Size::new(rows, columns);
        }
        view
    }

    /// A different number for each view of a board, from 0.
    pub fn number(self) -> usize {
        self.number.into()
    }

    /// Whether it is true of just one of two views that differ only in the order of their rows.
    pub fn is_upright(self, board: &Topology) -> bool {
        match board.shape() == Shape::Square && self.number >= 4 {
            true => self.number & Self::FROM_RIGHT == 0,
            false => self.number & Self::FROM_BOTTOM == 0,
        }
    }

    /// The row and column in which a cell is seen.
    #[inline]
    pub fn position(self, board: &Topology, cell: usize) -> (usize, usize) {
        let mirrored = |size: Size, (row, column): (usize, usize)| {
            let from = |bit, at, length: usize| match self.number & bit {
                0 => at,
                _ => length - 1 - at,
            };
            let row = from(Self::FROM_BOTTOM, row, size.rows);
            (row, from(Self::FROM_RIGHT, column, size.columns))
        };
        if board.shape() == Shape::Square {
            let (row, column) = mirrored(board.size(), board.position(cell));
            return if self.number < 4 {
                (row, column)
            } else {
                (column, row)
            };
        }
        let (row, column) = self.turned(board, cell);
        let position = (row.abs_diff(self.origin.0), column.abs_diff(self.origin.1));
        mirrored(self.size, position)
    }

    /// The row and column of a triangle or hexagon after turns by 60 degrees.
    fn turned(self, board: &Topology, cell: usize) -> (isize, isize) {
        // A turn keeps the grid if it is about the centre of a hexagon, or the tip of a triangle.
        let ((down, right), first) = (centre(board, cell), centre(board, 0));
        let tip = match board.shape() {
            Shape::Triangle if board.points_down(0) => 2,
            Shape::Triangle => -2,
            _ => 0,
        };
        let (down, right) =
            turned_by_sixths((down - first.0 - tip, right - first.1), self.number / 4);
        (down.div_euclid(3), right)
    }
}

/// The cells nearest to the board's centre of mass. Every symmetry of a board that does not wrap
/// takes them to one another.
pub fn middle_cells(board: &Topology) -> SmallVec<[usize; 6]> {
    let centres = (0..board.cells()).map(|cell| centre(board, cell));
    let centres = centres.map(|(y, x)| (x as i128, y as i128));
    let sum = (centres.clone()).fold((0, 0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
    // Among triangles and hexagons, a unit across is √3 times as long as a unit down.
    let stretch = if board.shape() == Shape::Square { 1 } else { 3 };
    let cells = board.cells() as i128;
    let distances = centres.map(|(x, y)| {
        let (across, down) = (cells * x - sum.0, cells * y - sum.1);
        stretch * across * across + down * down
    });
    let least = distances.clone().min();
    let nearest = distances.enumerate().filter(|&(_, it)| Some(it) == least);
    nearest.map(|(cell, _)| cell).collect()
}
