//! Any questions and answers are made into a puzzle or refused. Its file reads back, and its pages
//! are XML.
#![no_main]

use libfuzzer_sys::fuzz_target;
use puzzles::Budget;
use puzzles::tiles::commands::GenerateOptions;
use puzzles::tiles::{Puzzle, Shape};

fuzz_target!(|text: &str| {
    let mut options = GenerateOptions::default();
    options.pairs = Some(text.into());
    options.shape = Some([Shape::Square, Shape::Triangle, Shape::Hexagon][text.len() % 3]);
    (options.seed, options.svg, options.key) = (Some(0), true, true);
    match options.run(&Budget::default().threads(1).steps(200_000)) {
        Ok(report) => {
            if let Some(puzzle) = &report.puzzle {
                let file = report.to_string();
                let again = Puzzle::parse(&file).unwrap_or_else(|error| panic!("{error}\n{file}"));
                assert_eq!(again.to_string(), puzzle.to_string());
            }
            for page in report.printout.pages.iter().chain(&report.printout.key) {
                roxmltree::Document::parse(page).unwrap();
            }
        }
        Err(error) => assert!(!error.to_string().contains('\x1b')),
    }
});
