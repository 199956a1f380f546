//! What all commands share.

use crate::common::puzzles;

#[test]
fn completions_name_the_options() {
    let run = puzzles(&["completions", "bash"], "");
    assert!(run.code == 0 && run.out.contains("--time-limit"), "{run:?}");
}

#[test]
fn a_bad_limit_is_refused_by_name() {
    for option in [
        "--time-limit=-1",
        "--time-limit=soon",
        "--memory-limit=500",
        "--threads=0",
    ] {
        let run = puzzles(&["completions", "bash", option], "");
        let name = option.split('=').next().unwrap();
        assert!(run.code == 2 && run.err.contains(name), "{run:?}");
    }
}
