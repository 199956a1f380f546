//! The board with the most matched edges.

use proptest::prelude::*;
use puzzles::tiles::{Best, Puzzle};
use puzzles::{Budget, End, Solver};

use crate::boards::{Recipe, Rim, Rule, config, recipes};
use crate::common::{budget, joined, read};
use crate::oracle::most_matched;

#[test]
fn a_solvable_small_board_ends_at_once() {
    let macmahon = include_str!("../../examples/data/macmahon.txt");
    for text in [&joined(" "), macmahon] {
        let puzzle = Puzzle::parse(text).unwrap();
        let outcome = Best::new(&puzzle).solve(&budget().steps(20_000_000));
        assert_eq!(
            (outcome.found.unwrap().check(&puzzle), outcome.end),
            (Ok(()), End::Exhaustive)
        );
    }
}

#[test]
fn one_mismatch_is_known_to_be_the_best_where_there_is_no_solution() {
    let reading = read(&joined(" ").replacen("-3 -1 -3 -4", "5 -1 5 6", 1));
    let outcome = Best::new(reading.puzzle()).solve(&budget().steps(20_000_000));
    assert_eq!(
        (
            outcome.found.unwrap().matched(reading.puzzle()),
            outcome.end
        ),
        (11, End::Exhaustive)
    );
}

#[test]
fn hard_boards_are_mostly_matched_and_improve() {
    let framed = Recipe {
        placed: 5,
        ..Recipe::new(14, 12, 16, Rim::Frame, 1)
    };
    let open = Recipe {
        rule: Rule::Halves,
        ..Recipe::new(12, 12, 8, Rim::Open, 2)
    };
    for puzzle in [framed, open].map(Recipe::puzzle) {
        let matched = |steps| {
            Best::new(&puzzle)
                .solve(&budget().steps(steps))
                .found
                .unwrap()
                .matched(&puzzle)
        };
        let (early, late) = (matched(200_000), matched(20_000_000));
        assert!(
            early < late && 10 * late >= 9 * puzzle.topology().joint_count(),
            "{early}, {late}"
        );
    }
}

#[test]
fn the_seed_decides_the_board() {
    let puzzle = Recipe::new(14, 14, 14, Rim::Frame, 1).puzzle();
    let board = |seed| {
        Best::new(&puzzle)
            .seed(seed)
            .solve(&budget().steps(500_000))
            .found
    };
    assert_eq!(board(1), board(1));
    assert_ne!(board(1), board(2));
}

#[test]
fn a_finished_search_is_the_same_on_any_threads() {
    let puzzle = Recipe::new(12, 12, 6, Rim::Frame, 1).puzzle();
    let [one, three] =
        [1, 3].map(|threads| Best::new(&puzzle).solve(&Budget::default().threads(threads)));
    assert_eq!((one.found, one.end), (three.found, End::Exhaustive));
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn tiny_boards_get_the_best_there_is(recipe in recipes(1..=4, 2..=9)) {
        let puzzle = Recipe { spoilt: true, ..recipe }.puzzle();
        let board = Best::new(&puzzle).solve(&budget().steps(300_000)).found;
        prop_assert_eq!(board.map(|board| board.matched(&puzzle)), most_matched(&puzzle), "{}", puzzle);
    }

    #[test]
    fn any_board_keeps_the_border_and_the_placed_tiles(recipe in recipes(5..=64, 2..=12)) {
        let puzzle = Recipe { spoilt: false, ..recipe }.puzzle();
        let board = Best::new(&puzzle).solve(&budget().steps(100_000)).found.unwrap();
        prop_assert_eq!(board.check_layout(&puzzle), Ok(()));
    }
}
