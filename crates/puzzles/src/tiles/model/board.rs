//! A full board, and the check that every answer passes. The check is slow and plain on purpose:
//! it shares nothing with the searches but the puzzle.

use crate::tiles::{Placement, Puzzle, Side, Size, Tile};

/// A tile as it lies in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    /// The tile's position in [`Puzzle::tiles`].
    pub tile: usize,
    /// Its quarter turns clockwise, below 4.
    pub turns: u8,
}

impl Piece {
    /// The placement of this piece in a cell.
    pub fn at(self, size: Size, cell: usize) -> Placement {
        let (row, column) = size.position(cell);
        Placement {
            tile: self.tile,
            row,
            column,
            turns: Some(self.turns),
        }
    }
}

impl Puzzle {
    /// The board that the placements make, if they leave no cell and no turn open.
    pub fn placed_board(&self) -> Option<Board> {
        let mut pieces = vec![None; self.size.cells()];
        for placed in &self.placements {
            let turns = placed.turns.or((!self.rotate).then_some(0))?;
            pieces[self.size.cell(placed.row, placed.column)] = Some(Piece {
                tile: placed.tile,
                turns,
            });
        }
        Some(Board::new(
            self.size,
            pieces.into_iter().collect::<Option<_>>()?,
        ))
    }

    /// Each tile in each turn that is allowed.
    pub(crate) fn pieces(&self) -> impl DoubleEndedIterator<Item = Piece> {
        (0..self.tiles.len())
            .flat_map(|tile| self.turns(None).map(move |turns| Piece { tile, turns }))
    }

    /// The edges that one of this puzzle's pieces shows.
    #[inline]
    pub fn shown(&self, piece: Piece) -> Tile {
        self.tiles[piece.tile].turned(piece.turns)
    }
}

/// Where two cells touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Joint {
    /// The upper or the left of the two cells.
    pub cell: usize,
    /// That cell's side: [`Side::East`] or [`Side::South`].
    pub side: Side,
}

/// Why a board is not a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The board does not have the puzzle's size, or does not hold each tile once.
    #[error("the board does not hold each tile of the puzzle once")]
    Tiles,
    /// This tile has turns that the puzzle does not allow.
    #[error("tile {} may not be turned so", .0 + 1)]
    Turned(usize),
    /// A placed tile is not where it was placed.
    #[error("the board does not have tile {0}")]
    Moved(Placement),
    /// This tile shows something other than the border on the outside.
    #[error("tile {} breaks the border", .0 + 1)]
    Border(usize),
    /// These two tiles touch with edges that do not meet.
    #[error("tiles {} and {} touch with edges that do not meet", .0 + 1, .1 + 1)]
    Mismatch(usize, usize),
}

/// A piece in every cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    pieces: Vec<Piece>,
}

impl Board {
    /// A board with these pieces, row by row.
    ///
    /// # Panics
    ///
    /// If there is not one piece for each cell, or there is no cell.
    pub fn new(size: Size, pieces: Vec<Piece>) -> Self {
        assert!(
            pieces.len() == size.cells() && !pieces.is_empty(),
            "one piece for each cell"
        );
        Self { size, pieces }
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its pieces, row by row.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Its rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Piece]> {
        self.pieces.chunks(self.size.columns)
    }

    /// Checks that this is a solution of `puzzle`.
    pub fn check(&self, puzzle: &Puzzle) -> Result<(), Flaw> {
        self.check_layout(puzzle)?;
        match self.mismatches(puzzle).next() {
            Some(Joint { cell, side }) => {
                let next = self
                    .size
                    .neighbour(cell, side)
                    .expect("a joint has two cells");
                Err(Flaw::Mismatch(
                    self.pieces[cell].tile,
                    self.pieces[next].tile,
                ))
            }
            None => Ok(()),
        }
    }

    /// Checks all but the inner edges: each tile once, the turns, the placed tiles, the border.
    pub fn check_layout(&self, puzzle: &Puzzle) -> Result<(), Flaw> {
        if self.size != puzzle.size() {
            return Err(Flaw::Tiles);
        }
        let mut unused = vec![true; puzzle.tiles().len()];
        for (cell, &piece) in self.pieces.iter().enumerate() {
            if !unused.get_mut(piece.tile).is_some_and(std::mem::take) {
                return Err(Flaw::Tiles);
            } else if !puzzle.turns(None).contains(&piece.turns) {
                return Err(Flaw::Turned(piece.tile));
            } else if !puzzle.keeps_border(puzzle.shown(piece), cell) {
                return Err(Flaw::Border(piece.tile));
            }
        }
        for &placed in puzzle.placements() {
            let piece = self.pieces[self.size.cell(placed.row, placed.column)];
            if piece.tile != placed.tile || !puzzle.turns(placed.turns).contains(&piece.turns) {
                return Err(Flaw::Moved(placed));
            }
        }
        Ok(())
    }

    /// The joints whose edges do not meet. The pieces must be `puzzle`'s.
    pub fn mismatches(&self, puzzle: &Puzzle) -> impl Iterator<Item = Joint> {
        let edge = |cell: usize, side| puzzle.shown(self.pieces[cell]).edge(side);
        (0..self.pieces.len())
            .flat_map(|cell| [Side::East, Side::South].map(|side| Joint { cell, side }))
            .filter(move |&Joint { cell, side }| {
                let next = self.size.neighbour(cell, side);
                next.is_some_and(|next| {
                    !puzzle.meets(edge(cell, side), edge(next, side.opposite()))
                })
            })
    }

    /// How many joints have edges that meet, out of [`Size::joints`].
    pub fn matched(&self, puzzle: &Puzzle) -> usize {
        self.size.joints() - self.mismatches(puzzle).count()
    }
}
