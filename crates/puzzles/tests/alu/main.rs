//! The ALU engine through its public interface.
#![cfg(feature = "alu")]

mod commands;
mod diagnose;
mod explain;
mod families;
mod formulas;
mod limits;
mod oracle;
mod parse;
mod picture;
mod random;
mod rules;

use proptest::test_runner::{Config, RngSeed};

/// A fixed seed, so that a failure can be repeated. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` still
/// choose others.
fn config(cases: u32) -> Config {
    let mut config = Config {
        failure_persistence: None,
        ..Config::default()
    };
    if config.rng_seed == RngSeed::Random {
        (config.rng_seed, config.cases) = (RngSeed::Fixed(24), cases);
    }
    // Only cases that were checked count, and few may be passed over.
    config.max_global_rejects = config.cases / 10;
    config
}

/// A program written on one line, with `;` between its instructions.
fn program(text: &str) -> puzzles::alu::Program {
    text.replace(';', "\n")
        .parse()
        .unwrap_or_else(|error| panic!("{error} in {text}"))
}

/// The puzzle's instructions for one digit.
fn block(divisor: i32, check: i32, offset: i32) -> String {
    format!(
        "inp w; mul x 0; add x z; mod x 26; div z {divisor}; add x {check}; eql x w; eql x 0; mul y 0; \
         add y 25; mul y x; add y 1; mul z y; mul y 0; add y w; add y {offset}; mul y x; add z y;"
    )
}
