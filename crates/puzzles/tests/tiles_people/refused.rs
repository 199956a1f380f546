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
    let any_number = "size: 2x1\nuse: some\na b a b\nb a b a\na a b b";
    refused(&format!("{any_number}\nc d a"), Some(6), "an edge too few");
    refused(
        &format!("sand sand sand\n{any_number}"),
        Some(1),
        "an edge too few",
    );
    refused("NSWE''''", Some(1), "empty label");
    refused("ID,N,E,S,W,Note\n1,a,,c,d,torn", Some(2), "has 3");
    refused(
        &numbered.replace("\n7,", "\n6,"),
        Some(7),
        "two tiles have the number 6",
    );
}

#[test]
fn a_line_in_the_form_of_the_tiles_is_never_text() {
    let two = "bear/tail cat/tail bear/tail fox/tail\nfox/head fox/head owl/head cat/tail";
    for text in [two, "sea sand sea rock\nsea hill road wood"] {
        refused(text, None, "2 tiles");
    }
    let halves = named(["cat", "owl", "bear", "fox"], ["@/head", "@/tail"], " ");
    let strangers = "lion/head puma/tail lynx/head mole/head\n";
    let after = |name: &str| fridge(|n, [a, b, c, d]| format!("{name}{n} {a} {b} {c} {d}"));
    for text in [
        format!("{strangers}{halves}"),
        format!("{halves}{strangers}"),
        format!("{}Card 10 lion puma lynx mole", after("Card ")),
        format!("{}Tile 10 top right bottom left", after("Tile ")),
    ] {
        refused(&text, None, "10 tiles");
    }
}

#[test]
fn a_tile_has_three_four_or_six_edges() {
    let five = fridge(|_, [n, e, s, w]| format!("{n} {e} {s} {w} -1"));
    refused(&five, Some(1), "5 edges");
    refused(&format!("1 {}", "x".repeat(80)), Some(1), "dozens of edges");
    refused(
        "a b c\nb c a\nc a b a\na a b",
        Some(3),
        "have 3 edges, but this line has 4",
    );
    refused(
        "a b c d or a b c\n",
        Some(1),
        "have 4 edges, but this line has 3",
    );
    refused("size: 1x1\na b c", Some(1), "the tiles are triangles");
    refused("order: NSWE\na b c", Some(1), "is for squares");
    refused(
        "board: ^^\na b c\nc b a",
        Some(1),
        "column 2 must point the other way",
    );
}

/// Each text is refused with its cause, and opens once the line that decides is added.
#[test]
fn what_can_be_read_in_two_ways_is_refused_until_a_setting_decides() {
    let numbered = fridge(|id, [n, e, s, _]| format!("{id} {n} {e} {s}"));
    let wide = fridge(|id, [n, e, s, w]| format!("{id} {n} {e} {s} {w} 7"));
    let animals = |halves, separator| named(["cat", "owl", "bear", "fox"], halves, separator);
    let shouting = animals(["@", "^@"], " ")
        .split(' ')
        .map(|word| match word.split_once('^') {
            Some((before, rest)) => {
                let (name, after) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
                format!("{before}{}{}", name.to_uppercase(), after.replace('^', ""))
            }
            None => word.to_owned(),
        })
        .collect::<Vec<_>>()
        .join(" ");
    for (text, line, cause, decides) in [
        (
            numbered.clone(),
            Some(1),
            "numbered triangles",
            "board: triangle 3",
        ),
        (
            format!("match: halves\n{numbered}"),
            Some(2),
            "numbered triangles",
            "order: NESW",
        ),
        (
            "1 a b c\n2 b c a\n3 c a a\n4 a b b".into(),
            Some(1),
            "triangles",
            "board: triangle 2",
        ),
        (wide, Some(1), "hexagons", "top right bottom left id note"),
        (
            "# R W B T\nR W B G\nR R B W\nW W B R\nR B G G".into(),
            Some(1),
            "order",
            "order: NESW",
        ),
        (
            animals(["@ head", "@ tail"], ", "),
            None,
            "match: halves",
            "match: halves",
        ),
        (
            animals(["@-head", "@-tail"], " ").replacen("owl", "olw", 1),
            None,
            "halves",
            "match: same",
        ),
        (
            animals(["head_@", "tail_@"], " "),
            None,
            "halves",
            "match: halves",
        ),
        (
            "cat head, cat tail, cat head, cat head".into(),
            None,
            "halves",
            "match: halves",
        ),
        (shouting, None, "halves", "match: halves"),
        (
            format!("size: 5x5\nuse: any\nMy very own set\n{}", joined(" ")),
            Some(3),
            "or text",
            "order: NESW",
        ),
    ] {
        refused(&text, line, cause);
        let decided = format!("{decides}\n{text}");
        assert_eq!(Puzzle::parse(&decided).err(), None, "{decided}");
    }
}

#[test]
fn quantities_and_brackets_never_become_labels() {
    for (text, line) in [
        ("a b c d 2\nb c d a 1\nc d a b 1\nd a b c 3", 1),
        ("w b c d x2\nx c d a x1\ny d a b x1\nz a b c x3", 1),
        ("2 5 3 7 2\n3 2 7 5 1\n5 5 2 3 1\n7 3 2 2 3", 1),
        ("1x a b c d\n2x b c d a\n3x c d a b\n4x d a b c", 1),
        (
            "Top,Right,Bottom,Left,Qty\na,b,c,d,1\nb,c,d,a,2\nc,d,a,b,1\nd,a,b,c,1",
            3,
        ),
    ] {
        refused(text, Some(line), "number of copies");
    }
    refused("Card(1,2,3,4).x\nCard(2,3,4,1).x", Some(1), "brackets");
}

#[test]
fn the_number_of_tiles_must_fit() {
    refused("", None, "no tiles");
    refused("# nothing\n\n", None, "no tiles");
    refused(&with_line(&joined(" "), 9, ""), None, "8 tiles");
    refused(&format!("{}1 2 3 4", joined(" ")), None, "10 tiles");
    refused(&with_line(&joined(" "), 9, ""), None, "`missing: 1`");
    refused(&format!("{}1 2 3 4", joined(" ")), None, "`use: some`");
    refused(
        &format!("1 0 3 3\n{}", joined(" ")),
        Some(1),
        "one more than 3x3 takes",
    );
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
        ("mirrors: yes", "no setting `mirrors`; did you mean `flip`"),
        ("two-sided = TRUE", "no setting `two-sided`"),
        ("Allow mirror images: no", "put `#` before this line"),
        ("board: triangel 3", "`triangle N`"),
        ("board: 3x3", "a rectangle is a `size`"),
        ("board: xox/xxx", "a drawing"),
        ("use: sone", "`all`, `some` or `any`"),
        ("missing: -1", "`missing`"),
        ("missing: 1 card", "`missing`"),
        ("wrap: horizontal", "`yes` or `no`"),
        ("border: 1 2 3", "each of the 12 outer sides"),
        ("border: 1\nwrap: yes", "no outside"),
        ("place: 1 at 1,1 face 2", "one face"),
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
    " or ",
    "(",
    ")",
    "\\u{20}",
    "01",
    "a b c\n",
    "1 2 3 1 2 3\n",
    "board: ",
    "triangle 1\n",
    "^",
    "v",
    "size: 2x1\n",
    "use: any\n",
    "missing: 1\n",
    "flip: yes\n",
    "wrap: yes\n",
];

proptest! {
    #![proptest_config(config(20_000))]

    #[test]
    fn any_text_is_read_or_refused(scraps in prop::collection::vec(prop::sample::select(SCRAPS), 0..24)) {
        let text = scraps.concat();
        match Reading::tentative(&text, &Settings::default()) {
            Ok(reading) => {
                let said = format!("{reading}{:?}{}", reading.warnings(), Picture::empty(reading.puzzle()));
                prop_assert!(!said.contains(['\r', '\t']));
                let again = Puzzle::parse_strict(&reading.puzzle().to_string());
                prop_assert_eq!(again.as_ref(), Ok(reading.puzzle()), "{}", reading.puzzle());
            }
            Err(error) => prop_assert!(error.span().is_none_or(|span| text.get(span).is_some())),
        }
    }
}
