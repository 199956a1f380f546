//! The options of the commands as a front end gives them.
#![cfg(feature = "serde")]

use std::ops::ControlFlow;

use puzzles::tiles::commands::{CountOptions, GenerateOptions, HintOptions, SolveOptions};
use puzzles::tiles::{Advice, Settings};
use serde_json::{from_value, json, to_value};

use crate::common::{budget, joined};

#[test]
fn settings_are_read_from_strings_numbers_booleans_and_lists() {
    let given = json!({"size": "3x3", "rotate": true, "missing": 0, "use": null, "place": ["none", "6 at 2,2"], "all": true});
    let options: SolveOptions = from_value(given).unwrap();
    let written = "size: 3x3\nmissing: 0\nrotate: yes\nplace: none\nplace: 6 at 2,2\n";
    assert_eq!(options.settings.to_string(), written);
    let again: Settings = from_value(to_value(&options.settings).unwrap()).unwrap();
    assert_eq!(again, options.settings);

    let mut middles = Vec::new();
    let report = options.run(&joined(" "), &budget(), |solution| {
        middles.push(solution.board.piece_at(1, 1).map(|piece| piece.tile));
        ControlFlow::Continue(())
    });
    assert!(!middles.is_empty() && middles.iter().all(|&tile| tile == Some(5)));
    assert_eq!(report.unwrap().found.count, middles.len() as u64);
}

#[test]
fn an_unknown_field_or_value_is_refused() {
    for (given, cause) in [
        (json!({"sise": "3x3"}), "unknown field `sise`"),
        (json!({"use": "often"}), "`all`, `some` or `any`"),
        (json!({"size": ["3x3", "4x4"]}), "one value"),
    ] {
        let error = from_value::<CountOptions>(given).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let options: GenerateOptions = from_value(json!({"pairs": "a,b", "flip": true})).unwrap();
    assert_eq!(options.run(&budget()).unwrap_err().option(), Some("flip"));
}

#[test]
fn a_hint_says_how_a_tile_that_was_placed_with_no_turns_must_lie() {
    let hint = |place| {
        let options: HintOptions = from_value(json!({ "place": place })).unwrap();
        options.run(&joined(" "), &budget()).unwrap().found
    };
    let open = hint(vec!["6 at 2,2".to_owned()]);
    let (Some(Advice::Place(next)), [turned]) = (open.advice, &open.turned[..]) else {
        panic!("tile 6 belongs in the middle");
    };
    let fixed = hint(vec![turned.to_string(), next.to_string()]);
    assert!(matches!(fixed.advice, Some(Advice::Place(_))) && fixed.turned.is_empty());
}
