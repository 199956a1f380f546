//! The numbers engine: its arithmetic, and its searches against a brute force and known results.
#![cfg(feature = "numbers")]

mod arithmetic;
mod brute_force;
mod known;
mod large;
mod limits;
mod operations;
mod oracle;
mod ranges;
mod setup;
mod simplest;
mod strategies;

use proptest::test_runner::{Config, RngSeed};
use puzzles::numbers::Number;
use puzzles::{Budget, Outcome, Solver};

/// `PROPTEST_RNG_SEED` and `PROPTEST_CASES` choose other cases than the fixed ones.
fn seeded(cases: u32) -> Config {
    let config = Config {
        failure_persistence: None,
        ..Config::default()
    };
    match config.rng_seed {
        RngSeed::Random => Config {
            cases,
            rng_seed: RngSeed::Fixed(4444),
            ..config
        },
        RngSeed::Fixed(_) => config,
    }
}

/// Solves on one thread. No answer may have been dropped by the library's own check.
fn solve<S: Solver>(solver: &S) -> Outcome<S::Output> {
    let outcome = solver.solve(&Budget::default().threads(1));
    assert!(
        !outcome.end.to_string().contains("check"),
        "{}",
        outcome.end
    );
    outcome
}

fn number(text: &str) -> Number {
    text.parse().unwrap()
}
