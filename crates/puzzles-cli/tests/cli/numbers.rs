//! The numbers commands: arguments as people type them, exit codes, and batches.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::common::{Run, command, puzzles};

fn run(line: &str) -> Run {
    puzzles(&line.split(' ').collect::<Vec<_>>(), "")
}

fn documents(run: &Run) -> Vec<Value> {
    run.out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn exit_codes_and_messages() {
    for (line, code, said) in [
        ("make 24 3,3,8,8", 0, "24 = 8 / (3 - 8 / 3)"),
        ("make 24 1 1 1 1", 1, "impossible"),
        ("make 24 3388", 0, "From the digits 3 3 8 8"),
        ("make -5..-4 -1/3 15 --threads 1", 0, "(-1/3)"),
        ("make 7 4 10 --ops -,+ --define avg(a,b)=(a+b)/2", 0, "avg("),
        ("make 1 4 4 --with repeat --ops /", 0, "may recur"),
        (
            "make 999 1 1 2 2 3 3 --rules COUNTDOWN --closest",
            1,
            "the closest is 81",
        ),
        ("make 24 3 Cargo.toml docs", 2, "quote"),
        ("make 24 4 4 --rules year --all", 2, "binary"),
        ("make 1..99999999 1 2", 2, "limit"),
        ("digits 4 4 10 ADD - x div", 0, "Reached 11 of 11"),
        ("digits 4 4 10 + sqtr", 2, "did you mean `sqrt`"),
        ("digits 4 4 10 + benches crates", 2, "quote"),
        ("digits 4 4 10 --worksheet --format json", 2, "worksheet"),
        ("fewest 93 4 --format json", 0, r#""uses":4"#),
        (
            "fewest 982451653982451653 7 --time-limit 0.05",
            3,
            "stopped",
        ),
        ("check -sqrt(4) + 6 = 4", 0, "Valid"),
        ("check --4 --equals -4", 1, "it equals 4, not -4"),
        ("check 4!+0 --ops +", 1, "`!` is not allowed"),
        ("check 1/0", 1, "undefined"),
        ("check sqrt(2)+sqrt(3) --equals 3", 1, "about 3.146"),
        ("check sqrt(2)+3-sqrt(2) --equals 3", 2, "cannot decide"),
        ("check 4+ --format json", 2, r#""fault":"unreadable""#),
        ("make 12 A Q --symbols unicode --ops x", 0, "12 = 1 × 12"),
        ("make 24 3 3 8 8 --natural", 1, "impossible"),
        (
            "make 24 3 3 8 8 --difficulty --format csv",
            0,
            "simplest,difficulty",
        ),
        ("make 4 2 2 --cost +=9", 0, "2 * 2"),
        ("make 4 2 2 --cost ^=9", 2, "--cost"),
        ("make 4 2 2 --without +,x", 1, "with - /"),
        (
            "make 3.14 22 7 --closest",
            1,
            "3.14   impossible; the closest is 22/7 = 22 / 7  (about 0.00286 away",
        ),
        (
            "make 3.14 22 7 --closest --format json",
            1,
            r#""distance":"1/350""#,
        ),
        (
            "make 1..99 1 2 3 --subset --first-gap",
            0,
            "the first gap is 10",
        ),
        ("make 75 9 4 : 683", 2, "`:`"),
        (
            "deal --count 2 --deck A..Kx4 --cards --format json",
            2,
            "cards",
        ),
        ("deal --unsolvable 2", 2, "--unsolvable"),
        ("check 9^9^9^9", 2, "limit"),
        ("check 4+*4", 2, "^"),
        ("check 4 --define f(a)=a+", 2, "--define"),
        ("deal --count 3 --from -9..9 --seed 1", 0, "Dealt 3 hands"),
        ("deal --numbers 4..3", 2, "--numbers"),
        ("ops --format json", 0, "subfact"),
    ] {
        let run = run(line);
        assert!(
            run.code == code && (run.out.contains(said) || run.err.contains(said)),
            "{line}: {run:?}"
        );
    }
}

#[test]
fn the_document_of_a_table() {
    let run = run("make 1..2 4 4 --format json --steps");
    let reached = json!({"target": "1", "value": "1", "expression": "4 / 4", "uses": 2, "cost": 2, "simplest": true, "steps": ["4 / 4 = 1"]});
    let missed = json!({"target": "2", "value": null, "expression": null, "uses": null, "cost": null, "simplest": null});
    let expected = json!({
        "search": "exhaustive", "targets": 2, "reached": 1, "first_gap": "2", "results": [reached, missed]
    });
    assert_eq!(run.json(), expected);
}

#[test]
fn a_batch_goes_on_after_a_bad_line_in_any_encoding() {
    let text = "\u{feff}24 3 3 8 8\r\n\r\n# none\r\n24\t1,1,1,1 \r\ntwenty 1 2\r\n1..3 1 2 # two";
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let returns = text.replace("\r\n", "\r");
    for bytes in [text.as_bytes(), &utf16, returns.as_bytes()] {
        let run = puzzles(&["make", "--batch", "-", "--summary"], bytes);
        let summary = |d: &Value| json!([d["line"], d["reached"], d["error"].is_string()]);
        let found: Vec<_> = documents(&run).iter().map(summary).collect();
        assert_eq!(
            json!(found),
            json!([[1, 1, false], [4, 0, false], [5, null, true], [6, 3, false]])
        );
        assert_eq!(run.code, 2);
    }
}

#[test]
fn a_long_batch_keeps_its_order_on_any_threads() {
    let input: String = (0..5000)
        .map(|n| format!("{} {n} 1 = {n} + 1\n", n + n % 2))
        .collect();
    let [one, three] =
        ["1", "3"].map(|n| puzzles(&["check", "--batch", "-", "--threads", n], &input));
    assert!(one.code == 0 && one.out == three.out);
    let valid: Vec<_> = documents(&one).iter().map(|d| d["valid"] == true).collect();
    assert_eq!(valid, (0..5000).map(|n| n % 2 == 1).collect::<Vec<_>>());
}

#[test]
fn a_batch_answers_each_line_as_it_comes() {
    let mut child = command(&["check", "--batch", "-"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for n in 1..=3 {
        writeln!(input, "{n} {n} 0 = {n} + 0").unwrap();
        assert!(output.next().unwrap().unwrap().contains(r#""valid":true"#));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}
