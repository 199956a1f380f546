//! The order in which a beam fills the cells, and where it keeps the open edges on the way.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use smallvec::SmallVec;

use crate::random::Random;
use crate::tiles::compile::{Pattern, Region, Route, View};
use crate::tiles::model::{Label, Shape, Side};
use crate::tiles::tuning::beam::LAST_ROWS;

/// Some sides of a cell, each with the slot that holds the label on that edge.
pub type Slots = SmallVec<[(Side, usize); 4]>;

/// What filling one cell does to the open edges.
#[derive(Debug, Default)]
pub struct Visit {
    /// The sides that touch a cell that is filled.
    pub closes: Slots,
    /// The sides that touch a cell that is still empty.
    pub opens: Slots,
    /// The pairs of its own sides that touch, on a thin board that wraps.
    pub loops: SmallVec<[(Side, Side); 2]>,
    /// The labels that the border asks of it.
    pub border: SmallVec<[Label; 4]>,
    /// How many edges the border asks of the cells that are still empty.
    pub border_after: usize,
}

#[derive(Debug)]
pub struct Schedule<'p> {
    pub route: Route<'p>,
    /// For each depth.
    pub visits: Vec<Visit>,
    /// The most edges that are open at one time.
    pub slots: usize,
}

impl<'p> Schedule<'p> {
    pub fn new(region: Region<'p>, corners_first: bool, random: &mut Random) -> Self {
        let (puzzle, board) = (region.puzzle, region.puzzle.topology());
        let order = order(&region, corners_first, random);
        // For each side of each empty cell, the slot of the open edge that faces it.
        let mut facing = vec![[None; Shape::MAX_EDGES]; board.cells()];
        let (mut visits, mut vacant, mut slots) = (Vec::new(), Vec::new(), 0);
        let mut border_after = if puzzle.has_border() {
            board.perimeter()
        } else {
            0
        };
        for &cell in &order {
            let mut visit = Visit::default();
            for side in board.shape().sides() {
                match (board.across(cell, side), facing[cell][side.index()]) {
                    (None, _) => visit.border.extend(puzzle.border_at(cell, side)),
                    (_, Some(slot)) => visit.closes.push((side, slot)),
                    (Some((next, other)), _) if next == cell => {
                        visit.loops.extend((side < other).then_some((side, other)));
                    }
                    (Some((next, other)), _) => {
                        let slot = vacant.pop().unwrap_or(slots);
                        slots = slots.max(slot + 1);
                        facing[next][other.index()] = Some(slot);
                        visit.opens.push((side, slot));
                    }
                }
            }
            vacant.extend(visit.closes.iter().map(|&(_, slot)| slot));
            border_after -= visit.border.len();
            visits.push(Visit {
                border_after,
                ..visit
            });
        }
        Self {
            route: Route::new(Arc::new(region), &order),
            visits,
            slots,
        }
    }
}

/// The pinned cells, the corners if asked, and then short rows from a corner chosen at random.
/// Within a border the last few rows are filled together, so that the border's own tiles, which
/// leave little choice, are not all left to the end.
fn order(region: &Region, corners_first: bool, random: &mut Random) -> Vec<usize> {
    let board = region.puzzle.topology();
    let mut views = View::all(board, std::iter::empty());
    let columns = views[0].size.columns;
    views.retain(|view| view.size.columns == columns);
    let view = *views.choose(random).unwrap_or(&views[0]);
    let tail = if region.puzzle.has_border() {
        LAST_ROWS.min(columns / 2)
    } else {
        0
    };
    let mut order: Vec<_> = Pattern::Rows { head: 0, tail }
        .cells(region, view)
        .collect();
    let is_corner = |cell| {
        corners_first && board.outer_sides(cell).count_ones() as usize * 2 >= board.shape().edges()
    };
    order.sort_by_key(|&cell| (!region.cells[cell].pinned, !is_corner(cell)));
    order
}
