//! Each command takes any small tile file. Its text has no escape codes, and its pictures are XML.
#![no_main]

use std::ops::ControlFlow;

use libfuzzer_sys::fuzz_target;
use puzzles::Budget;
use puzzles::tiles::Settings;
use puzzles::tiles::commands::{
    BestOptions, CheckOptions, EstimateOptions, HintOptions, Input, PrintOptions, SolveOptions,
};

fuzz_target!(|text: &str| {
    let Ok(input) = Input::new(text, &Settings::default()) else {
        return;
    };
    if input.puzzle().topology().cells() > 100 {
        return;
    }
    let budget = Budget::default().threads(1).steps(30_000);
    let solved = SolveOptions::default().run_on(&input, &budget, |_| ControlFlow::Continue(()));
    let best = BestOptions::default().run_on(&input, &budget).unwrap();
    let checked = CheckOptions::default().run(text, &budget).unwrap();
    let hint = HintOptions::default().run_on(&input, &budget);
    let estimate = EstimateOptions::default().run_on(&input, &budget);
    let said = format!("{solved}{best}{checked}{hint}{estimate}");
    assert!(!said.contains('\x1b'), "{said:?}");

    let printed = PrintOptions::default().run(text, &budget);
    let pages = printed.into_iter().flat_map(|it| it.printout.pages);
    for svg in pages.chain(best.svg()) {
        roxmltree::Document::parse(&svg).unwrap();
    }
});
