//! What a sheet says of the rules, and which edges it leaves blank.

use crate::text::excerpt;
use crate::tiles::model::halves::BLANK;
use crate::tiles::model::{Label, Matching, Outline, Puzzle, Usage};

/// The names that stand for an edge with nothing on it.
pub(super) const BLANKS: [&str; 4] = [BLANK, "-", "_", "blank"];

/// The label that is printed as nothing: a border with one of the [`BLANKS`] for a name that meets
/// no other label, or the `0` among halves.
pub(super) fn blank_label(puzzle: &Puzzle) -> Option<Label> {
    let is_blank = |&label: &Label| {
        BLANKS.contains(&puzzle.name(label)) && puzzle.partners(label).iter().all(|&it| it == label)
    };
    let among_halves = puzzle
        .label(BLANK)
        .filter(|_| *puzzle.matching() == Matching::Halves);
    puzzle.border().filter(is_blank).or(among_halves)
}

/// The rules, for someone who has only the sheet. They never say which listed pairs meet, since
/// those are the answers.
pub(super) fn rules(puzzle: &Puzzle) -> String {
    let board = match puzzle.topology().outline() {
        Outline::Rectangle(size) => {
            format!("a rectangle, {} wide and {} high,", size.columns, size.rows)
        }
        Outline::Triangle(_) => "a triangle".into(),
        Outline::Hexagon(_) => "a hexagon".into(),
        _ => "the board that is shown".into(),
    };
    let touching = match puzzle.matching() {
        Matching::Same => "are equal",
        Matching::Halves => "are opposite halves",
        Matching::Pairs(_) => "belong together",
    };
    let blank = blank_label(puzzle);
    let border = match puzzle.border() {
        Some(label) if Some(label) == blank => "All outer edges are blank.".into(),
        Some(label) => format!("All outer edges show {}.", excerpt(puzzle.name(label))),
        None => "The outer edges are as on the board.".into(),
    };
    let blanks_outside = if blank == puzzle.border() {
        puzzle.topology().perimeter()
    } else {
        0
    };
    let are_blanks_inside = blank.is_some_and(|it| {
        puzzle.meets(it, it) && puzzle.label_counts()[it.index()] > blanks_outside
    });
    let empty = match puzzle.missing() {
        1 => "One place stays empty.".into(),
        cells => format!("{cells} places stay empty."),
    };
    let first = format!("Cut out the tiles, and lay {board} so that touching edges {touching}.");
    let others = [
        (puzzle.has_border(), &*border),
        (are_blanks_inside, "Blank edges may also touch each other."),
        (
            puzzle.topology().wraps(),
            "Opposite sides of the board touch.",
        ),
        (
            !puzzle.rotates(),
            "Do not turn the tiles: keep their numbers upright.",
        ),
        (
            puzzle.flips() || puzzle.inventory().has_backs(),
            "Glue #1' to the back of #1, and so on; either face may be up.",
        ),
        (
            puzzle.usage() == Usage::Some,
            "Some tiles may be left over.",
        ),
        (
            puzzle.usage() == Usage::Any,
            "Copy each tile as often as you like.",
        ),
        (puzzle.missing() > 0, &empty),
        (
            !puzzle.placements().is_empty(),
            "Start with the tiles that the board shows.",
        ),
    ];
    let others = others.into_iter().filter(|&(holds, _)| holds);
    others.fold(first, |rules, (_, rule)| rules + " " + rule)
}
