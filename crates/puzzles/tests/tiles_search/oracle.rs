//! The three counts by their definitions: every tile in every turn in every cell.

use std::collections::BTreeSet;

use puzzles::tiles::{Board, Counts, Piece, Puzzle, Side, Tile};

/// What each cell shows, row by row.
pub type Picture = Vec<Tile>;

pub fn picture(puzzle: &Puzzle, board: &Board) -> Picture {
    let pieces = board.pieces().iter();
    pieces.map(|&piece| puzzle.shown(piece)).collect()
}

/// The same for a picture and for each turn of it that `distinct` counts with it.
pub fn class(puzzle: &Puzzle, picture: &Picture) -> Picture {
    let size = puzzle.size();
    let mut views = vec![picture.clone()];
    if puzzle.rotates() {
        views.push(picture.iter().rev().map(|tile| tile.turned(2)).collect());
    }
    if puzzle.rotates() && size.columns == size.rows {
        let side = size.rows;
        for view in views.clone() {
            let from = |cell: usize| view[(side - 1 - cell % side) * side + cell / side];
            views.push((0..side * side).map(|cell| from(cell).turned(1)).collect());
        }
    }
    views.into_iter().min().unwrap()
}

#[derive(Debug, Default)]
pub struct Truth {
    pub labelled: u64,
    pub pictures: BTreeSet<Picture>,
    pub classes: BTreeSet<Picture>,
}

impl Truth {
    pub fn counts(&self) -> Counts {
        Counts {
            solutions: self.pictures.len().into(),
            distinct: self.classes.len().into(),
            labelled: self.labelled.into(),
        }
    }
}

/// Every solution, unless that takes more than `patience` placements.
pub fn solve(puzzle: &Puzzle, mut patience: u64) -> Option<Truth> {
    let mut truth = Truth::default();
    extend(puzzle, &mut Vec::new(), &mut truth, &mut patience)?;
    let classes = truth.pictures.iter().map(|picture| class(puzzle, picture));
    truth.classes = classes.collect();
    Some(truth)
}

fn extend(
    puzzle: &Puzzle,
    laid: &mut Vec<Piece>,
    truth: &mut Truth,
    patience: &mut u64,
) -> Option<()> {
    *patience = patience.checked_sub(1)?;
    let tiles = puzzle.tiles().len();
    if laid.len() == tiles {
        truth.labelled += 1;
        let picture = laid.iter().map(|&piece| puzzle.shown(piece));
        truth.pictures.insert(picture.collect());
        return Some(());
    }
    for tile in 0..tiles {
        for turns in 0..if puzzle.rotates() { 4 } else { 1 } {
            if may_follow(puzzle, laid, Piece::new(tile, turns)) {
                laid.push(Piece::new(tile, turns));
                extend(puzzle, laid, truth, patience)?;
                laid.pop();
            }
        }
    }
    Some(())
}

fn may_follow(puzzle: &Puzzle, laid: &[Piece], piece: Piece) -> bool {
    let (size, cell) = (puzzle.size(), laid.len());
    let fits = |side: Side| {
        let label = puzzle.shown(piece).edge(side);
        match size.neighbour(cell, side) {
            None => puzzle.border().is_none_or(|border| label == border),
            Some(next) => (laid.get(next)).is_none_or(|&other| {
                puzzle.meets(label, puzzle.shown(other).edge(side.opposite()))
            }),
        }
    };
    laid.iter().all(|other| other.tile != piece.tile)
        && Side::ALL.into_iter().all(fits)
        && puzzle.placements().iter().all(|placed| {
            let here = size.cell(placed.row, placed.column) == cell;
            let turned_so = placed.turns.is_none_or(|turns| turns == piece.turns);
            here == (placed.tile == piece.tile) && (!here || turned_so)
        })
}
