//! The orders in which cells may be laid. A good order closes edges soon after it opens them.

use smallvec::SmallVec;

use crate::tiles::Size;
use crate::tiles::search::region::Region;

/// A way to go over the board, as seen from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Round and round from the middle.
    Spiral,
    /// A square that grows to `head` cells a side, then rows, and the last `tail` rows column by
    /// column.
    Rows { head: usize, tail: usize },
    /// The upper half and then the lower, each column by column.
    HalvesAcross,
    /// The upper half and then the lower, each row by row towards the other.
    HalvesInward,
}

/// A corner to start from and a side to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View(u8);

impl View {
    const FROM_RIGHT: u8 = 1;
    const FROM_BOTTOM: u8 = 2;
    const BY_COLUMNS: u8 = 4;

    /// Whether its first row is the board's top row or its left column.
    pub fn starts_on_top(self) -> bool {
        let far = if self.0 & Self::BY_COLUMNS == 0 {
            Self::FROM_BOTTOM
        } else {
            Self::FROM_RIGHT
        };
        self.0 & far == 0
    }

    /// The size of the board as it is seen.
    pub fn size(self, size: Size) -> Size {
        match self.0 & Self::BY_COLUMNS {
            0 => size,
            _ => Size::new(size.rows, size.columns),
        }
    }

    /// The row and column in which a cell is seen.
    pub fn position(self, size: Size, place: usize) -> (usize, usize) {
        let (mut row, mut column) = size.position(place);
        if self.0 & Self::FROM_RIGHT != 0 {
            column = size.columns - 1 - column;
        }
        if self.0 & Self::FROM_BOTTOM != 0 {
            row = size.rows - 1 - row;
        }
        match self.0 & Self::BY_COLUMNS {
            0 => (row, column),
            _ => (column, row),
        }
    }
}

impl Pattern {
    pub const ROWS: Self = Self::Rows { head: 0, tail: 0 };

    /// A square that grows as far as it can, and then rows.
    pub fn square(size: Size) -> Self {
        Self::Rows {
            head: size.columns.min(size.rows),
            tail: 0,
        }
    }

    /// Cells are laid from the least rank. `rows` is how many of them the region reaches.
    fn rank(self, size: Size, rows: usize, (row, column): (usize, usize)) -> [i32; 4] {
        let [y, x, half] = [row, column, rows / 2].map(|n| n as i32);
        match self {
            Self::Spiral => {
                // Doubled, so that the middle of an even side is a whole number.
                let (x, y) = (
                    2 * x + 1 - size.columns as i32,
                    2 * y + 1 - size.rows as i32,
                );
                match x.abs().max(y.abs()) {
                    ring if x == ring && y > -ring => [ring, 0, y, 0],
                    ring if y == ring => [ring, 1, -x, 0],
                    ring if x == -ring => [ring, 2, -y, 0],
                    ring => [ring, 3, x, 0],
                }
            }
            Self::Rows { head, .. } if row.max(column) < head => [0, y.max(x), y, x],
            Self::Rows { head, .. } if row < head => [1, x, y, 0],
            Self::Rows { tail, .. } if row + tail < rows => [2, y, x, 0],
            Self::Rows { .. } => [3, x, y, 0],
            Self::HalvesAcross if y < half => [0, x, y, 0],
            Self::HalvesAcross => [1, x, -y, 0],
            Self::HalvesInward if y < half => [0, y, x, 0],
            Self::HalvesInward => [1, -y, x, 0],
        }
    }

    /// The region's cells in this pattern, each with its rank.
    fn ranked(self, region: &Region, view: View) -> SmallVec<[([i32; 4], usize); 16]> {
        let size = region.puzzle.size();
        let positions = (region.cells.iter()).map(|cell| view.position(size, cell.place));
        let rows = positions.clone().map(|(row, _)| row + 1).max().unwrap_or(0);
        let ranks = positions.map(|position| self.rank(view.size(size), rows, position));
        let mut ranked: SmallVec<_> = ranks.zip(0..).collect();
        ranked.sort_unstable();
        ranked
    }

    /// An order for a search of the whole tree. The core comes first, and a pinned cell comes
    /// before all its neighbours, since it can only narrow their choice.
    pub fn order(self, region: &Region, view: View) -> Vec<usize> {
        let ranked = self.ranked(region, view);
        let cells = ranked.iter().map(|&(_, cell)| cell);
        let core =
            (cells.clone()).filter(|&cell| region.case.core.contains(&region.cells[cell].place));
        let with_pins = cells.flat_map(|cell| {
            let next = region.cells[cell].links.into_iter().flatten();
            let pinned = next
                .filter(move |link| region.cells[link.cell].pinned && !region.cells[cell].pinned);
            pinned.map(|link| link.cell).chain([cell])
        });
        let mut laid = SmallVec::<[bool; 64]>::from_elem(false, ranked.len());
        let mut order = Vec::with_capacity(ranked.len());
        order.extend(
            (core.chain(with_pins)).filter(|&cell| !std::mem::replace(&mut laid[cell], true)),
        );
        order
    }

    /// For the patterns with halves: the order, and how many cells are in the first half.
    pub fn halves(self, region: &Region, view: View) -> (Vec<usize>, usize) {
        let ranked = self.ranked(region, view);
        let first = ranked.partition_point(|(rank, _)| rank[0] == 0);
        (ranked.iter().map(|&(_, cell)| cell).collect(), first)
    }
}

/// All views, with the likeliest first: those that have short rows and start near the pins.
pub fn views(region: &Region) -> [View; 8] {
    let size = region.puzzle.size();
    let mut ranked = std::array::from_fn(|nth| {
        let view = View(nth as u8);
        let positions = region
            .case
            .pins
            .iter()
            .map(|pin| view.position(size, pin.cell));
        let distance: usize = positions
            .map(|(row, column)| row * size.cells() + column)
            .sum();
        (view.size(size).columns, distance, view.0)
    });
    ranked.sort_unstable();
    ranked.map(|(.., view)| View(view))
}
