//! A range of targets finds whatever each of them finds alone.

use std::ops::RangeInclusive;

use puzzles::numbers::{Answers, Batch, Literals, Number, Operations, Rules, Unary};

use crate::solve;

/// The answers to `targets`, once no target that they lack has been found alone.
fn table(hand: &[i32], rules: Rules, targets: RangeInclusive<i64>) -> Answers {
    let batch = Batch::new(rules);
    let table = solve(&batch.make(targets, hand.iter().copied()).unwrap()).found;
    for row in table.rows().filter(|row| row.answer.is_none()) {
        let alone = solve(&batch.make(&row.target, hand.iter().copied()).unwrap()).found;
        assert_eq!(alone.reached(), 0, "{alone}");
    }
    table
}

/// These need chains of 4, which the targets below them must not use up.
#[test]
fn the_last_target_of_a_range_gets_the_longest_chains() {
    for last in [5912, 8666] {
        let make = Batch::new(Rules::classic()).make(last - 300..=last, [4; 4]);
        let table = solve(&make.unwrap()).found;
        assert!(table.get(last).is_some() && table.reached() < 200);
    }
}

/// These ranges are swept forward, and a target alone is sought backward.
#[test]
fn a_sweep_misses_nothing_that_is_found_backward() {
    let single = Rules::tchisla().with_literals(Literals::Plain);
    for (hand, rules) in [
        (&[4, 4][..], Rules::classic()),
        (&[4, 4, 4], Rules::classic()),
        (&[2, 3, 8], single.subset(true)),
    ] {
        let reached = table(hand, rules, 0..=300).reached();
        assert!((20..290).contains(&reached), "{reached}");
    }
}

#[test]
fn more_operations_leave_no_early_gap() {
    let further = [
        Unary::double_factorial(),
        Unary::gamma(),
        Unary::subfactorial(),
    ];
    let operations = further
        .into_iter()
        .try_fold(Operations::classic(), Operations::with);
    let rules = Rules::classic().with_operations(operations.unwrap());
    let make = Batch::new(rules).make(0..=7000, [4; 4]).unwrap();
    assert_eq!(solve(&make.summarize()).found.first_gap(), None::<Number>);
}
