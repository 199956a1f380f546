//! Options are read as a front end would send them, and reports are written in each format.

use std::ops::ControlFlow;

use puzzles::Budget;
use puzzles::command::Status;
use puzzles::numbers::commands::{DealOptions, DigitsOptions, ListFormat, MakeOptions};
use serde_json::{from_value, json, to_value};

#[test]
fn options_take_the_strings_of_the_command_line_and_plain_values() {
    let budget = Budget::default();
    let typed = json!({"targets": "24", "numbers": "3,3,8,8", "rules": "BASIC", "with": "mod"});
    let plain = json!({"targets": 24, "numbers": [3, "3", 8, 8], "with": ["mod"], "steps": false});
    let [typed, plain] = [typed, plain].map(|options| {
        let report = from_value::<MakeOptions>(options).unwrap().run(&budget);
        to_value(report.unwrap()).unwrap()
    });
    assert_eq!((&typed, &typed["reached"]), (&plain, &json!(1)));

    let deal: DealOptions = from_value(json!({"count": 3, "numbers": 2, "seed": "7"})).unwrap();
    let report = deal.run(&budget).unwrap();
    assert_eq!((report.hands().len(), report.seed()), (3, 7));
}

#[test]
fn a_wrong_option_is_named() {
    let error = from_value::<DigitsOptions>(json!({"digit": 4, "subset": true, "stpes": true}));
    assert!(error.unwrap_err().to_string().contains("`stpes`"));
    let error = from_value::<MakeOptions>(json!({"rules": "chess"})).unwrap_err();
    assert!(error.to_string().contains("countdown"));
    let error = MakeOptions::default().run(&Budget::default()).unwrap_err();
    assert_eq!(error.option(), Some("targets"));
}

#[test]
fn a_list_has_a_line_for_each_answer_and_ends_when_its_reader_does() {
    let mut options: MakeOptions =
        from_value(json!({"targets": "-2..0", "numbers": [2, "-1"], "ops": "*"})).unwrap();
    let list = |options: &MakeOptions, format, most| {
        let mut out = String::new();
        let report = options.list(format, &Budget::default(), |bytes| {
            out += str::from_utf8(bytes).unwrap();
            match out.lines().count() < most {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        });
        assert_eq!(report.unwrap().status, Status::Found);
        Vec::from_iter(out.lines().map(str::to_owned))
    };
    let csv = list(&options, ListFormat::Csv, 9);
    assert_eq!(csv[0], "target,value,expression,uses,cost,simplest");
    assert!(
        csv[1].starts_with("-2,-2,") && csv[2..] == ["-1,,,,,", "0,,,,,"],
        "{csv:?}"
    );

    options = from_value(json!({"targets": 24, "numbers": "2 4 6 8", "all": true})).unwrap();
    assert_eq!(list(&options, ListFormat::Jsonl, 99).len(), 8);
    assert_eq!(list(&options, ListFormat::Jsonl, 3).len(), 3);
}

#[test]
fn a_summary_refuses_what_it_cannot_show() {
    for summary in ["summary", "first_gap"] {
        for option in ["difficulty", "steps", "worksheet"] {
            let options = json!({"targets": "1..5", "numbers": "2 3", summary: true, option: true});
            let report = from_value::<MakeOptions>(options)
                .unwrap()
                .run(&Budget::default());
            assert_eq!(report.unwrap_err().option(), Some(option));
        }
    }
}

#[test]
fn a_summary_is_the_same_with_all_answers_or_the_closest() {
    for option in ["all", "closest"] {
        let options = json!({"targets": "1..5", "numbers": "2 3", "summary": true, option: true});
        let options = from_value::<MakeOptions>(options).unwrap();
        let report = options.run(&Budget::default()).unwrap();
        assert_eq!(report.summary().reached(), 2, "{option}");
    }
}

#[test]
fn a_limit_stops_a_rating_between_its_samples() {
    let options = json!({"targets": 8, "numbers": "1 1 1 1 1 1 1 1", "ops": "+"});
    let mut options: MakeOptions = from_value(options).unwrap();
    let budget = Budget::default().steps(50_000);
    assert!(options.run(&budget).unwrap().end().is_exhaustive());
    options.wanted.difficulty = true;
    let report = options.run(&budget).unwrap();
    assert!(report.end().is_stopped() && report.summary().reached() == 1);
}
