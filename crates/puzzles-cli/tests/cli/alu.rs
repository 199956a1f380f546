//! `puzzles alu`.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::common::{Run, command, puzzles, root};

const SAMPLE: &str = "crates/puzzles/examples/data/monad.alu";
const TRIPLE: &str = "inp z\ninp x\nmul z 3\neql z x\n";

/// Runs `puzzles alu COMMAND - OPTIONS` on `program`.
fn alu(words: &str, program: impl AsRef<[u8]>) -> Run {
    let mut words: Vec<_> = words.split(' ').collect();
    words.insert(1, "-");
    words.insert(0, "alu");
    puzzles(&words, program)
}

fn scrambler() -> String {
    "inp w\nmul z z\nadd z w\nmod z 999999999999999989\n".repeat(40) + "add z -12345\n"
}

#[test]
fn the_sample_is_generated_and_solved() {
    let made = puzzles(&["alu", "generate", "--seed=24", "--format=json"], "").json();
    assert_eq!(
        made["program"],
        std::fs::read_to_string(root().join(SAMPLE)).unwrap()
    );
    let solved = puzzles(&["alu", "solve", SAMPLE, "--format=json"], "").json();
    let expected =
        json!({"search": "exhaustive", "largest": made["largest"], "smallest": made["smallest"]});
    assert_eq!(solved, expected);
    assert_eq!(
        puzzles(&["alu", "count", SAMPLE, "--format=json"], "").json()["count"],
        made["count"]
    );
}

#[test]
fn options_choose_the_inputs_and_the_result() {
    let run = alu("list --accept z=1 --digits 0..9", TRIPLE);
    assert_eq!((run.code, &*run.out), (0, "00\n13\n26\n39\n"));
    assert_eq!(
        alu("list --accept z=1 --descending --limit 2", TRIPLE).out,
        "39\n26\n"
    );
    assert_eq!(
        alu("count --pattern 2? --format json", TRIPLE).json()["count"],
        "8"
    );
}

#[test]
fn a_list_in_json_says_whether_it_is_whole() {
    let list = |limit| {
        alu(
            &format!("list --accept z=1 --format json --limit {limit}"),
            TRIPLE,
        )
        .json()
    };
    assert_eq!(
        list(3),
        json!({"search": "exhaustive", "inputs": ["13", "26", "39"]})
    );
    assert_eq!(
        (&list(1)["search"], &list(1)["inputs"]),
        (&json!("bounded"), &json!(["13"]))
    );
}

#[test]
fn nothing_accepted_exits_1() {
    let run = alu("solve --format json", "inp z");
    assert_eq!(
        (run.code, run.json()),
        (
            1,
            json!({"search": "exhaustive", "largest": null, "smallest": null})
        )
    );
    for command in ["count", "list", "explain", "explain --format json", "run 5"] {
        assert_eq!(alu(command, "inp z").code, 1, "{command}");
    }
}

#[test]
fn a_stopped_search_exits_3_and_claims_nothing() {
    let run = alu("solve --format json --time-limit 0.05", scrambler());
    assert_eq!((run.code, &run.json()["search"]), (3, &json!("stopped")));
    assert!(run.json().get("largest").is_none(), "{run:?}");
    let run = alu("count --memory-limit 1M", scrambler());
    assert!(
        run.code == 3 && run.out.contains("at least") && run.out.contains("memory"),
        "{run:?}"
    );
    for command in ["list", "explain", "reduce"] {
        let run = alu(
            &format!("{command} --format json --time-limit 0"),
            scrambler().repeat(9),
        );
        assert_eq!(
            (run.code, &run.json()["search"]),
            (3, &json!("stopped")),
            "{command}"
        );
    }
}

#[test]
fn run_reports_registers_faults_and_a_trace() {
    let divide = "inp z\ninp x\n\ndiv z x\n";
    let run = alu("run --inputs 13,-5 --accept z=-2 --format json", divide);
    assert_eq!(
        (run.code, run.json()),
        (
            0,
            json!({"w": "0", "x": "-5", "y": "0", "z": "-2", "accepted": true})
        )
    );
    let run = alu("run 70", divide);
    assert!(
        run.code == 1 && run.out.contains("line 4: division by 0"),
        "{run:?}"
    );
    let traced = alu("run 70 --trace --format json", divide).json();
    assert_eq!(
        (&traced["line"], &traced["accepted"]),
        (&json!(4), &json!(false))
    );
    assert_eq!(
        (&traced["trace"][1]["instruction"], &traced["trace"][1]["z"]),
        (&json!("inp x"), &json!("7"))
    );
}

#[test]
fn run_holds_digits_to_the_allowed_ones() {
    let divide = "inp z\ninp x\ndiv z x\n";
    let run = alu("run 05", divide);
    assert!(
        run.code == 1 && run.out.contains("d1 is 0, but the digits allowed are 1..9"),
        "{run:?}"
    );
    for (words, code) in [
        ("run 05 --digits 0..9", 0),
        ("run --inputs 0,5", 0),
        ("run --inputs 0,5 --digits 1..9", 1),
        ("run 15 --pattern ?5", 0),
        ("run 15 --pattern ?6", 1),
    ] {
        assert_eq!(alu(words, divide).code, code, "{words}");
    }
}

#[test]
fn a_rejected_run_names_what_fails() {
    let run = |options: &[&str]| {
        puzzles(
            &[&["alu", "run", SAMPLE, "74898749899919"], options].concat(),
            "",
        )
    };
    let failure = json!({"condition": "d3 = d2 + 5", "line": 43, "values": {"d2": "4", "d3": "8"}});
    assert_eq!(run(&["--format=json"]).json()["failed"], json!([failure]));
    let traced = run(&["--by-digit", "--format=json"]).json();
    assert_eq!(
        (&traced["failed"], &traced["stack_base"]),
        (&json!([failure]), &json!("26"))
    );
    assert_eq!(traced["trace"].as_array().unwrap().len(), 14);
    let row = &traced["trace"][2];
    assert_eq!(
        (&row["digit"], &row["stack"], &row["fails"]),
        (&json!("d3"), &json!(["18", "16"]), &json!(["d3 = d2 + 5"]))
    );
    assert_eq!(
        alu("run 27 --by-digit", "add y 1\n".to_owned() + TRIPLE).out,
        "line 2  d1 = 2  w=0 x=0 y=1 z=2\nline 3  d2 = 7  w=0 x=7 y=1 z=0\nw=0 x=7 y=1 z=0\nAccepted.\n"
    );
}

/// The bounds of `z` pass the limit on numbers, although its value stays 1.
#[test]
fn a_run_that_cannot_be_reduced_names_the_comparison() {
    let run = alu(
        "run 1 --format json",
        "inp z\n".to_owned() + &"mul z z\n".repeat(30),
    );
    let failure = json!({"condition": "z = 0", "line": 31, "values": {"z": "1"}});
    assert_eq!((run.code, &run.json()["failed"]), (1, &json!([failure])));
}

#[test]
fn registers_are_given_as_formulas() {
    let negate = "inp x\nmul x -1\n";
    assert!(
        alu("reduce --registers", negate)
            .out
            .contains("\nx = -d1\n")
    );
    assert_eq!(
        alu("reduce --registers --format json", TRIPLE).json()["registers"],
        json!({"w": "0", "x": "d2", "y": "0", "z": "(d2 == 3*d1)"})
    );
    assert_eq!(alu("list --accept -3<x", negate).out, "1\n2\n");
}

#[test]
fn the_picture_in_the_manual_is_current() {
    let shown = std::fs::read_to_string(root().join("docs/monad.svg")).unwrap();
    assert_eq!(
        puzzles(&["alu", "explain", SAMPLE, "--svg=-"], "").out,
        shown
    );
}

#[test]
fn a_picture_goes_to_its_file_and_spares_the_program() {
    let folder = tempfile::tempdir().unwrap();
    let [program, picture] = ["a.alu", "a.svg"].map(|name| folder.path().join(name));
    std::fs::write(&program, TRIPLE).unwrap();
    let explain = |out: &str| {
        puzzles(
            &["alu", "explain", program.to_str().unwrap(), "--svg", out],
            "",
        )
    };
    assert!(
        explain(picture.to_str().unwrap())
            .out
            .starts_with("The program reads")
    );
    let drawn = explain("-").out;
    assert!(drawn.starts_with("<svg") && drawn == std::fs::read_to_string(picture).unwrap());
    assert_eq!(explain(program.to_str().unwrap()).code, 2);
    assert_eq!(std::fs::read_to_string(&program).unwrap(), TRIPLE);
}

#[test]
fn a_list_has_a_line_for_each_input() {
    let list = |options: &str| alu(&format!("list --digits 0..3 --format {options}"), TRIPLE);
    assert_eq!(list("csv --accept z=1").out, "input\n00\n13\n");
    assert_eq!(
        list("jsonl --accept z=1").out,
        "{\"input\":\"00\"}\n{\"input\":\"13\"}\n"
    );
    let none = list("csv --accept z=2");
    assert_eq!((none.code, &*none.out), (1, "input\n"));
    assert_eq!(alu("list --format csv", "add x 1").out, "input\n\"\"\n");
}

#[test]
fn a_program_that_does_not_fit_in_memory_stops_every_command() {
    let long = "inp w\n".to_owned() + &"add z w\n".repeat(100_000);
    for command in ["solve", "count", "list", "explain", "reduce", "run 1"] {
        let run = alu(&format!("{command} --memory-limit 2M --format json"), &long);
        assert_eq!(
            (run.code, &run.json()["search"]),
            (3, &json!("stopped")),
            "{command}"
        );
    }
    let made = puzzles(
        &["alu", "generate", "--length=50000", "--memory-limit=2M"],
        "",
    );
    assert!(made.code == 2 && made.err.contains("memory"), "{made:?}");
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    let long = "inp z\n".to_owned() + &"add x 1\n".repeat(20_000);
    for (words, code) in [
        ("run - 1 --trace", 1),
        ("run - 1 --trace --accept z=1", 0),
        ("explain -", 1),
        ("list - --format json", 1),
    ] {
        let words: Vec<_> = ["alu"].into_iter().chain(words.split(' ')).collect();
        let mut child = command(&words).spawn().unwrap();
        drop(child.stdout.take());
        child
            .stdin
            .take()
            .unwrap()
            .write_all(long.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(code), vec![]),
            "{words:?}"
        );
    }
}

#[test]
fn bad_input_exits_2_with_its_cause() {
    let squares = "inp z\nadd z 1\n".to_owned() + &"mul z z\n".repeat(200);
    for (command, program, cause) in [
        ("solve", "inp w\nmov x 3\n", "2 | mov x 3"),
        ("solve", "\n", "empty"),
        ("solve --pattern 1", TRIPLE, "2 inputs"),
        ("solve --digits 1..12", TRIPLE, "0 to 9"),
        ("solve --accept z", TRIPLE, "z=0"),
        ("run 123", TRIPLE, "2 inputs"),
        ("run 1x", TRIPLE, "`x`"),
        ("run 9", &squares, "262144 bits"),
        ("count", &squares, "262144 bits"),
    ] {
        let run = alu(command, program);
        assert!(
            run.code == 2 && run.err.contains(cause) && run.out.is_empty(),
            "{command}: {run:?}"
        );
    }
}

#[test]
fn a_file_from_windows_is_read() {
    let text = format!("\u{feff}{}", TRIPLE.to_uppercase().replace('\n', "\r\n"));
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(alu("solve", bytes).out, alu("solve", TRIPLE).out);
}

#[test]
fn a_closed_pipe_ends_a_listing_quietly() {
    let mut child = command(&["alu", "list", "-"]).spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all("inp w\n".repeat(30).as_bytes())
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (first, output.status.code(), output.stderr),
        ("1".repeat(30), Some(0), vec![])
    );
}
