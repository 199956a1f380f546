//! The tiles engine around its exact search: best boards, new puzzles, diagnosis, reading and
//! drawing.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use puzzles::tiles::{
    Best, Diagnose, Generate, Matching, Picture, Puzzle, Reading, Settings, Size,
};
use puzzles::{Budget, Solver};

const FRIDGE: &str = include_str!("../../crates/puzzles/examples/data/fridge.txt");

fn one_core() -> Budget {
    Budget::default().threads(1)
}

fn square(side: usize) -> Generate {
    Generate::new(Size::new(side, side)).unwrap()
}

/// A framed board that is, like Eternity II, too hard to solve.
fn hard(side: usize) -> Puzzle {
    let generate = square(side)
        .framed(true)
        .labels(u16::try_from(side + 1).unwrap());
    generate.solve(&one_core()).found.unwrap()
}

/// The time for a fixed number of steps, and beside it the board that they buy.
fn best(c: &mut Criterion) {
    let mut group = c.benchmark_group("best");
    let fridge = Puzzle::parse(FRIDGE).unwrap();
    group.bench_function("fridge", |b| {
        b.iter(|| Best::new(&fridge).solve(&one_core()))
    });
    for side in [16, 50] {
        let (puzzle, budget) = (hard(side), one_core().steps(20_000_000));
        let run = || Best::new(&puzzle).solve(&budget).found.unwrap();
        let (matched, joints) = (run().matched(&puzzle), puzzle.topology().joint_count());
        println!("best/{side}x{side}: {matched} of {joints} edges");
        group.bench_function(format!("{side}x{side}"), |b| b.iter(run));
    }
}

fn generate(c: &mut Criterion) {
    let mut group = c.benchmark_group("generate unique");
    for (side, matching) in [
        (3, Matching::Halves),
        (5, Matching::Halves),
        (5, Matching::Same),
    ] {
        let name = format!("{side}x{side} {matching}");
        let generate = square(side).matching(matching).unique(true);
        let mut seeds = (0..).map(|seed| generate.clone().seed(seed));
        group.bench_function(name, |b| {
            b.iter(|| seeds.next().unwrap().solve(&one_core()))
        });
    }
}

fn diagnose(c: &mut Criterion) {
    let slip = FRIDGE.replacen("owl/tail ", "owl/head ", 3);
    let reading = Reading::new(&slip, &Settings::default()).unwrap();
    c.bench_function("diagnose/fridge", |b| {
        b.iter(|| Diagnose::new(&reading).solve(&one_core()))
    });
}

fn read(c: &mut Criterion) {
    let mut group = c.benchmark_group("read tiles");
    let numbered = square(3)
        .matching(Matching::Halves)
        .solve(&one_core())
        .found
        .unwrap();
    let files = [
        ("fridge", FRIDGE.into()),
        ("3x3", numbered.to_string()),
        ("16x16", hard(16).to_string()),
        ("100x100", hard(100).to_string()),
    ];
    for (name, text) in files {
        group.throughput(Throughput::Bytes(text.len() as u64));
        group.bench_function(name, |b| {
            b.iter(|| Puzzle::parse(black_box(&text)).unwrap())
        });
    }
}

fn draw(c: &mut Criterion) {
    let mut group = c.benchmark_group("draw tiles");
    for side in [3, 16, 100] {
        let puzzle = hard(side);
        let board = Best::new(&puzzle)
            .solve(&one_core().steps(1))
            .found
            .unwrap();
        let picture = Picture::new(&puzzle, &board).colour(true);
        group.throughput(Throughput::Elements((side * side) as u64));
        group.bench_function(format!("terminal {side}x{side}"), |b| {
            b.iter(|| picture.to_string())
        });
        group.bench_function(format!("svg {side}x{side}"), |b| b.iter(|| picture.svg()));
    }
}

fn main() {
    let mut c = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(1500))
        .configure_from_args();
    for group in [best, generate, diagnose, read, draw] {
        group(&mut c);
    }
    c.final_summary();
}
