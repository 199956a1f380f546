//! The numbers engine on one thread, from one hand to whole tables.

use std::hint::black_box;
use std::time::Duration;

use criterion::Criterion;
use puzzles::numbers::{
    Answers, Batch, Binary, Deal, Digits, Fewest, Make, Operations, Precedence, Rules, Signs,
    Targets,
};
use puzzles::{Budget, Solver};
use puzzles_benches::numbers::plain_table;

fn reached(solver: &impl Solver<Output = Answers>) -> usize {
    solver.solve(&Budget::default().threads(1)).found.reached()
}

/// Each different hand of `size` cards from a sorted `deck`.
fn hands(deck: &[i32], size: usize) -> Vec<Vec<i32>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let firsts = (0..deck.len()).filter(|&place| place == 0 || deck[place] != deck[place - 1]);
    let with_first = |place: usize| {
        let rests = hands(&deck[place + 1..], size - 1).into_iter();
        rests.map(move |rest| [&[deck[place]], &rest[..]].concat())
    };
    firsts.flat_map(with_first).collect()
}

fn copies(cards: std::ops::RangeInclusive<i32>, each: usize) -> Vec<i32> {
    cards
        .flat_map(|card| std::iter::repeat_n(card, each))
        .collect()
}

fn tables(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("numbers/tables");
    let fours = Digits::new(4, 4, 0..=500).unwrap();
    group.bench_function("four fours to 500", |b| b.iter(|| reached(&fours)));
    let sevens = Digits::new(7, 7, 0..=500).unwrap().rules(Rules::basic());
    assert_eq!(reached(&sevens), plain_table(7, 7, 500));
    group.bench_function("seven sevens to 500", |b| b.iter(|| reached(&sevens)));
    group.bench_function("seven sevens to 500, plain", |b| {
        b.iter(|| plain_table(7, 7, black_box(500)))
    });
    let eight = Make::new(10958, 1..=8).unwrap();
    group.bench_function("10958 from 1 to 8", |b| b.iter(|| reached(&eight)));
    let nine = |targets: Targets, rules| Make::new(targets, 1..=9).unwrap().rules(rules);
    let (range, gap) = (
        nine((1..=40_000).into(), Rules::countdown()).summarize(),
        nine(38103.into(), Rules::basic().subset(true)),
    );
    group.bench_function("1 to 40000 from 1 to 9, whole steps", |b| {
        b.iter(|| range.solve(&Budget::default().threads(1)))
    });
    group.bench_function("38103 from 1 to 9", |b| b.iter(|| reached(&gap)));
    let (one, many) = (
        Fewest::new(2017, 7).unwrap(),
        Fewest::new(1..=2000, 4).unwrap(),
    );
    group.bench_function("fewest 7s for 2017", |b| b.iter(|| reached(&one)));
    group.bench_function("fewest 4s to 2000", |b| b.iter(|| reached(&many)));
}

fn games(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("numbers/games");
    let cards = hands(&copies(1..=13, 4), 4);
    group.bench_function("24 game, every answer of 1820 hands", |b| {
        b.iter(|| -> usize {
            let batch = Batch::new(Rules::basic());
            let all = |hand: &Vec<i32>| batch.make(24, hand.iter().copied())?.all_answers();
            cards.iter().map(|hand| reached(&all(hand).unwrap())).sum()
        });
    });
    let tiles = hands(&[copies(1..=10, 2), vec![25, 50, 75, 100]].concat(), 6);
    group.bench_function("Countdown, one game", |b| {
        let mut games = tiles
            .iter()
            .cycle()
            .step_by(101)
            .zip((101..=999).cycle().step_by(37));
        b.iter(|| {
            let (hand, target) = games.next().unwrap();
            reached(
                &Make::new(target, hand.iter().copied())
                    .unwrap()
                    .rules(Rules::countdown()),
            )
        });
    });
    group.bench_function("Countdown, 13243 hands", |b| {
        b.iter(|| -> usize {
            let batch = Batch::new(Rules::countdown());
            let make = |hand: &Vec<i32>| batch.make(101..=999, hand.iter().copied()).unwrap();
            tiles
                .iter()
                .map(|hand| {
                    make(hand)
                        .summarize()
                        .solve(&Budget::default().threads(1))
                        .found
                        .reached()
                })
                .sum()
        });
    });
    let deal = Deal::new(10_000).unwrap().numbers(4..=4).unwrap();
    group.bench_function("deal 10000 hands", |b| {
        b.iter(|| deal.solve(&Budget::default().threads(1)))
    });
}

/// The same searches with `+` and `-` built in, and with both written as closures.
fn own_operations(criterion: &mut Criterion) {
    let plus = Binary::infix("+", Precedence::Sum, |a, b| a.add(b))
        .commutative()
        .inverse(|sum, term| sum.sub(term))
        .with_signs(Signs::CoveredBy("-".into()));
    let minus = Binary::infix("-", Precedence::Sum, |a, b| a.sub(b))
        .left_inverse(|difference, b| difference.add(b))
        .right_inverse(|difference, a| a.sub(difference))
        .with_signs(Signs::CoveredBy("+".into()));
    let mut group = criterion.benchmark_group("numbers/operations");
    for (name, sums) in [
        ("built in", [Binary::add(), Binary::sub()]),
        ("closures", [plus, minus]),
    ] {
        let replaced = |rules: Rules| {
            let others = rules.operations().clone().without("add").without("sub");
            let mut sums = sums.iter().map(|sum| sum.clone().with_cost(1));
            rules.with_operations(sums.try_fold(others, Operations::with).unwrap())
        };
        let eight = Make::new(10958, 1..=8)
            .unwrap()
            .rules(replaced(Rules::basic()));
        group.bench_function(format!("10958 from 1 to 8, {name}"), |b| {
            b.iter(|| reached(&eight))
        });
        let fours = Digits::new(4, 4, 0..=500)
            .unwrap()
            .rules(replaced(Rules::classic()));
        group.bench_function(format!("four fours to 500, {name}"), |b| {
            b.iter(|| reached(&fours))
        });
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for group in [tables, games, own_operations] {
        group(&mut criterion);
    }
    criterion.final_summary();
}
