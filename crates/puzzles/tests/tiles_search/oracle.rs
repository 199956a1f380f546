//! The three counts by their definitions: every tile, face and turn in every cell. Of the library
//! it asks only which sides touch, so it works out the board's symmetries for itself.

use std::collections::BTreeSet;

use puzzles::tiles::{Board, Counts, Label, Piece, Puzzle, Side, Topology, Usage};

/// What each cell shows, unless it is empty.
pub type Picture = Vec<Option<Vec<Label>>>;

/// For each cell, where it goes, and where each of its sides goes.
pub type Motion = Vec<(usize, Vec<usize>)>;

pub fn picture(puzzle: &Puzzle, board: &Board) -> Picture {
    shown(puzzle, board.cells())
}

fn shown(puzzle: &Puzzle, cells: &[Option<Piece>]) -> Picture {
    let labels = |piece| puzzle.shown(piece).labels().collect();
    cells.iter().map(|piece| piece.map(labels)).collect()
}

/// Every way to lay a board in one piece onto itself, each with whether it is a mirror image. One
/// is fixed by where it takes the first side of the first cell.
pub fn motions(board: &Topology) -> Vec<(Motion, bool)> {
    let edges = board.shape().edges();
    let spread = |cell: usize, side: usize, step: usize| {
        let mut motion: Vec<Option<(usize, Vec<usize>)>> = vec![None; board.cells()];
        let mut open = vec![((0, 0), (cell, side))];
        while let Some(((from, from_side), (to, to_side))) = open.pop() {
            let sides = (0..edges).map(|it| (to_side + (it + edges - from_side) * step) % edges);
            let image = (to, sides.collect::<Vec<_>>());
            match motion[from].replace(image.clone()) {
                Some(known) if known == image => continue,
                Some(_) => return None,
                None => {}
            }
            for (side, &its) in image.1.iter().enumerate() {
                let across = |cell, side| board.across(cell, Side::new(side));
                match (across(from, side), across(to, its)) {
                    (Some(a), Some(b)) => open.push(((a.0, a.1.index()), (b.0, b.1.index()))),
                    (None, None) => {}
                    _ => return None,
                }
            }
        }
        Some((motion.into_iter().map(Option::unwrap).collect(), step != 1))
    };
    let starts = board.sides().flat_map(|at| [(at, 1), (at, edges - 1)]);
    starts
        .filter_map(|((cell, side), step)| spread(cell, side.index(), step))
        .collect()
}

/// The motions whose images are not distinct.
pub fn symmetries(puzzle: &Puzzle) -> Vec<Motion> {
    let is_allowed = |(motion, mirrored): &(Motion, bool)| {
        let keeps_border = |(cell, side): (usize, Side)| {
            let (image, sides) = &motion[cell];
            puzzle.border_at(cell, side) == puzzle.border_at(*image, Side::new(sides[side.index()]))
        };
        (puzzle.flips() || !mirrored)
            && (puzzle.rotates() || motion.iter().all(|(_, sides)| sides[0] == 0))
            && puzzle.topology().sides().all(keeps_border)
    };
    let allowed = motions(puzzle.topology()).into_iter().filter(is_allowed);
    allowed.map(|(motion, _)| motion).collect()
}

/// The same for a picture and for each of its images.
pub fn class(symmetries: &[Motion], picture: &Picture) -> Picture {
    let image = |motion: &Motion| {
        let cell = |(source, sides): &(usize, Vec<usize>)| {
            let labels = picture[*source].as_ref()?;
            Some(sides.iter().map(|&side| labels[side]).collect())
        };
        motion.iter().map(cell).collect()
    };
    symmetries.iter().map(image).min().unwrap()
}

/// The classes of some boards.
pub fn classes(puzzle: &Puzzle, boards: &[Board]) -> BTreeSet<Picture> {
    let symmetries = symmetries(puzzle);
    let class = |board| class(&symmetries, &picture(puzzle, board));
    boards.iter().map(class).collect()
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
    let symmetries = symmetries(puzzle);
    truth.classes = truth
        .pictures
        .iter()
        .map(|picture| class(&symmetries, picture))
        .collect();
    Some(truth)
}

fn extend(
    puzzle: &Puzzle,
    laid: &mut Vec<Option<Piece>>,
    truth: &mut Truth,
    patience: &mut u64,
) -> Option<()> {
    *patience = patience.checked_sub(1)?;
    if laid.len() == puzzle.topology().cells() {
        if laid.iter().filter(|cell| cell.is_none()).count() == puzzle.missing() {
            truth.labelled += 1;
            truth.pictures.insert(shown(puzzle, laid));
        }
        return Some(());
    }
    for piece in puzzle.pieces().map(Some).chain([None]) {
        laid.push(piece);
        if last_fits(puzzle, laid) {
            extend(puzzle, laid, truth, patience)?;
        }
        laid.pop();
    }
    Some(())
}

fn last_fits(puzzle: &Puzzle, laid: &[Option<Piece>]) -> bool {
    let (cell, placements) = (laid.len() - 1, puzzle.placements());
    let placed = placements.iter().find(|&&at| puzzle.cell_of(at) == cell);
    let Some(piece) = laid[cell] else {
        return placed.is_none()
            && laid.iter().filter(|it| it.is_none()).count() <= puzzle.missing();
    };
    let fits = |side: Side| {
        let label = puzzle.shown(piece).edge(side);
        match puzzle.topology().across(cell, side) {
            None => puzzle.border_at(cell, side).is_none_or(|it| it == label),
            Some((next, facing)) => (laid.get(next).copied().flatten())
                .is_none_or(|other| puzzle.meets(label, puzzle.shown(other).edge(facing))),
        }
    };
    let is_free = || {
        laid[..cell]
            .iter()
            .flatten()
            .all(|other| other.tile != piece.tile)
            && placements.iter().all(|at| at.tile != piece.tile)
    };
    placed.map_or_else(
        || puzzle.usage() == Usage::Any || is_free(),
        |at| at.allows(piece),
    ) && puzzle.shape().sides().all(fits)
}
