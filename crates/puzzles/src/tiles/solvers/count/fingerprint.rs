//! A number that tells the checkpoints of one puzzle from those of another.

use std::hash::Hasher;

use twox_hash::XxHash64;

use crate::cast::narrow;
use crate::sorting::ColdSort;
use crate::tiles::model::{Outline, Puzzle, Usage};

/// Covers all that a plan depends on, which is everything but the names of the labels.
pub fn fingerprint(puzzle: &Puzzle) -> u64 {
    let mut hasher = XxHash64::with_seed(0);
    let mut note = |number: usize| hasher.write(&narrow::<u32, _>(number).to_le_bytes());
    let (size, border) = (
        puzzle.size(),
        puzzle.border().map_or(0, |label| label.index() + 1),
    );
    let settings = [size.columns, size.rows, puzzle.rotates().into(), border];
    (settings.into_iter().chain([puzzle.labels().len()])).for_each(&mut note);
    (puzzle.tiles().iter().flat_map(|tile| tile.labels())).for_each(|label| note(label.index()));
    for partners in puzzle.labels().map(|label| puzzle.partners(label)) {
        note(partners.len());
        partners.iter().for_each(|label| note(label.index()));
    }
    let mut placements = puzzle.placements().to_vec();
    placements.cold_sort_by_key(|at| (at.tile, at.row, at.column));
    for at in &placements {
        [at.tile, at.row, at.column, at.turns.unwrap_or(4).into()]
            .into_iter()
            .for_each(&mut note);
    }
    if !is_plain_rectangle(puzzle) {
        note_settings(puzzle, &mut note);
        for pieces in placements
            .into_iter()
            .map(|placed| puzzle.pieces_for(placed))
        {
            note(pieces.clone().count());
            pieces.for_each(|piece| note(piece.face.number().into()));
        }
    }
    hasher.finish()
}

/// Whether it is one of the puzzles whose fingerprint was fixed before there were other shapes.
fn is_plain_rectangle(puzzle: &Puzzle) -> bool {
    let board = puzzle.topology();
    matches!(board.outline(), Outline::Rectangle(_))
        && !(board.wraps() || puzzle.flips() || puzzle.inventory().has_backs())
        && (puzzle.usage(), puzzle.missing()) == (Usage::All, 0)
        && puzzle.frame().is_none()
}

fn note_settings(puzzle: &Puzzle, mut note: impl FnMut(usize)) {
    let board = puzzle.topology();
    let switches = [board.wraps(), board.points_down(0), puzzle.flips()].map(usize::from);
    let numbers = [
        puzzle.shape().edges(),
        puzzle.usage() as usize,
        puzzle.missing(),
    ];
    let lengths = [
        puzzle.tiles().len(),
        board.cells(),
        puzzle.frame().map_or(0, |it| it.len()),
    ];
    [switches, numbers, lengths]
        .into_iter()
        .flatten()
        .for_each(&mut note);
    board
        .positions()
        .flat_map(|(row, column)| [row, column])
        .for_each(&mut note);
    (puzzle.frame().into_iter().flatten()).for_each(|label| note(label.index()));
    for back in (0..puzzle.tiles().len()).map(|tile| puzzle.inventory().back(tile)) {
        note(back.is_some().into());
        (back.into_iter().flat_map(|back| back.labels())).for_each(|label| note(label.index()));
    }
}
