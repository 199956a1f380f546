//! Every search against the brute force.

use puzzles::tiles::{
    Board, Checkpoint, Count, LongCount, Method, Puzzle, Shard, Solve, Step, Steps,
};
use puzzles::{Budget, End, Solver};

use crate::boards::recipes;
use crate::census::Census;
use crate::oracle::{self, classes};
use crate::shapes::small_designs;

/// Follows the steps on a board of its own, and returns the solutions that they announce.
fn replay(puzzle: &Puzzle) -> Vec<Board> {
    let (mut cells, mut boards) = (vec![None; puzzle.topology().cells()], Vec::new());
    for step in Steps::new(puzzle) {
        match step {
            Step::Place { cell, piece } => assert_eq!(cells[cell].replace(piece), None),
            Step::TakeBack { cell } => assert!(cells[cell].take().is_some()),
            Step::Solved(board) => {
                assert!(cells.iter().flatten().eq(board.cells()));
                boards.push(board);
            }
        }
    }
    assert!(cells.iter().all(Option::is_none));
    boards
}

/// Returns whether the brute force has decided the puzzle, and it has a solution. Each method is
/// noted where it really ran.
fn check(puzzle: &Puzzle, census: &Census) -> bool {
    let Some(truth) = oracle::solve(puzzle, 8_000) else {
        return false;
    };
    let budget = Budget::default().threads(1);
    let expect_all = |boards: &[Board], who: &dyn std::fmt::Debug| {
        assert_eq!(boards.len(), truth.classes.len(), "{who:?}\n{puzzle}");
        assert_eq!(classes(puzzle, boards), truth.classes, "{who:?}\n{puzzle}");
    };
    expect_all(&replay(puzzle), &"steps");
    expect_all(&Solve::all(puzzle).seed(7).solve(&budget).found, &"seed");
    for method in Method::available() {
        let count = Count::new(puzzle).method(method).run(&budget);
        assert_eq!(
            (count.found.counts, count.end),
            (truth.counts(), End::Exhaustive),
            "{method}\n{puzzle}"
        );
        if count.found.method == Some(method) {
            census.note(method);
            census.note(format!("{method} on {}s", puzzle.shape()));
        }
        if matches!(method, Method::Auto | Method::Portable) {
            let all = Solve::all(puzzle).method(method).solve(&budget);
            assert_eq!(all.end, End::Exhaustive);
            expect_all(&all.found, &method);
        }
    }
    let shards = [1, 2].map(|number| {
        let count = LongCount::new(puzzle, Shard::new(number, 2).unwrap());
        let stored = count.solve(&budget).found.to_string();
        count
            .resume(stored.parse().unwrap())
            .unwrap()
            .checkpoint()
            .clone()
    });
    assert_eq!(Checkpoint::merge(&shards), Ok(truth.counts()), "{puzzle}");
    census.note("decided");
    if truth.pictures.len() != truth.classes.len() * oracle::symmetries(puzzle).len() {
        census.note("classes of different sizes");
    }
    truth.labelled > 0
}

#[test]
fn every_search_agrees_with_brute_force_on_rectangles() {
    let census = Census::of(700, recipes(1..=16, 1..=5), |recipe, census| {
        check(&recipe.puzzle(), census);
    });
    census.expect("decided", 400);
    census.expect("classes of different sizes", 100);
    for method in Method::available().filter(|it| !matches!(it, Method::Auto | Method::Frontier)) {
        census.expect(method, 150);
    }
}

#[test]
fn every_search_agrees_with_brute_force_on_every_shape_and_setting() {
    let census = Census::of(1500, small_designs(), |design, census| {
        if check(&design.puzzle(), census) {
            census.note(format!("{:?}", design.border));
            census.note(format!("{:?}", design.faces));
            census.note(format!("{:?}", design.usage));
            census.note(format!("{} missing", design.missing));
            census.note(format!("{} placed", design.placed));
            census.note(format!("wraps: {}", design.board.wraps()));
            census.note(format!("turns: {}", design.rotate));
        }
    });
    census.expect("decided", 1000);
    census.expect("classes of different sizes", 300);
    let settings =
        "Own,Shared,Varied,Flipped,Two,Some,Any,2 missing,2 placed,wraps: true,turns: false";
    settings
        .split(',')
        .for_each(|setting| census.expect(setting, 80));
    census.expect(Method::Frontier, 100);
    for shape in ["triangle", "square", "hexagon"] {
        for method in [Method::Backtrack, Method::Portable, Method::Join] {
            census.expect(format!("{method} on {shape}s"), 30);
        }
    }
}
