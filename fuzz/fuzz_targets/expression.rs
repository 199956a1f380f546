//! Any text is read or refused, and what is read prints as text that reads the same.
#![no_main]

use libfuzzer_sys::fuzz_target;
use puzzles::numbers::{Check, Expression, Hand, Rules, Vocabulary};
use puzzles::{Budget, Solver};

fuzz_target!(|text: &str| {
    let vocabulary = Vocabulary::default();
    let _ = text.parse::<Hand>().map_err(|error| error.to_string());
    let _ = vocabulary.allow(Rules::basic(), text);
    for read in [Check::parse, Check::parse_line] {
        let Ok(check) = read(text, &vocabulary).map_err(|error| error.to_string()) else {
            continue;
        };
        let expression = check.expression();
        assert_eq!(
            expression.to_string().parse::<Expression>().as_ref(),
            Ok(expression)
        );
        assert!(expression.latex().to_string().is_ascii());
        let check = check.rules(Rules::classic().in_order(text.len().is_multiple_of(2)));
        let grade = check.solve(&Budget::default().steps(10_000)).found;
        assert!(!grade.verdict().to_string().contains(char::is_control));
    }
});
