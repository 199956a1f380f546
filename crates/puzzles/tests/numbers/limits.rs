//! Budgets and threads.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use puzzles::numbers::{Answers, Batch, Digits, Fewest, Make, Rules, Targets};
use puzzles::{Budget, Cancel, End, Solver, Stop};

use crate::solve;

type Question = Box<dyn Solver<Output = Answers>>;

/// One for each kind of search, each long enough to be shared between threads.
fn questions() -> Vec<Question> {
    let six = |targets: Targets| Make::new(targets, [2, 3, 5, 7, 11, 13]).unwrap();
    vec![
        Box::new(Digits::new(4, 4, 0..=200).unwrap()),
        Box::new(Fewest::new(1..=150, 7).unwrap()),
        Box::new(six(Targets::All)),
        Box::new(six((2000..=2100).into()).closest(true)),
        Box::new(six((100..=102).into()).all_answers().unwrap()),
    ]
}

#[test]
fn threads_change_nothing() {
    for question in questions() {
        let [one, three] =
            [1, 3].map(|threads| question.solve(&Budget::default().threads(threads)));
        assert_eq!((one.found, one.end), (three.found, three.end));
    }
}

#[test]
fn threads_share_one_target() {
    let make = Make::new(300_010, [2, 3, 5, 7, 11, 13, 17, 19]).unwrap();
    let [one, three] = [1, 3].map(|threads| make.solve(&Budget::default().threads(threads)).found);
    assert_eq!(one.reached(), 1);
    assert_eq!(one, three);
}

#[test]
fn a_stopped_search_keeps_what_it_found() {
    for question in questions() {
        let budget = Budget::default().threads(1);
        let whole = question.solve(&budget);
        let mut kept = 0;
        for tenths in [0, 3, 9] {
            let part = question.solve(&budget.clone().steps(whole.stats.steps * tenths / 10));
            assert_eq!(part.end, End::Stopped(Stop::Steps));
            assert_eq!(part.found.first_gap(), None);
            assert!(
                part.found
                    .iter()
                    .all(|answer| !answer.is_exact() || whole.found.get(answer.target()).is_some())
            );
            kept = part.found.reached();
        }
        assert!(kept > 0);
    }
}

#[test]
fn a_stopped_search_for_the_fewest_has_an_answer_for_each_target() {
    let fewest = Fewest::new(1..=100, 7).unwrap();
    let whole = solve(&fewest);
    let part = fewest.solve(&Budget::default().threads(1).steps(whole.stats.steps / 20));
    assert_eq!(
        (part.end, part.found.reached()),
        (End::Stopped(Stop::Steps), 100)
    );
    let pairs = || part.found.iter().zip(&whole.found);
    assert!(pairs().all(|(some, best)| some.uses() >= best.uses()));
    assert!(pairs().any(|(some, best)| some.uses() > best.uses() && !some.is_simplest()));

    let huge = Fewest::new(982_451_653_982_451_653_i64, 7).unwrap();
    assert_eq!(
        huge.solve(&Budget::default().steps(1000)).found.reached(),
        1
    );
}

#[test]
fn a_stopped_search_for_the_closest_has_a_near_value() {
    let make = Make::new(1_000_003, [2, 3, 5, 7, 11, 13, 17, 19, 23])
        .unwrap()
        .closest(true);
    let outcome = make.solve(&Budget::default().threads(1).steps(100));
    assert_eq!(outcome.end, End::Stopped(Stop::Steps));
    let value = outcome.found.iter().next().unwrap().value().to_f64();
    assert!((value / 1_000_003.0 - 1.0).abs() < 0.01, "{value}");
}

#[test]
fn a_stopped_summary_names_no_gap() {
    let summary = Make::new(1..=40_000, 1..=9)
        .unwrap()
        .rules(Rules::countdown())
        .summarize();
    for summary in [summary.clone(), summary.until_first_gap(true)] {
        let outcome = summary.solve(&Budget::default().threads(1).steps(200_000));
        assert!(outcome.end.is_stopped() && outcome.found.reached() > 1000);
        assert_eq!(outcome.found.first_gap(), None);
    }
}

#[test]
fn a_listing_streams_what_it_would_collect_and_can_be_cut_short() {
    let all = Make::new(23..=24, 1..=5).unwrap().all_answers().unwrap();
    let stream = |most: usize| {
        Budget::default().run(|cx| {
            let mut texts = Vec::new();
            all.each(cx, |answer| {
                texts.push(answer.to_string());
                if texts.len() < most {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            texts
        })
    };
    let (mut every, few) = (stream(usize::MAX), stream(5));
    assert!(every.end.is_exhaustive() && !few.end.is_exhaustive());
    assert_eq!(few.found, every.found[..5]);
    let mut collected: Vec<_> = solve(&all).found.iter().map(ToString::to_string).collect();
    collected.sort();
    every.found.sort();
    assert_eq!(every.found, collected);
}

#[test]
fn the_memory_limit_stops_a_search() {
    let outcome = Make::new(Targets::All, 1..=8)
        .unwrap()
        .solve(&Budget::default().memory(2 << 20));
    assert_eq!(outcome.end, End::Stopped(Stop::Memory));
    assert!(outcome.stats.peak_memory > 1 << 20);
}

#[test]
fn a_list_of_all_answers_counts_against_the_memory_limit() {
    let limit = 16 << 20;
    let all = Make::new(24, 1..=7).unwrap().all_answers().unwrap();
    let outcome = all.solve(&Budget::default().memory(limit));
    assert_eq!(outcome.end, End::Stopped(Stop::Memory));
    // Seven numbers and six operations take more than this.
    assert!((1..limit / 500).contains(&outcome.found.iter().len()));
}

#[test]
fn a_long_search_reports_progress_and_can_be_cancelled() {
    let (token, fractions) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let (trigger, heard) = (token.clone(), Arc::clone(&fractions));
    let budget = Budget::default()
        .threads(1)
        .cancel(token)
        .on_progress(move |progress| {
            if let Some(fraction) = progress.fraction {
                heard.lock().unwrap().push(fraction);
                trigger.cancel();
            }
        });
    let outcome = Fewest::new(1..=20_000, 9).unwrap().solve(&budget);
    assert_eq!(outcome.end, End::Stopped(Stop::Cancelled));
    assert!(fractions.lock().unwrap()[0] < 1.0);
}

#[test]
fn a_batch_gives_what_each_hand_gives_alone() {
    let batch = Batch::new(Rules::countdown());
    for last in [1, 2, 3, 2] {
        let hand = [25, 50, 7, 7, last];
        // A stop must leave nothing unfinished behind for the next hand.
        let _ = batch
            .make(101..=300, hand)
            .unwrap()
            .solve(&Budget::default().steps(500));
        let alone = solve(
            &Make::new(101..=300, hand)
                .unwrap()
                .rules(Rules::countdown()),
        )
        .found;
        assert_eq!(solve(&batch.make(101..=300, hand).unwrap()).found, alone);
        assert_eq!(
            solve(&batch.make(101..=300, hand).unwrap().summarize())
                .found
                .reached(),
            alone.reached()
        );
    }
}
