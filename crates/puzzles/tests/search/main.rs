//! Budgets and verdicts, seen from a solver of one's own.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use puzzles::{Budget, Cancel, End, Search, Skip, Stop};

fn spin(cx: &Search) -> u64 {
    let mut meter = cx.meter();
    std::iter::from_fn(|| meter.tick(1).ok()).count() as u64
}

#[test]
fn each_limit_stops_an_endless_search() {
    let cancelled = Cancel::new();
    cancelled.cancel();
    for (budget, why) in [
        (Budget::default().steps(5000), Stop::Steps),
        (Budget::default().time(Duration::ZERO), Stop::Time),
        (Budget::default().cancel(cancelled), Stop::Cancelled),
    ] {
        assert_eq!(budget.run(spin).end, End::Stopped(why));
    }
}

#[test]
fn a_meter_stays_refused_and_loses_no_step() {
    let outcome = Budget::default().steps(10).run(|cx| {
        let mut meter = cx.meter();
        (0..100).filter(|_| meter.tick(1).is_ok()).count()
    });
    assert_eq!((outcome.found, outcome.stats.steps), (19, 100));
}

#[test]
fn memory_comes_back_when_a_reservation_is_dropped() {
    let outcome = Budget::default().memory(100).run(|cx| {
        let mut table = cx.reserve(60).unwrap();
        assert!(cx.try_reserve(41).is_none() && !table.try_resize(usize::MAX));
        table.grow(30).unwrap();
        assert_eq!(cx.memory_left(), 10);
        drop(table);
        cx.memory_left()
    });
    assert_eq!((outcome.found, outcome.stats.peak_memory), (100, 90));
    assert_eq!(outcome.end, End::Exhaustive);
}

#[test]
fn a_refused_reservation_stops_the_search() {
    let outcome =
        Budget::default().run(|cx| cx.reserve(usize::MAX).is_err() && cx.step(1).is_err());
    assert_eq!(
        (outcome.found, outcome.end),
        (true, End::Stopped(Stop::Memory))
    );
}

#[test]
fn results_keep_their_order_on_any_number_of_threads() {
    for threads in 0..4 {
        let outcome = Budget::default()
            .threads(threads)
            .run(|cx| cx.map(1000, |item| item * item));
        assert_eq!(
            outcome.found,
            Vec::from_iter((0..1000).map(|item| item * item))
        );
    }
}

#[test]
fn the_listener_hears_of_steps_and_of_estimates() {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&heard);
    let budget = Budget::default().on_progress(move |now| log.lock().unwrap().push(now.fraction));
    let _ = budget.run(|cx| {
        cx.step(1 << 30).unwrap();
        cx.progress(0.5);
    });
    assert_eq!(*heard.lock().unwrap(), [None, Some(0.5)]);
}

#[test]
fn searches_share_a_clock_that_was_started() {
    let budget = Budget::default()
        .time(Duration::from_millis(5))
        .start_clock();
    assert_eq!(budget.run(spin).end, End::Stopped(Stop::Time));
    assert!(budget.run(|cx| cx.step(1)).found.is_err());
}

#[test]
fn a_bounded_search_says_what_kind_of_case_it_skipped() {
    let End::Bounded(bounds) = Budget::default()
        .run(|cx| cx.skip_as(Skip::TooLarge, "giants"))
        .end
    else {
        panic!("a skip makes a search bounded");
    };
    assert!(bounds.contains(Skip::TooLarge) && !bounds.contains(Skip::Other));
}
