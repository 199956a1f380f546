//! The settings of a puzzle that is to be made, and how many labels suit them.

use crate::tiles::model::halves::BLANK;
use crate::tiles::model::{Builder, Matching, Orientation, Puzzle, Shape, Topology, Usage};
use crate::tiles::tuning::generate::{CELLS_PER_EXTRA_LABEL, EXTRA_LABELS, PART_BOARDS};

#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub board: Topology,
    pub matching: Matching,
    pub rotate: bool,
    pub flip: bool,
    pub two_faced: bool,
    pub framed: bool,
    pub labelled_frame: bool,
    pub usage: Usage,
    pub spare: Option<usize>,
    pub missing: usize,
}

impl Rules {
    /// How many more tiles there are than the board takes.
    pub fn spare(&self) -> usize {
        match self.usage {
            Usage::Some => self.spare.unwrap_or(self.board.cells().div_ceil(4)),
            Usage::All => self.spare.unwrap_or(0),
            Usage::Any => 0,
        }
    }

    pub fn has_blank_border(&self) -> bool {
        self.framed && !self.labelled_frame
    }

    /// A puzzle with these rules and no tiles yet.
    pub fn builder(&self) -> Builder {
        let builder = Puzzle::builder()
            .board(self.board.clone())
            .matching(self.matching.clone())
            .rotate(self.rotate)
            .flip(self.flip)
            .usage(if self.spare() > 0 {
                Usage::Some
            } else {
                self.usage
            })
            .missing(self.missing);
        if self.framed || self.labelled_frame {
            builder.border(BLANK)
        } else {
            builder
        }
    }

    /// The ways in which one face may lie.
    pub fn orientations(&self) -> impl Iterator<Item = Orientation> + use<> {
        let turns = if self.rotate {
            self.board.shape().turns()
        } else {
            1
        };
        let mirrors = [false, true].into_iter().take(1 + usize::from(self.flip));
        mirrors
            .flat_map(move |mirrored| (0..turns).map(move |turns| Orientation { mirrored, turns }))
    }

    /// With this many labels few solutions arise by chance, and the search for them is short.
    ///
    /// The logarithms are `libm`'s, which round alike on every platform, as a seed must.
    #[expect(
        clippy::cast_possible_truncation,
        reason = "a cell has at most 120,000 pieces to choose from"
    )]
    pub fn enough_labels(&self) -> usize {
        let (cells, edges) = (self.board.cells(), self.board.shape().edges());
        let ways = self.orientations().count() * (1 + usize::from(self.two_faced));
        let tiles = cells + self.spare();
        // About one piece fits a cell with half of its neighbours, which is enough within a frame.
        let root = libm::pow((tiles * ways) as f64, 2.0 / edges as f64);
        let least = (root + 1e-9) as usize + EXTRA_LABELS + cells / CELLS_PER_EXTRA_LABEL;
        if self.framed || self.labelled_frame {
            return least;
        }
        // A search fills a growing block. The ways to fill it, divided by the number of labels once
        // for each joint, must stay few, and for the whole board no more than its turns.
        let (mut filled, mut joints, mut choices, mut enough) = (0, 0, 0.0, least as f64);
        for (more_cells, more_joints) in self.blocks() {
            let used = filled..filled + more_cells;
            choices += used
                .map(|used| libm::log((ways * (tiles - used)) as f64))
                .sum::<f64>();
            (filled, joints) = (filled + more_cells, joints + more_joints);
            let allowed = if filled == cells {
                ways as f64
            } else {
                PART_BOARDS
            };
            enough = enough.max(libm::exp(
                (choices - libm::log(allowed)) / joints.max(1) as f64,
            ));
        }
        // Where few cells touch, no number of labels makes the solutions few.
        enough.ceil().min(least.max(tiles * ways) as f64 * 4.0) as usize
    }

    /// The cells and joints that a block gains, step by step, as it grows from the upper left.
    fn blocks(&self) -> Vec<(usize, usize)> {
        let board = &self.board;
        let stride = if board.shape() == Shape::Square { 1 } else { 2 };
        let step = |cell| {
            let (row, column) = board.position(cell);
            row.max(column / stride)
        };
        let mut blocks = vec![(0, 0); board.size().rows.max(board.size().columns)];
        (0..board.cells()).for_each(|cell| blocks[step(cell)].0 += 1);
        for joint in board.joints() {
            let other = board
                .across(joint.cell, joint.side)
                .map_or(0, |(next, _)| step(next));
            blocks[step(joint.cell).max(other)].1 += 1;
        }
        blocks
    }
}
