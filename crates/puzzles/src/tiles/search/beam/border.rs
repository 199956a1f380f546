//! What the border means for the cells along it.

use crate::tiles::model::{Joint, Label, Puzzle, Shape, Side, Tile, Usage};

/// For each side of a cell, the label that the border asks for.
pub type BorderPattern = [Option<Label>; Shape::MAX_EDGES];

pub fn border_of(puzzle: &Puzzle, cell: usize) -> BorderPattern {
    let mut pattern = [None; _];
    for side in puzzle.shape().sides() {
        pattern[side.index()] = puzzle.border_at(cell, side);
    }
    pattern
}

/// What the border asks of a cell, in the least of its turns. Cells that agree in this can hold
/// the same tiles.
pub fn border_pattern(puzzle: &Puzzle, cell: usize) -> BorderPattern {
    let pattern = border_of(puzzle, cell);
    let turned = |turns: u8| {
        let mut turned = pattern;
        turned[..puzzle.shape().edges()].rotate_right(turns.into());
        turned
    };
    (puzzle.inventory().turns().map(turned)).fold(pattern, Ord::min)
}

/// The edges that lie between two tiles of the frame. Where they can meet only one another, they
/// are a supply of their own, also if their labels are used inside too.
#[derive(Clone, Copy, Debug)]
pub struct RimEdges(Option<Label>);

impl RimEdges {
    pub fn new(puzzle: &Puzzle) -> Self {
        let board = puzzle.topology();
        let is_only_outside = |border: &Label| {
            let is_fixed = puzzle.usage() == Usage::All && !puzzle.inventory().has_backs();
            let edges = || puzzle.label_counts()[border.index()];
            is_fixed && puzzle.missing() == 0 && edges() == board.perimeter()
        };
        let is_beside_outside = |(cell, side)| {
            beside(puzzle.shape(), side).any(|other| board.across(cell, other).is_none())
        };
        let agrees = |Joint { cell, side }| {
            board.across(cell, side).is_some_and(is_beside_outside)
                == is_beside_outside((cell, side))
        };
        Self(
            puzzle
                .border()
                .filter(|it| is_only_outside(it) && board.joints().all(agrees)),
        )
    }

    /// The label on a side of a tile, and whether that edge is of the rim.
    pub fn edge(self, tile: Tile, side: Side) -> (Label, bool) {
        let is_border = |side| Some(tile.edge(side)) == self.0;
        (
            tile.edge(side),
            !is_border(side) && beside(tile.shape(), side).any(is_border),
        )
    }
}

fn beside(shape: Shape, side: Side) -> impl Iterator<Item = Side> {
    let turned = move |by| Side::new((side.index() + by) % shape.edges());
    [1, shape.edges() - 1].into_iter().map(turned)
}
