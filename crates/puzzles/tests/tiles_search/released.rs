//! Checkpoints and shard results that version 0.2.0 wrote. A `.states` file starts with the
//! solutions, the distinct and the labelled count of its puzzle. Half-done checkpoints of the
//! backtracker, the kernel and the join follow, and then three shards, of which one is half done.

use puzzles::tiles::{Checkpoint, Counts, LongCount, MergeError, Method, Puzzle, Shard};
use puzzles::{Budget, Solver};

macro_rules! stored {
    ($($name:literal)*) => {[$((
        include_str!(concat!("released/", $name, ".txt")),
        include_str!(concat!("released/", $name, ".states")),
    )),*]};
}

/// Between them they have every way of breaking symmetry, placed tiles with twins, and boards that
/// a half or a quarter turn leaves as they are.
const STORED: [(&str, &str); 8] =
    stored!("fixed" "framed" "halves" "oblong" "placed" "quarter" "turned" "twins");

fn read(states: &str) -> (Counts, Vec<Checkpoint>) {
    let (counts, checkpoints) = states.split_once('\n').unwrap();
    let mut numbers = counts.split(' ').map(|number| number.parse().unwrap());
    let [solutions, distinct, labelled] = [(); 3].map(|()| numbers.next().unwrap());
    let counts = Counts {
        solutions,
        distinct,
        labelled,
    };
    let checkpoints = checkpoints.lines().map(|line| line.parse().unwrap());
    (counts, checkpoints.collect())
}

fn finish(count: LongCount) -> Checkpoint {
    count.solve(&Budget::default().threads(1)).found
}

#[test]
fn half_done_checkpoints_resume_to_the_right_count() {
    let (mut half_done, mut merged) = (0, 0);
    for (text, states) in STORED {
        let (puzzle, (counts, checkpoints)) = (Puzzle::parse(text).unwrap(), read(states));
        let mut shards = Vec::new();
        for stored in checkpoints {
            half_done += usize::from(!stored.is_finished() && stored.fraction() > 0.0);
            let count = LongCount::new(&puzzle, stored.shard());
            match finish(count.resume(stored).unwrap()) {
                whole if whole.shard() == Shard::WHOLE => assert_eq!(whole.counts(), counts),
                shard => shards.push(shard),
            }
        }
        if !shards.is_empty() {
            assert_eq!(Checkpoint::merge(&shards), Ok(counts));
            merged += 1;
        }
    }
    assert_eq!((half_done, merged), (26, 7));
}

/// A shard that is counted today must add up with those that were stored.
#[test]
fn the_split_into_shards_is_the_released_one() {
    for (text, states) in STORED {
        let puzzle = Puzzle::parse(text).unwrap();
        for stored in read(states).1.into_iter().filter(Checkpoint::is_finished) {
            assert_eq!(finish(LongCount::new(&puzzle, stored.shard())), stored);
        }
    }
    let fridge = Puzzle::parse(include_str!("../../examples/data/fridge.txt")).unwrap();
    let (tree, join) = include_str!("released/fridge.states")
        .split_once('\n')
        .unwrap();
    let first = LongCount::new(&fridge, Shard::new(1, 2).unwrap());
    assert_eq!(finish(first.clone()).to_string(), tree);
    // The cuts of a join are now dealt out in another way, and the two ways must not mix.
    let second = finish(LongCount::new(&fridge, Shard::new(2, 2).unwrap()).method(Method::Join));
    let merged = Checkpoint::merge(&[join.parse().unwrap(), second]);
    assert!(matches!(merged, Err(MergeError::OtherSplit(..))));
}
