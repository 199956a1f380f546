//! The ways of writing labels and halves, and writing a puzzle back.

use proptest::prelude::*;
use puzzles::tiles::{Matching, Puzzle, Setting, Size};

use crate::boards::{config, recipes};
use crate::common::{
    ANIMALS, all_are, all_are_the_fridge, bare, framed, joined, named, names, packed, read, words,
};

const LETTERS: [&str; 4] = ["B", "G", "R", "Y"];

#[test]
fn halves_that_need_no_setting() {
    let halves = [
        ["+@", "-@"],
        ["@", "-@"],
        ["@+", "@-"],
        ["@", "@'"],
        ["@/head", "@/tail"],
        ["@/1", "@/2"],
        ["\"@ / top\"", "\"@ / bottom\""],
    ];
    for pictures in [
        ANIMALS,
        LETTERS,
        ["猫", "犬", "鳥", "魚"],
        ["🐱", "🦉", "🐻‍❄️", "🦊"],
    ] {
        all_are_the_fridge(halves.map(|halves| named(pictures, halves, " ")));
    }
    all_are_the_fridge([
        packed(),
        packed().replace('a', "ж").replace('A', "Ж"),
        named(LETTERS, ["+@", "-@"], ""),
        joined(""),
        named(
            ["red cat", "red owl", "blue cat", "blue owl"],
            ["@/head", "@/tail"],
            ", ",
        ),
        words().replacen("Bär", "Ba\u{308}r", 3),
        words()
            .replacen("cat/tail", "CAT/Tail", 2)
            .replacen("fox", "Fox", 4),
        words().replace("cat/head", "Cat/Head"),
    ]);
}

#[test]
fn signed_numbers_are_never_two_part_halves() {
    let reading = read("match: halves\n-1 -4 -1 -4");
    assert!(
        reading
            .puzzle()
            .labels()
            .all(|label| reading.puzzle().partners(label).is_empty())
    );
}

#[test]
fn halves_in_two_parts() {
    let texts = [
        named(LETTERS, ["@F", "@B"], " "),
        named(LETTERS, ["@F", "@B"], ""),
        named(LETTERS, ["@F", "@B"], " ").replacen("RB", "rb", 2),
        named(LETTERS, ["F@", "T@"], " "),
        named(LETTERS, ["@1", "@2"], ","),
        named(["1", "2", "3", "14"], ["@a", "@b"], " "),
        named(ANIMALS, ["@-head", "@-tail"], " "),
        named(ANIMALS, ["head_@", "tail_@"], " "),
        named(ANIMALS, ["@:head", "@:tail"], " "),
        named(ANIMALS, ["@Head", "@Tail"], " "),
        named(ANIMALS, ["@head", "@tail"], " "),
        named(ANIMALS, ["@ head", "@ tail"], "; "),
        named(ANIMALS, ["@ head", "@ tail"], " "),
        named(ANIMALS, ["head/@", "tail/@"], " "),
        named(ANIMALS, ["@ (head)", "@ (tail)"], ", "),
        named(ANIMALS, ["top @", "tail @"], ", "),
    ];
    all_are_the_fridge(texts.clone().map(|text| format!("match: halves\n{text}")));
    for text in texts {
        match Puzzle::parse(&text) {
            Ok(puzzle) => assert_eq!(*puzzle.matching(), Matching::Halves, "{text}"),
            Err(error) => assert!(error.to_string().contains("`match: halves`"), "{text}"),
        }
    }
}

#[test]
fn a_number_in_quotes_keeps_its_spelling() {
    let labels = |text: &str| read(text).puzzle().labels().len();
    assert_eq!(labels("01 001 1.0 +1"), 1);
    assert_eq!(labels(r#""01" "001" "1.0" "+1""#), 4);
    assert_eq!(labels(r#""1" 1 01 '1'"#), 1);
}

#[test]
fn any_label_can_be_the_border() {
    let tiles = names(&framed(4, 1));
    let renamed = |border: &str| {
        let rename = |name: String| if name == "0" { border.into() } else { name };
        bare(
            &tiles
                .iter()
                .map(|edges| edges.clone().map(rename))
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(read(&bare(&tiles)).value(Setting::Border), "0");
    all_are(
        &bare(&tiles),
        [
            "-1", "X", "-", ".", "*", "grey", "border", "none", "99", "00",
        ]
        .map(renamed),
    );
    all_are(
        &bare(&tiles),
        [
            format!("border: Grey\n{}", renamed("grey")),
            renamed("X").replacen('X', "x", 1),
        ],
    );
}

#[test]
fn case_matters_only_where_it_tells_labels_apart() {
    let labels = |text: &str| read(text).puzzle().labels().len();
    assert_eq!(labels(&format!("match: same\n{}", packed())), 8);
    assert_eq!(
        labels(&format!("match: same\ncase: ignored\n{}", packed())),
        4
    );
    assert_eq!(labels("red RED Red blue"), 2);
    assert_eq!(labels("case: matters\nred RED Red blue"), 4);
    assert_eq!(labels("match: halves\ncat CAT owl OWL"), 4);
    assert_eq!(labels("R R G G\nR R G G\nR r G G\nR R G G"), 2);
}

#[test]
fn separators_in_quotes_divide_nothing() {
    let tiles = names(read(r#""a,b" "c,d" "e,f" "g,h;i""#).puzzle());
    assert_eq!(tiles, [["a,b", "c,d", "e,f", "g,h;i"]]);
}

#[test]
fn strange_labels_survive_writing() {
    let labels = [
        "a b",
        "x,y",
        "#1",
        "say \"hi\"",
        "none",
        "size:",
        "C#",
        "a=b",
        "//",
        "top",
        "[",
        "N",
        "007",
        " two  spaces ",
        "\x1b[2J\n",
        "\\u{41}",
    ];
    let pairs = labels.map(|label| (label.to_owned(), label.to_owned()));
    for border in labels {
        let tiles = labels
            .chunks(4)
            .map(|edges| [edges[0], edges[1], edges[2], edges[3]]);
        let builder = Puzzle::builder()
            .size(Size::new(4, 1))
            .tiles(tiles)
            .border(border);
        let puzzle = builder
            .matching(Matching::Pairs(pairs.to_vec()))
            .build()
            .unwrap();
        assert_eq!(read(&puzzle.to_string()).puzzle(), &puzzle);
        assert!(!puzzle.to_string().contains('\x1b'));
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn a_written_puzzle_reads_back(recipe in recipes(1..=30, 1..=12)) {
        let puzzle = recipe.puzzle();
        let reading = read(&puzzle.to_string());
        prop_assert_eq!(reading.puzzle(), &puzzle);
        prop_assert!(reading.assumed().is_empty() && reading.notes().is_empty());
    }

    #[test]
    fn any_names_read_back_by_the_strict_grammar(
        names in prop::collection::vec("[0-9aAeEnNsSwW+./ #:=,\"'\\\\u{}−é\u{301}\t-]{1,4}|\\PC{1,3}|or|none", 12),
        edges in prop::sample::select(&[3, 4, 6][..]),
    ) {
        let pairs = names.chunks(2).map(|two| (two[0].clone(), two[1].clone()));
        let builder = Puzzle::builder().two_faced(&names[..edges], &names[6..6 + edges]);
        let builder = builder.matching(Matching::Pairs(pairs.take(1).collect()));
        let puzzle = builder.frame(&names[6..6 + edges]).build().unwrap();
        prop_assert_eq!(Puzzle::parse_strict(&puzzle.to_string()), Ok(puzzle));
    }
}
