//! The methods against one another, on boards that fill buckets and are too large for brute force.

use puzzles::tiles::{
    Count, Counts, Matching, Method, Placement, Puzzle, Shape, Size, Solve, Topology, Usage,
};
use puzzles::{BigUint, Budget, End, Solver};

use crate::boards::{Recipe, Rim, Rule, recipes};
use crate::census::Census;
use crate::oracle::classes;
use crate::shapes::{Border, Design, Faces, drawn, torus};

/// The counts by `method`, which must be the one that runs.
fn count(puzzle: &Puzzle, method: Method, threads: usize) -> Counts {
    let outcome = (Count::new(puzzle).method(method)).run(&Budget::default().threads(threads));
    assert_eq!(outcome.end, End::Exhaustive, "{method}");
    if method != Method::Auto {
        assert_eq!(outcome.found.method, Some(method), "{puzzle}");
    }
    outcome.found.counts
}

fn kernels() -> impl Iterator<Item = Method> {
    let is_kernel =
        |method: &Method| matches!(method, Method::Portable | Method::Avx2 | Method::Avx512);
    Method::available().filter(is_kernel)
}

/// Holds each method that finishes to the backtracker, and notes it if it really ran.
fn compare(puzzle: &Puzzle, threads: usize, census: &Census) {
    let slow = Count::new(puzzle).method(Method::Backtrack);
    let slow = slow.solve(&Budget::default().threads(1).steps(2_000_000));
    if !slow.end.is_exhaustive() || slow.stats.steps < 50_000 {
        return;
    }
    for method in kernels().chain([Method::Auto, Method::Join]) {
        let steps = if method == Method::Join {
            10_000_000
        } else {
            u64::MAX
        };
        let budget = Budget::default().threads(threads).steps(steps);
        if let Ok(counted) = Count::new(puzzle).method(method).run(&budget).finished() {
            assert_eq!(counted.counts, slow.found, "{method}\n{puzzle}");
            if counted.method == Some(method) {
                census.note(method);
            }
        }
    }
    if slow.found.distinct < 3000u32.into() {
        for method in [Method::Portable, Method::Auto] {
            let list = |threads| {
                Solve::all(puzzle)
                    .method(method)
                    .solve(&Budget::default().threads(threads))
            };
            let boards = list(threads).found;
            assert_eq!(
                BigUint::from(classes(puzzle, &boards).len()),
                slow.found.distinct
            );
            assert_eq!(BigUint::from(boards.len()), slow.found.distinct);
            assert_eq!(boards, list(threads + 1).found);
        }
        census.note("listed");
    }
}

#[test]
fn all_methods_count_rectangles_alike() {
    let cases = (recipes(12..=36, 2..=8), 1..=3usize);
    let census = Census::of(400, cases, |(recipe, threads), census| {
        compare(&recipe.puzzle(), threads, census)
    });
    kernels().for_each(|kernel| census.expect(kernel, 20));
    census.expect(Method::Join, 10);
    census.expect("listed", 10);
}

#[test]
fn all_methods_count_other_boards_alike() {
    use proptest::sample::select;
    let boards = vec![
        Topology::triangle(Shape::Triangle, 4).unwrap(),
        Topology::hexagon(Shape::Triangle, 2).unwrap(),
        Topology::triangle(Shape::Hexagon, 4).unwrap(),
        Topology::hexagon(Shape::Hexagon, 3).unwrap(),
        drawn(Shape::Square, ".xxx./xxxxx/xx.xx/xxxxx/.xxx."),
        torus(4, 4),
        torus(5, 3),
    ];
    let tiles = (
        select(&[Faces::One, Faces::One, Faces::Flipped, Faces::Two]),
        select(&[
            (Usage::All, 0),
            (Usage::All, 0),
            (Usage::All, 1),
            (Usage::Some, 0),
        ]),
    );
    let borders = select(&[Border::Open, Border::Own, Border::Varied]);
    let cases = (
        select(boards),
        3..=9usize,
        borders,
        tiles,
        0..1000u64,
        1..=3usize,
    );
    let census = Census::of(200, cases, |case, census| {
        let (board, labels, border, (faces, (usage, missing)), seed, threads) = case;
        let border = if board.wraps() { Border::Open } else { border };
        let design = Design {
            faces,
            usage,
            missing,
            ..Design::new(board, labels, border, seed)
        };
        compare(&design.puzzle(), threads, census);
    });
    kernels().for_each(|kernel| census.expect(kernel, 20));
    census.expect(Method::Join, 5);
    census.expect("listed", 15);
}

#[test]
fn a_method_that_cannot_run_says_which_did() {
    let ran = |puzzle: &Puzzle, method| {
        let budget = Budget::default().threads(1).steps(100_000_000);
        Count::new(puzzle).method(method).run(&budget).found.method
    };
    // The tiles of the one are too many for the join, and those of the other for any kernel.
    let [large, huge] = [(9, 30), (24, 300)]
        .map(|(side, labels)| Recipe::new(side, side, labels, Rim::Frame, 1).puzzle());
    assert!(ran(&large, Method::Join).is_some_and(|method| method != Method::Join));
    assert_eq!(ran(&huge, Method::Portable), Some(Method::Backtrack));
    let unpaired = Puzzle::builder().tiles([[0, 1, 2, 3]]).border("0");
    assert_eq!(ran(&unpaired.build().unwrap(), Method::Join), None);
}

/// Its poses do not fit in 16 bits.
#[test]
fn the_largest_board_with_every_tile_placed_has_its_solution() {
    let puzzle = Recipe {
        placed: 10_000,
        ..Recipe::new(100, 100, 20_000, Rim::Frame, 1)
    }
    .puzzle();
    assert_eq!(count(&puzzle, Method::Auto, 1).solutions, 1u8.into());
    assert_eq!(
        Solve::first(&puzzle).solve(&Budget::default()).found.len(),
        1
    );
}

#[test]
fn a_listing_that_is_cut_short_proves_nothing() {
    let fridge = Puzzle::parse(include_str!("../../examples/data/fridge.txt")).unwrap();
    for solve in [Solve::first(&fridge), Solve::all(&fridge)] {
        let none = solve.limit(0).solve(&Budget::default());
        assert!(none.found.is_empty() && !none.end.is_exhaustive());
        let broken = Budget::default().run(|cx| {
            solve
                .limit(2)
                .each(cx, |_| std::ops::ControlFlow::Break(()))
        });
        assert!(!broken.end.is_exhaustive());
    }
}

#[test]
fn the_seed_picks_the_solution() {
    let fridge = Puzzle::parse(include_str!("../../examples/data/fridge.txt")).unwrap();
    let rich = Recipe::new(8, 8, 3, Rim::Open, 1).puzzle();
    for (puzzle, different) in [(fridge, 3), (rich, 20)] {
        let board = |seed| {
            Solve::first(&puzzle)
                .seed(seed)
                .solve(&Budget::default())
                .found
                .remove(0)
        };
        let boards: Vec<_> = (0..20).map(board).collect();
        assert_eq!(
            (classes(&puzzle, &boards).len(), &board(0)),
            (different, &boards[0])
        );
    }
}

#[test]
fn kernels_take_boards_of_hundreds_of_tiles() {
    for (side, labels) in [(8, 14), (10, 24), (13, 40), (15, 56), (17, 72)] {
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
            if (&matching, rotate) == (&Matching::Halves, false) {
                // Counting its edges shows that it has no solution, so no search would run.
                continue;
            }
            assert_eq!(
                count(&puzzle, Method::Join, 1),
                count(&puzzle, Method::Backtrack, 1)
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
