//! Difficulty against a plain enumeration of every try.

use std::collections::HashMap;

use proptest::prelude::*;
use puzzles::numbers::{Make, Number, Rater, Rules};
use puzzles::{Budget, Solver};

use crate::seeded;

fn bits(number: &Number) -> i32 {
    number
        .to_rational()
        .unwrap()
        .numer()
        .bits()
        .try_into()
        .unwrap()
}

/// The model as the manual states it.
fn chance(
    numbers: &[Number],
    target: &Number,
    rules: &Rules,
    known: &mut HashMap<Vec<Number>, f64>,
) -> f64 {
    if let Some(&chance) = known.get(numbers) {
        return chance;
    }
    let (mut sum, mut tries) = (0.0, 0.0);
    for j in 1..numbers.len() {
        for i in (0..j).filter(|i| !rules.is_in_order() || i + 1 == j) {
            let (a, b) = (&numbers[i], &numbers[j]);
            let steps = [
                (a.add(b), 1.0),
                (a.mul(b), 1.0),
                (a.sub(b), 1.0),
                (a.div(b), 0.58),
                (b.sub(a), 1.0),
                (b.div(a), 0.58),
            ];
            for (result, own) in steps
                .into_iter()
                .take(if rules.is_in_order() { 4 } else { 6 })
            {
                tries += 1.0;
                let Some(result) = result.ok().filter(|result| rules.allows_step(result)) else {
                    continue;
                };
                let factors = [
                    (a == b, 1.8),
                    (!result.is_integer(), 0.055),
                    (result.is_negative(), 0.2),
                ];
                let ease = own
                    * 0.82f64.powi(bits(a).min(bits(b)))
                    * 0.76f64.powi(bits(&result))
                    * factors
                        .iter()
                        .filter(|it| it.0)
                        .map(|it| it.1)
                        .product::<f64>();
                let mut rest = numbers.to_vec();
                rest[i] = result;
                rest.remove(j);
                if !rules.is_in_order() {
                    rest.sort();
                }
                sum += ease
                    * if rest.len() == 1 {
                        f64::from(rest[0] == *target)
                    } else {
                        chance(&rest, target, rules, known)
                    };
            }
        }
    }
    known.insert(numbers.to_vec(), sum / tries);
    sum / tries
}

fn difficulties(
    targets: std::ops::RangeInclusive<i32>,
    numbers: &[i32],
    rules: &Rules,
) -> Vec<(Number, f64)> {
    let make = Make::new(targets, numbers.iter().copied())
        .unwrap()
        .rules(rules.clone());
    let answers = make
        .any_answer(numbers.len() > 6)
        .solve(&Budget::default())
        .found;
    let rater = Rater::new(rules, numbers.iter().copied());
    Vec::from_iter(
        answers
            .iter()
            .map(|answer| (answer.target().clone(), rater.difficulty(answer))),
    )
}

#[test]
fn a_rating_is_the_sum_over_all_tries() {
    let rated = std::cell::Cell::new(0);
    let mut runner = proptest::test_runner::TestRunner::new(seeded(60));
    let hands = (
        prop::collection::vec(-2..14, 2..=5),
        any::<bool>(),
        any::<bool>(),
    );
    let result = runner.run(&hands, |(numbers, in_order, natural)| {
        let rules = Rules::basic().in_order(in_order).natural(natural);
        let hand = Vec::from_iter(numbers.iter().map(|&number| Number::from(number)));
        for (target, difficulty) in difficulties(0..=30, &numbers, &rules)
            .into_iter()
            .step_by(5)
        {
            let expected = -chance(&hand, &target, &rules, &mut HashMap::new()).log2();
            prop_assert!(
                (difficulty - expected).abs() < 0.006,
                "{target}: {difficulty}, {expected}"
            );
            rated.set(rated.get() + 1);
        }
        Ok(())
    });
    result.unwrap();
    assert!(rated.get() > 100, "{}", rated.get());
}

#[test]
fn any_hand_and_rules_are_rated() {
    let fours = difficulties(0..=40, &[4, 4, 4, 4], &Rules::classic());
    assert!(fours[16].1 < fours[31].1 && fours[31].1 < 60.0, "{fours:?}");

    let round = difficulties(100..=952, &[25, 50, 75, 100, 3, 6], &Rules::countdown());
    let of = |target: i32| round.iter().find(|it| it.0 == target.into()).unwrap().1;
    assert!(of(100) == 0.0 && of(125) < of(318) && of(318) < of(952));

    let large = Vec::from_iter(1..=9);
    let [low, high] =
        [10, 997].map(|target| difficulties(target..=target, &large, &Rules::basic())[0].1);
    assert!(low < high && high < 100.0, "{low} {high}");
}

#[test]
fn samples_of_a_large_hand_come_near_the_sum() {
    let numbers = [1, 2, 2, 3, 4, 6, 9];
    for target in [24, 317] {
        let hand = numbers.map(Number::from);
        let expected = -chance(&hand, &target.into(), &Rules::krypto(), &mut HashMap::new()).log2();
        let sampled = difficulties(target..=target, &numbers, &Rules::krypto())[0].1;
        assert!(
            (sampled - expected).abs() < 1.0,
            "{target}: {sampled}, {expected}"
        );
    }
}
