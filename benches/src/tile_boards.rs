//! Tile puzzles cut from a random board, with each label used about equally often.

use puzzles::tiles::{Builder, Matching, Placement, Puzzle, Side, Size};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

/// The tiles of a solved board, row by row. `meet` gives the label that meets another. With some
/// `rim` labels, the outside is 0 and those labels join the tiles along it, as in Eternity II.
fn cut(size: Size, inner: i32, rim: i32, meet: fn(i32) -> i32, seed: u64) -> Vec<[i32; 4]> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut edges: Vec<_> = (0..size.cells())
        .flat_map(|cell| Side::ALL.map(|side| (cell, side)))
        .collect();
    edges.shuffle(&mut random);
    let mut inner_labels = (1..=inner).flat_map(|label| [label, meet(label)]).cycle();
    let mut rim_labels = (inner + 1..=inner + rim).cycle();
    let mut tiles = vec![[0; 4]; size.cells()];
    for (cell, side) in edges {
        let outer = size.outer_sides(cell);
        let along_rim = rim > 0 && (outer[(side.index() + 1) % 4] || outer[(side.index() + 3) % 4]);
        match size.neighbour(cell, side) {
            Some(next) if next > cell => {
                let label = if along_rim {
                    rim_labels.next()
                } else {
                    inner_labels.next()
                }
                .unwrap_or(0);
                tiles[cell][side.index()] = label;
                tiles[next][side.opposite().index()] = meet(label);
            }
            None if rim == 0 => tiles[cell][side.index()] = inner_labels.next().unwrap_or(0),
            _ => {}
        }
    }
    tiles
}

fn build(builder: Builder, size: Size, tiles: Vec<[i32; 4]>) -> Puzzle {
    builder
        .size(size)
        .tiles(tiles)
        .build()
        .expect("there is a tile for each cell")
}

/// A board with a frame, whose first `placed` cells are given.
pub fn framed(size: Size, inner: i32, rim: i32, placed: usize, seed: u64) -> Puzzle {
    let placements = (0..placed).map(|tile| {
        let (row, column) = size.position(tile);
        Placement {
            tile,
            row,
            column,
            turns: Some(0),
        }
    });
    let builder = placements.fold(Puzzle::builder().border("0"), Builder::place);
    build(builder, size, cut(size, inner, rim, |label| label, seed))
}

/// A board of heads and tails, with no frame.
pub fn halves(size: Size, pictures: i32, seed: u64) -> Puzzle {
    let builder = Puzzle::builder().matching(Matching::Halves);
    build(builder, size, cut(size, pictures, 0, |label| -label, seed))
}

/// A board with no frame, whose tiles do not turn.
pub fn tetravex(size: Size, labels: i32, seed: u64) -> Puzzle {
    let builder = Puzzle::builder().rotate(false);
    build(builder, size, cut(size, labels, 0, |label| label, seed))
}
