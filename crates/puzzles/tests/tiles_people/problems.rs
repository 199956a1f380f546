//! What is found wrong without a search.

use proptest::prelude::*;
use puzzles::tiles::{Board, BoardError, Contradiction, Piece, Puzzle, Warning};

use crate::boards::{Recipe, config, recipes};
use crate::common::{bare, framed, joined, named, names, read, solution};
use crate::exact;

fn said(text: &str) -> String {
    read(text)
        .warnings()
        .iter()
        .map(|problem| format!("{problem}\n"))
        .collect()
}

#[test]
fn sound_puzzles_have_none() {
    assert_eq!(said(&joined(" ")), "");
    assert_eq!(said(include_str!("../../examples/data/macmahon.txt")), "");
    assert_eq!(said(&bare(&names(&framed(8, 1)))), "");
    assert_eq!(
        read(&joined(" ")).puzzle().arrangements(),
        95_126_814_720u64.into()
    );
}

#[test]
fn a_misspelt_label_is_named_and_blocks_nothing() {
    let words = named(["cat", "heron", "bear", "fox"], ["@/head", "@/tail"], " ");
    for (right, wrong) in [("heron/tail", "herno/tail"), ("fox/head", "fox/haed")] {
        let reading = read(&words.replacen(right, wrong, 1));
        let [
            Warning::Lone {
                label,
                near: Some(near),
                ..
            },
        ] = &reading.warnings()[..]
        else {
            panic!("{:?}", reading.warnings());
        };
        assert_eq!((label.as_str(), near.as_str()), (wrong, right));
    }
}

#[test]
fn a_mistyped_edge_leaves_odd_counts_or_a_broken_frame() {
    let tiles = names(&framed(8, 1));
    let slip = |from: &str, to: &str| {
        let mut tiles = tiles.clone();
        *tiles
            .iter_mut()
            .flatten()
            .find(|name| *name == from)
            .unwrap() = to.into();
        bare(&tiles)
    };
    assert_eq!(said(&slip("1", "2")).matches("an odd number").count(), 2);
    assert!(said(&slip("0", "2")).contains("`0` nearly makes a frame"));
    assert!(
        said(&format!("border: 0\n{}", slip("0", "2")))
            .contains("needs 32 edges with `0`, but the tiles have 31")
    );
}

#[test]
fn another_order_is_named_at_once() {
    for seed in 0..20 {
        let tiles = names(&framed(12, seed));
        let mixed = |mix: fn([String; 4]) -> [String; 4]| {
            bare(&tiles.iter().cloned().map(mix).collect::<Vec<_>>())
        };
        for (order, text) in [
            ("NSWE", mixed(|[n, e, s, w]| [n, s, w, e])),
            ("NWES", mixed(|[n, e, s, w]| [n, w, e, s])),
        ] {
            assert!(said(&text).contains(order));
            assert!(
                Puzzle::parse(&text)
                    .unwrap_err()
                    .to_string()
                    .contains(order)
            );
            assert!(said(&format!("border: 0\n{text}")).contains(order));
            assert!(Puzzle::parse(&format!("order: NESW\n{text}")).is_ok());
        }
    }
}

#[test]
fn another_order_is_named_even_where_it_keeps_the_frame() {
    let puzzle = framed(10, 1);
    // With the border on top, and a corner's also on the right, NSWE leaves the corners corners.
    let upright = |mut edges: [String; 4]| {
        while edges.contains(&"0".into()) && (edges[0] != "0" || edges[3] == "0") {
            edges.rotate_left(1);
        }
        let [n, e, s, w] = edges;
        [n, s, w, e]
    };
    let text = bare(&names(&puzzle).into_iter().map(upright).collect::<Vec<_>>());
    assert!(matches!(
        Contradiction::find(read(&text).puzzle()),
        Some(Contradiction::OpenRing { .. })
    ));
    assert!(said(&text).contains("NSWE"));
}

#[test]
fn the_board_check_finds_each_flaw() {
    let puzzle = Puzzle::parse("size: 3x1\nplace: 1 at 1,1\n0 1 0 0\n0 2 0 1\n0 0 0 2").unwrap();
    let check = |pieces: [(usize, u8); 3]| {
        Board::new(
            puzzle.size(),
            pieces.map(|(tile, turns)| Piece::new(tile, turns)),
        )
        .check(&puzzle)
    };
    assert_eq!(check([(0, 0), (1, 0), (2, 0)]), Ok(()));
    assert_eq!(check([(0, 0), (1, 0), (1, 0)]), Err(BoardError::Tiles));
    assert_eq!(check([(0, 0), (1, 4), (2, 0)]), Err(BoardError::Turned(1)));
    assert_eq!(check([(0, 0), (1, 1), (2, 0)]), Err(BoardError::Border(1)));
    assert_eq!(
        check([(0, 0), (1, 2), (2, 0)]),
        Err(BoardError::Mismatch(0, 1))
    );
    assert_eq!(
        check([(2, 2), (1, 2), (0, 2)]),
        Err(BoardError::Moved(puzzle.placements()[0]))
    );
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn a_contradiction_is_a_proof(recipe in recipes(1..=9, 1..=5), slip: (usize, usize)) {
        let text = recipe.puzzle().to_string();
        let (head, body) = text.split_at(text.match_indices('\n').nth_back(recipe.size.area()).unwrap().0);
        let mut edges: Vec<_> = body.split_whitespace().collect();
        let count = edges.len();
        edges[slip.0 % count] = edges[slip.1 % count];
        let lines: String = edges.chunks(4).map(|edges| format!("\n{}", edges.join(" "))).collect();
        let puzzle = Puzzle::parse(&format!("{head}{lines}")).unwrap();
        if let Some(contradiction) = Contradiction::find(&puzzle) {
            prop_assert!(exact::solve(&puzzle, 3000).is_none_or(|truth| truth.labelled == 0), "{contradiction}\n{puzzle}");
        }
    }

    #[test]
    fn a_planted_solution_meets_no_contradiction(recipe in recipes(1..=64, 1..=20)) {
        let puzzle = Recipe { spoilt: false, repeat: 4, ..recipe }.puzzle();
        prop_assert_eq!(Contradiction::find(&puzzle), None);
    }
}

#[test]
fn what_may_lie_outside_or_inside_is_no_contradiction() {
    for text in [
        "size: 2x1\na b c d\ne f g b",
        "size: 1x3\n0 0 1 0\n1 0 2 0\n2 0 0 0",
        "border: 0\n0 0 0 0\n0 0 0 0\n0 0 1 0\n1 0 0 0",
    ] {
        assert!(solution(read(text).puzzle()).is_some(), "{text}");
    }
}

#[test]
fn a_tile_typed_twice_is_named_unless_the_set_has_other_twins() {
    let mut tiles = names(read(&joined(" ")).puzzle());
    tiles[4] = tiles[3].clone();
    assert!(said(&bare(&tiles)).contains("tiles 4 and 5 are the same"));
    tiles[8] = tiles[0].clone();
    assert!(!said(&bare(&tiles)).contains("the same"));
}

#[test]
fn a_long_label_may_be_three_edits_from_its_spelling() {
    let word = "abcdefghij".repeat(10);
    let near = |wrong: &str| {
        let puzzle = Puzzle::builder()
            .tile([&word, &word, wrong, &word])
            .build()
            .unwrap();
        matches!(
            Warning::find(&puzzle)[..],
            [Warning::Lone { near: Some(_), .. }]
        )
    };
    let three = format!("ba{}x{}", &word[2..50], &word[51..99]);
    assert!(near(&three) && !near(&three.replacen('g', "y", 1)));
}

#[test]
fn the_border_is_still_guessed_with_a_tile_lost_or_spare() {
    for seed in 0..10 {
        let tiles = names(&framed(4, seed));
        let spare = [&tiles[..], &names(&framed(4, seed + 1))[..2]].concat();
        for (settings, tiles) in [
            ("missing: 1", &tiles[1..]),
            ("missing: 3", &tiles[3..]),
            ("use: some", &spare),
        ] {
            let puzzle = Puzzle::parse(&format!("size: 4x4\n{settings}\n{}", bare(tiles))).unwrap();
            assert_eq!(puzzle.border(), puzzle.label("0"), "{puzzle}");
        }
    }
    let fridge = names(read(&joined(" ")).puzzle());
    assert_eq!(
        read(&format!("missing: 1\n{}", bare(&fridge[1..])))
            .puzzle()
            .border(),
        None
    );
}
