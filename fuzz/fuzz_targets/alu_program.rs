//! Any text is read or refused, and what is read prints as a program that reads the same.
#![no_main]

use libfuzzer_sys::fuzz_target;
use puzzles::alu::{Explain, Program, Puzzle, Reduce};
use puzzles::{Budget, Solver};

fuzz_target!(|text: &str| {
    match Program::parse(text) {
        Ok(program) => {
            let again = Program::parse(&program.to_string()).unwrap();
            assert_eq!(again.to_string(), program.to_string());
            let (puzzle, budget) = (Puzzle::new(&program), Budget::default().steps(20_000));
            let _ = format!("{:?}", Explain::new(&puzzle).solve(&budget));
            let _ = format!("{:?}", Reduce::new(&puzzle).solve(&budget));
        }
        Err(error) => assert!(!error.to_string().contains('\x1b')),
    }
});
