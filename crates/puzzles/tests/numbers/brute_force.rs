//! The searches against the brute force. A range of targets is swept forward, one target is sought
//! backward, and whole numbers have a pass of their own, so each is asked for.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use puzzles::numbers::{
    Batch, Binary, Fewest, Literals, Make, Number, Operations, Rules, Targets, Unary,
};

use crate::oracle::{formula_count, reachable};
use crate::strategies::{binary_operations, digits, four_operations, hand, rules};
use crate::{seeded, solve};

/// Asks for a range, and then for single targets in and out of reach.
fn agrees(
    numbers: &[Number],
    rules: &Rules,
    expected: &BTreeMap<Number, usize>,
    picks: [Index; 4],
) {
    let ask = |targets: Targets| {
        let outcome = solve(&Make::new(targets, numbers).unwrap().rules(rules.clone()));
        assert!(outcome.end.is_exhaustive(), "{}", outcome.end);
        for row in outcome.found.rows() {
            let uses = row.answer.map(|answer| answer.uses());
            assert_eq!(
                uses,
                expected.get(&row.target).copied(),
                "for {}",
                row.target
            );
        }
        outcome.found
    };
    let table = ask((-20..=60).into());
    let summary = Make::new(-20..=60, numbers)
        .unwrap()
        .rules(rules.clone())
        .summarize();
    let summary = solve(&summary).found;
    assert_eq!(
        (summary.reached(), summary.first_gap()),
        (table.reached(), table.first_gap())
    );

    let from_one = Make::new(1..=60, numbers)
        .unwrap()
        .rules(rules.clone())
        .summarize();
    let gap = (1..=60)
        .map(Number::from)
        .find(|target| !expected.contains_key(target));
    assert_eq!(
        solve(&from_one.until_first_gap(true)).found.first_gap(),
        gap
    );
    let wholes = expected.keys().filter(|value| Targets::All.contains(value));
    assert_eq!(ask(Targets::All).reached(), wholes.count());
    for pick in picks.iter().filter(|_| !expected.is_empty()) {
        let value = expected.keys().nth(pick.index(expected.len())).unwrap();
        ask(value.into());
        ask(value.add(1).unwrap().into());
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn binary_operations_reach_the_same(numbers in hand(1..=5), rules in rules(binary_operations(), 4), picks: [Index; 4]) {
        agrees(&numbers, &rules, &reachable(&numbers, &rules, 0), picks);
    }

    #[test]
    fn literals_reach_the_same(
        numbers in digits(1..=4),
        rules in rules(four_operations(), 2),
        literals in select(&[Literals::Concat, Literals::Decimal][..]),
        repeat: bool,
        picks: [Index; 4],
    ) {
        let rules = rules.with_literals(literals).repeat(repeat);
        agrees(&numbers, &rules, &reachable(&numbers, &rules, 0), picks);
    }

    /// With `neg` only magnitudes are stored.
    #[test]
    fn signs_reach_the_same(numbers in hand(1..=4), rules in rules(binary_operations(), 3), picks: [Index; 4]) {
        let operations = rules.operations().clone().with(Unary::neg())?;
        let rules = rules.with_operations(operations).whole(false).natural(false);
        agrees(&numbers, &rules, &reachable(&numbers, &rules, 1), picks);
    }

    /// These searches are bounded, but they must cover every short chain on short values.
    #[test]
    fn unary_operations_reach_at_least_as_much(
        numbers in digits(1..=3),
        rules in rules(vec![
            Binary::add().into(),
            Binary::sub().into(),
            Binary::div().into(),
            Unary::neg().into(),
            Unary::sqrt().into(),
            Unary::percent().into(),
            Unary::function("less", |a| a.sub(5)).into(),
            Unary::function("back", |a| Number::ONE.sub(a)).inverse(|r| Number::ONE.sub(r)).into(),
        ], 4),
        pick: Index,
    ) {
        let expected = reachable(&numbers, &rules, 1);
        let table = solve(&Make::new(-9..=30, &numbers)?.rules(rules.clone()));
        for row in table.found.rows() {
            prop_assert!(row.answer.is_some() || !expected.contains_key(&row.target), "{}", row.target);
        }
        if let Some(value) = expected.keys().nth(pick.index(expected.len().max(1))) {
            prop_assert_eq!(solve(&Make::new(value, &numbers)?.rules(rules)).found.reached(), 1);
        }
    }

    #[test]
    fn powers_reach_the_same(numbers in digits(2..=3), in_order: bool, negation: bool, target in -9..=30) {
        let mut operations = Operations::basic().with(Binary::pow())?;
        if negation {
            operations = operations.with(Unary::neg())?;
        }
        let rules = Rules::new(operations).in_order(in_order);
        let expected = reachable(&numbers, &rules, 1);
        for targets in [Targets::from(target), (-9..=30).into()] {
            for row in solve(&Make::new(targets, &numbers)?.rules(rules.clone())).found.rows() {
                prop_assert_eq!(row.answer.is_some(), expected.contains_key(&row.target), "{}", row.target);
            }
        }
    }

    #[test]
    fn every_answer_is_listed_once(numbers in hand(2..=5), rules in rules(four_operations(), 4), first in 0..12_i32) {
        let make = |targets: Targets| Batch::new(rules.clone()).make(targets, &numbers)?.all_answers();
        let counts = [first, first + 1].map(|target| formula_count(&target.into(), &numbers, &rules));
        prop_assert_eq!(solve(&make(first.into())?).found.iter().len(), counts[0]);
        prop_assert_eq!(solve(&make((first..=first + 1).into())?).found.iter().len(), counts[0] + counts[1]);
    }

    #[test]
    fn the_closest_value_is_the_lower_of_the_nearest(numbers in hand(1..=4), rules in rules(binary_operations(), 4), first in -30..300) {
        let expected = reachable(&numbers, &rules, 0);
        for targets in [Targets::from(first), (first..=first + 20).into()] {
            for row in solve(&Make::new(targets, &numbers)?.rules(rules.clone()).closest(true)).found.rows() {
                let nearest = expected.keys().min_by_key(|value| value.sub(&row.target).unwrap().abs());
                prop_assert_eq!(row.answer.map(|answer| answer.value()), nearest);
            }
        }
    }

    #[test]
    fn a_whole_summary_counts_the_same(numbers in prop::collection::vec(1..60, 1..=5), subset: bool, first in 0..200) {
        let numbers: Vec<_> = numbers.into_iter().map(Number::from).collect();
        let (rules, targets) = (Rules::countdown().subset(subset), Targets::from(first..=first + 300));
        let expected = reachable(&numbers, &rules, 0).into_keys().filter(|value| targets.contains(value)).count();
        prop_assert_eq!(solve(&Batch::new(rules).make(targets, &numbers)?.summarize()).found.reached(), expected);
    }
}

#[test]
fn the_fewest_copies_are_those_of_the_brute_force() {
    let rules = Rules::basic().with_literals(Literals::Concat);
    for digit in [1, 4, 7] {
        let expected = reachable(
            &vec![Number::from(digit); 6],
            &rules.clone().subset(true),
            0,
        );
        let outcome = solve(&Fewest::new(0..=120, digit).unwrap().rules(rules.clone()));
        assert!(outcome.end.is_exhaustive());
        assert_eq!(outcome.found.reached(), 121);
        for answer in &outcome.found {
            let uses = Some(answer.uses()).filter(|&uses| uses <= 6);
            assert_eq!(uses, expected.get(answer.target()).copied(), "{answer}");
        }
    }
}

#[test]
fn the_fewest_copies_keep_the_grouping_that_whole_steps_need() {
    let floor = |operations: Operations| operations.with(Unary::floor()).unwrap();
    let fewest = |target: i64, digit: u64, rules: Rules| {
        let rules = rules.with_literals(Literals::Concat).natural(true);
        let found = solve(&Fewest::new(target, digit).unwrap().rules(rules)).found;
        let answer = found.iter().next().unwrap();
        (answer.uses(), answer.cost())
    };
    // `555 / 5 - (55 - 5)` and `(3 * 3 - 3) * 33 - (33 * 3 - 3)` have no other grouping without `+`.
    let no_sum = floor(Operations::basic().without("add"));
    assert_eq!(fewest(61, 5, Rules::new(no_sum.clone())).0, 7);
    assert_eq!(fewest(102, 3, Rules::new(no_sum.without("div"))), (9, 11));
}
