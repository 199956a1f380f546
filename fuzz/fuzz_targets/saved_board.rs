//! Any text is read or refused as a saved result: a board to start from, a checkpoint of `best`, or
//! a shard. What `best` then prints can be read back.
#![no_main]

use std::convert::Infallible;

use libfuzzer_sys::fuzz_target;
use puzzles::Budget;
use puzzles::tiles::Settings;
use puzzles::tiles::commands::{BestOptions, Input, MergeOptions};

const PUZZLES: [&str; 3] = [
    "size: 2x2\nborder: 0\nplace: 1 at 1,1\n0 1 2 0\n0 0 3 1\n2 4 0 0\n3 0 0 4\n",
    "size: 2x2\nflip: yes\nmissing: 1\n1 2 3 4\n1 2 3 4\n4 3 1 1\n",
    "size: 2x2\nuse: any\n1 2 3 4\n3 4 1 1\n",
];

fuzz_target!(|text: &str| {
    let budget = Budget::default().threads(1).steps(100);
    let _ = MergeOptions::default().run(&[("shard", text)], |_| Some(PUZZLES[0].into()));
    for puzzle in PUZZLES {
        let input = Input::new(puzzle, &Settings::default()).unwrap();
        let mut options = BestOptions::default();
        let _ = options.run_saving(&input, &budget, Some(text), |_| Ok::<_, Infallible>(()));
        options.from = Some(text.into());
        if let Ok(report) = options.run_on(&input, &budget) {
            options.from = Some(report.to_string());
            let again = options.run_on(&input, &budget).unwrap();
            assert!(again.found.matched >= report.found.matched);
        }
    }
});
