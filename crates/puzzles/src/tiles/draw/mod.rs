//! Pictures of a board, for the terminal and as SVG. Each shows every tile's number and turns and
//! every label as text, so that colour is never the only cue.

mod palette;
mod svg;
mod terminal;

use crate::tiles::{Board, Piece, Puzzle, Side};

/// A board, full or not, ready to be drawn. It prints for a terminal.
///
/// ```
/// use puzzles::tiles::{Picture, Puzzle};
///
/// let puzzle = Puzzle::parse("place: 1 at 1,1 turns 1\na b c d")?;
/// let picture = Picture::new(&puzzle, &puzzle.placed_board().unwrap());
/// assert!(picture.to_string().contains("c 1↻1 a"));
/// assert!(picture.svg().starts_with("<svg"));
/// # Ok::<(), puzzles::tiles::ReadError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<'p> {
    puzzle: &'p Puzzle,
    cells: Vec<Option<Piece>>,
    colour: bool,
}

impl<'p> Picture<'p> {
    /// How to read a picture.
    pub const LEGEND: &'static str =
        "5↻1 is tile 5 after 1 quarter turn clockwise. Edges are shown as they then lie.";

    /// A picture of one of `puzzle`'s boards.
    pub fn new(puzzle: &'p Puzzle, board: &Board) -> Self {
        Self {
            cells: board.pieces().iter().copied().map(Some).collect(),
            ..Self::empty(puzzle)
        }
    }

    /// A picture with no tile in it.
    pub fn empty(puzzle: &'p Puzzle) -> Self {
        Self {
            puzzle,
            cells: vec![None; puzzle.size().cells()],
            colour: false,
        }
    }

    /// Puts one of the puzzle's pieces in a cell of the board, or empties it.
    pub fn set(&mut self, row: usize, column: usize, piece: Option<Piece>) {
        self.cells[self.puzzle.size().cell(row, column)] = piece;
    }

    /// Sets whether it prints with ANSI colours, which by default it does not.
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Whether the piece in a cell touches one on this side that it does not meet.
    fn clashes(&self, cell: usize, side: Side) -> bool {
        let edge = |cell: usize, side| Some(self.puzzle.shown(self.cells[cell]?).edge(side));
        let next = self.puzzle.size().neighbour(cell, side);
        let edges = edge(cell, side).zip(next.and_then(|next| edge(next, side.opposite())));
        edges.is_some_and(|(one, other)| !self.puzzle.meets(one, other))
    }
}
