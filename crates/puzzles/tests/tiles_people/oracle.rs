//! The most matched edges by their definition: every tile in every turn in every cell.

use puzzles::tiles::{Board, Piece, Puzzle};

/// `None` if no board keeps the border and the placed tiles.
pub fn most_matched(puzzle: &Puzzle) -> Option<usize> {
    extend(puzzle, &mut Vec::new())
}

fn extend(puzzle: &Puzzle, laid: &mut Vec<Piece>) -> Option<usize> {
    if laid.len() == puzzle.tiles().len() {
        let board = Board::new(puzzle.size(), laid.clone());
        return board
            .check_layout(puzzle)
            .ok()
            .map(|()| board.matched(puzzle));
    }
    let mut most = None;
    for tile in 0..puzzle.tiles().len() {
        for turns in 0..if puzzle.rotates() { 4 } else { 1 } {
            if laid.iter().all(|piece| piece.tile != tile) {
                laid.push(Piece::new(tile, turns));
                most = most.max(extend(puzzle, laid));
                laid.pop();
            }
        }
    }
    most
}
