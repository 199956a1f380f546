//! Every search against the brute force.

use std::collections::BTreeSet;

use proptest::prelude::*;
use puzzles::tiles::{Board, Count, Method, Piece, Puzzle, Solve, Step, Steps};
use puzzles::{Budget, End, Solver};

use crate::boards::{config, recipes};
use crate::oracle::{self, Picture};

pub fn classes(puzzle: &Puzzle, boards: &[Board]) -> BTreeSet<Picture> {
    let class = |board| oracle::class(puzzle, &oracle::picture(puzzle, board));
    boards.iter().map(class).collect()
}

/// Follows the steps on a board of its own, and returns the solutions that they announce.
fn replay(puzzle: &Puzzle) -> Vec<Board> {
    let size = puzzle.size();
    let mut cells = vec![None; size.cells()];
    let mut boards = Vec::new();
    for step in Steps::new(puzzle) {
        match step {
            Step::Place {
                row,
                column,
                tile,
                turns,
            } => {
                assert!(cells.iter().flatten().all(|laid: &Piece| laid.tile != tile));
                assert_eq!(
                    cells[size.cell(row, column)].replace(Piece::new(tile, turns)),
                    None
                );
            }
            Step::TakeBack { row, column } => {
                assert!(cells[size.cell(row, column)].take().is_some())
            }
            Step::Solved(board) => {
                assert!(cells.iter().flatten().eq(board.pieces()));
                boards.push(board);
            }
        }
    }
    assert!(cells.iter().all(Option::is_none));
    boards
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn every_search_agrees_with_brute_force(recipe in recipes(1..=16, 1..=5)) {
        let puzzle = recipe.puzzle();
        let truth = oracle::solve(&puzzle, 20_000);
        prop_assume!(truth.is_some());
        let (truth, budget) = (truth.unwrap(), Budget::default().threads(1));

        let watched = replay(&puzzle);
        prop_assert_eq!(watched.len(), truth.classes.len());
        prop_assert_eq!(&classes(&puzzle, &watched), &truth.classes);

        for method in Method::available() {
            let count = Count::new(&puzzle).method(method).solve(&budget);
            prop_assert_eq!((count.found, count.end), (truth.counts(), End::Exhaustive), "{}", method);

            let all = Solve::all(&puzzle).method(method).solve(&budget);
            prop_assert_eq!((all.found.len(), all.end), (truth.classes.len(), End::Exhaustive));
            prop_assert_eq!(&classes(&puzzle, &all.found), &truth.classes, "{}", method);
        }
    }
}
