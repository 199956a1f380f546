//! Puzzles from questions and answers, their difficulty, and their sheets.

use proptest::prelude::*;
use puzzles::Solver;
use puzzles::tiles::{
    Count, Generate, Harden, Matching, Outline, PairUp, Pairs, Paper, Puzzle, Rate, Shape, Sheet,
    SheetError, Size, Topology,
};

use crate::boards::config;
use crate::common::{budget, joined, solution};

const SHAPES: [Shape; 3] = [Shape::Triangle, Shape::Square, Shape::Hexagon];

/// Sums, of which each `repeats` in a row have one answer. The first answer is 0.
fn sums(count: usize, repeats: usize) -> Pairs {
    Pairs::new((0..count).map(|n| {
        (
            format!("{} - {n}", n / repeats + n),
            (n / repeats).to_string(),
        )
    }))
    .unwrap()
}

fn paired(pairs: &Pairs, shape: Shape, seed: u64) -> Option<Puzzle> {
    let board = PairUp::smallest_board(pairs, shape).unwrap();
    PairUp::new(pairs, board)
        .unwrap()
        .seed(seed)
        .solve(&budget())
        .found
}

fn rating(puzzle: &Puzzle) -> Option<u64> {
    Rate::new(puzzle).solve(&budget()).found
}

/// The text of each `<text>` element.
fn texts(svg: &str) -> Vec<&str> {
    let mut parts: Vec<_> = svg
        .split("</text>")
        .filter_map(|it| it.rsplit('>').next())
        .collect();
    parts.pop();
    parts
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn each_pair_is_on_one_joint_of_the_only_solution(
        count in 3..50usize, repeats in 1..=3usize, shape in prop::sample::select(&SHAPES[..]), seed: u64,
    ) {
        let pairs = sums(count.max(4 * repeats - 1), repeats);
        let made = paired(&pairs, shape, seed).unwrap();
        let puzzle = Puzzle::parse_strict(&made.to_string()).unwrap();
        prop_assert_eq!(Count::new(&puzzle).solve(&budget()).found.distinct, 1u8.into());
        let (board, topology) = (solution(&puzzle).unwrap(), puzzle.topology());
        let name = |(cell, side): (usize, _)| puzzle.name(puzzle.shown(board.cells()[cell].unwrap()).edge(side));
        let sorted = |mut two: [_; 2]| { two.sort_unstable(); two };
        let both = |it: puzzles::tiles::Joint| sorted([(it.cell, it.side), topology.across(it.cell, it.side).unwrap()].map(name));
        let mut laid: Vec<_> = topology.joints().map(both).filter(|two| two[0] != "-").collect();
        let mut given: Vec<_> = pairs.as_slice().iter().map(|(a, b)| sorted([&**a, &**b])).collect();
        laid.sort_unstable();
        given.sort_unstable();
        prop_assert_eq!(laid, given);
    }
}

#[test]
fn the_board_is_the_smallest_that_holds_the_pairs() {
    let outline = |count, shape| {
        PairUp::smallest_board(&sums(count, 1), shape)
            .unwrap()
            .outline()
    };
    assert_eq!(
        outline(12, Shape::Square),
        Outline::Rectangle(Size::new(3, 3))
    );
    assert_eq!(
        outline(17, Shape::Square),
        Outline::Rectangle(Size::new(4, 3))
    );
    assert_eq!(outline(18, Shape::Triangle), Outline::Triangle(4));
    assert_eq!(outline(30, Shape::Triangle), Outline::Hexagon(2));
    assert_eq!(outline(12, Shape::Hexagon), Outline::Hexagon(2));
    assert_eq!(outline(12, Shape::Triangle), Outline::Drawn);
    let error = PairUp::new(&sums(13, 1), Size::new(3, 3).into()).unwrap_err();
    assert!(error.to_string().contains("room for 12 pairs, not 13"));
    let too_few = sums(3, 1);
    let outcome = PairUp::new(&too_few, Size::new(4, 4).into())
        .unwrap()
        .solve(&budget());
    assert!(outcome.found.is_none() && !outcome.end.is_exhaustive());
}

#[test]
fn pairs_are_read_as_people_and_spreadsheets_write_them() {
    let clean = [("1,5 + 1", "2,5"), ("a \"b\"", "c d")];
    for text in [
        "\"1,5 + 1\",\"2,5\"\n\"a \"\"b\"\"\",c d",
        "\u{feff}1,5 + 1;2,5\r\n\r\na \"b\";\"c\nd\";;\r\n",
        "Sums\t\n\t1,5  + 1\t2,5\n\ta \"b\"\t c d ",
        "sep=;\nNo;Answer;Question;Notes\n1;2,5;1,5 + 1;\n2;c d;a \"b\";easy",
    ] {
        let pairs = Pairs::parse(text).unwrap_or_else(|error| panic!("{error} in {text:?}"));
        assert_eq!(
            pairs.as_slice(),
            Pairs::new(clean).unwrap().as_slice(),
            "{text:?}"
        );
    }
    for (text, line, cause) in [
        ("", None, "no questions"),
        ("a,b\nc,d\ne,", Some(3), "its answer"),
        ("a;b\nc\ne;f", Some(2), "its answer"),
        ("a,b\n10 x 100,1,000", Some(2), "3 cells"),
        ("question,answer\n10 x 100,1,000", Some(2), "3 cells"),
        ("Class;5b\nQuestion;Answer\n1 + 1;2", Some(2), "header row"),
        (&format!("a,{}", "b".repeat(101)), Some(1), "limit of 100"),
    ] {
        let error = Pairs::parse(text).unwrap_err();
        assert!(
            error.line() == line && error.to_string().contains(cause),
            "{error} in {text:?}"
        );
    }
    let opposites = Pairs::parse("question,answer\nup,down\nfront,back").unwrap();
    assert_eq!(opposites.as_slice()[1], ("front".into(), "back".into()));
}

#[test]
fn a_sheet_gives_no_answer_away_and_leaves_blank_edges_blank() {
    for shape in SHAPES {
        let pairs = sums(11, 1);
        let puzzle = paired(&pairs, shape, 1).unwrap();
        let sheet = Sheet::new(&puzzle);
        let pages = sheet.pages().unwrap().concat();
        let key = sheet.key(&solution(&puzzle).unwrap()).unwrap();
        for svg in [&pages, &key] {
            let texts = texts(svg);
            for text in pairs
                .as_slice()
                .iter()
                .flat_map(|(question, answer)| [question, answer])
            {
                assert_eq!(texts.iter().filter(|it| *it == text).count(), 1, "{text}");
            }
            assert!(!texts.contains(&"-") && !texts.concat().contains('='));
            assert!(
                svg.split("fill=\"#")
                    .skip(1)
                    .all(|it| it.starts_with("fff") || it.starts_with("666"))
            );
            assert_eq!(svg.matches("underline").count(), 2, "6 and 9");
        }
    }
}

#[test]
fn a_long_label_is_broken_between_words() {
    let long = "The largest lake of South America";
    let puzzle = Puzzle::builder().tile([long, "b", "c"]).build().unwrap();
    let page = Sheet::new(&puzzle).pages().unwrap().remove(0);
    assert!(!texts(&page).contains(&long) && texts(&page).join(" ").contains(long));
}

#[test]
fn tiles_have_their_true_size_and_stay_on_the_paper() {
    let number_after = |text: &str, mark: &str| -> Vec<f64> {
        let inside = text.split(mark).nth(1).unwrap().split(')').next().unwrap();
        inside.split(' ').map(|it| it.parse().unwrap()).collect()
    };
    let puzzle = Puzzle::builder().tiles([[1, 2, 3, 4]; 25]).build().unwrap();
    for (paper, (width, height), count) in [
        (Paper::A4, (210.0, 297.0), 2),
        (Paper::Letter, (215.9, 279.4), 3),
    ] {
        let pages = Sheet::new(&puzzle)
            .paper(paper)
            .tile_size("5cm".parse().unwrap())
            .pages()
            .unwrap();
        assert_eq!(pages.len(), count);
        let all = pages.concat();
        let tiles: Vec<_> = all
            .lines()
            .filter(|line| line.contains("<circle"))
            .collect();
        assert_eq!(tiles.len(), 25);
        for tile in tiles {
            assert!(tile.contains("h100\"") && number_after(tile, "scale(") == [0.5]);
            let centre = number_after(tile, "translate(");
            assert!(
                (35.0..=width - 35.0).contains(&centre[0])
                    && (35.0..=height - 35.0).contains(&centre[1])
            );
        }
    }
    let too_large = Sheet::new(&puzzle)
        .tile_size("8in".parse().unwrap())
        .pages();
    assert_eq!(too_large, Err(SheetError::TileSize(186.0)));
}

#[test]
fn difficulty_is_the_size_of_the_search_for_each_solution() {
    // Either tile starts in 4 ways, and 2 of those 8 lead to the solution or its half turn.
    let two = Puzzle::parse("size: 2x1\nborder: none\na b c d\ne f g a").unwrap();
    assert_eq!(rating(&two), Some(3), "(8 + 2) / (2 + 2), rounded");

    let fridge = joined(" ");
    let reversed: Vec<_> = fridge.lines().rev().collect();
    let rate = |text: &str| rating(&Puzzle::parse(text).unwrap());
    assert_eq!(rate(&fridge), rate(&reversed.join("\n")));
    assert!(rate(&format!("place: 6 at 2,2\n{fridge}")) < rate(&fridge));
    assert_eq!(rate(&format!("rotate: no\n{fridge}")), None);
    assert_eq!(rate(&"1 1 1 1\n".repeat(81)), None);
}

#[test]
fn a_hardened_puzzle_rates_higher_and_keeps_one_solution() {
    let boards = [
        Size::new(3, 3).into(),
        Topology::hexagon(Shape::Triangle, 1).unwrap(),
    ];
    for (board, flip) in boards.into_iter().zip([false, true]) {
        let generate = Generate::new(board)
            .unwrap()
            .matching(Matching::Halves)
            .flip(flip);
        let easy = generate.unique(true).solve(&budget()).found.unwrap();
        let hard = Harden::new(&easy).unwrap().solve(&budget()).found;
        let hard = Puzzle::parse(&hard.to_string()).unwrap();
        assert!(rating(&hard) > rating(&easy));
        assert_eq!(
            Count::new(&hard).solve(&budget()).found.distinct,
            1u8.into()
        );
    }
}
