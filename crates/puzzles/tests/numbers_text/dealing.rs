//! Dealt hands can be solved, differ, and depend on the seed alone.

use std::collections::HashSet;

use puzzles::numbers::{Check, Deal, Rules};
use puzzles::{Budget, End, Solver};

#[test]
fn every_hand_has_a_right_answer_and_threads_change_nothing() {
    let deal = Deal::new(400).unwrap().rules(Rules::countdown()).seed(3);
    let hands = deal.solve(&Budget::default().threads(1)).found;
    assert_eq!(hands.len(), 400);
    for dealt in &hands {
        let check = Check::new(dealt.answer.expression().clone()).rules(Rules::countdown());
        assert!(
            check
                .equals(dealt.answer.target())
                .using(&dealt.numbers)
                .grade()
                .is_valid()
        );
        assert!((1..=1000).contains(&dealt.answer.target().to_i64().unwrap()));
    }
    assert_eq!(hands, deal.solve(&Budget::default().threads(3)).found);
    assert_ne!(hands, deal.seed(4).solve(&Budget::default()).found);
}

#[test]
fn no_puzzle_repeats_until_all_have_come() {
    // 1 + 5, 2 + 4, 3 + 3, 2 * 3 and 1 * 6 make 6.
    let deal = Deal::new(12).and_then(|deal| deal.numbers(2..=2)?.from(1..=6)?.targets(6));
    let mut hands = deal.unwrap().solve(&Budget::default()).found;
    assert_eq!(hands.len(), 12);
    hands.iter_mut().for_each(|dealt| dealt.numbers.sort());
    let first: HashSet<_> = hands[..5].iter().map(|dealt| &dealt.numbers).collect();
    assert_eq!(first.len(), 5);
}

#[test]
fn a_deck_gives_no_card_twice() {
    let deal = Deal::new(30).unwrap().deck([1, 2, 3, 4, 25]).unwrap();
    for dealt in deal.solve(&Budget::default()).found {
        assert_eq!(
            dealt.numbers.iter().collect::<HashSet<_>>().len(),
            dealt.numbers.len()
        );
    }
    assert!(Deal::new(1).unwrap().deck([1, 2]).is_err());
}

#[test]
fn a_hopeless_deal_gives_up() {
    let deal = Deal::new(1).and_then(|deal| deal.numbers(2..=2)?.from(1..=3)?.targets(1000));
    let outcome = deal.unwrap().solve(&Budget::default());
    assert!(outcome.found.is_empty() && matches!(outcome.end, End::Bounded(_)));
}
