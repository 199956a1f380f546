//! Batches of records, as programs and spreadsheets write them.

use std::ops::ControlFlow;

use puzzles::Budget;
use puzzles::command::Status;
use puzzles::numbers::commands::{CheckOptions, DealOptions, ListFormat, MakeOptions};
use serde_json::{Value, from_value, json};

fn into(out: &mut Vec<u8>) -> impl FnMut(&[u8]) -> ControlFlow<()> {
    |bytes| {
        out.extend(bytes);
        ControlFlow::Continue(())
    }
}

fn check(options: Value, input: impl AsRef<[u8]>, format: ListFormat) -> (Status, String) {
    let (options, mut out) = (from_value::<CheckOptions>(options).unwrap(), Vec::new());
    let status = options.batch(input.as_ref(), format, &Budget::default(), into(&mut out));
    (status.unwrap(), String::from_utf8(out).unwrap())
}

/// For each case `valid`, its fault, or `error`.
fn marks(options: Value, input: impl AsRef<[u8]>) -> String {
    let (_, out) = check(options, input, ListFormat::Jsonl);
    let marks = out.lines().map(|line| {
        let result: Value = serde_json::from_str(line).unwrap();
        let passed = if result["valid"] == true {
            "valid"
        } else {
            "error"
        };
        result["fault"].as_str().unwrap_or(passed).to_owned()
    });
    Vec::from_iter(marks).join(" ")
}

#[test]
fn no_record_shifts_the_next() {
    let input = r##"{"Target": 24, "NUMS": [4, 6], "Answer": "# 1\n<answer>4*6</answer>"}
{"target": "24", "numbers": "4, 6", "response": "\ud83d <answer>4+6</answer>", "expression": "4*6"}
{"target": 24.0, "nums": [24], "answer": 24}
{"target": 3, "nums": ["1\/2", 6], "completion": [{"role": "assistant", "content": "6 * (1/2)"}]}
{"target": 24, "nums": [4, 6], "answer": null}
{"target": 24, "nums": [4, 6], "answer": "9^9^9^9 = 4*6"}
{"target": 24, "nums": [4, 6], "answer": "4*6
{"target": 24, "nums": [4, 6], "reply": "4*6"}
{"target": 24, "answer": "4*6"}
24 4 6 = 6*4"##;
    let expected = "valid value valid valid unreadable numbers error error error valid";
    assert_eq!(marks(json!({}), input), expected);
}

#[test]
fn other_fields_come_back_as_they_were() {
    let input = r#"{"id": 12345678901234567890123, "answer": "", "tags": {"b": 1, "a": 2}}"#;
    let (status, out) = check(json!({"equals": 1, "using": [1]}), input, ListFormat::Jsonl);
    assert_eq!(status, Status::Found);
    assert!(
        out.contains(r#""record":{"id":12345678901234567890123,"tags":{"b": 1, "a": 2}}"#),
        "{out}"
    );
}

#[test]
fn a_spreadsheet_gives_a_table_of_marks() {
    let options = json!({"equals": 24, "using": "7,1,3"});
    let sheet = "\u{feff}Class 5b;\r\n;\r\n Answer ;Name\r\n\"7+1=8\r\n8x3=24\";Zoë\r\n;\r\n-1+7*3;@Bo\r\n;\"O\"\"Neil; J.\"\r\n";
    let (status, out) = check(options.clone(), sheet, ListFormat::Csv);
    assert_eq!(status, Status::Found);
    assert_eq!(
        out,
        "\u{feff}Name;Answer;value;valid;fault;reason;line;error\n\
         Zoë;\"7+1=8\n8x3=24\";24;true;;;4;\n\
         '@Bo;'-1+7*3;20;false;value;it equals 20, not 24;7;\n\
         \"O\"\"Neil; J.\";;;false;unreadable;it cannot be read: no answer is given;8;\n"
    );
    assert_eq!(marks(options.clone(), out), "valid value unreadable");
    assert_eq!(
        marks(options.clone(), "answer\n7+1=8, 8x3=24\n\"1\n"),
        "valid error"
    );
    assert_eq!(
        marks(
            options,
            b"name,answer\nZo\xeb,1\nAl,7+1=8, 8x3=24\nEd,(7+1)3x"
        ),
        "error error unreadable"
    );
}

#[test]
fn a_point_is_not_guessed_at_where_it_may_mark_thousands() {
    let sheet = "target;numbers;answer\n1.200;30 40;30*40\n2.5;5 2;5/2";
    assert_eq!(marks(json!({}), sheet), "error valid");
}

#[test]
fn options_give_what_a_line_leaves_out() {
    let key =
        "15 = 44/4 + 4\n44/44 = 1\n4 * 4 + 4 + 4\n5 2 3 = 2 + 3 # another hand\n16 = 44/4 + 4";
    assert_eq!(
        marks(json!({"using": 4444}), key),
        "valid valid valid valid value"
    );
    assert_eq!(
        marks(json!({"using": 4444, "equals": 24}), key),
        "valid value valid valid value"
    );
    assert_eq!(marks(json!({}), key), "error error error valid error");
}

#[test]
fn a_deal_can_be_solved_marked_and_excluded_in_either_format() {
    for format in [ListFormat::Jsonl, ListFormat::Csv] {
        let options = json!({"count": 4, "numbers": 2, "from": "-3..3", "targets": -2, "seed": 1});
        let (mut deal, mut out) = (from_value::<DealOptions>(options).unwrap(), Vec::new());
        deal.list(format, &Budget::default(), into(&mut out))
            .unwrap();
        assert_eq!(
            marks(json!({"rules": "basic"}), &out),
            ["valid"; 4].join(" ")
        );

        let mut solved = Vec::new();
        let make = MakeOptions::default();
        let status = make.batch(
            &out[..],
            ListFormat::Csv,
            &Budget::default(),
            into(&mut solved),
        );
        let solved = String::from_utf8(solved).unwrap();
        assert_eq!(
            (status, solved.matches(",exhaustive,").count()),
            (Ok(Status::Found), 4),
            "{solved}"
        );

        let first = deal.run(&Budget::default()).unwrap();
        deal.exclude = vec![String::from_utf8(out).unwrap()];
        let second = deal.run(&Budget::default()).unwrap();
        deal.exclude = vec![serde_json::to_string(&first).unwrap()];
        assert_eq!(
            deal.run(&Budget::default()).unwrap().hands(),
            second.hands()
        );
        assert_eq!(second.hands().len(), 4);
        for (a, b) in first
            .hands()
            .iter()
            .flat_map(|a| second.hands().iter().map(move |b| (a, b)))
        {
            assert!(a.numbers != b.numbers && !a.numbers.iter().eq(b.numbers.iter().rev()));
        }
    }
}

#[test]
fn a_line_is_not_read_for_a_doubtful_target() {
    let mark = |puzzle| marks(json!({}), format!("{puzzle} = 3 * 8"));
    for puzzle in [
        "1,000 25 40",
        "1,000,25,40",
        "1 000 25 40",
        "1,250 50 25",
        "1,250: 50 25",
        "2,5 5 2",
        "24,3 3 8 8",
        "24 1,200 30",
        "1) 24 3 8",
        "(1) 24 3 8",
        "1. 24 3 8",
        "3 8, 24",
        "3 8,24",
        "24 3,8",
    ] {
        assert_eq!(mark(puzzle), "error", "{puzzle}");
    }
    for puzzle in [
        "24,3,8",
        "24, 3, 8",
        "24: 3, 8",
        "(24, [3, 8])",
        "[24] [3, 8]",
        "24 38",
    ] {
        assert_eq!(mark(puzzle), "valid", "{puzzle}");
    }
}

#[test]
fn a_case_is_never_taken_for_a_title() {
    let (options, table) = (json!({"equals": 24, "using": "3 8"}), "name,answer\nAl,3*8");
    for title in ["24 game, class 5", "2026-01-04"] {
        assert_eq!(marks(options.clone(), format!("{title}\n{table}")), "valid");
    }
    for case in ["24 4 6 = 4*6", "3*8"] {
        let marks = marks(options.clone(), format!("{case}\n{table}"));
        assert_eq!(marks, "valid error error");
    }
}
