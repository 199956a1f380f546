//! The numbers engine as text: reading, printing, checking, defining, dealing and sheets.
#![cfg(feature = "numbers")]

mod checking;
#[cfg(feature = "serde")]
mod commands;
mod dealing;
mod defining;
mod laws;
mod marking;
mod printing;
mod rating;
mod reading;
#[cfg(feature = "serde")]
mod records;
mod sheets;

use proptest::test_runner::{Config, RngSeed};
use puzzles::numbers::Expression;

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(24),
        failure_persistence: None,
        ..Config::default()
    }
}

fn read(text: &str) -> Expression {
    text.parse()
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}
