//! The ALU engine through its public interface.

mod explain;
mod families;
mod formulas;
mod limits;
mod oracle;
mod parse;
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
    config
}

/// A program written on one line, with `;` between its instructions.
fn program(text: &str) -> puzzles::alu::Program {
    text.replace(';', "\n")
        .parse()
        .unwrap_or_else(|error| panic!("{error} in {text}"))
}
