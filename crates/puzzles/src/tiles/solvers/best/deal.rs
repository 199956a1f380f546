//! Which tiles go to the frame. Once each cell has a tile that keeps the border there, and tiles
//! move only between cells of one shape, no search can run out of tiles for the frame.

use rand::seq::SliceRandom;

use crate::random::Random;
use crate::tiles::{Board, Piece, Puzzle};

/// The sides of a cell that must show the border, as the least of their turns that a tile has.
pub(super) fn shape(puzzle: &Puzzle, cell: usize) -> usize {
    let outer = puzzle
        .border()
        .map_or(0, |_| pattern(puzzle.size().outer_sides(cell)));
    puzzle
        .turns(None)
        .map(|turns| turns_of(outer)[usize::from(turns)])
        .min()
        .unwrap_or(outer)
}

/// A board that keeps the border and the placed tiles, at random, if there is one.
pub(super) fn deal(puzzle: &Puzzle, random: &mut Random) -> Option<Board> {
    let size = puzzle.size();
    let mut laid = vec![None; size.cells()];
    let mut loose = vec![true; size.cells()];
    for placed in puzzle.placements() {
        laid[size.cell(placed.row, placed.column)] = Some((placed.tile, placed.turns));
        loose[placed.tile] = false;
    }
    let mut tiles: Vec<_> = (0..size.cells()).filter(|&tile| loose[tile]).collect();
    tiles.shuffle(random);
    let mut piles = Piles {
        puzzle,
        tiles: Default::default(),
    };
    for tile in tiles {
        let bordered = puzzle.tiles()[tile]
            .edges()
            .map(|label| Some(label) == puzzle.border());
        piles.tiles[0][pattern(bordered)].push(tile);
    }
    let shapes: Vec<_> = (0..size.cells()).map(|cell| shape(puzzle, cell)).collect();
    let frame = (0..size.cells()).filter(|&cell| laid[cell].is_none() && shapes[cell] != 0);
    if !frame
        .into_iter()
        .all(|cell| piles.supply(shapes[cell], &mut [false; 16]))
    {
        return None;
    }
    let piece = |(cell, laid): (usize, Option<_>)| {
        let dealt = || {
            Some((
                piles.tiles[shapes[cell]].iter_mut().find_map(Vec::pop)?,
                None,
            ))
        };
        let (tile, fixed) = laid.or_else(dealt)?;
        let mut pieces = puzzle.turns(fixed).map(|turns| Piece::new(tile, turns));
        pieces.find(|&piece| puzzle.keeps_border(puzzle.shown(piece), cell))
    };
    Some(Board::new(
        size,
        laid.into_iter()
            .enumerate()
            .map(piece)
            .collect::<Option<Vec<_>>>()?,
    ))
}

struct Piles<'p> {
    puzzle: &'p Puzzle,
    /// By the shape that they are dealt to, which is at first none, and by their border edges.
    tiles: [[Vec<usize>; 16]; 16],
}

impl Piles<'_> {
    /// Finds one more tile for a shape. It may take one from another shape that can then be
    /// supplied in turn, which makes this a maximum matching.
    fn supply(&mut self, shape: usize, asked: &mut [bool; 16]) -> bool {
        asked[shape] = true;
        let turns = self.puzzle.turns(None);
        let covers = |edges| {
            turns
                .clone()
                .any(|n| turns_of(edges)[usize::from(n)] & shape == shape)
        };
        // Tiles with the most border are the hardest to use inside.
        let mut fitting: Vec<usize> = (0..16).filter(|&edges| covers(edges)).collect();
        fitting.sort_by_key(|edges| edges.count_zeros());
        for owner in 0..16 {
            let Some(&edges) = fitting
                .iter()
                .find(|&&edges| !self.tiles[owner][edges].is_empty())
            else {
                continue;
            };
            if owner == 0 || !asked[owner] && self.supply(owner, asked) {
                let tile = self.tiles[owner][edges].pop();
                self.tiles[shape][edges].extend(tile);
                return true;
            }
        }
        false
    }
}

/// Which of four sides have something, as bits.
fn pattern(sides: [bool; 4]) -> usize {
    sides
        .iter()
        .rev()
        .fold(0, |bits, &side| 2 * bits + usize::from(side))
}

/// The four turns of a pattern.
fn turns_of(pattern: usize) -> [usize; 4] {
    [0, 1, 2, 3].map(|turns| (pattern << turns | pattern >> (4 - turns)) & 15)
}
