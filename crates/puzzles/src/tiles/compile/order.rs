//! The orders in which cells may be laid. A good order closes edges soon after it opens them.

use smallvec::SmallVec;

use super::region::Region;
use super::view::{View, middle_cells};
use crate::tiles::model::{Shape, Side, Size, Topology};

/// A way to go over the board, as it is seen from its top left corner.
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

/// Cells are laid from the least rank.
type Rank = [isize; 4];

impl Pattern {
    pub const ROWS: Self = Self::Rows { head: 0, tail: 0 };

    /// A square that grows as far as it can, and then rows. Other shapes make no square.
    pub fn square(board: &Topology) -> Self {
        let Size { columns, rows } = board.size();
        match board.shape() {
            Shape::Square => Self::Rows {
                head: columns.min(rows),
                tail: 0,
            },
            _ => Self::ROWS,
        }
    }

    /// `rows` is how many rows the region reaches, on a board of this `size`.
    fn rank(self, size: Size, rows: usize, (row, column): (usize, usize)) -> Rank {
        let [y, x, half] = [row, column, rows / 2].map(usize::cast_signed);
        match self {
            Self::Spiral => {
                // Doubled, so that the middle of an even side is a whole number.
                let x = 2 * x + 1 - size.columns.cast_signed();
                let y = 2 * y + 1 - size.rows.cast_signed();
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
    fn ranked(self, region: &Region, view: View) -> SmallVec<[(Rank, usize); 16]> {
        let board = region.puzzle.topology();
        let places = region.cells.iter().map(|cell| cell.place);
        let mut ranked: SmallVec<_> = if self == Self::Spiral && board.shape() != Shape::Square {
            let visits = wind(board, view.number());
            places
                .map(|place| [visits[place], 0, 0, 0])
                .zip(0..)
                .collect()
        } else {
            let positions = places.map(|place| view.position(board, place));
            let rows = positions.clone().map(|(row, _)| row + 1).max().unwrap_or(0);
            let ranks = positions.map(|position| self.rank(view.size, rows, position));
            ranks.zip(0..).collect()
        };
        ranked.sort_unstable();
        ranked
    }

    /// An order for a search of the whole tree. The core comes first, and a pinned cell comes
    /// before all its neighbours, since it can only narrow their choice.
    pub fn order(self, region: &Region, view: View) -> Vec<usize> {
        let ranked = self.ranked(region, view);
        let cells = ranked.iter().map(|&(_, cell)| cell);
        let core = (cells.clone()).filter(|cell| region.case.core.cells.contains(cell));
        let mut laid = SmallVec::<[bool; 64]>::from_elem(false, ranked.len());
        let mut order = Vec::with_capacity(ranked.len());
        let mut lay = |cell: usize| {
            if !std::mem::replace(&mut laid[cell], true) {
                order.push(cell);
            }
        };
        core.for_each(&mut lay);
        for cell in cells {
            if !region.cells[cell].pinned {
                let next = region.cells[cell].links.iter().flatten().map(|it| it.cell);
                next.filter(|&next| region.cells[next].pinned)
                    .for_each(&mut lay);
            }
            lay(cell);
        }
        order
    }

    /// For the patterns with halves: the order, and how many cells are in the first half.
    pub fn halves(self, region: &Region, view: View) -> (Vec<usize>, usize) {
        let ranked = self.ranked(region, view);
        let first = ranked.partition_point(|(rank, _)| rank[0] == 0);
        (ranked.iter().map(|&(_, cell)| cell).collect(), first)
    }
}

/// A spiral on any board: a walk from the middle that keeps one hand on the cells that it has
/// visited, and goes back along its way where it is stuck. `variant` picks the hand and the first
/// step. Returns when each cell is visited, with those that cannot be reached last.
fn wind(board: &Topology, variant: usize) -> Vec<isize> {
    let (sides, middle) = (board.shape().edges(), middle_cells(board));
    let step = if variant.is_multiple_of(2) {
        1
    } else {
        sides - 1
    };
    let start = middle[variant / 2 % middle.len()];
    let mut visits = vec![isize::MAX; board.cells()];
    let (mut way, mut visited) = (vec![(start, Side::new(variant / 2 % sides))], 0);
    visits[start] = 0;
    while let Some(&(cell, entered)) = way.last() {
        let around = (1..=sides).map(|nth| Side::new((entered.index() + nth * step) % sides));
        let mut around = around.filter_map(|side| board.across(cell, side));
        match around.find(|&(next, _)| visits[next] == isize::MAX) {
            Some(next) => {
                visited += 1;
                visits[next.0] = visited;
                way.push(next);
            }
            None => drop(way.pop()),
        }
    }
    visits
}
