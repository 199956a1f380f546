//! New puzzles.

use puzzles::tiles::{Generate, Matching, PuzzleError, Size};
use puzzles::{End, Solver};

use crate::common::{budget, read};
use crate::exact;

#[test]
fn unique_puzzles_have_one_solution_under_every_rule() {
    let pairs = "a=a b=c d=e f=g h=h i=j".parse().unwrap();
    for (matching, seed) in [Matching::Same, Matching::Halves, pairs]
        .into_iter()
        .zip(0..)
    {
        for size in [
            Size::new(1, 1),
            Size::new(4, 1),
            Size::new(2, 2),
            Size::new(3, 2),
            Size::new(3, 3),
        ] {
            for (rotate, framed) in [(true, false), (true, true), (false, false), (false, true)] {
                let generate = Generate::new(size)
                    .unwrap()
                    .matching(matching.clone())
                    .seed(seed);
                let outcome = generate
                    .rotate(rotate)
                    .framed(framed)
                    .unique(true)
                    .solve(&budget());
                let puzzle = outcome
                    .found
                    .unwrap_or_else(|| panic!("{matching} {size} {rotate} {framed}"));
                assert_eq!(
                    exact::solve(&puzzle, u64::MAX).unwrap().classes.len(),
                    1,
                    "{puzzle}"
                );
                assert_eq!(
                    (puzzle.size(), puzzle.rotates(), puzzle.border().is_some()),
                    (size, rotate, framed)
                );
                assert_eq!(read(&puzzle.to_string()).puzzle(), &puzzle);
            }
        }
    }
}

#[test]
fn the_seed_decides_the_puzzle() {
    let puzzle = |seed| {
        Generate::new(Size::new(4, 3))
            .unwrap()
            .labels(5)
            .seed(seed)
            .solve(&budget())
            .found
            .unwrap()
    };
    assert_eq!(puzzle(1), puzzle(1));
    assert_ne!(puzzle(1), puzzle(2));
    assert_eq!(puzzle(1).labels().len(), 5);
}

#[test]
fn too_few_labels_end_the_search() {
    let outcome = Generate::new(Size::new(8, 1))
        .unwrap()
        .matching(Matching::Halves)
        .labels(1)
        .unique(true)
        .solve(&budget());
    assert!(
        outcome.found.is_none() && matches!(outcome.end, End::Bounded(_)),
        "{outcome:?}"
    );
}

#[test]
fn the_size_is_checked() {
    assert_eq!(
        Generate::new(Size::new(0, 3)).unwrap_err(),
        PuzzleError::NoCells
    );
    assert_eq!(
        Generate::new(Size::new(101, 100)).unwrap_err(),
        PuzzleError::TooLarge
    );
}
