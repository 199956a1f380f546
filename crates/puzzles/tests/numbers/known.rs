//! Published results, and the cases that other solvers get wrong.

use puzzles::End;
use puzzles::numbers::{
    Batch, Binary, Digits, Fewest, Literals, Make, Number, Operations, Rules, Unary,
};

use crate::solve;

#[test]
fn four_fours_reach_all_but_two_up_to_500() {
    let outcome = solve(&Digits::new(4, 4, 0..=500).unwrap());
    let missing = outcome.found.rows().filter(|row| row.answer.is_none());
    assert!(
        missing
            .map(|row| row.target)
            .eq([413, 487].map(Number::from))
    );
    assert!(matches!(outcome.end, End::Bounded(_)));
    assert_eq!(outcome.found.get(16).unwrap().to_string(), "4 + 4 + 4 + 4");
}

#[test]
fn three_nines_need_long_chains() {
    assert_eq!(
        solve(&Digits::new(9, 3, 0..=100).unwrap()).found.reached(),
        93
    );
}

#[test]
fn more_effort_reaches_more() {
    let reached = |effort| {
        let digits = Digits::new(4, 1, Number::ONE.div(25_000_000_000_000_i64).unwrap()).unwrap();
        solve(&digits.rules(Rules::classic().with_effort(effort)))
            .found
            .reached()
    };
    assert_eq!((reached(1), reached(2)), (0, 1));
}

#[test]
fn the_24_game_has_1362_hands_with_3894_answers() {
    let batch = Batch::new(Rules::basic());
    let (mut solvable, mut answers) = (0, 0);
    for code in 0..13_i32.pow(4) {
        let hand = [1, 13, 169, 2197].map(|place| code / place % 13 + 1);
        if hand.is_sorted() {
            let found = solve(&batch.make(24, hand).unwrap().all_answers().unwrap()).found;
            solvable += found.reached();
            answers += found.iter().len();
        }
    }
    assert_eq!((solvable, answers), (1362, 3894));
}

#[test]
fn fractions_and_large_products_are_exact() {
    let answer = |numbers: &[i32]| {
        let found = solve(&Make::new(24, numbers.iter().copied()).unwrap()).found;
        found.get(24).map(ToString::to_string)
    };
    assert_eq!(answer(&[3, 3, 8, 8]).as_deref(), Some("8 / (3 - 8 / 3)"));
    assert_eq!(answer(&[5, 5, 5, 5]).as_deref(), Some("5 * 5 - 5 / 5"));
    assert!(answer(&[65536, 65536, 24]).is_some());
    assert_eq!(answer(&[1, 1, 1, 1]), None);
}

#[test]
fn numbers_past_a_machine_word_leave_a_proof_whole() {
    let huge = [1_u64 << 60, (1 << 61) + 1, (1 << 62) + 3, 3, 5].map(Number::from);
    let product = huge
        .iter()
        .try_fold(Number::ONE, |product, factor| product.mul(factor))
        .unwrap();
    for (target, reached) in [(product.clone(), 1), (product.add(1).unwrap(), 0)] {
        let outcome = solve(&Make::new(target, &huge).unwrap());
        assert_eq!(
            (outcome.found.reached(), outcome.end),
            (reached, End::Exhaustive)
        );
    }
}

/// OEIS A182002.
#[test]
fn n_copies_of_n_first_miss_these() {
    for (n, gap) in (1..).zip([2, 2, 1, 10, 13, 22, 38, 91, 195]) {
        let outcome = solve(&Digits::new(n, n, 1..=200).unwrap().rules(Rules::basic()));
        assert_eq!(
            (outcome.found.first_gap(), outcome.end),
            (Some(gap.into()), End::Exhaustive)
        );
    }
}

#[test]
fn digits_in_order_keep_it() {
    let rules = Rules::basic()
        .with_literals(Literals::Concat)
        .in_order(true);
    let found = solve(&Make::new(100, 1..=9).unwrap().rules(rules)).found;
    let digits = found
        .get(100)
        .unwrap()
        .literals()
        .flat_map(|literal| literal.digits());
    assert!(digits.eq(1..=9));
}

/// Each needs huge factorials or odd roots that cancel. A target alone is sought backward, and a
/// range meets the same values in its tables.
#[test]
fn records_with_odd_values_are_matched() {
    for (digit, target, copies) in [
        (4, 93, 4),
        (4, 649, 4),
        (4, 701, 4),
        (4, 1401, 6),
        (4, 1521, 5),
        (5, 1280, 5),
        (6, 448, 6),
        (6, 182, 6),
        (7, 1024, 6),
        (8, 1875, 7),
        (3, 3071, 6),
        (5, 3838, 6),
        (6, 3070, 7),
        (7, 3708, 8),
    ] {
        for first in [target, target - 40] {
            let found = solve(&Fewest::new(first..=target, digit).unwrap()).found;
            let answer = found.iter().next_back().unwrap();
            assert_eq!(
                (answer.target(), answer.uses()),
                (&target.into(), copies),
                "{answer}"
            );
        }
    }
}

#[test]
fn a_target_may_be_the_root_of_a_large_prime() {
    let target = Number::from(202).div(100).unwrap().sqrt().unwrap();
    assert_eq!(
        solve(&Digits::new(2, 2, target).unwrap()).found.reached(),
        1
    );
}

#[test]
fn a_large_hand_finds_an_easy_target() {
    assert_eq!(solve(&Make::new(1000, 1..=16).unwrap()).found.reached(), 1);
    assert_eq!(
        solve(&Digits::new(4, 64, 0..=20).unwrap()).found.reached(),
        21
    );
}

#[test]
fn the_closest_value_may_be_a_root() {
    let operations = Operations::none()
        .with(Binary::root())
        .unwrap()
        .with(Binary::sub())
        .unwrap();
    let closest = |target, numbers: &[i32]| {
        let make = Make::new(target, numbers.iter().copied())
            .unwrap()
            .rules(operations.clone());
        solve(&make.closest(true))
            .found
            .iter()
            .next()
            .unwrap()
            .expression()
            .to_string()
    };
    assert_eq!(closest(3, &[10, 2]), "root(2, 10)");
    // The distances to two unlike roots, 1.12 and 2.15, cannot be held.
    assert_eq!(closest(2, &[10, 3]), "root(3, 10)");
}

#[test]
fn a_power_is_listed_once_with_its_reciprocal_base() {
    let rules = Rules::new(Operations::basic().with(Binary::pow()).unwrap());
    let all = |target: &str, hand: [i32; 4]| {
        let make = Make::new(crate::number(target), hand)
            .unwrap()
            .rules(rules.clone());
        let found = solve(&make.all_answers().unwrap()).found;
        found
            .iter()
            .map(|answer| answer.expression().to_string())
            .collect::<Vec<_>>()
    };
    let count = |listed: Vec<String>, twins: [&str; 2]| {
        listed
            .iter()
            .filter(|text| twins.contains(&text.as_str()))
            .count()
    };
    assert_eq!(
        count(
            all("9/4", [2, 3, 5, 7]),
            ["(2 / 3)^(5 - 7)", "(3 / 2)^(7 - 5)"]
        ),
        1
    );
    assert_eq!(all("1331/13", [13, 11, 20, 17]).len(), 1);
    assert_eq!(all("1573", [13, 11, 20, 18]).len(), 1);
    let zeros = all("5", [5, 3, 3, 2]);
    assert!(
        !zeros.iter().any(|text| text.contains("(3 - 3)^2")),
        "{zeros:?}"
    );
}

#[test]
fn the_year_game_has_its_own_preferences() {
    let found = solve(
        &Make::new(1..=100, [2, 0, 2, 7])
            .unwrap()
            .rules(Rules::year()),
    )
    .found;
    let count = |test: fn(&str) -> bool| {
        found
            .iter()
            .filter(|answer| test(&answer.expression().to_string()))
            .count()
    };
    assert_eq!(
        (found.reached(), count(|text| text.contains("!!"))),
        (100, 5)
    );
    assert!(count(|text| text.chars().filter(char::is_ascii_digit).eq("2027".chars())) >= 68);

    let powers = Rules::year().with_operations(Operations::none().with(Binary::pow()).unwrap());
    assert_eq!(
        solve(&Make::new(1, [0, 0]).unwrap().rules(powers))
            .found
            .to_string(),
        "1 = 0^0\n"
    );
}

#[test]
fn another_operation_never_costs_a_copy() {
    let further = [
        Unary::double_factorial(),
        Unary::percent(),
        Unary::subfactorial(),
    ];
    let tchisla = Rules::tchisla().operations().clone();
    for (operations, targets) in [
        (tchisla.clone(), 640..=705),
        (tchisla.without("fact"), 100..=160),
        (Operations::basic(), 100..=160),
    ] {
        let more = further
            .iter()
            .cloned()
            .try_fold(operations.clone(), Operations::with);
        let [plain, more] = [operations, more.unwrap()].map(|operations| {
            let rules = Rules::tchisla().with_operations(operations);
            solve(&Fewest::new(targets.clone(), 4).unwrap().rules(rules)).found
        });
        let pairs = || more.iter().zip(&plain);
        assert!(pairs().all(|(more, plain)| more.uses() <= plain.uses()));
        assert!(pairs().any(|(more, plain)| more.uses() < plain.uses()));
    }
}
#[test]
#[cfg(feature = "serde")]
fn answers_are_written_as_json() {
    let outcome = solve(&Make::new(1..=2, [4, 4]).unwrap());
    let reached = serde_json::json!({"target": "1", "value": "1", "expression": "4 / 4", "uses": 2, "cost": 2, "simplest": true});
    let document = serde_json::to_value(&outcome.found).unwrap();
    assert_eq!(
        (&document["first_gap"], &document["results"][0]),
        (&"2".into(), &reached)
    );
    assert!(document["results"][1]["expression"].is_null());
}
