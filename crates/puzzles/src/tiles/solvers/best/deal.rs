//! Boards that keep every rule but that edges must meet.

use indexmap::IndexMap;
use rand::seq::SliceRandom;
use rustc_hash::FxBuildHasher;

use crate::random::Random;
use crate::sorting::ColdSort;
use crate::tiles::compile::{Filling, Kinds, assign};
use crate::tiles::model::{Tile, Usage};
use crate::tiles::search::beam::border_pattern;

/// A board that keeps the border and the placed tiles, at random, if there is one.
pub fn deal(kinds: &Kinds, random: &mut Random) -> Option<Filling> {
    let (puzzle, cells) = (kinds.puzzle, kinds.puzzle.topology().cells());
    let mut laid = vec![None; cells];
    let mut copies: Vec<_> = kinds.list.iter().map(|kind| kind.copies).collect();
    for &placed in puzzle.placements() {
        let (cell, kind) = (puzzle.cell_of(placed), kinds.of_tile[placed.tile]);
        let mut looks = puzzle.pieces_for(placed).map(|piece| puzzle.shown(piece));
        laid[cell] = Some((kind, looks.find(|&look| puzzle.keeps_border(look, cell))?));
        copies[kind] -= 1;
    }
    let look_in = |kind: usize, cell: usize| {
        let is_blank = Some(kind) == kinds.blank;
        (kinds.looks(kind)).find(|&look| is_blank || puzzle.keeps_border(look, cell))
    };

    // Any tile can lie inside, so only the frame needs a matching.
    let mut groups = IndexMap::<_, Vec<usize>, FxBuildHasher>::default();
    for cell in (0..cells).filter(|&cell| laid[cell].is_none()) {
        (groups.entry(border_pattern(puzzle, cell)).or_default()).push(cell);
    }
    let inside = groups.swap_remove(&[None; _]).unwrap_or_default();
    let mut shuffled: Vec<_> = (0..kinds.list.len()).collect();
    shuffled.shuffle(random);
    shuffled.cold_sort_by_key(|&kind| Some(kind) == kinds.blank);
    let fitting = |cells: &Vec<usize>| {
        let fits = |&kind: &usize| copies[kind] > 0 && look_in(kind, cells[0]).is_some();
        shuffled.iter().copied().filter(fits).collect()
    };
    let accepts: Vec<_> = groups.values().map(fitting).collect();
    let needs: Vec<_> = groups.values().map(Vec::len).collect();
    let dealt = assign(&needs, &accepts, copies.clone())?;
    for (&cell, kind) in groups.values().flatten().zip(dealt.into_iter().flatten()) {
        laid[cell] = Some((kind, look_in(kind, cell)?));
        copies[kind] -= 1;
    }
    let rest = (shuffled.iter()).flat_map(|&kind| std::iter::repeat_n(kind, copies[kind]));
    for (cell, kind) in inside.into_iter().zip(rest) {
        laid[cell] = Some((kind, kinds.looks(kind).next()?));
    }
    let (chosen, picture) = laid.into_iter().collect::<Option<_>>()?;
    let mut filling = Filling {
        kinds: chosen,
        picture,
    };
    leave_empty(kinds, &mut filling);
    Some(filling)
}

/// Where tiles are left over, a search need not lay every blank. This empties more cells, those
/// with the most mismatches, until as many are empty as must be.
pub fn leave_empty(kinds: &Kinds, filling: &mut Filling) {
    let (puzzle, board) = (kinds.puzzle, kinds.puzzle.topology());
    let Some((blank, label)) = kinds.blank.zip(kinds.labels.blank) else {
        return;
    };
    let empty = filling.kinds.iter().filter(|&&kind| kind == blank).count();
    if puzzle.usage() == Usage::All || empty == puzzle.missing() {
        return;
    }
    let mut is_loose: Vec<_> = filling.kinds.iter().map(|&kind| kind != blank).collect();
    for &placed in puzzle.placements() {
        is_loose[puzzle.cell_of(placed)] = false;
    }
    let mismatches = |cell: usize| {
        let differs = |side| {
            let (next, facing) = board.across(cell, side)?;
            let (own, other) = (filling.picture[cell], filling.picture[next]);
            (!kinds.labels.meet(own.edge(side), other.edge(facing))).then_some(())
        };
        board.shape().sides().filter_map(differs).count()
    };
    let mut loose: Vec<_> = (0..board.cells()).filter(|&cell| is_loose[cell]).collect();
    loose.sort_by_cached_key(|&cell| std::cmp::Reverse(mismatches(cell)));
    for cell in loose.into_iter().take(puzzle.missing() - empty) {
        filling.kinds[cell] = blank;
        filling.picture[cell] = Tile::from_fn(puzzle.shape(), |_| label);
    }
}
