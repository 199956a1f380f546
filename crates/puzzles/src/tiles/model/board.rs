//! A full board, and the check that every answer passes. The check is slow and plain on purpose:
//! it shares nothing with the searches but the puzzle.

use super::inventory::Usage;
use super::piece::{Piece, Placement};
use super::puzzle::Puzzle;
use super::shape::Side;
use super::size::Size;
use super::tile::Label;
use super::topology::{Joint, Topology};

/// Why a board is not a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The board does not have the puzzle's cells, leaves another number of them empty, or holds
    /// a tile that the puzzle lacks or more often than it allows.
    #[error("the board does not hold the tiles of the puzzle")]
    Tiles,
    /// This tile has turns, or a face up, that the puzzle does not allow.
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

/// What lies in each cell: a piece, or nothing where a tile is missing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    topology: Topology,
    cells: Vec<Option<Piece>>,
}

impl Board {
    /// A board with these pieces, or `None` for an empty cell, in reading order.
    ///
    /// # Panics
    ///
    /// If there is not one for each cell, or there is no cell.
    pub fn new(
        topology: impl Into<Topology>,
        cells: impl IntoIterator<Item: Into<Option<Piece>>>,
    ) -> Self {
        let topology = topology.into();
        let cells: Vec<_> = cells.into_iter().map(Into::into).collect();
        assert!(
            cells.len() == topology.cells() && !cells.is_empty(),
            "one piece for each cell"
        );
        Self { topology, cells }
    }

    /// The board that the placements of `puzzle` make, if they leave no choice open.
    pub fn placed(puzzle: &Puzzle) -> Option<Self> {
        let topology = puzzle.topology();
        if puzzle.placements().len() + puzzle.missing() != topology.cells() {
            return None;
        }
        let mut cells = vec![None; topology.cells()];
        for &placed in puzzle.placements() {
            let mut pieces = puzzle.pieces_for(placed);
            cells[puzzle.cell_of(placed)] = pieces.next();
            if pieces.next().is_some() {
                return None;
            }
        }
        Some(Self::new(topology.clone(), cells))
    }

    /// Its cells' places, and which of them touch.
    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    /// The columns and rows of its drawing.
    pub fn size(&self) -> Size {
        self.topology.size()
    }

    /// What lies in each cell, in reading order.
    pub fn cells(&self) -> &[Option<Piece>] {
        &self.cells
    }

    /// The piece in a row and column of its drawing, if there is one.
    pub fn piece_at(&self, row: usize, column: usize) -> Option<Piece> {
        self.cells[self.topology.cell_at(row, column)?]
    }

    /// Checks that this is a solution of `puzzle`.
    pub fn check(&self, puzzle: &Puzzle) -> Result<(), BoardError> {
        self.check_layout(puzzle)?;
        let mismatch = self.mismatches(puzzle).find_map(|Joint { cell, side }| {
            let (next, _) = self.topology.across(cell, side)?;
            self.cells[cell].zip(self.cells[next])
        });
        mismatch.map_or(Ok(()), |(a, b)| Err(BoardError::Mismatch(a.tile, b.tile)))
    }

    /// Checks all but the inner edges: the use of the tiles, the empty cells, the turns and faces,
    /// the placed tiles and the border.
    pub fn check_layout(&self, puzzle: &Puzzle) -> Result<(), BoardError> {
        let empty = self.cells.iter().filter(|cell| cell.is_none()).count();
        if self.topology != *puzzle.topology() || empty != puzzle.missing() {
            return Err(BoardError::Tiles);
        }
        // Where all tiles are to be used there are as many as pieces, so none twice means each once.
        let mut used = vec![false; puzzle.tiles().len()];
        for (cell, piece) in self.cells.iter().enumerate() {
            let Some(piece) = *piece else { continue };
            let used = used.get_mut(piece.tile).ok_or(BoardError::Tiles)?;
            if std::mem::replace(used, true) && puzzle.usage() != Usage::Any {
                return Err(BoardError::Tiles);
            } else if !puzzle.pieces_of(piece.tile).any(|allowed| allowed == piece) {
                return Err(BoardError::Turned(piece.tile));
            } else if puzzle.has_border() && !puzzle.keeps_border(puzzle.shown(piece), cell) {
                return Err(BoardError::Border(piece.tile));
            }
        }
        let moved = puzzle.placements().iter().find(|&&placed| {
            !self.cells[puzzle.cell_of(placed)].is_some_and(|piece| placed.allows(piece))
        });
        moved.map_or(Ok(()), |&placed| Err(BoardError::Moved(placed)))
    }

    /// The joints whose edges do not meet.
    ///
    /// # Panics
    ///
    /// If the cells or the pieces are not `puzzle`'s, as do [`Self::matched`] and
    /// [`Self::edges_wanted`].
    pub fn mismatches(&self, puzzle: &Puzzle) -> impl Iterator<Item = Joint> {
        (self.topology.joints())
            .filter(|joint| clashes(puzzle, &self.cells, joint.cell, joint.side))
    }

    /// How many joints are no mismatch, out of [`Topology::joint_count`].
    pub fn matched(&self, puzzle: &Puzzle) -> usize {
        self.topology.joint_count() - self.mismatches(puzzle).count()
    }

    /// For each side of a cell, the labels that a tile there could show, as far as the border and
    /// the neighbours decide that. For an empty cell, these are the edges of the missing tile.
    pub fn edges_wanted(&self, puzzle: &Puzzle, cell: usize) -> Vec<Option<Vec<Label>>> {
        let wanted = |side| match self.topology.across(cell, side) {
            None => puzzle.border_at(cell, side).map(|label| vec![label]),
            Some((next, facing)) => {
                let label = puzzle.shown(self.cells[next]?).edge(facing);
                Some(puzzle.partners(label).to_vec())
            }
        };
        self.topology.shape().sides().map(wanted).collect()
    }
}

/// Whether the piece in a cell touches one on this side that it does not meet.
pub(crate) fn clashes(puzzle: &Puzzle, cells: &[Option<Piece>], cell: usize, side: Side) -> bool {
    let edge = |(cell, side): (usize, _)| Some(puzzle.shown(cells[cell]?).edge(side));
    let other = puzzle.topology().across(cell, side).and_then(edge);
    (edge((cell, side)).zip(other)).is_some_and(|(one, other)| !puzzle.meets(one, other))
}

#[cfg(feature = "serde")]
mod json {
    use serde::ser::{Serialize, SerializeMap, Serializer};

    use super::{Board, Piece};
    use crate::tiles::model::piece::Face;

    struct Row<'a>(&'a Board, usize);
    struct Cell(Option<Piece>);

    impl Serialize for Board {
        /// The rows and columns of its drawing, with `null` where there is no cell. Tiles count
        /// from 1.
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq((0..self.size().rows).map(|row| Row(self, row)))
        }
    }

    impl Serialize for Row<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let &Self(board, row) = self;
            let cell = |column| Some(Cell(board.cells[board.topology.cell_at(row, column)?]));
            serializer.collect_seq((0..board.size().columns).map(cell))
        }
    }

    impl Serialize for Cell {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut map = serializer.serialize_map(None)?;
            map.serialize_entry("tile", &self.0.map(|piece| piece.tile + 1))?;
            if let Some(piece) = self.0 {
                map.serialize_entry("turns", &piece.turns)?;
                if piece.face == Face::Back {
                    map.serialize_entry("face", &piece.face.number())?;
                }
            }
            map.end()
        }
    }
}
