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

#[test]
#[cfg(feature = "alu")]
fn a_command_offers_and_takes_only_its_own_formats() {
    let help = puzzles(&["alu", "solve", "--help"], "");
    assert!(
        help.out.contains("[possible values: text, json]"),
        "{help:?}"
    );
    let before = puzzles(
        &["--format", "json", "alu", "solve", "-"],
        "inp z\nadd z -4",
    );
    assert_eq!(before.json()["largest"], "4");
    for args in [
        ["--format", "latex", "alu", "solve", "-"],
        ["alu", "solve", "-", "--format", "latex"],
    ] {
        let run = puzzles(&args, "inp z");
        assert!(run.code == 2 && run.err.contains("text, json"), "{run:?}");
    }
}
