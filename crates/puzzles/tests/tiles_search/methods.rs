//! The methods against one another, on boards that fill buckets and are too large for brute force.

use proptest::prelude::*;
use puzzles::tiles::{Count, Counts, Matching, Method, Placement, Puzzle, Size, Solve};
use puzzles::{BigUint, Budget, End, Solver};

use crate::boards::{Recipe, Rim, Rule, config, recipes};
use crate::small::classes;

fn count(puzzle: &Puzzle, method: Method, threads: usize) -> Counts {
    let outcome = (Count::new(puzzle).method(method)).solve(&Budget::default().threads(threads));
    assert_eq!(outcome.end, End::Exhaustive, "{method}");
    outcome.found
}

fn kernels() -> impl Iterator<Item = Method> {
    let is_kernel =
        |method: &Method| matches!(method, Method::Portable | Method::Avx2 | Method::Avx512);
    Method::available().filter(is_kernel)
}

proptest! {
    #![proptest_config(config(25))]

    #[test]
    fn all_methods_count_alike(recipe in recipes(12..=36, 2..=8), threads in 1..=3usize) {
        let puzzle = recipe.puzzle();
        let slow = Count::new(&puzzle).method(Method::Backtrack);
        let slow = slow.solve(&Budget::default().threads(1).steps(2_000_000));
        prop_assume!(slow.end.is_exhaustive() && slow.stats.steps > 200_000);
        for method in kernels().chain([Method::Auto]) {
            prop_assert_eq!(&count(&puzzle, method, threads), &slow.found, "{}", method);
        }
        let joined = Count::new(&puzzle).method(Method::Join);
        if let Ok(joined) = joined.solve(&Budget::default().threads(threads).steps(5_000_000)).finished() {
            prop_assert_eq!(&joined, &slow.found);
        }
        if slow.found.distinct < 3000u32.into() {
            for method in kernels().chain([Method::Auto]) {
                let list = |threads| Solve::all(&puzzle).method(method).solve(&Budget::default().threads(threads));
                let boards = list(threads).found;
                prop_assert_eq!(&BigUint::from(classes(&puzzle, &boards).len()), &slow.found.distinct);
                prop_assert_eq!(&BigUint::from(boards.len()), &slow.found.distinct);
                prop_assert_eq!(boards, list(threads + 1).found);
            }
        }
    }
}

/// Each of these has too many tiles, or too long a frontier, for the state before it.
#[test]
fn kernels_take_states_of_every_width() {
    for (side, labels) in [(8, 14), (10, 24), (13, 40), (15, 56), (17, 72), (19, 90)] {
        let puzzle = Recipe::new(side, side, labels, Rim::Frame, 1).puzzle();
        let expected = count(&puzzle, Method::Backtrack, 2);
        assert_ne!(expected, Counts::default());
        for method in kernels() {
            assert_eq!(count(&puzzle, method, 1), expected, "{side} by {method}");
        }
    }
}

#[test]
fn macmahons_squares_have_the_published_count() {
    let puzzle = Puzzle::parse(include_str!("../../examples/data/macmahon.txt")).unwrap();
    // 13,328 classes under the half turn, the mirror and the swap of the two inner colours.
    assert_eq!(
        count(&puzzle, Method::Auto, 2).solutions,
        (8 * 13_328u32).into()
    );
}

#[test]
fn a_count_can_pass_any_machine_word() {
    // Each way to order 100 tiles of one kind and 100 of another is a solution.
    let tiles = [["a", "x", "a", "x"], ["b", "x", "b", "x"]].repeat(100);
    let strip = Puzzle::builder()
        .size(Size::new(200, 1))
        .rotate(false)
        .tiles(tiles)
        .build()
        .unwrap();
    let factorial = |n: u32| (1..=n).map(BigUint::from).product::<BigUint>();
    let counts = count(&strip, Method::Auto, 2);
    assert_eq!(counts.solutions, factorial(200) / factorial(100).pow(2));
    assert_eq!(counts.labelled, factorial(200));
}

#[test]
fn the_largest_boards_are_solved_and_counted() {
    let same = Puzzle::builder()
        .tiles(vec![[1; 4]; 64 * 64])
        .build()
        .unwrap();
    assert_eq!(count(&same, Method::Auto, 1).distinct, 1u8.into());
    for (rim, rule) in [(Rim::Frame, Rule::Same), (Rim::Open, Rule::Halves)] {
        let puzzle = Recipe {
            rule,
            ..Recipe::new(64, 64, 20_000, rim, 1)
        }
        .puzzle();
        let first = Solve::first(&puzzle).solve(&Budget::default());
        assert_eq!((first.found.len(), first.end), (1, End::Exhaustive));
    }
}

#[test]
fn a_placed_tile_with_a_twin_does_not_count_a_turn_twice() {
    // The half turn of the only solution puts the other "b" tile in the placed tile's cell.
    let tiles = [
        ["b", "x", "b", "x"],
        ["a", "x", "c", "x"],
        ["b", "x", "b", "x"],
    ];
    let placed = Placement::new(0, 0, 0).turns(0);
    let strip = Puzzle::builder()
        .size(Size::new(3, 1))
        .tiles(tiles)
        .place(placed)
        .build()
        .unwrap();
    let truth = crate::oracle::solve(&strip, u64::MAX).unwrap().counts();
    assert!(truth.distinct < truth.solutions && &truth.distinct * 2u8 > truth.solutions);
    assert_eq!(count(&strip, Method::Auto, 1), truth);
}

#[test]
fn boards_with_few_labels_are_solved_by_chance() {
    for (side, labels, rim) in [(8, 3, Rim::Open), (16, 3, Rim::Frame), (32, 2, Rim::Shared)] {
        let puzzle = Recipe::new(side, side, labels, rim, 1).puzzle();
        let list = |limit, threads| {
            let budget = Budget::default().steps(200_000_000).threads(threads);
            Solve::all(&puzzle)
                .limit(limit)
                .solve(&budget)
                .finished()
                .unwrap()
        };
        let boards = list(5, 1);
        assert_eq!(classes(&puzzle, &boards).len(), 5);
        assert_eq!(list(2, 2), boards[..2]);
    }
}

/// Each set is the same again when it is mirrored, or when its labels change places.
#[test]
fn the_join_counts_like_cuts_once() {
    let same = [[1, 1, 1, 2], [2, 2, 2, 1], [1, 1, 2, 2], [1, 2, 1, 2]];
    let halves = [
        [1, 1, -1, 2],
        [-1, -1, 1, -2],
        [1, 1, 2, -1],
        [-1, -1, -2, 1],
    ];
    for (tiles, matching) in [(same, Matching::Same), (halves, Matching::Halves)] {
        for (columns, rows, rotate) in [(2, 2, true), (4, 2, true), (3, 4, true), (3, 4, false)] {
            let builder = Puzzle::builder()
                .size(Size::new(columns, rows))
                .rotate(rotate);
            let builder = builder
                .matching(matching.clone())
                .tiles(tiles.repeat(columns * rows / 4));
            let puzzle = builder.build().unwrap();
            assert_eq!(
                count(&puzzle, Method::Join, 1),
                count(&puzzle, Method::Portable, 1)
            );
        }
    }
}

#[test]
fn the_join_proves_that_a_rich_board_has_no_solution() {
    // The tiles with `x` and those with `y` can each be laid in any order, but never side by side.
    let tiles = ["x", "y"].map(|side| ["a", "b", "c"].map(|top| [top, side, top, side]));
    let strip = Puzzle::builder().size(Size::new(120, 1)).rotate(false);
    let strip = strip.tiles(tiles.concat().repeat(20)).build().unwrap();
    let first = Solve::first(&strip).solve(&Budget::default().steps(200_000_000));
    assert_eq!((first.found, first.end), (Vec::new(), End::Exhaustive));
}
