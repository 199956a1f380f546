//! The tiles as sets of bits, so that a few ANDs find all that fit a cell.

use std::array::from_fn;

use rand::Rng;
use rustc_hash::FxHashMap;

use super::deal::shape;
use super::scan::Visit;
use crate::random::Random;
use crate::tiles::{Board, Piece, Puzzle, Side};

/// The most that a tile is favoured, in the units of the outlook.
const FAVOUR: f32 = 0.1;

/// Some of 64 tiles, in each of the four turns.
pub(super) type Pieces = [u64; 4];

pub(super) fn insert(set: &mut [u64], tile: usize) {
    set[tile / 64] |= 1 << (tile % 64);
}

/// For each label and side, the pieces that meet the label with their edge on that side.
#[derive(Debug)]
pub(super) struct Meeting {
    words: usize,
    sets: Vec<Pieces>,
}

impl Meeting {
    pub fn bytes(puzzle: &Puzzle) -> usize {
        size_of::<Pieces>() * puzzle.labels().len() * puzzle.tiles().len().div_ceil(64)
    }

    pub fn new(puzzle: &Puzzle) -> Self {
        let words = puzzle.tiles().len().div_ceil(64);
        // Only the top is stored: another side gives the same pieces, turned further.
        let mut sets = vec![[0; 4]; words * puzzle.labels().len()];
        for (number, tile) in puzzle.tiles().iter().enumerate() {
            for turns in 0..4 {
                for label in puzzle.partners(tile.turned(turns).edge(Side::North)) {
                    sets[label.index() * words + number / 64][usize::from(turns)] |=
                        1 << (number % 64);
                }
            }
        }
        Self { words, sets }
    }

    /// Lists the pieces that are offered and allowed, and fail to meet just `misses` of the
    /// labels that are `around` a cell on the given sides.
    #[inline]
    pub fn pieces(
        &self,
        offered: &[u64],
        allowed: &[Pieces],
        around: impl Iterator<Item = (usize, u16)> + Clone,
        misses: usize,
        list: &mut Vec<u16>,
    ) {
        list.clear();
        for (word, (&offered, allowed)) in offered.iter().zip(allowed).enumerate() {
            // The pieces that have met every label so far, all but one, and so on.
            let mut missing = [[0; 4]; 5];
            missing[0] = allowed.map(|tiles| tiles & offered);
            if missing[0] == [0; 4] {
                continue;
            }
            for (side, label) in around.clone() {
                let top = &self.sets[usize::from(label) * self.words + word];
                let meets: Pieces = from_fn(|turns| top[(turns + 4 - side) % 4]);
                for n in (1..=misses).rev() {
                    missing[n] =
                        from_fn(|t| missing[n][t] & meets[t] | missing[n - 1][t] & !meets[t]);
                }
                missing[0] = from_fn(|turns| missing[0][turns] & meets[turns]);
            }
            for (turns, mut tiles) in missing[misses].into_iter().enumerate() {
                while tiles != 0 {
                    list.push((4 * (64 * word + tiles.trailing_zeros() as usize) + turns) as u16);
                    tiles &= tiles - 1;
                }
            }
        }
    }
}

/// The tiles of one round.
#[derive(Debug)]
pub(super) struct Pool<'p> {
    puzzle: &'p Puzzle,
    /// Without a deal any tile may go to the frame, and the frame may run out of them.
    dealt: bool,
    /// The shape of cell that each tile is dealt to, unless it is placed.
    shapes: Vec<Option<usize>>,
    /// The tiles on offer at first. Of identical tiles only one is, until it is used.
    pub offered: Vec<u64>,
    /// The tile that comes on offer when each is used.
    pub next_copy: Vec<Option<u16>>,
    /// The labels that each piece shows, at four times its tile plus its turns.
    pub edges: Vec<[u16; 4]>,
    /// A slight liking for each tile, without which every round would find the same board.
    pub favour: Vec<f32>,
    allowed: FxHashMap<[bool; 4], Vec<Pieces>>,
}

impl<'p> Pool<'p> {
    pub fn new(puzzle: &'p Puzzle, dealt: Option<&Board>, random: &mut Random) -> Self {
        let tiles = puzzle.tiles();
        let mut shapes = vec![Some(0); tiles.len()];
        for (cell, piece) in dealt.iter().flat_map(|board| board.pieces()).enumerate() {
            shapes[piece.tile] = Some(shape(puzzle, cell));
        }
        let mut offered = vec![0; tiles.len().div_ceil(64)];
        for placed in puzzle.placements() {
            shapes[placed.tile] = None;
            insert(&mut offered, placed.tile);
        }
        let (mut next_copy, mut last_copy) = (vec![None; tiles.len()], FxHashMap::default());
        for tile in (0..tiles.len()).filter(|&tile| shapes[tile].is_some()) {
            let kind = puzzle
                .turns(None)
                .map(|turns| tiles[tile].turned(turns))
                .min();
            match last_copy.insert((kind, shapes[tile]), tile) {
                Some(earlier) => next_copy[earlier] = Some(tile as u16),
                None => insert(&mut offered, tile),
            }
        }
        let turned = tiles
            .iter()
            .flat_map(|tile| [0, 1, 2, 3].map(|turns| tile.turned(turns)));
        let edges = turned
            .map(|tile| tile.edges().map(|label| label.index() as u16))
            .collect();
        Self {
            puzzle,
            dealt: dealt.is_some(),
            shapes,
            offered,
            next_copy,
            favour: tiles
                .iter()
                .map(|_| FAVOUR * random.random::<f32>())
                .collect(),
            edges,
            allowed: FxHashMap::default(),
        }
    }

    /// The pieces that may lie in a cell.
    pub fn allowed(&mut self, visit: &Visit) -> Vec<Pieces> {
        let (puzzle, cell) = (self.puzzle, visit.cell);
        let sets = |pieces: &mut dyn Iterator<Item = Piece>| {
            let mut sets = vec![[0; 4]; self.offered.len()];
            for piece in pieces.filter(|&piece| puzzle.keeps_border(puzzle.shown(piece), cell)) {
                sets[piece.tile / 64][usize::from(piece.turns)] |= 1 << (piece.tile % 64);
            }
            sets
        };
        if let Some(placed) = visit.placed {
            return sets(
                &mut puzzle
                    .turns(placed.turns)
                    .map(|turns| Piece::new(placed.tile, turns)),
            );
        }
        let here = Some(if self.dealt { shape(puzzle, cell) } else { 0 });
        let dealt_here = |piece: &Piece| self.shapes[piece.tile] == here;
        let looks_new = |&piece: &Piece| {
            (0..piece.turns)
                .all(|turns| puzzle.shown(Piece { turns, ..piece }) != puzzle.shown(piece))
        };
        let known = self.allowed.entry(puzzle.size().outer_sides(cell));
        known
            .or_insert_with(|| sets(&mut puzzle.pieces().filter(dealt_here).filter(looks_new)))
            .clone()
    }
}
