//! Each engine as WebAssembly, which has no system clock, no threads and a `usize` of 32 bits.
//! `.ci/wasm` runs these.
#![cfg(all(
    target_arch = "wasm32",
    feature = "numbers",
    feature = "alu",
    feature = "tiles"
))]

// The library's own unit tests do not build for WebAssembly, so those of its rows are run from here.
#[allow(dead_code, unused_imports, reason = "the kernel uses the rest")]
#[path = "../src/tiles/search/kernel/lanes/mod.rs"]
mod lanes;
#[path = "../src/random.rs"]
mod random;

use std::time::Duration;

use puzzles::numbers::{Digits, Make};
use puzzles::tiles::{Count, Generate, Method, Puzzle, Size};
use puzzles::{Budget, End, Solver, Stop, alu};
use wasm_bindgen_test::wasm_bindgen_test;

fn seconds(limit: f64) -> Budget {
    Budget::default().time(Duration::from_secs_f64(limit))
}

#[wasm_bindgen_test]
fn numbers_are_made() {
    let game = Make::new(24, [3, 3, 8, 8]).unwrap().solve(&seconds(600.0));
    assert_eq!(game.found.get(24).unwrap().to_string(), "8 / (3 - 8 / 3)");
    let fours = Digits::new(4, 4, 0..=100).unwrap().solve(&seconds(600.0));
    assert_eq!(fours.found.reached(), 101);
}

#[wasm_bindgen_test]
fn a_program_is_counted() {
    let block = "inp w\nmul z 10\nadd z w\n";
    let program = alu::Program::parse(&format!("{}mod z 97\nadd z -1", block.repeat(3))).unwrap();
    assert_eq!(program.count().unwrap(), 8u8.into());
}

#[wasm_bindgen_test]
fn tiles_are_counted_where_threads_were_asked_for() {
    let puzzle = Puzzle::parse(include_str!("../examples/data/macmahon.txt")).unwrap();
    let count = Count::new(&puzzle).solve(&seconds(600.0).threads(2));
    assert_eq!(count.finished().unwrap().solutions, 106_624u32.into());
}

#[wasm_bindgen_test]
fn the_kernel_counts_as_the_backtracker_does() {
    let generate = Generate::new(Size::new(4, 4)).unwrap().labels(6);
    let puzzle = generate.solve(&seconds(600.0)).found.unwrap();
    let [kernel, plain] = [Method::Portable, Method::Backtrack].map(|method| {
        let count = Count::new(&puzzle).method(method).solve(&seconds(600.0));
        count.finished().unwrap().solutions
    });
    assert_eq!(kernel, plain);
}

#[wasm_bindgen_test]
fn the_time_limit_ends_an_endless_search() {
    let outcome = seconds(0.01).run(|cx| while cx.step(1).is_ok() {});
    assert_eq!(outcome.end, End::Stopped(Stop::Time));
}
