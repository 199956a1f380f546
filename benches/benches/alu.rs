//! The ALU engine. Each figure is for parsing a program and answering the question named.

use std::hint::black_box;
use std::time::Duration;

use criterion::Criterion;
use puzzles::alu::{Disguise, Explain, Generator, Order, Program, Puzzle, Solve};
use puzzles::{Budget, Solver};
use puzzles_benches::fixed_lines;

fn generated(generator: Generator) -> String {
    generator.generate().unwrap().program.to_string()
}

/// `block` for each digit, and then `end`.
fn repeated(block: &str, times: usize, end: &str) -> String {
    (block.repeat(times) + end)
        .replace("; ", "\n")
        .replace(';', "\n")
}

fn luhn() -> String {
    let two_digits =
        "inp w; mul w 2; mul x 0; add x w; div x 10; mod w 10; add w x; add z w; inp w; add z w;";
    repeated(two_digits, 7, "mod z 10")
}

fn hash(factor: u64, modulus: u64, digits: usize) -> String {
    repeated(
        &format!("inp w; mul z {factor}; add z w; mod z {modulus};"),
        digits,
        "add z -1",
    )
}

fn squares() -> String {
    repeated("inp w; mul z z; add z w; mod z 10007;", 14, "add z -5")
}

fn extremes(text: &str) -> [String; 2] {
    let program = Program::parse(text).unwrap();
    let found = Solve::new(&Puzzle::new(&program))
        .solve(&Budget::default())
        .found;
    [found.largest, found.smallest].map(|extreme| extreme.into_input().unwrap())
}

/// The library and the trick take turns on 32 programs, so that neither is timed on branches that
/// the processor has learnt from a single one.
fn puzzle(c: &mut Criterion) {
    let texts: Vec<_> = (0..32)
        .map(|seed| generated(Generator::new(seed)))
        .collect();
    for text in &texts {
        assert_eq!(fixed_lines::extremes(text), Some(extremes(text)));
    }
    let mut texts = texts.iter().cycle();
    let mut next = || black_box(texts.next().unwrap().as_str());
    c.bench_function("alu/puzzle/fixed-line baseline", |b| {
        b.iter(|| fixed_lines::extremes(next()))
    });
    c.bench_function("alu/puzzle/solve", |b| b.iter(|| extremes(next())));
    c.bench_function("alu/puzzle/parse", |b| b.iter(|| Program::parse(next())));
    c.bench_function("alu/puzzle/explain", |b| {
        b.iter(|| {
            let program = Program::parse(next()).unwrap();
            Explain::new(&Puzzle::new(&program))
                .solve(&Budget::default())
                .found
                .unwrap()
                .to_string()
        })
    });
}

fn solve(c: &mut Criterion) {
    for (name, text) in [
        ("1,000 digits", generated(Generator::new(1).digits(1000))),
        (
            "1,000 digits 500 deep",
            generated(Generator::new(1).digits(1000).nested(true)),
        ),
        (
            "disguised",
            generated(Generator::new(1).disguises(Disguise::ALL)),
        ),
        ("Luhn", luhn()),
        ("ISBN", repeated("inp w; add x w; add z x;", 10, "mod z 11")),
        ("mod 97", hash(10, 97, 14)),
        ("mod 97 of 10,000 digits", hash(10, 97, 10_000)),
        ("hash modulo 10^9", hash(911_382_323, 1_000_000_007, 12)),
        ("squaring hash", squares()),
    ] {
        c.bench_function(&format!("alu/solve/{name}"), |b| {
            b.iter(|| extremes(black_box(&text)))
        });
    }
}

fn count(c: &mut Criterion) {
    for (name, text) in [
        ("Luhn", luhn()),
        ("mod 97 of 1,000 digits", hash(10, 97, 1000)),
        ("hash modulo 10^6", hash(31_337, 1_000_003, 14)),
        ("squaring hash", squares()),
    ] {
        let count = || Program::parse(black_box(&text)).unwrap().count().unwrap();
        c.bench_function(&format!("alu/count/{name}"), |b| b.iter(count));
    }
}

fn list(c: &mut Criterion) {
    for (name, text) in [
        ("20 digits", generated(Generator::new(1).digits(20))),
        ("Luhn", luhn()),
    ] {
        let list = || {
            let program = Program::parse(black_box(&text)).unwrap();
            let puzzle = Puzzle::new(&program);
            Budget::default().run(|cx| {
                let mut listing = puzzle.list(Order::Ascending, cx);
                (0..100_000).for_each(|_| assert!(listing.advance().is_some()));
            })
        };
        c.bench_function(&format!("alu/list 100,000/{name}"), |b| b.iter(list));
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for group in [puzzle, solve, count, list] {
        group(&mut criterion);
    }
    criterion.final_summary();
}
