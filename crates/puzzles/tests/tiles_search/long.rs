//! Shards, checkpoints and limits.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use puzzles::tiles::{
    Checkpoint, CheckpointError, Count, Estimate, LongCount, Matching, MergeError, Method, Puzzle,
    Shard, Size, Solve, Usage,
};
use puzzles::{Budget, End, Solver, Stop};

use crate::boards::{Recipe, Rim, recipes};
use crate::census::Census;
use crate::shapes::small_designs;

fn one_thread() -> Budget {
    Budget::default().threads(1)
}

/// A board that takes some millions of steps.
fn middling() -> Puzzle {
    Recipe::new(6, 6, 6, Rim::Frame, 1).puzzle()
}

fn shard(puzzle: &Puzzle, number: u32, total: u32, method: Method) -> Checkpoint {
    let count = LongCount::new(puzzle, Shard::new(number, total).unwrap()).method(method);
    count
        .solve(&Budget::default().threads(number as usize))
        .found
}

/// Every checkpoint of a count.
fn checkpoints(count: &LongCount) -> Vec<Checkpoint> {
    let mut saved = vec![count.checkpoint().clone()];
    let save = |state: &Checkpoint| {
        saved.push(state.clone());
        Ok::<_, Infallible>(())
    };
    assert!(
        one_thread()
            .run(|cx| count.saving(cx, save))
            .end
            .is_exhaustive()
    );
    saved
}

#[test]
fn shards_add_up_and_every_checkpoint_resumes() {
    let puzzles = prop_oneof![
        recipes(1..=16, 1..=4).prop_map(Recipe::puzzle),
        small_designs().prop_map(|design| design.puzzle()),
    ];
    let methods = prop::sample::select(&[Method::Auto, Method::Join, Method::Portable]);
    let census = Census::of(
        300,
        (puzzles, 1..=4u32, methods),
        |(puzzle, total, method), census| {
            let whole = Count::new(&puzzle).method(Method::Backtrack);
            let Ok(whole) = whole.solve(&one_thread().steps(300_000)).finished() else {
                return;
            };
            let shards: Vec<_> = (1..=total)
                .map(|number| shard(&puzzle, number, total, method))
                .collect();
            assert_eq!(Checkpoint::merge(&shards), Ok(whole.clone()), "{puzzle}");

            let count = LongCount::new(&puzzle, Shard::WHOLE).method(method);
            for saved in checkpoints(&count) {
                let (so_far, line) = (saved.counts(), saved.to_string());
                assert!(so_far.solutions <= whole.solutions && so_far.distinct <= whole.distinct);
                assert_eq!(line.parse().as_ref(), Ok(&saved));
                if !line.contains(" units=0 ") {
                    census.note(puzzle.shape());
                    census.note(if line.contains(" labelled=") {
                        "by visits"
                    } else {
                        "by terms"
                    });
                }
                let resumed = count.clone().resume(saved).unwrap().solve(&one_thread());
                assert_eq!(resumed.found.counts(), whole, "{puzzle}");
            }
        },
    );
    for half_done in ["triangle", "square", "hexagon", "by visits", "by terms"] {
        census.expect(half_done, 20);
    }
}

#[test]
fn each_setting_has_a_fingerprint_of_its_own() {
    let tiles = || {
        Puzzle::builder()
            .tiles([[1, 1, 1, 2]; 4])
            .size(Size::new(2, 2))
    };
    let builders = [
        tiles(),
        tiles().wrap(true),
        tiles().flip(true),
        tiles().usage(Usage::Some),
        tiles().usage(Usage::Any),
        tiles().usage(Usage::Some).missing(1),
        tiles().frame([1, 1, 1, 1, 1, 1, 1, 2]),
        tiles().frame([1, 1, 1, 1, 1, 1, 2, 1]),
    ];
    let puzzles = builders.map(|builder| builder.build().unwrap());
    for puzzle in &puzzles {
        let count = LongCount::new(puzzle, Shard::WHOLE);
        assert!(
            puzzles
                .iter()
                .filter(|it| count.checkpoint().is_of(it))
                .eq([puzzle])
        );
    }
}

#[test]
fn the_split_is_the_same_for_every_kernel_and_is_even() {
    let puzzle = middling();
    let methods = Method::available().filter(|&method| method != Method::Join);
    let results: Vec<_> = methods.map(|method| shard(&puzzle, 2, 3, method)).collect();
    assert!(results.iter().all(|result| *result == results[0]));

    let larger = Recipe::new(6, 6, 5, Rim::Frame, 1).puzzle();
    let steps = |number| {
        let count = LongCount::new(&larger, Shard::new(number, 4).unwrap());
        count
            .method(Method::Portable)
            .solve(&one_thread())
            .stats
            .steps
    };
    let mut steps = [1, 2, 3, 4].map(steps);
    steps.sort_unstable();
    assert!(4 * steps[3] < 5 * steps[0], "{steps:?}");
}

#[test]
fn a_count_that_is_stopped_again_and_again_ends() {
    let puzzle = middling();
    let whole = Count::new(&puzzle).solve(&one_thread());
    let mut count = LongCount::new(&puzzle, Shard::WHOLE);
    let mut runs = 0;
    while !count.checkpoint().is_finished() {
        let outcome = count.solve(&one_thread().steps(whole.stats.steps / 2));
        assert_eq!(outcome.end.is_stopped(), !outcome.found.is_finished());
        count = count
            .resume(outcome.found.to_string().parse().unwrap())
            .unwrap();
        runs += 1;
        assert!(runs < 20);
    }
    assert!(runs > 1);
    assert_eq!(count.checkpoint().counts(), whole.found);
}

#[test]
fn a_failed_save_ends_the_count_without_a_claim() {
    let puzzle = middling();
    let count = LongCount::new(&puzzle, Shard::WHOLE);
    let outcome = one_thread().run(|cx| count.saving(cx, |_| Err("the disk is full")));
    assert_eq!(outcome.found, Err("the disk is full"));
    assert!(!outcome.end.is_exhaustive());
}

#[test]
fn any_change_to_a_checkpoint_is_refused() {
    let puzzle = middling();
    let line = checkpoints(&LongCount::new(&puzzle, Shard::WHOLE))[1].to_string();
    for at in 0..line.len() {
        let mut changed = line.clone().into_bytes();
        changed[at] ^= 1;
        assert!(
            String::from_utf8(changed)
                .unwrap()
                .parse::<Checkpoint>()
                .is_err()
        );
        assert!(line[..at].parse::<Checkpoint>().is_err());
    }
    let newer = line.replacen("/1 ", "/2 ", 1).parse::<Checkpoint>();
    assert_eq!(newer, Err(CheckpointError::Version("2".into())));
    assert!(format!("\u{feff}{line}\r\n").parse::<Checkpoint>().is_ok());
}

#[test]
fn wrong_shards_are_refused_by_name() {
    let [puzzle, other] = [1, 2].map(|seed| Recipe::new(4, 4, 4, Rim::Frame, seed).puzzle());
    let [one, two, three] = [1, 2, 3].map(|number| shard(&puzzle, number, 3, Method::Auto));
    let with =
        |first: Checkpoint| Checkpoint::merge(&[first, two.clone(), three.clone()]).unwrap_err();
    let unfinished = LongCount::new(&puzzle, one.shard());
    let of_four = shard(&puzzle, 1, 4, Method::Auto);

    assert_eq!(with(two.clone()), MergeError::Repeated(1, two.shard()));
    assert_eq!(
        with(unfinished.checkpoint().clone()),
        MergeError::Unfinished(0, one.shard())
    );
    assert_eq!(
        with(shard(&other, 1, 3, Method::Auto)),
        MergeError::OtherPuzzle(0, one.shard())
    );
    assert_eq!(
        with(shard(&puzzle, 1, 3, Method::Join)),
        MergeError::OtherSplit(0, one.shard())
    );
    assert_eq!(
        with(of_four.clone()),
        MergeError::OtherSplit(0, of_four.shard())
    );
    assert_eq!(
        Checkpoint::merge(std::slice::from_ref(&two))
            .unwrap_err()
            .to_string(),
        "shards 1/3, 3/3 are missing"
    );

    let foreign = LongCount::new(&other, one.shard()).resume(one);
    assert_eq!(foreign.err(), Some(CheckpointError::OtherPuzzle));
    assert_eq!(
        unfinished.resume(two.clone()).err(),
        Some(CheckpointError::OtherShard(two.shard()))
    );
}

#[test]
fn a_step_limit_holds_in_every_phase() {
    let puzzle = Recipe::new(12, 12, 12, Rim::Frame, 1).puzzle();
    for steps in [0, 1_000, 100_000, 1_000_000, 20_000_000] {
        let budget = one_thread().steps(steps);
        let count = Count::new(&puzzle).solve(&budget).map(drop);
        for outcome in [count, Solve::first(&puzzle).solve(&budget).map(drop)] {
            assert_eq!(outcome.end, End::Stopped(Stop::Steps));
            assert!(outcome.stats.steps < steps + 1_000_000, "{outcome:?}");
        }
    }
}

#[test]
fn with_little_memory_a_count_is_slower_but_the_same() {
    for puzzle in [middling(), Recipe::new(5, 4, 2, Rim::Frame, 1).puzzle()] {
        let roomy = Count::new(&puzzle).solve(&one_thread()).found;
        for bytes in [50_000, 1_000_000] {
            let tight = Count::new(&puzzle).solve(&Budget::default().threads(2).memory(bytes));
            assert_eq!((&tight.found, tight.end), (&roomy, End::Exhaustive));
        }
    }
}

#[test]
fn a_join_without_room_gives_way_unless_its_split_is_fixed() {
    let puzzle = Recipe::new(5, 4, 3, Rim::Frame, 1).puzzle();
    let (count, tight) = (
        Count::new(&puzzle).method(Method::Join),
        one_thread().memory(5_000),
    );
    assert_eq!(
        count.solve(&tight).finished(),
        count.solve(&one_thread()).finished()
    );
    let long = LongCount::new(&puzzle, Shard::WHOLE).method(Method::Join);
    assert_eq!(long.solve(&tight).end, End::Stopped(Stop::Memory));
}

#[test]
fn progress_rises_to_the_end() {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&heard);
    let budget = one_thread().on_progress(move |now| log.lock().unwrap().extend(now.fraction));
    let puzzle = middling();
    assert!(
        LongCount::new(&puzzle, Shard::WHOLE)
            .solve(&budget)
            .end
            .is_exhaustive()
    );
    let heard = heard.lock().unwrap();
    assert!(
        heard.is_sorted() && heard[0] < 0.5 && heard.last() == Some(&1.0),
        "{heard:?}"
    );
}

#[test]
fn the_shards_of_a_join_share_little_work() {
    let puzzle = Puzzle::parse(include_str!("../../examples/data/macmahon.txt")).unwrap();
    let run = |shard| LongCount::new(&puzzle, shard).solve(&one_thread());
    let whole = run(Shard::WHOLE);
    let shards = [1, 2, 3, 4, 5].map(|number| run(Shard::new(number, 5).unwrap()));
    let steps = shards.each_ref().map(|shard| shard.stats.steps);
    assert!(
        steps.iter().all(|&own| 5 * own < 2 * whole.stats.steps),
        "{steps:?} of {whole:?}"
    );
    // Stored shards add up with new ones only while each has the same cuts.
    assert_eq!(
        shards
            .each_ref()
            .map(|shard| shard.found.counts().solutions),
        [3_136u32, 9_344, 2_496, 67_056, 24_592].map(Into::into)
    );
    assert_eq!(
        Checkpoint::merge(&shards.map(|it| it.found)),
        Ok(whole.found.counts())
    );
}

#[test]
fn a_stopped_count_says_how_far_it_got() {
    let puzzle = Recipe::new(12, 12, 12, Rim::Frame, 1).puzzle();
    let [early, late] = [60_000_000, 90_000_000].map(|steps| {
        Count::new(&puzzle)
            .run(&one_thread().steps(steps))
            .found
            .fraction
    });
    assert!(
        0.0 < early && early < late && late < 1e-6,
        "{early}, {late}"
    );
    assert_eq!(
        Count::new(&middling()).run(&one_thread()).found.fraction,
        1.0
    );
}

/// The time is not tested, since it depends on the machine and its load.
#[test]
fn an_estimate_knows_whether_it_has_seen_solutions() {
    let forecast = |puzzle| Estimate::new(puzzle).solve(&one_thread()).found.unwrap();
    let (small, large) = (middling(), Recipe::new(12, 12, 12, Rim::Frame, 1).puzzle());
    let solutions = Count::new(&small).solve(&one_thread()).found.solutions;
    let (small, large) = (forecast(&small), forecast(&large));
    assert_eq!(
        (small.solutions.to_string(), small.is_by_odds),
        (solutions.to_string(), false)
    );
    assert!(
        large.is_by_odds && large.nodes > 1e9 * small.nodes && small.nodes > 1e3,
        "{small:?} {large:?}"
    );
}

/// A board of 60 by 60 tiles that wraps and flips has 28,800 images.
#[test]
fn comparing_a_solution_with_its_images_is_short_or_can_be_stopped() {
    let torus = |odd_tile: [u8; 4]| {
        let tiles = std::iter::repeat_n([1; 4], 3598).chain([odd_tile; 2]);
        let builder = Puzzle::builder().tiles(tiles).matching(Matching::Same);
        builder.wrap(true).flip(true).build().unwrap()
    };
    let (alike, budget) = (torus([1; 4]), one_thread().steps(20_000_000));
    let counts = Count::new(&alike).solve(&budget).finished().unwrap();
    assert_eq!(
        (counts.solutions, counts.distinct),
        (1u8.into(), 1u8.into())
    );
    assert_eq!(
        Solve::all(&alike).solve(&budget).finished().unwrap().len(),
        1
    );

    // Here most images differ from the solution only far from their first cell.
    let outcome = Solve::all(&torus([2, 1, 1, 1])).solve(&budget);
    assert_eq!(outcome.end, End::Stopped(Stop::Steps));
    assert!(outcome.stats.steps < 21_000_000 && outcome.found.len() <= 1);
}
