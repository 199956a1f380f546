//! What only a beam's own parts can show. The boards are checked through `Best`.

use super::processor::Processor;
use super::tables::Tables;
use super::weights::Weights;
use super::{Beam, Finish, Goal, Patch};
use crate::random::seeded;
use crate::tiles::compile::{Filling, Kinds};
use crate::tiles::model::{Matching, Puzzle, Shape, Size, Topology};
use crate::tiles::{Best, Generate};
use crate::{Budget, Outcome, Solver};

fn generated(generate: Generate) -> Puzzle {
    generate.solve(&Budget::default()).found.unwrap()
}

fn square(side: usize, labels: u16) -> Generate {
    Generate::new(Size::new(side, side)).unwrap().labels(labels)
}

/// Calls `test` with a patch of all cells, in reading order.
fn with_patch<T>(puzzle: &Puzzle, test: impl FnOnce(&Patch) -> T) -> T {
    let dealt = Best::new(puzzle).solve(&Budget::default().steps(0));
    let kinds = Kinds::new(puzzle, None);
    let base = Filling::of(&kinds, &dealt.found.unwrap());
    let cells: Vec<_> = (0..base.kinds.len()).collect();
    test(&Patch::new(&kinds, &base, &cells, false))
}

fn run(
    patch: &Patch,
    width: f64,
    processor: Processor,
    budget: &Budget,
) -> Outcome<(Finish, usize)> {
    let goal = Goal {
        boards: width * patch.cells().len() as f64,
        bound: usize::MAX,
    };
    budget.run(|cx| {
        let (mut beam, mut made) = (Beam::new(patch, &mut seeded(1), cx).unwrap(), 0);
        beam.course.processor = processor;
        let finish = beam.run(goal, &mut |boards, _| {
            made += boards;
            None
        });
        (finish.unwrap(), made)
    })
}

#[test]
fn every_processor_lays_the_same_board() {
    let hexagon = |shape, side| Generate::new(Topology::hexagon(shape, side).unwrap()).unwrap();
    let puzzles = [
        square(8, 10).framed(true),
        square(7, 5).matching(Matching::Halves).missing(2),
        // Two blocks of piles, and counts past 64.
        square(18, 18),
        hexagon(Shape::Hexagon, 4).labels(5).flip(true),
        hexagon(Shape::Triangle, 3).labels(12).two_faced(true),
    ];
    // Counts that need more than a byte, and three blocks of piles.
    let too_large_for_tables = [square(17, 3), square(23, 40)];
    let cases = (puzzles.map(|it| (it, true)).into_iter())
        .chain(too_large_for_tables.map(|it| (it, false)));
    for (generate, is_small) in cases {
        let puzzle = generated(generate);
        with_patch(&puzzle, |patch| {
            let results = Processor::all().into_iter().map(|processor| {
                let has_tables = Budget::default().run(|cx| {
                    let mut course = Beam::new(patch, &mut seeded(1), cx).unwrap().course;
                    course.processor = processor;
                    Tables::new(&course, &Weights::new(&course.prospects, 0)).is_some()
                });
                assert_eq!(
                    has_tables.found,
                    is_small && processor.has_avx512(),
                    "{puzzle}"
                );
                let (finish, made) = run(patch, 400.0, processor, &Budget::default()).found;
                (finish.filling.unwrap().picture, finish.merit, made)
            });
            let results: Vec<_> = results.collect();
            assert!(results.iter().all(|it| *it == results[0]), "{puzzle}");
        });
    }
}

#[test]
fn a_wide_beam_keeps_its_width_and_is_the_same_on_any_threads() {
    with_patch(&generated(square(6, 8)), |patch| {
        let [one, three] = [1, 3].map(|threads| {
            let budget = Budget::default().threads(threads);
            let (finish, made) = run(patch, 20_000.0, Processor::fastest(), &budget).found;
            (finish.filling.unwrap().picture, made)
        });
        assert_eq!(one, three);
        assert!((30 * 20_000..40 * 20_000).contains(&one.1), "{}", one.1);
    });
}

#[test]
fn a_beam_narrows_to_fit_the_memory() {
    with_patch(&generated(square(6, 8)), |patch| {
        let outcome = run(
            patch,
            1e9,
            Processor::fastest(),
            &Budget::default().memory(2_000_000),
        );
        let (finish, _) = outcome.found;
        assert!(finish.filling.is_some() && !finish.is_exhaustive);
        assert!(outcome.end.is_exhaustive() && outcome.stats.peak_memory > 1_000_000);
    });
}

/// The mismatches of each preview of a beam of 1.1 million boards, and of its last board if it ends
/// within `steps`.
fn previews(steps: u64) -> (Vec<usize>, Option<usize>) {
    let puzzle = generated(square(9, 14));
    with_patch(&puzzle, |patch| {
        let mismatches = |filling: Filling| {
            let board = filling.board(patch.kinds);
            assert_eq!(board.check_layout(&puzzle), Ok(()));
            board.mismatches(&puzzle).count()
        };
        let (mut seen, boards, bound) = (Vec::new(), 1.1e6, usize::MAX);
        let finish = Budget::default().steps(steps).run(|cx| {
            let beam = Beam::new(patch, &mut seeded(1), cx)?;
            beam.run(Goal { boards, bound }, &mut |_, preview| {
                seen.extend(preview.map(mismatches));
                None
            })
        });
        (
            seen,
            finish.found.ok().and_then(|it| it.filling).map(mismatches),
        )
    })
}

#[test]
fn a_long_beam_shows_boards_on_its_way_and_when_it_is_stopped() {
    let (seen, last) = previews(u64::MAX);
    let last = last.unwrap();
    assert!(
        seen.len() >= 10 && seen[seen.len() - 1] <= last + 1,
        "{seen:?}, {last}"
    );
    for steps in [4_000_000, 9_000_000] {
        let (before_stop, unfinished) = previews(steps);
        let (rescued, earlier) = before_stop.split_last().unwrap();
        assert!(unfinished.is_none() && seen.starts_with(earlier));
        assert!(*rescued <= seen[0], "{before_stop:?}");
    }
}
