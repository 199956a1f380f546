//! The different things that a cell can show. Identical tiles, and identical turns of one tile,
//! are one look; tile numbers come back only in a [`Board`].

use rustc_hash::FxHashMap;

use crate::cast::narrow;
use crate::sorting::ColdSort;
use crate::tiles::compile::Labels;
use crate::tiles::model::{Board, Label, Piece, Placement, Puzzle, Tile};

/// A position in [`Looks::tiles`].
pub type Look = u32;

pub struct Looks<'p> {
    pub puzzle: &'p Puzzle,
    /// In ascending order. If cells stay empty, the last is [`Self::empty`].
    pub tiles: Vec<Tile>,
    /// For each look of a tile, the first piece that shows it, and how many do.
    pieces: Vec<(Piece, u32)>,
    /// The label on each side of an empty cell, which is none of the puzzle's and meets them all.
    pub blank: Label,
    labels: Labels<'p>,
    placed: FxHashMap<usize, Placement>,
}

impl<'p> Looks<'p> {
    pub fn new(puzzle: &'p Puzzle) -> Self {
        let mut all = Vec::from_iter(puzzle.pieces().map(|piece| (puzzle.shown(piece), piece)));
        all.cold_sort();
        let (mut tiles, pieces): (Vec<_>, _) = (all.chunk_by(|one, other| one.0 == other.0))
            .map(|alike| (alike[0].0, (alike[0].1, narrow::<u32, _>(alike.len()))))
            .unzip();
        let blank = Label::new(puzzle.labels().len());
        if puzzle.missing() > 0 {
            tiles.push(Tile::from_fn(puzzle.shape(), |_| blank));
        }
        let placed = puzzle
            .placements()
            .iter()
            .map(|&it| (puzzle.cell_of(it), it));
        Self {
            puzzle,
            tiles,
            pieces,
            blank,
            labels: Labels::new(puzzle),
            placed: placed.collect(),
        }
    }

    /// The look of an empty cell. Those below it are the tiles'.
    #[inline]
    pub fn empty(&self) -> Look {
        narrow(self.pieces.len())
    }

    pub fn all(&self) -> std::ops::Range<Look> {
        0..narrow(self.tiles.len())
    }

    #[inline]
    pub fn tile(&self, look: Look) -> &Tile {
        &self.tiles[look as usize]
    }

    #[inline]
    pub fn meets(&self, one: Label, other: Label) -> bool {
        self.labels.meet(one, other)
    }

    pub fn is_placed(&self, cell: usize) -> bool {
        self.placed.contains_key(&cell)
    }

    /// The pieces that show `tile` and that a placement allows.
    pub fn obeying(&self, placed: Placement, tile: Tile) -> impl Iterator<Item = Piece> {
        (self.puzzle.pieces_for(placed)).filter(move |&piece| self.puzzle.shown(piece) == tile)
    }

    /// The test of whether a cell may show a look, whatever the other cells show.
    #[inline]
    pub fn suiting(&self, cell: usize) -> impl Fn(Look) -> bool {
        let (puzzle, board) = (self.puzzle, self.puzzle.topology());
        let placed = self.placed.get(&cell).copied();
        let bordered = puzzle.has_border() && board.outer_sides(cell) != 0;
        let touches_itself = board.wraps() && board.size().columns.min(board.size().rows) == 1;
        move |look| {
            let tile = *self.tile(look);
            let meets_itself = |side| match board.across(cell, side) {
                Some((next, facing)) if next == cell => {
                    self.meets(tile.edge(side), tile.edge(facing))
                }
                _ => true,
            };
            placed.is_none_or(|placed| self.obeying(placed, tile).next().is_some())
                && (!bordered || look == self.empty() || puzzle.keeps_border(tile, cell))
                && (!touches_itself || puzzle.shape().sides().all(meets_itself))
        }
    }

    /// How many pieces in a cell have a look that suits it.
    pub fn pieces_in(&self, cell: usize, look: Look) -> u32 {
        match self.placed.get(&cell) {
            Some(&placed) => narrow(self.obeying(placed, *self.tile(look)).count()),
            None => self
                .pieces
                .get(look as usize)
                .map_or(1, |&(_, count)| count),
        }
    }

    /// Whether some look stands for several pieces.
    pub fn has_twins(&self) -> bool {
        self.pieces.iter().any(|&(_, count)| count > 1)
    }

    /// The board that has these looks, which are a solution.
    pub fn board(&self, looks: &[Look]) -> Board {
        let piece = |(cell, &look): (usize, &Look)| match self.placed.get(&cell) {
            Some(&placed) => self.obeying(placed, *self.tile(look)).next(),
            None => self.pieces.get(look as usize).map(|&(piece, _)| piece),
        };
        let board = Board::new(
            self.puzzle.topology().clone(),
            looks.iter().enumerate().map(piece),
        );
        assert_eq!(
            board.check(self.puzzle),
            Ok(()),
            "a search laid a wrong board"
        );
        board
    }
}
