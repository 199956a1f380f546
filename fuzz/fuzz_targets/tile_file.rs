//! Any text is read or refused, and what is read can be drawn, and written without loss.
#![no_main]

use libfuzzer_sys::fuzz_target;
use puzzles::tiles::{Picture, Puzzle, Reading, Settings};

fuzz_target!(|text: &str| {
    match Reading::tentative(text, &Settings::default()) {
        Ok(reading) => {
            let puzzle = reading.puzzle();
            let written = puzzle.to_string();
            let again =
                Puzzle::parse_strict(&written).unwrap_or_else(|error| panic!("{error}\n{written}"));
            assert_eq!(again.to_string(), written);
            let mut said = Vec::from_iter(reading.warnings().iter().map(ToString::to_string));
            said.extend([reading.to_string(), written]);
            if puzzle.size().area() <= 1000 {
                said.push(Picture::empty(puzzle).svg());
            }
            assert!(!said.concat().contains('\x1b'), "{said:?}");
        }
        Err(error) => assert!(!error.to_string().contains('\x1b')),
    }
});
