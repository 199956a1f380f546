//! Tile puzzles cut from a random board, with each label used about equally often.

use puzzles::tiles::{Builder, Matching, Placement, Puzzle, Side, Topology};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

/// The tiles of a solved board, row by row. `meet` gives the label that meets another. With some
/// `rim` labels, the outside is 0 and those labels join the tiles along it, as in Eternity II.
fn cut(board: &Topology, inner: i32, rim: i32, meet: fn(i32) -> i32, seed: u64) -> Vec<Vec<i32>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut edges, sides) = (Vec::from_iter(board.sides()), board.shape().edges());
    edges.shuffle(&mut random);
    let mut inner_labels = (1..=inner).flat_map(|label| [label, meet(label)]).cycle();
    let mut rim_labels = (inner + 1..=inner + rim).cycle();
    let mut tiles = vec![vec![0; sides]; board.cells()];
    for (cell, side) in edges {
        let is_outer = |turns| {
            board
                .across(cell, Side::new((side.index() + turns) % sides))
                .is_none()
        };
        let along_rim = rim > 0 && (is_outer(1) || is_outer(sides - 1));
        match board.across(cell, side) {
            Some((next, facing)) if next > cell => {
                let label = if along_rim {
                    rim_labels.next()
                } else {
                    inner_labels.next()
                }
                .unwrap_or(0);
                tiles[cell][side.index()] = label;
                tiles[next][facing.index()] = meet(label);
            }
            None if rim == 0 => tiles[cell][side.index()] = inner_labels.next().unwrap_or(0),
            _ => {}
        }
    }
    tiles
}

fn build(builder: Builder, board: Topology, tiles: Vec<Vec<i32>>) -> Puzzle {
    builder
        .board(board)
        .tiles(tiles)
        .build()
        .expect("there is a tile for each cell")
}

/// A board with a frame, whose first `placed` cells are given.
pub fn framed(
    board: impl Into<Topology>,
    inner: i32,
    rim: i32,
    placed: usize,
    seed: u64,
) -> Puzzle {
    let board = board.into();
    let placements = (0..placed).map(|tile| {
        let (row, column) = board.position(tile);
        Placement::new(tile, row, column).turns(0)
    });
    let builder = placements.fold(Puzzle::builder().border("0"), Builder::place);
    build(
        builder,
        board.clone(),
        cut(&board, inner, rim, |label| label, seed),
    )
}

/// A board of heads and tails, with no frame.
pub fn halves(board: impl Into<Topology>, pictures: i32, seed: u64) -> Puzzle {
    let board = board.into();
    let builder = Puzzle::builder().matching(Matching::Halves);
    build(
        builder,
        board.clone(),
        cut(&board, pictures, 0, |label| -label, seed),
    )
}

/// A board with no frame, on which equal labels meet.
pub fn open(board: impl Into<Topology>, labels: i32, seed: u64) -> Puzzle {
    let board = board.into();
    build(
        Puzzle::builder(),
        board.clone(),
        cut(&board, labels, 0, |label| label, seed),
    )
}

/// A board with no frame, whose tiles do not turn.
pub fn tetravex(board: impl Into<Topology>, labels: i32, seed: u64) -> Puzzle {
    let board = board.into();
    let builder = Puzzle::builder().rotate(false);
    build(
        builder,
        board.clone(),
        cut(&board, labels, 0, |label| label, seed),
    )
}
