//! The commands, as a front end other than the binary uses them.
#![cfg(feature = "serde")]

use std::ops::ControlFlow;

use puzzles::Budget;
use puzzles::alu::commands::*;
use puzzles::command::{Report, Status};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const TRIPLE: &str = "inp z\ninp x\nmul z 3\neql z x";

fn options<T: DeserializeOwned>(fields: Value) -> T {
    serde_json::from_value(fields).unwrap()
}

/// Front ends keep reports, and send them between threads.
fn kept(report: impl Report + Send + Sync + 'static) -> Value {
    serde_json::to_value(report).unwrap()
}

#[test]
fn options_are_read_from_json() {
    let budget = Budget::default();
    let solve: SolveOptions = options(json!({"digits": "0..9", "accept": "z=1, x<9"}));
    assert_eq!(
        kept(solve.run(TRIPLE, &budget).unwrap()),
        json!({"search": "exhaustive", "largest": "26", "smallest": "00"})
    );
    let count: CountOptions = options(json!({"pattern": "2?"}));
    assert_eq!(kept(count.run(TRIPLE, &budget).unwrap())["count"], "8");
    let explain: ExplainOptions = options(json!({"accept": "z=1"}));
    assert_eq!(
        kept(explain.run(TRIPLE, &budget).unwrap())["groups"][0]["digits"],
        json!(["d1", "d2"])
    );
    let reduce: ReduceOptions = options(json!({"registers": true}));
    assert_eq!(
        kept(reduce.run(TRIPLE, &budget).unwrap())["registers"]["x"],
        "d2"
    );
    let generate: GenerateOptions = options(json!({"seed": 24}));
    assert_eq!(kept(generate.run(&budget).unwrap())["count"], "50176");
    let run: RunOptions = options(json!({"inputs": [-5, "100000000000000000000"]}));
    let report = run.run(TRIPLE, &budget, |_| unreachable!()).unwrap();
    assert_eq!(kept(report)["x"], "100000000000000000000");
}

#[test]
fn bad_options_are_named() {
    assert!(serde_json::from_value::<SolveOptions>(json!({"digit": "0..9"})).is_err());
    assert!(serde_json::from_value::<ListOptions>(json!({"limit": 0})).is_err());
    let solve: SolveOptions = options(json!({"pattern": "1"}));
    assert_eq!(
        solve.run(TRIPLE, &Budget::default()).unwrap_err().option(),
        Some("pattern")
    );
}

#[test]
fn a_sink_that_breaks_ends_a_listing_but_not_a_run() {
    let budget = Budget::default();
    let report = ListOptions::default()
        .run(TRIPLE, &budget, |_| ControlFlow::Break(()))
        .unwrap();
    assert_eq!((report.listed, report.status()), (1, Status::Found));
    assert_eq!(kept(report)["search"], "bounded");

    let (run, mut rows): (RunOptions, _) = (options(json!({"input": "13", "trace": true})), 0);
    let report = run.run(TRIPLE, &budget, |_| {
        rows += 1;
        ControlFlow::Break(())
    });
    assert_eq!((rows, report.unwrap().status()), (1, Status::NotFound));
}
