//! What only a beam's own parts can show. The boards are checked through `Best`.

use super::processor::Processor;
use super::tables::Tables;
use super::weights::{Prospects, Weights};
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
        beam.processor = processor;
        let finish = beam.run(goal, &mut |boards| {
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
    for puzzle in puzzles.map(generated) {
        with_patch(&puzzle, |patch| {
            let prospects = Prospects::new(patch);
            let results = Processor::all().into_iter().map(|processor| {
                let tables =
                    Tables::new(patch, &prospects, &Weights::new(&prospects, 0), processor);
                assert_eq!(tables.is_some(), processor.has_avx512(), "{puzzle}");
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
