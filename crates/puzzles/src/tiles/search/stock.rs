//! The tiles of a puzzle, merged into kinds. The searches lay kinds, so that identical tiles and
//! identical turns of one tile are never told apart; tile numbers come back only in a [`Board`].

use std::ops::Range;

use num_bigint::BigUint;

use crate::tiles::model::alphabet::tally;
use crate::tiles::{Board, Label, Piece, Puzzle, Side, Tile};

/// Tiles that look the same in some turn.
#[derive(Clone, Debug)]
pub struct Kind {
    /// The least of its turns.
    pub tile: Tile,
    pub copies: usize,
    /// Where its copies that are not placed in advance stand in `Stock::loose`.
    loose: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Stock<'p> {
    pub puzzle: &'p Puzzle,
    /// In the order of their tiles.
    pub kinds: Vec<Kind>,
    /// The numbers of the tiles that are not placed in advance, kind by kind.
    loose: Vec<usize>,
    /// For each label, whether it can face another tile.
    inward: Vec<bool>,
}

impl<'p> Stock<'p> {
    pub fn new(puzzle: &'p Puzzle) -> Self {
        let numbered = puzzle.tiles().iter().enumerate();
        let mut tiles: Vec<_> = numbered
            .map(|(number, &tile)| (least(puzzle, tile), Some(number)))
            .collect();
        for placed in puzzle.placements() {
            tiles[placed.tile].1 = None;
        }
        tiles.sort_unstable();
        let mut loose = Vec::with_capacity(tiles.len());
        let mut kinds = Vec::with_capacity(tiles.len());
        for copies in tiles.chunk_by(|a, b| a.0 == b.0) {
            let first = loose.len();
            loose.extend(copies.iter().filter_map(|&(_, number)| number));
            kinds.push(Kind {
                tile: copies[0].0,
                copies: copies.len(),
                loose: first..loose.len(),
            });
        }
        Self {
            puzzle,
            kinds,
            loose,
            inward: inward_labels(puzzle),
        }
    }

    /// The position in `kinds` of one of the puzzle's tiles, in any turn.
    pub fn kind_of(&self, tile: Tile) -> usize {
        let tile = least(self.puzzle, tile);
        self.kinds.partition_point(|kind| kind.tile < tile)
    }

    /// Whether some solution might have `label` on an inner edge.
    #[inline]
    pub fn faces_inward(&self, label: Label) -> bool {
        self.inward[label.index()]
    }

    /// How many arrangements of the physical tiles look like any one solution.
    pub fn labellings(&self) -> BigUint {
        let puzzle = self.puzzle;
        let doublings =
            |tile| (puzzle.turns(None).len() / usize::from(looks(puzzle, tile))).ilog2();
        let held = puzzle.placements().iter().filter(|at| at.turns.is_some());
        let turns = puzzle.tiles().iter().copied().map(doublings).sum::<u32>()
            - held
                .map(|at| doublings(puzzle.tiles()[at.tile]))
                .sum::<u32>();
        let swaps = self.kinds.iter().flat_map(|kind| 2..=kind.loose.len());
        swaps.fold(BigUint::from(1u8), |product, factor| product * factor) << turns
    }

    /// The board that shows `picture`, which is a solution. Copies are laid in the order given.
    pub fn board(&self, picture: &[Tile]) -> Board {
        let (puzzle, size) = (self.puzzle, self.puzzle.size());
        let mut pieces = vec![None; picture.len()];
        for placed in puzzle.placements() {
            let cell = size.cell(placed.row, placed.column);
            pieces[cell] = Some(self.piece(placed.tile, picture[cell], placed.turns));
        }
        let mut next: Vec<_> = self.kinds.iter().map(|kind| kind.loose.start).collect();
        let lay = |(placed, &shown): (Option<Piece>, &Tile)| {
            placed.unwrap_or_else(|| {
                let copy = &mut next[self.kind_of(shown)];
                *copy += 1;
                self.piece(self.loose[*copy - 1], shown, None)
            })
        };
        let board = Board::new(size, pieces.into_iter().zip(picture).map(lay));
        assert_eq!(board.check(puzzle), Ok(()), "a search laid a wrong board");
        board
    }

    /// The numbers of the copies of `tile` that are not placed in advance.
    pub fn loose_copies(&self, tile: Tile) -> &[usize] {
        &self.loose[self.kinds[self.kind_of(tile)].loose.clone()]
    }

    /// Tile number `tile`, turned to look like `shown`.
    pub fn piece(&self, tile: usize, shown: Tile, fixed: Option<u8>) -> Piece {
        let mut pieces = self
            .puzzle
            .turns(fixed)
            .map(|turns| Piece::new(tile, turns));
        pieces
            .find(|&piece| self.puzzle.shown(piece) == shown)
            .expect("a tile can look like every turn of its kind")
    }
}

/// The least of the turns that `puzzle` allows `tile`.
#[inline]
pub fn least(puzzle: &Puzzle, tile: Tile) -> Tile {
    let turned = puzzle.turns(None).map(|turns| tile.turned(turns));
    turned.fold(tile, Tile::min)
}

/// In how many different ways `tile` can look: 1, 2 or 4.
#[inline]
pub fn looks(puzzle: &Puzzle, tile: Tile) -> u8 {
    if !puzzle.rotates() || tile.turned(1) == tile {
        1
    } else if tile.edge(Side::North) == tile.edge(Side::South)
        && tile.edge(Side::East) == tile.edge(Side::West)
    {
        2
    } else {
        4
    }
}

/// A label faces inward only if the border leaves an edge with it and another with a partner.
fn inward_labels(puzzle: &Puzzle) -> Vec<bool> {
    let mut spare = tally(puzzle.tiles(), puzzle.labels().len());
    if let Some(border) = puzzle.border() {
        let edges = &mut spare[border.index()];
        *edges = edges.saturating_sub(puzzle.size().perimeter());
    }
    let inward = |label: Label| {
        let free = |&partner: &Label| spare[partner.index()] > usize::from(partner == label);
        spare[label.index()] > 0 && puzzle.partners(label).iter().any(free)
    };
    puzzle.labels().map(inward).collect()
}
