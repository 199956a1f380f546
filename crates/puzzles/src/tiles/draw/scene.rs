//! What a picture shows in each cell, whatever it is drawn with.

use crate::tiles::model::{Board, Face, Label, Piece, Puzzle, Side, clashes};

#[derive(Clone, Debug)]
pub(super) struct Scene<'p> {
    pub puzzle: &'p Puzzle,
    pub cells: Vec<Option<Piece>>,
    /// For each cell whose tile is missing, in ascending order, the edges that it must have had.
    gaps: Vec<(usize, Vec<Option<Label>>)>,
}

impl<'p> Scene<'p> {
    pub fn empty(puzzle: &'p Puzzle) -> Self {
        Self {
            puzzle,
            cells: vec![None; puzzle.topology().cells()],
            gaps: Vec::new(),
        }
    }

    pub fn new(puzzle: &'p Puzzle, board: &Board) -> Self {
        let only = |labels: Option<Vec<Label>>| labels.filter(|it| it.len() == 1)?.pop();
        let edges = |cell| board.edges_wanted(puzzle, cell).into_iter().map(only);
        let gaps = (0..board.cells().len()).filter(|&cell| board.cells()[cell].is_none());
        Self {
            puzzle,
            cells: board.cells().to_vec(),
            gaps: gaps.map(|cell| (cell, edges(cell).collect())).collect(),
        }
    }

    pub fn set(&mut self, cell: usize, piece: Option<Piece>) {
        self.cells[cell] = piece;
        self.gaps.clear();
    }

    pub fn has_gaps(&self) -> bool {
        !self.gaps.is_empty()
    }

    /// The edges of the tile that is missing from a cell, if one is.
    pub fn gap(&self, cell: usize) -> Option<&[Option<Label>]> {
        let nth = self.gaps.binary_search_by_key(&cell, |&(cell, _)| cell);
        Some(&self.gaps[nth.ok()?].1)
    }

    /// What a side shows: the edge of the piece, or else what is known of one that would fit.
    pub fn label(&self, cell: usize, side: Side) -> Option<Label> {
        match (self.cells[cell], self.gap(cell)) {
            (Some(piece), _) => Some(self.puzzle.shown(piece).edge(side)),
            (None, Some(edges)) => edges[side.index()],
            (None, None) => (self.puzzle.frame()).and_then(|_| self.puzzle.border_at(cell, side)),
        }
    }

    /// Whether the piece in a cell touches one on this side that it does not meet.
    pub fn clashes(&self, cell: usize, side: Side) -> bool {
        clashes(self.puzzle, &self.cells, cell, side)
    }
}

/// A piece's tile as people count, with a mark if its back is up.
pub(crate) fn number(piece: Piece) -> String {
    let mark = if piece.face == Face::Back { "'" } else { "" };
    format!("{}{mark}", piece.tile + 1)
}
