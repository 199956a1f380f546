//! Hands of eight numbers and more, where the pass in whole numbers and the meeting at the centre do
//! the work. The four operations written as closures take neither, and serve as the reference.

use puzzles::End;
use puzzles::numbers::{
    Answer, Binary, Literals, Make, Operands, Operations, Precedence, Rules, Targets, Unary,
};

use crate::solve;

fn closures() -> Operations {
    let quotient = |a: &puzzles::numbers::Number, b: &puzzles::numbers::Number| match a.is_zero()
        && b.is_zero()
    {
        true => Ok(Operands::Any),
        false => a.div(b).map(Operands::One),
    };
    let operations = [
        Binary::infix("+", Precedence::Sum, |a, b| a.add(b))
            .commutative()
            .inverse(|sum, a| sum.sub(a)),
        Binary::infix("-", Precedence::Sum, |a, b| a.sub(b))
            .left_inverse(|r, b| r.add(b))
            .right_inverse(|r, a| a.sub(r)),
        Binary::infix("*", Precedence::Product, |a, b| a.mul(b))
            .commutative()
            .inverse(quotient),
        Binary::infix("/", Precedence::Product, |a, b| a.div(b))
            .left_inverse(|r, b| r.mul(b))
            .right_inverse(move |r, a| quotient(a, r)),
    ];
    operations
        .into_iter()
        .try_fold(Operations::none(), Operations::with)
        .unwrap()
}

#[test]
fn the_special_searches_reach_what_the_general_one_does_in_fewer_steps() {
    let hand = [1, 2, 2, 3, 3, 5, 5, 7];
    for rules in [
        Rules::basic(),
        Rules::basic().subset(true),
        Rules::countdown(),
        Rules::krypto(),
    ] {
        let make = |targets: Targets, rules| Make::new(targets, hand).unwrap().rules(rules);
        let reference = rules.clone().with_operations(closures());
        let range = || Targets::from(1000..=2000);
        let truth = solve(&make(range(), reference.clone()).any_answer(true)).found;
        let table = solve(&make(range(), rules.clone())).found;
        assert!(
            table
                .iter()
                .map(|answer| answer.target())
                .eq(truth.iter().map(|answer| answer.target()))
        );
        assert!((100..1000).contains(&table.reached()));

        let gap = Targets::from(truth.first_gap().unwrap());
        let [special, general] = [rules, reference].map(|rules| solve(&make(gap.clone(), rules)));
        assert_eq!((special.found.reached(), special.end), (0, End::Exhaustive));
        assert!(special.stats.steps * 5 < general.stats.steps);
    }
}

/// The backward search alone takes over 1,200,000 steps for each gap, so these show that the centre ran.
#[test]
fn the_centre_takes_joined_digits_and_negative_numbers() {
    let joined = Rules::basic().with_literals(Literals::Concat);
    for (hand, rules, [reached, gap]) in [
        ([1, 1, 2, 2, 3, 3, 7, 7], joined, [30_001, 900_001]),
        (
            [-1, 2, 2, 3, 3, -5, 5, 7],
            Rules::basic().subset(true),
            [3008, 3029],
        ),
    ] {
        let ask = |target, rules: &Rules| {
            solve(
                &Make::new(target, hand)
                    .unwrap()
                    .rules(rules.clone())
                    .summarize(),
            )
        };
        let reference = rules.clone().with_operations(closures());
        for (target, count) in [(reached, 1), (gap, 0)] {
            let [special, general] = [&rules, &reference].map(|rules| ask(target, rules));
            assert_eq!(
                (special.found.reached(), general.found.reached()),
                (count, count)
            );
            assert_eq!(special.end, End::Exhaustive);
            assert!(special.stats.steps < 800_000, "{}", special.stats.steps);
        }
    }
}

/// Only the range that has a negative target stores negative values.
#[test]
fn leaving_out_negative_steps_loses_no_answer_and_no_cost() {
    let ask = |first| {
        let make = Make::new(first..=6000, [0, 2, 2, 3, 3, 5, 5, 7]).unwrap();
        solve(&make.rules(Rules::basic().with_effort(2)))
    };
    let (unsigned, signed) = (ask(0), ask(-1));
    let rank = |answer: &Answer| (answer.target().clone(), answer.cost(), answer.is_simplest());
    assert!(
        unsigned
            .found
            .iter()
            .map(rank)
            .eq(signed.found.iter().skip(1).map(rank))
    );
    assert!((1000..2000).contains(&unsigned.found.reached()));
    assert!(unsigned.found.iter().all(Answer::is_simplest));
    assert!(unsigned.stats.peak_memory * 4 < signed.stats.peak_memory * 3);
}

/// OEIS A060315.
#[test]
fn the_numbers_up_to_n_first_miss_these() {
    for (n, gap) in (1..).zip([2, 4, 10, 29, 76, 284, 1413, 7187, 38103]) {
        let make = Make::new(1..=40_000, 1..=n)
            .unwrap()
            .rules(Rules::basic().subset(true));
        let outcome = solve(&make.summarize().until_first_gap(true));
        assert_eq!(
            (outcome.found.first_gap(), outcome.found.targets()),
            (Some(gap.into()), gap)
        );
        assert_eq!(outcome.end, End::Exhaustive);
    }
}

#[test]
fn more_effort_proves_the_simplest_answer_from_more_numbers() {
    let is_proved = |effort| {
        let make = Make::new(9973, 1..=10).unwrap();
        let found = solve(&make.rules(Rules::basic().with_effort(effort))).found;
        found.iter().next().unwrap().is_simplest()
    };
    assert_eq!((is_proved(1), is_proved(2)), (false, true));
}

#[test]
fn a_value_near_10958_is_found_without_a_sweep() {
    let operations = Operations::basic()
        .with(Binary::pow())
        .unwrap()
        .with(Unary::neg())
        .unwrap();
    let rules = Rules::new(operations)
        .with_literals(Literals::Concat)
        .in_order(true);
    let outcome = solve(&Make::new(10958, 1..=9).unwrap().rules(rules).closest(true));
    let value = outcome.found.iter().next().unwrap().value().to_f64();
    assert!(
        outcome.found.reached() == 0 && (value - 10958.0).abs() < 0.5,
        "{value}"
    );
    assert!(matches!(outcome.end, End::Bounded(_)));
}

/// Up to sign, `1 - 2` is a value that fewer numbers make.
#[test]
fn a_negative_target_may_need_a_number_only_for_its_sign() {
    let make = Make::new(-15_975_963_730_i64, [1, 2, 101, 103, 107, 109, 113, 127]).unwrap();
    assert_eq!(
        solve(&make.rules(Rules::basic().subset(true)).any_answer(true))
            .found
            .reached(),
        1
    );
}

#[test]
fn a_target_that_no_step_may_give_is_ruled_out_at_once() {
    for target in ["1/2", "-5", "0"] {
        let outcome = solve(
            &Make::new(crate::number(target), 1..=12)
                .unwrap()
                .rules(Rules::basic().whole(true)),
        );
        assert_eq!((outcome.found.reached(), outcome.end), (0, End::Exhaustive));
        assert!(outcome.stats.steps < 2_000_000);
    }
}
