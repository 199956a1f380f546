//! The order in which a beam fills the cells, and where it keeps the open edges on the way.

use rand::Rng;
use smallvec::SmallVec;

use crate::random::Random;
use crate::tiles::{Placement, Puzzle, Side, Spot};

const LAST_LINES: usize = 4;

/// Some sides of a cell, each with the slot that holds the label on that joint.
pub(super) type Slots = SmallVec<[(usize, usize); 4]>;

#[derive(Debug)]
pub(super) struct Visit {
    pub cell: usize,
    pub placed: Option<Placement>,
    /// The sides that touch a cell that is filled.
    pub closes: Slots,
    /// The sides that touch a cell that is still empty.
    pub opens: Slots,
    /// How many outer sides the cells that are still empty have.
    pub outer_after: usize,
}

impl Visit {
    pub fn outer_sides(&self) -> usize {
        4 - self.closes.len() - self.opens.len()
    }
}

#[derive(Debug)]
pub(super) struct Scan {
    pub visits: Vec<Visit>,
    /// The most edges that are open at one time.
    pub slots: usize,
}

impl Scan {
    /// The placed tiles, the corners if asked, and then the rest from a corner chosen at random.
    pub fn new(puzzle: &Puzzle, corners_first: bool, random: &mut Random) -> Self {
        let size = puzzle.size();
        let placed = puzzle
            .placements()
            .iter()
            .map(|&at| (size.cell(at.row, at.column), Some(at)));
        let mut filled = vec![false; size.cells()];
        // The slot of the open edge that faces each side of each empty cell.
        let mut facing = vec![[0; 4]; size.cells()];
        let (mut scan, mut vacant) = (
            Self {
                visits: Vec::new(),
                slots: 0,
            },
            Vec::new(),
        );
        let mut outer = size.perimeter();
        let corners =
            (0..size.cells()).filter(|&cell| corners_first && size.spot(cell) == Spot::Corner);
        for (cell, placed) in placed.chain(
            corners
                .chain(order(puzzle, random))
                .map(|cell| (cell, None)),
        ) {
            if std::mem::replace(&mut filled[cell], true) {
                continue;
            }
            let (closes, opens) = Default::default();
            let mut visit = Visit {
                cell,
                placed,
                closes,
                opens,
                outer_after: 0,
            };
            for side in Side::ALL {
                match size.neighbour(cell, side) {
                    None => {}
                    Some(next) if filled[next] => visit
                        .closes
                        .push((side.index(), facing[cell][side.index()])),
                    Some(next) => {
                        let slot = vacant.pop().unwrap_or(scan.slots);
                        scan.slots = scan.slots.max(slot + 1);
                        facing[next][side.opposite().index()] = slot;
                        visit.opens.push((side.index(), slot));
                    }
                }
            }
            vacant.extend(visit.closes.iter().map(|&(_, slot)| slot));
            outer -= visit.outer_sides();
            scan.visits.push(Visit {
                outer_after: outer,
                ..visit
            });
        }
        scan
    }
}

/// Lines across the short side. Within a frame the last few are filled together, so that the
/// frame's own tiles, which leave little choice, are not all left to the end.
fn order(puzzle: &Puzzle, random: &mut Random) -> impl Iterator<Item = usize> + use<> {
    let size = puzzle.size();
    let [mirrored, flipped, coin]: [bool; 3] = random.random();
    let by_rows = size.columns < size.rows || size.columns == size.rows && coin;
    let (across, along) = (size.columns.min(size.rows), size.columns.max(size.rows));
    let tail = puzzle.border().map_or(0, |_| LAST_LINES.min(across / 2));
    let lines = (0..along - tail).flat_map(move |line| (0..across).map(move |step| (line, step)));
    let last =
        (0..across).flat_map(move |step| (along - tail..along).map(move |line| (line, step)));
    lines.chain(last).map(move |(line, step)| {
        let line = if flipped { along - 1 - line } else { line };
        let step = if mirrored { across - 1 - step } else { step };
        if by_rows {
            size.cell(line, step)
        } else {
            size.cell(step, line)
        }
    })
}
