//! The simplest answer, against the brute force, and the same however it is asked for.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;
use puzzles::numbers::{
    Answer, Batch, Binary, Literals, Make, Number, Operations, Rules, Targets, Unary,
};
use puzzles::{Budget, Solver};

use crate::oracle::simplest;
use crate::strategies::{binary_operations, digits, four_operations, hand, rules};
use crate::{seeded, solve};

/// Checks the answers to a range, and to two of the hand's values alone, against the brute force
/// with chains of `chain`. Returns how many answers there were, and how many were proved.
fn check(cases: impl Strategy<Value = (Vec<Number>, Rules)>, chain: usize) -> (usize, usize) {
    let counts = std::cell::Cell::new((0, 0));
    let run = TestRunner::new(seeded(120)).run(
        &(cases, any::<[Index; 2]>()),
        |((numbers, rules), picks)| {
            let truth = simplest(&numbers, &rules, chain);
            let alone = picks
                .iter()
                .filter_map(|pick| truth.keys().nth(pick.index(truth.len().max(1))));
            for targets in alone.map(Targets::from).chain([(-12..=40).into()]) {
                for answer in &solve(&Make::new(targets, &numbers)?.rules(rules.clone())).found {
                    let (answers, proved) = counts.get();
                    counts.set((answers + 1, proved + usize::from(answer.is_simplest())));
                    // Longer chains than the brute force's may do better, but a proved answer never worse.
                    if let Some(&(uses, _, cost)) =
                        truth.get(answer.target()).filter(|_| answer.is_simplest())
                    {
                        let (rank, least) = ((answer.uses(), answer.cost()), (uses, cost));
                        prop_assert!(
                            rank == least || rank < least && chain > 1,
                            "{answer} is not {least:?}"
                        );
                    }
                }
            }
            Ok(())
        },
    );
    run.unwrap();
    counts.get()
}

fn with(rules: Rules, unary: Unary) -> Rules {
    let operations = rules.operations().clone().with(unary).unwrap();
    rules.with_operations(operations)
}

#[test]
fn binary_operations_are_proved() {
    let recosted =
        (rules(four_operations(), 4), [1..6_u8, 1..6, 1..6, 1..6]).prop_map(|(rules, costs)| {
            let binary = rules
                .operations()
                .binary()
                .iter()
                .zip(costs)
                .map(|(binary, cost)| binary.clone().with_cost(cost));
            let operations = binary
                .into_iter()
                .try_fold(Operations::none(), Operations::with);
            rules.with_operations(operations.unwrap())
        });
    let all_four =
        rules(four_operations(), 1).prop_map(|rules| rules.with_operations(Operations::basic()));
    let (answers, proved) = check(
        (
            hand(1..=5),
            prop_oneof![recosted, all_four, rules(binary_operations(), 4)],
        ),
        0,
    );
    assert!(answers > 1500 && proved == answers, "{proved} of {answers}");
}

#[test]
fn literals_are_proved() {
    let literals = select(&[Literals::Concat, Literals::Decimal][..]);
    let rules = (rules(four_operations(), 3), literals, any::<bool>());
    let rules =
        rules.prop_map(|(rules, literals, repeat)| rules.with_literals(literals).repeat(repeat));
    let (answers, proved) = check((digits(1..=4), rules), 0);
    assert!(answers > 800 && proved == answers, "{proved} of {answers}");
}

#[test]
fn negation_is_proved() {
    let rules = rules(four_operations(), 4).prop_map(|rules| with(rules, Unary::neg()));
    let (answers, proved) = check((hand(1..=4), rules), 1);
    assert!(answers > 800 && proved == answers, "{proved} of {answers}");
}

#[test]
fn chains_are_proved_only_where_nothing_cheaper_was_skipped() {
    let unary = select(vec![
        Unary::sqrt(),
        Unary::percent(),
        Unary::function("less", |a| a.sub(5)).with_cost(1),
    ]);
    let rules = (rules(four_operations(), 3), unary)
        .prop_map(|(rules, unary)| with(with(rules, unary), Unary::neg()));
    let (answers, proved) = check((digits(1..=3), rules), 2);
    assert!(proved > 300 && proved < answers, "{proved} of {answers}");
}

#[test]
fn cheap_literals_and_signs_are_found() {
    let answer = |make: Make| {
        let found = solve(&make).found;
        let answer = found.iter().next().unwrap();
        (answer.cost(), answer.is_simplest())
    };
    let decimals = Rules::basic().with_literals(Literals::Decimal);
    assert_eq!(
        answer(Make::new(0, [2, 0, 9]).unwrap().rules(decimals)),
        (3, true)
    );
    let in_order = with(Rules::basic(), Unary::neg()).in_order(true);
    assert_eq!(
        answer(Make::new(5, [2, 0, 2, 7]).unwrap().rules(in_order)),
        (4, true)
    );
    let powers = Operations::basic().with(Binary::pow()).unwrap();
    assert_eq!(
        answer(Make::new(24, [1, 2, 3, 4]).unwrap().rules(powers)),
        (4, true)
    );
}

#[test]
fn an_answer_is_the_same_alone_in_a_range_in_a_batch_and_with_little_memory() {
    let hands: [(&[i32], Rules, i64); 4] = [
        (&[2, 3, 5, 7, 11, 13, 17], Rules::basic(), 20_000),
        (&[0, 3, 3, 8, 8, 25], Rules::basic(), -150),
        (&[25, 50, 75, 100, 3, 6], Rules::basic().subset(true), 9000),
        (
            &[1, 2, 3, 4, 5, 6],
            Rules::basic()
                .with_literals(Literals::Concat)
                .in_order(true),
            1000,
        ),
    ];
    let mut fractional = 0;
    for (hand, rules, first) in hands {
        let make = |targets: Targets| {
            Make::new(targets, hand.iter().copied())
                .unwrap()
                .rules(rules.clone())
        };
        let (range, batch) = (
            solve(&make((first..=first + 299).into())).found,
            Batch::new(rules.clone()),
        );
        let is_natural = |answer: &&Answer| {
            answer
                .expression()
                .steps()
                .unwrap()
                .iter()
                .all(|step| step.value.is_integer() && !step.value.is_negative())
        };
        let (natural, others): (Vec<_>, Vec<_>) = range.iter().partition(is_natural);
        fractional += others.len().min(12);
        for answer in natural
            .into_iter()
            .take(3)
            .chain(others.into_iter().take(12))
        {
            let (alone, tight) = (
                make(answer.target().into()),
                Budget::default().memory(3 << 20),
            );
            let batched = batch.make(answer.target(), hand.iter().copied()).unwrap();
            assert!(answer.is_simplest(), "{answer}");
            for found in [
                solve(&alone).found,
                solve(&batched).found,
                alone.solve(&tight).found,
            ] {
                assert_eq!(found.iter().next(), Some(answer));
            }
        }
    }
    assert!(fractional >= 24, "{fractional}");
}

#[test]
fn the_closest_value_gets_its_simplest_answer() {
    let make = |target| {
        Make::new(target, [3, 5, 7, 2, 3, 75])
            .unwrap()
            .rules(Rules::countdown())
    };
    let near = solve(&make(Targets::from(3000..=3200)).closest(true)).found;
    let inexact: Vec<_> = near.iter().filter(|answer| !answer.is_exact()).collect();
    assert!(inexact.len() > 20);
    for answer in inexact {
        let alone = solve(&make(answer.target().into()).closest(true)).found;
        let exact = solve(&make(answer.value().into())).found;
        assert_eq!(alone.iter().next(), Some(answer));
        assert_eq!(exact.get(answer.value()), Some(answer.expression()));
    }
}
