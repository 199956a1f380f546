//! Any text is read or refused, and what is read can be drawn, and written without loss.
#![no_main]

use libfuzzer_sys::fuzz_target;
use puzzles::tiles::{Puzzle, Reading, Settings};

fuzz_target!(|text: &str| {
    match Reading::new(text, &Settings::default()) {
        Ok(reading) => {
            let puzzle = reading.puzzle();
            let written = puzzle.to_string();
            let again =
                Puzzle::parse(&written).unwrap_or_else(|error| panic!("{error}\n{written}"));
            assert_eq!(again.to_string(), written);
            let problems = reading
                .problems()
                .into_iter()
                .map(|problem| problem.to_string());
            for said in problems.chain([reading.to_string(), puzzle.sheet()]) {
                assert!(!said.contains('\x1b'), "{said:?}");
            }
        }
        Err(error) => assert!(!error.to_string().contains('\x1b')),
    }
});
