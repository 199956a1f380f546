//! Counts and lists against a brute force that tries every piece in every cell.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::{count, each};
use crate::Budget;
use crate::tiles::model::*;

type Picture = Vec<Option<Tile>>;

fn picture(puzzle: &Puzzle, cells: &[Option<Piece>]) -> Picture {
    Vec::from_iter(cells.iter().map(|piece| piece.map(|it| puzzle.shown(it))))
}

/// The least of a picture's images.
fn class(puzzle: &Puzzle, picture: &Picture) -> Picture {
    let image = |symmetry: Symmetry| {
        let mut image = picture.clone();
        for (cell, tile) in picture.iter().enumerate() {
            let (to, orientation) = symmetry.apply(puzzle.topology(), cell);
            image[to] = tile.map(|tile| tile.oriented(orientation));
        }
        image
    };
    puzzle.symmetries().map(image).min().unwrap()
}

/// Adds the picture of each solution that starts with `laid`, unless that takes over `steps`.
fn extend(
    puzzle: &Puzzle,
    laid: &mut Vec<Option<Piece>>,
    all: &mut Vec<Picture>,
    steps: &mut u32,
) -> Option<()> {
    let (board, cell) = (puzzle.topology(), laid.len());
    *steps = steps.checked_sub(1)?;
    if cell == board.cells() {
        if Board::new(board.clone(), laid.clone())
            .check(puzzle)
            .is_ok()
        {
            all.push(picture(puzzle, laid));
        }
        return Some(());
    }
    let empty = laid.iter().filter(|it| it.is_none()).count() < puzzle.missing();
    for piece in puzzle.pieces().map(Some).chain(empty.then_some(None)) {
        let clashes = |side| {
            let (next, facing) = board.across(cell, side)?;
            let theirs = puzzle.shown((*laid.get(next)?)?).edge(facing);
            Some(!puzzle.meets(puzzle.shown(piece?).edge(side), theirs))
        };
        if !board
            .shape()
            .sides()
            .any(|side| clashes(side) == Some(true))
        {
            laid.push(piece);
            extend(puzzle, laid, all, steps)?;
            laid.pop();
        }
    }
    Some(())
}

fn puzzles() -> impl Strategy<Value = Puzzle> {
    let sizes = [(1, 1), (2, 1), (1, 4), (2, 2), (3, 2), (2, 4), (3, 3)];
    let flat = sizes.map(|(columns, rows)| Topology::from(Size::new(columns, rows)));
    let others = [
        Topology::triangle(Shape::Triangle, 2),
        Topology::triangle(Shape::Triangle, 3),
        Topology::hexagon(Shape::Triangle, 1),
        Topology::triangle(Shape::Hexagon, 2),
        Topology::hexagon(Shape::Hexagon, 2),
        Topology::squares(Size::new(3, 3), [(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)]),
        Topology::squares(Size::new(3, 2), [(0, 0), (1, 0), (0, 2), (1, 2)]),
    ];
    let others = (others
        .into_iter()
        .chain(flat.clone().map(Topology::wrapped)))
    .map(Result::unwrap);
    let boards = prop::sample::select(Vec::from_iter(others.chain(flat)));
    (boards, prop::collection::vec(0..60usize, 120)).prop_filter_map("invalid", |(board, dice)| {
        let mut dice = dice.into_iter().cycle();
        let mut below = |bound: usize| dice.next().unwrap() % bound;
        let (labels, edges) = (2 + below(2), board.shape().edges());
        let pairs = [("0", "0"), ("0", "1"), ("1", "2")].map(|(a, b)| (a.into(), b.into()));
        let mut builder = Puzzle::builder()
            .board(board.clone())
            .usage(Usage::Any)
            .rotate(below(4) > 0)
            .flip(below(4) == 0)
            .missing([0, 0, 0, 1, 2][below(5)])
            .matching(if below(4) == 0 {
                Matching::Pairs(pairs.into())
            } else {
                Matching::Same
            });
        let tiles = 1 + below(3);
        for _ in 0..tiles {
            let [front, back] =
                [(); 2].map(|()| Vec::from_iter((0..edges).map(|_| below(labels).to_string())));
            builder = if below(10) == 0 {
                builder.two_faced(front, back)
            } else {
                builder.tile(front)
            };
        }
        builder = match below(10) {
            0 => builder.border("0"),
            1 => builder.frame((0..board.perimeter()).map(|_| below(2))),
            _ => builder,
        };
        for _ in 0..[0, 0, 1, 1, 2][below(5)] {
            let (row, column) = board.position(below(board.cells()));
            let turns = [None, Some(0), Some(1)][below(3)];
            builder = builder.place(Placement::new(below(tiles), row, column).turns(turns));
        }
        builder.build().ok()
    })
}

#[test]
fn counts_and_lists_agree_with_the_brute_force() {
    let (strategy, mut runner) = (puzzles(), TestRunner::deterministic());
    let (mut solvable, mut unsolvable) = (0, 0);
    for seed in 0..2000 {
        let puzzle = strategy.new_tree(&mut runner).unwrap().current();
        let mut all = Vec::new();
        if extend(&puzzle, &mut Vec::new(), &mut all, &mut 5000).is_none() {
            continue;
        }
        let pictures = BTreeSet::from_iter(&all);
        let classes = BTreeSet::from_iter(pictures.iter().map(|it| class(&puzzle, it)));
        let totals = Budget::default()
            .run(|cx| count(&puzzle, cx))
            .found
            .unwrap();
        assert_eq!(
            [totals.labelled, totals.solutions, totals.distinct],
            [all.len(), pictures.len(), classes.len()].map(Into::into),
            "{puzzle}"
        );
        let mut listed = Vec::new();
        let outcome = Budget::default().run(|cx| {
            each(&puzzle, Some(seed), cx, |board| {
                listed.push(class(&puzzle, &picture(&puzzle, board.cells())));
                ControlFlow::Continue(())
            })
        });
        listed.sort();
        assert!(
            outcome.end.is_exhaustive() && listed.iter().eq(&classes),
            "{puzzle}"
        );
        *if all.is_empty() {
            &mut unsolvable
        } else {
            &mut solvable
        } += 1;
    }
    assert!(
        solvable > 600 && unsolvable > 200,
        "{solvable} and {unsolvable}"
    );
}
