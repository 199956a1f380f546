//! The exact tile searches, each beside a plain backtracker that gets the same count.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use puzzles::tiles::{Count, Method, Puzzle, Shape, Size, Solve, Topology};
use puzzles::{Budget, Solver};
use puzzles_benches::row_scan;
use puzzles_benches::tile_boards::{framed, halves, open, tetravex};

const FRIDGE: &str = include_str!("../../crates/puzzles/examples/data/fridge.txt");
const MACMAHON: &str = include_str!("../../crates/puzzles/examples/data/macmahon.txt");

fn one_core() -> Budget {
    Budget::default().threads(1)
}

fn square(side: usize) -> Size {
    Size::new(side, side)
}

fn fridge(c: &mut Criterion) {
    let mut group = c.benchmark_group("tiles/fridge");
    let (budget, parse) = (one_core(), || Puzzle::parse(black_box(FRIDGE)).unwrap());
    group.bench_function("parse and list", |b| {
        b.iter(|| Solve::all(&parse()).solve(&budget))
    });
    group.bench_function("parse and count", |b| {
        b.iter(|| Count::new(&parse()).solve(&budget))
    });
    group.bench_function("parse and count, plain", |b| {
        b.iter(|| row_scan::count(&parse()))
    });
}

/// Whole trees, and parts of the trees of boards that are too large.
fn trees(c: &mut Criterion) {
    let kernels = [Method::Portable, Method::Avx2, Method::Avx512];
    let triangle = |shape, side| Topology::triangle(shape, side).unwrap();
    let hexagon = |shape, side| Topology::hexagon(shape, side).unwrap();
    for (name, puzzle) in [
        ("framed 7x7", framed(square(7), 7, 3, 0, 1)),
        ("framed 5x8", framed(Size::new(5, 8), 5, 3, 1, 1)),
        ("halves 5x5", halves(square(5), 5, 1)),
        ("tetravex 6x6", tetravex(square(6), 6, 1)),
        ("part of a framed 10x10", framed(square(10), 10, 4, 22, 1)),
        ("part of a framed 16x16", framed(square(16), 17, 5, 112, 1)),
        ("25 triangles", open(triangle(Shape::Triangle, 5), 12, 1)),
        (
            "49 triangles, framed",
            framed(triangle(Shape::Triangle, 7), 7, 3, 0, 1),
        ),
        ("19 hexagons", open(hexagon(Shape::Hexagon, 3), 5, 1)),
        (
            "61 hexagons, framed",
            framed(hexagon(Shape::Hexagon, 5), 5, 3, 0, 1),
        ),
    ] {
        let mut group = c.benchmark_group(format!("tiles/{name}"));
        group.sampling_mode(SamplingMode::Flat);
        let count =
            |method, budget: &Budget| Count::new(&puzzle).method(method).solve(budget).found;
        group.bench_function("plain", |b| {
            let labelled = count(Method::Auto, &one_core()).labelled;
            b.iter(|| assert_eq!(labelled, row_scan::count(&puzzle).into()));
        });
        for method in Method::available().filter(|method| kernels.contains(method)) {
            group.bench_function(method.name(), |b| b.iter(|| count(method, &one_core())));
        }
        let two_cores = Budget::default().threads(2);
        group.bench_function("two threads", |b| {
            b.iter(|| count(Method::Auto, &two_cores))
        });
        group.bench_function("list all", |b| {
            b.iter(|| Solve::all(&puzzle).solve(&one_core()))
        });
    }
}

fn many_solutions(c: &mut Criterion) {
    let mut group = c.benchmark_group("tiles/many solutions");
    group.sampling_mode(SamplingMode::Flat);
    for (name, puzzle) in [
        ("count MacMahon's squares", Puzzle::parse(MACMAHON).unwrap()),
        (
            "count a 2x32 with two labels",
            framed(Size::new(2, 32), 2, 2, 0, 1),
        ),
    ] {
        group.bench_function(name, |b| b.iter(|| Count::new(&puzzle).solve(&one_core())));
    }
    let puzzle = framed(square(64), 3, 2, 0, 1);
    group.bench_function("solve a 64x64 with few labels", |b| {
        b.iter(|| Solve::first(&puzzle).solve(&one_core()))
    });
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .configure_from_args();
    for group in [fridge, trees, many_solutions] {
        group(&mut criterion);
    }
    criterion.final_summary();
}
