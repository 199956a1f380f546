//! What is not a puzzle gets a message that names the cause and the line.

use proptest::prelude::*;
use puzzles::tiles::{Picture, Puzzle, Reading, Settings};

use crate::boards::config;
use crate::common::{fridge, joined, named};

#[track_caller]
fn refused(text: &str, line: Option<usize>, cause: &str) {
    let error = Puzzle::parse(text)
        .map(|puzzle| puzzle.to_string())
        .unwrap_err();
    assert!(
        error.to_string().contains(cause) && error.line() == line,
        "{error} in\n{text}"
    );
}

fn with_line(text: &str, number: usize, line: &str) -> String {
    let mut lines: Vec<_> = text.lines().collect();
    lines[number - 1] = line;
    lines.join("\n")
}

#[test]
fn a_damaged_tile_is_never_dropped() {
    let words = named(["cat", "owl", "bear", "fox"], ["@/head", "@/tail"], " ");
    let numbered = fridge(|number, [n, e, s, w]| format!("{number},{n},{e},{s},{w}"));
    for line in [1, 5, 9] {
        refused(&with_line(&joined(" "), line, "1 2 3"), Some(line), "has 3");
        refused(
            &with_line(&joined(" "), line, "1 2 3 4 -1"),
            Some(line),
            "has 5",
        );
        refused(
            &with_line(&joined(","), line, "1,,3,4"),
            Some(line),
            "has 3",
        );
        refused(
            &with_line(&words, line, "cat/head owl/tail"),
            Some(line),
            "has 2",
        );
        refused(&with_line(&words, line, "lion"), Some(line), "line");
        refused(
            &with_line(&numbered, line, &format!("{line},1,2,3")),
            Some(line),
            "4 entries",
        );
    }
    refused(&format!("{}1 2 3", joined(" ")), Some(10), "has 3");
    refused("NSWE''''", Some(1), "empty label");
    refused("ID,N,E,S,W,Note\n1,a,,c,d,torn", Some(2), "has 3");
    refused(
        &numbered.replace("\n7,", "\n6,"),
        Some(7),
        "two tiles have the number 6",
    );
}

#[test]
fn other_shapes_are_refused_by_name() {
    refused(
        &fridge(|_, [n, e, s, _]| format!("{n} {e} {s}")),
        Some(1),
        "triangles",
    );
    refused(
        &fridge(|id, [n, e, s, _]| format!("{id} {n} {e} {s}")),
        Some(1),
        "triangles",
    );
    refused(
        &fridge(|_, [n, e, s, w]| format!("{n} {e} {s} {w} {n} {e}")),
        Some(1),
        "hexagons",
    );
    refused(
        &fridge(|id, [n, e, s, w]| format!("{id} {n} {e} {s} {w} 1 2")),
        Some(1),
        "hexagons",
    );
    refused(
        &fridge(|_, [n, e, s, w]| format!("{n} {e} {s} {w} 1")),
        Some(1),
        "5 edges",
    );
    refused(&format!("1 {}", "x".repeat(80)), Some(1), "dozens of edges");
    refused("abc\nbca\ncab\naab", Some(1), "triangles");
    refused("abcabc\nbcabca\ncabcab\naabaab", Some(1), "hexagons");
    refused("a b c\nd e f\ng h i\nj k l", Some(1), "triangles");
}

#[test]
fn the_number_of_tiles_must_fit() {
    refused("", None, "no tiles");
    refused("# nothing\n\n", None, "no tiles");
    refused(&with_line(&joined(" "), 9, ""), None, "8 tiles");
    refused(&format!("{}1 2 3 4", joined(" ")), None, "10 tiles");
    refused(
        &format!("size: 4x3\n{}", joined(" ")),
        Some(1),
        "takes 12 tiles, not 9",
    );
    refused(
        &format!("4 3\n{}", joined(" ")),
        Some(1),
        "takes 12 tiles, not 9",
    );
}

#[test]
fn bad_settings_are_shown() {
    for (lines, cause) in [
        ("size: big", "`big` is not a value of `size`"),
        ("size: 0x3", "`size`"),
        ("szie: 3x3", "did you mean `size`"),
        ("rotation: no", "did you mean `rotate`"),
        ("colour: red\nboarder: 0", "did you mean `border`"),
        ("match: 1=2 3", "`match`"),
        ("match: opposite", "`match`"),
        ("rotate: maybe", "`yes` or `no`"),
        ("order: NNSW", "each of the letters"),
        ("size: 3x3\nsize: 9x1", "another `size`"),
        ("order: NESW\ntop bottom left right", "another `order`"),
        ("place: 0 at 1,1", "from 1"),
        ("place: 10 at 1,1", "no such tile"),
        ("place: 1 at 4,1", "not on the board"),
        ("place: 1 at 1,1 turns 4", "0 to 3 turns"),
        ("rotate: no\nplace: 1 at 1,1 turns 1", "do not turn"),
        ("place: 1 at 1,1\nplace: 1 at 1,2", "already placed"),
        ("place: 1 at 1,1\nplace: 2 at 1,1", "already has a tile"),
    ] {
        refused(
            &format!("{lines}\n{}", joined(" ")),
            Some(lines.lines().count()),
            cause,
        );
    }
}

#[test]
fn limits_are_named() {
    let many = "1 1 1 1\n".repeat(Puzzle::MAX_TILES);
    assert_eq!(
        Puzzle::parse(&many).unwrap().tiles().len(),
        Puzzle::MAX_TILES
    );
    refused(&(many.clone() + "1 1 1 1"), None, "limit of 10000 tiles");
    refused(&many.repeat(2), Some(10_101), "limit of 10000 tiles");
    refused(
        "size: 99999999999999999999x99999999999\n1 1 1 1",
        None,
        "limit of 10000 tiles",
    );
    refused(
        &format!("a b c {}", "d".repeat(101)),
        Some(1),
        "limit of 100 characters",
    );
    refused(
        &format!("match: {}", "1=1 ".repeat(100_001)),
        Some(1),
        "limit of 100000 pairs",
    );
    refused(
        &format!("\n{}", "a ".repeat(3_000_000)),
        None,
        "line 2 is past the limit",
    );
    refused("1\0 \x002\0", Some(1), "UTF-8");
}

const SCRAPS: &[&str] = &[
    "\n",
    "\n",
    "\n",
    "\r",
    " ",
    " ",
    ",",
    ";",
    "\t",
    "|",
    "\"",
    "“",
    "”",
    "'",
    "#",
    ":",
    "=",
    "/",
    "-",
    "[",
    "]",
    ".",
    "0",
    "1",
    "2",
    "9",
    "a",
    "A",
    "é",
    "İ",
    "\u{301}",
    "🐱",
    "\u{feff}",
    "x",
    "N",
    "E",
    "S",
    "W",
    "top",
    "tile ",
    "1 2 3 4\n",
    "a b A B\n",
    "abAB\n",
    "N,E,S,W\n",
    "id N E S W note\n",
    "size: ",
    "match: halves\n",
    "match: ",
    "border: ",
    "place: 1 at 1,1",
    "order: ",
    "case: ",
    "link: ",
    "e2.bucas.name/#board_edges=",
    "abba",
    "aaaa",
    "&board_w=",
];

proptest! {
    #![proptest_config(config(20_000))]

    #[test]
    fn any_text_is_read_or_refused(scraps in prop::collection::vec(prop::sample::select(SCRAPS), 0..24)) {
        let text = scraps.concat();
        match Reading::new(&text, &Settings::default()) {
            Ok(reading) => {
                let said = format!("{reading}{:?}{}", reading.problems(), Picture::empty(reading.puzzle()));
                prop_assert!(!said.contains(['\r', '\t']));
                let again = Puzzle::parse(&reading.puzzle().to_string());
                prop_assert_eq!(again.as_ref(), Ok(reading.puzzle()), "{}", reading.puzzle());
            }
            Err(error) => prop_assert!(error.span().is_none_or(|span| text.get(span).is_some())),
        }
    }
}
