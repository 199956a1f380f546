//! Any lines are defined or refused, and a derived inverse never misses an operand.
#![no_main]

use libfuzzer_sys::fuzz_target;
use puzzles::numbers::{AnyOperator, Known, Number, Operands, Reject, Vocabulary};

fn assert_lists(operands: Result<Operands, Reject>, operand: &Number) {
    match operands {
        Ok(operands) => assert!(
            operands
                .listed()
                .is_none_or(|listed| listed.contains(operand))
        ),
        Err(reject) => assert_ne!(reject, Reject::Undefined),
    }
}

fuzz_target!(|text: &str| {
    let mut vocabulary = Vocabulary::default();
    let samples = [-2, 0, 1, 3].map(Number::from);
    let (a, b) = (&samples[text.len() % 4], &samples[text.len() / 4 % 4]);
    for line in text.lines() {
        match vocabulary.define(line).map_err(|error| error.to_string()) {
            Ok(AnyOperator::Unary(f)) => {
                if let Ok(result) = f.apply([a]) {
                    assert_lists(f.invert(&result, Known::Nothing), a);
                }
            }
            Ok(AnyOperator::Binary(f)) => {
                if let Ok(result) = f.apply([a, b]) {
                    assert_lists(f.invert(&result, Known::Right(b)), a);
                    assert_lists(f.invert(&result, Known::Left(a)), b);
                    assert!(!f.spec().is_commutative() || f.apply([b, a]) == Ok(result));
                }
            }
            Err(_) => {}
        }
    }
});
