//! The board folded by a symmetry. A board that the symmetry keeps is known from one cell of each
//! orbit, its leader, so only the leaders are laid. With the identity, every cell is a leader.

use smallvec::SmallVec;

use crate::cast::narrow;
use crate::tiles::model::{Orientation, Side, Symmetry, Topology};

pub struct Quotient<'b> {
    board: &'b Topology,
    /// In the order in which they are laid.
    pub leaders: Vec<Leader>,
    /// For each cell, its leader's position, and how the leader's tile lies in it.
    followers: Vec<(u32, Orientation)>,
}

#[derive(Clone, Copy)]
pub struct Leader {
    pub cell: u32,
    /// How many cells its orbit has.
    pub orbit: u32,
    /// How its tile lies when it comes back round the orbit, which must not change its look.
    pub returns: Orientation,
}

/// A side of a leader, and the side of an earlier one or of itself that it must meet.
#[derive(Clone, Copy)]
pub struct Contact {
    pub ours: Side,
    pub leader: usize,
    pub theirs: Side,
}

impl<'b> Quotient<'b> {
    pub const BYTES_PER_CELL: usize = size_of::<Leader>() + size_of::<(u32, Orientation)>();

    /// `order` has each cell once. The first of an orbit is its leader.
    pub fn new(board: &'b Topology, order: &[u32], symmetry: Symmetry) -> Self {
        const UNSEEN: u32 = u32::MAX;
        let mut followers = vec![(UNSEEN, Orientation::default()); board.cells()];
        let mut leaders = Vec::new();
        for &first in order {
            let (mut cell, mut orientation, mut orbit) =
                (first as usize, Orientation::default(), 0);
            while followers[cell].0 == UNSEEN {
                followers[cell] = (narrow(leaders.len()), orientation);
                let (next, turn) = symmetry.apply(board, cell);
                (cell, orientation, orbit) =
                    (next, orientation.then(board.shape(), turn), orbit + 1);
            }
            if orbit > 0 {
                leaders.push(Leader {
                    cell: first,
                    orbit,
                    returns: orientation,
                });
            }
        }
        Self {
            board,
            leaders,
            followers,
        }
    }

    /// The position of a cell's leader, and how the leader's tile lies in the cell.
    pub fn leader_of(&self, cell: usize) -> (usize, Orientation) {
        let (leader, orientation) = self.followers[cell];
        (leader as usize, orientation)
    }

    /// The links of the leader at a position. Those of all leaders stand for every joint.
    pub fn links(&self, position: usize) -> SmallVec<[Contact; 6]> {
        let (cell, shape) = (self.leaders[position].cell as usize, self.board.shape());
        let link = |ours| {
            let (next, facing) = self.board.across(cell, ours)?;
            let (leader, orientation) = self.leader_of(next);
            let theirs = orientation.inverse(shape).side(shape, facing);
            (leader <= position).then_some(Contact {
                ours,
                leader,
                theirs,
            })
        };
        shape.sides().filter_map(link).collect()
    }
}

/// The cells row by row or column by column, whichever leaves fewer joints open at a time.
pub fn narrowest_order(board: &Topology) -> Vec<u32> {
    let size = board.size();
    let by_rows = Vec::from_iter(0..narrow(board.cells()));
    let by_columns = (0..size.columns)
        .flat_map(|column| (0..size.rows).filter_map(move |row| board.cell_at(row, column)));
    let widest = |order: &Vec<u32>| {
        let (mut laid, mut open, mut widest) = (vec![false; order.len()], 0isize, 0);
        for cell in order.iter().map(|&cell| cell as usize) {
            let around = board
                .shape()
                .sides()
                .filter_map(|side| board.across(cell, side));
            let others = around.filter(|&(next, _)| next != cell);
            open += others
                .map(|(next, _)| if laid[next] { -1 } else { 1 })
                .sum::<isize>();
            (laid[cell], widest) = (true, widest.max(open));
        }
        widest
    };
    std::cmp::min_by_key(by_rows, by_columns.map(narrow).collect(), widest)
}
