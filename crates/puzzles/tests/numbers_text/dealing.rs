//! Dealt hands are right, even and new, and depend on the seed alone.

use std::collections::{HashMap, HashSet};

use puzzles::numbers::{Check, Deal, Dealt, Level, Make, Number, Rules};
use puzzles::{Budget, End, Solver};

fn dealt(deal: &Deal) -> Vec<Dealt> {
    deal.solve(&Budget::default()).found
}

fn puzzles(hands: &[Dealt]) -> HashSet<(Number, Vec<Number>)> {
    let sorted = |dealt: &Dealt| {
        let mut numbers = dealt.numbers.clone();
        numbers.sort();
        (dealt.target.clone(), numbers)
    };
    hands.iter().map(sorted).collect()
}

fn game24(count: usize) -> Deal {
    let deal = Deal::new(count).and_then(|deal| deal.numbers(4..=4)?.from(1..=13)?.targets(24));
    deal.unwrap()
}

#[test]
fn every_hand_has_a_right_answer_and_threads_change_nothing() {
    let deal = Deal::new(400)
        .unwrap()
        .numbers(3..=5)
        .unwrap()
        .rules(Rules::countdown())
        .seed(3);
    let hands = deal.solve(&Budget::default().threads(1)).found;
    assert_eq!(puzzles(&hands).len(), 400);
    for dealt in &hands {
        let check = Check::new(dealt.answer.as_ref().unwrap().expression().clone());
        let check = check.rules(Rules::countdown()).equals(&dealt.target);
        assert!(check.using(&dealt.numbers).grade().is_valid());
        assert!((1..=1000).contains(&dealt.target.to_i64().unwrap()));
    }
    assert_eq!(hands, deal.solve(&Budget::default().threads(3)).found);
    assert_ne!(hands, dealt(&deal.seed(4)));
}

#[test]
fn no_puzzle_repeats_until_all_have_come() {
    let hands = dealt(&game24(1400));
    assert_eq!((hands.len(), puzzles(&hands[..1362]).len()), (1400, 1362));
    assert_eq!(puzzles(&hands).len(), 1362);
}

/// Hands of up to four small numbers are screened in floating point, and others are not.
#[test]
fn a_deal_lists_exactly_the_puzzles_that_the_engine_solves() {
    let cards = [-3i64, 0, 1, 3, 3, 8, 8];
    let basic = Rules::basic;
    for rules in [
        basic(),
        Rules::countdown(),
        Rules::krypto(),
        basic().subset(true),
        basic().in_order(true),
    ] {
        for (size, largest) in [(1, 7), (2, 7), (3, 4999), (4, 4999), (3, 1 << 40)] {
            let deck = [&cards[..], &[largest]].concat();
            let mut expected = HashSet::new();
            for code in 0..8usize.pow(size) {
                let places = Vec::from_iter((0..size).map(|digit| code / 8usize.pow(digit) % 8));
                let is_hand = HashSet::<&usize>::from_iter(&places).len() == places.len();
                if is_hand && (rules.is_in_order() || places.is_sorted()) {
                    let mut hand =
                        Vec::from_iter(places.iter().map(|&place| Number::from(deck[place])));
                    let make = Make::new(-5..=30, &hand).unwrap().rules(rules.clone());
                    hand.sort();
                    let answers = make.solve(&Budget::default().threads(1)).found;
                    expected.extend(answers.iter().map(|it| (it.target().clone(), hand.clone())));
                }
            }
            let (count, size) = (expected.len(), size as usize);
            let deal = Deal::new(count + 5)
                .and_then(|deal| deal.numbers(size..=size)?.deck(deck)?.targets(-5..=30));
            let hands = dealt(&deal.unwrap().rules(rules.clone()));
            assert_eq!(hands.len(), count + 5, "{rules}, {size}");
            assert!(puzzles(&hands[..count]) == expected, "{rules}, {size}");
        }
    }
}

#[test]
fn targets_are_even() {
    for (size, count) in [(3, 5000), (4, 5000), (5, 1000)] {
        let mut fifths = HashMap::<_, usize>::new();
        for dealt in dealt(&Deal::new(count).unwrap().numbers(size..=size).unwrap()) {
            *fifths
                .entry((dealt.target.to_i64().unwrap() - 1) / 200)
                .or_default() += 1;
        }
        let is_even = |dealt: &usize| dealt.abs_diff(count / 5) < count / 25;
        assert!(
            fifths.len() == 5 && fifths.values().all(is_even),
            "{size}: {fifths:?}"
        );
    }
}

#[test]
fn levels_are_thirds_whatever_the_seed() {
    let mut hardest = 0.0;
    for (level, seed) in [Level::Easy, Level::Medium, Level::Hard]
        .into_iter()
        .zip(1..)
    {
        let hands = dealt(&game24(700).level(level).seed(seed));
        assert!(
            (380..530).contains(&puzzles(&hands).len()),
            "{}",
            puzzles(&hands).len()
        );
        let difficulties = || hands.iter().map(|dealt| dealt.difficulty.unwrap());
        assert!(difficulties().all(|difficulty| difficulty > hardest));
        hardest = difficulties().fold(0.0, f64::max);
    }
}

#[test]
fn a_share_has_no_answer_and_that_is_proved() {
    let hands = dealt(&game24(200).unsolvable(0.3).unwrap());
    let without = Vec::from_iter(hands.iter().filter(|dealt| dealt.answer.is_none()));
    assert_eq!((without.len(), puzzles(&hands).len()), (60, 200));
    for dealt in without {
        let outcome = Make::new(24, &dealt.numbers)
            .unwrap()
            .solve(&Budget::default());
        assert_eq!((outcome.found.reached(), outcome.end), (0, End::Exhaustive));
    }

    let deal = Deal::new(3).and_then(|deal| deal.numbers(2..=2)?.unsolvable(1.0));
    let outcome = deal
        .unwrap()
        .rules(Rules::classic())
        .solve(&Budget::default());
    assert!(outcome.found.is_empty() && matches!(outcome.end, End::Bounded(_)));
}

#[test]
fn excluded_puzzles_never_come() {
    let test_set = dealt(&game24(1300).seed(1));
    let deal = (test_set.iter()).fold(game24(100), |deal, it| {
        deal.exclude(&it.target, &it.numbers)
    });
    let rest = puzzles(&dealt(&deal));
    assert!(rest.len() == 62 && rest.is_disjoint(&puzzles(&test_set)));
}

#[test]
fn a_deck_gives_no_card_twice() {
    for dealt in dealt(&Deal::new(30).unwrap().deck([1, 2, 3, 4, 25]).unwrap()) {
        assert_eq!(
            HashSet::<&Number>::from_iter(&dealt.numbers).len(),
            dealt.numbers.len()
        );
    }
    let small = Deal::new(1).unwrap().deck([1, 2]).unwrap();
    assert_eq!(dealt(&small)[0].numbers.len(), 2);
    assert!(small.clone().numbers(2..=2).is_ok() && small.numbers(3..=3).is_err());
    let three = Deal::new(1).unwrap().numbers(3..=3).unwrap();
    assert!(three.deck([1, 2]).is_err());
}

#[test]
fn a_hopeless_deal_ends_with_a_proof_only_if_it_has_seen_every_hand() {
    let deal =
        |last| Deal::new(1).and_then(|deal| deal.numbers(2..=2)?.from(1..=last)?.targets(-100_000));
    let outcome = deal(3).unwrap().solve(&Budget::default());
    assert_eq!((outcome.found.len(), outcome.end), (0, End::Exhaustive));
    let outcome = deal(5000).unwrap().solve(&Budget::default());
    assert!(outcome.found.is_empty() && matches!(outcome.end, End::Bounded(_)));
}

#[test]
fn a_stopped_deal_is_the_start_of_the_whole_one() {
    let deal = Deal::new(200).unwrap().numbers(5..=5).unwrap();
    let whole = deal.solve(&Budget::default().threads(1));
    let part = deal.solve(&Budget::default().threads(1).steps(whole.stats.steps / 2));
    assert!(part.end.is_stopped() && !part.found.is_empty());
    assert!(whole.found.starts_with(&part.found));
}
