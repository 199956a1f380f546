//! Any text is read or refused, and what is read prints as text that reads the same.
#![no_main]

use libfuzzer_sys::fuzz_target;
use puzzles::numbers::{Check, Expression, Hand, Rules, Vocabulary};
use puzzles::{Budget, Solver};

fuzz_target!(|text: &str| {
    let vocabulary = Vocabulary::default();
    let _ = Hand::deck(text).map_err(|error| error.to_string());
    let _ = vocabulary.allow(Rules::basic(), text);
    for read in [Check::parse, Check::parse_line] {
        let Ok(check) = read(text, &vocabulary).map_err(|error| error.to_string()) else {
            continue;
        };
        let rules = Rules::classic().in_order(text.len().is_multiple_of(2));
        let grade = (check.rules(rules).solve(&Budget::default().steps(10_000))).found;
        assert!(!grade.verdict().to_string().contains(char::is_control));
        assert!(grade.expression().latex().to_string().is_ascii());
    }
    if let Ok(expression) = text.parse::<Expression>() {
        for printed in [expression.to_string(), expression.unicode().to_string()] {
            assert_eq!(printed.parse().as_ref(), Ok(&expression));
        }
    }
});
