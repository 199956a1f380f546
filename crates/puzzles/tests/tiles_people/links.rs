//! Links to the viewer, written and read.

use puzzles::tiles::{Board, Puzzle, Reading, Setting, Settings};

use crate::common::{framed, joined, read, solution};

/// A link up to its letters, and those.
fn edges_of(link: &str) -> (&str, &str) {
    let link = link.split("&board_pieces").next().unwrap();
    link.split_at(link.rfind('=').unwrap() + 1)
}

fn link_of(text: &str) -> String {
    let puzzle = Puzzle::parse(text).unwrap();
    solution(&puzzle).unwrap().link(&puzzle).unwrap()
}

#[test]
fn a_link_is_the_letters_of_each_cell() {
    let puzzle = Puzzle::parse("size: 2x1\nplace: 1 at 1,1\n0 3 0 0\n3 0 0 0").unwrap();
    let link = solution(&puzzle).unwrap().link(&puzzle).unwrap();
    assert_eq!(
        link,
        "https://e2.bucas.name/#board_w=2&board_h=1&board_edges=adaaaaad&board_pieces=001002"
    );
}

#[test]
fn a_board_that_the_viewer_cannot_show_has_no_link() {
    let halves = Puzzle::parse(&joined(" ")).unwrap();
    assert_eq!(solution(&halves).unwrap().link(&halves), None);
    for text in ["a a a", "wrap: yes\n1 1 1 1"] {
        let puzzle = Puzzle::parse(&format!("place: 1 at 1,1 turns 0\n{text}")).unwrap();
        assert_eq!(Board::placed(&puzzle).unwrap().link(&puzzle), None);
    }
}

#[test]
fn grey_stands_only_outside() {
    let row = "size: 2x1\nrotate: no\nplace: 1 at 1,1";
    // The viewer scores two grey edges that touch as a mismatch.
    for (tiles, edges) in [
        ("border: none\n1 0 2 2\n1 1 2 0", "bdccbbcd"),
        ("border: 0\n0 0 0 0\n0 0 0 0", "bbbbbbbb"),
    ] {
        let link = link_of(&format!("{row}\n{tiles}"));
        assert_eq!(edges_of(&link).1, edges);
        let again = read(&format!("size: 2x1\nrotate: no\n{tiles}\n{link}"));
        assert_eq!(
            again.value(Setting::Place),
            "1 at 1,1 turns 0; 2 at 1,2 turns 0"
        );
    }
    let with_grey = "e2.bucas.name/#board_w=2&board_h=1&board_edges=baccaaaa";
    let again = read(&format!(
        "size: 2x1\nborder: none\n1 0 2 2\n1 1 2 0\n{with_grey}"
    ));
    assert_eq!(again.value(Setting::Place), "1 at 1,1 turns 0");
}

#[test]
fn a_link_keeps_the_order_of_its_motifs_and_invents_no_numbers() {
    let link =
        "https://e2.bucas.name/#board_w=2&board_h=1&board_edges=adaaaaad&motifs_order=jblackwood";
    assert_eq!(link_of(link), link);
}

#[test]
fn motifs_and_numbers_tell_the_tiles_of_a_file_apart() {
    let tiles =
        "size: 2x1\nborder: 0\n0 2 0 0\n0 3 0 0\ne2.bucas.name/#board_w=2&board_h=1&board_edges=";
    let placed = |rest: &str| read(&format!("{tiles}{rest}")).value(Setting::Place);
    // In this order, `r` is the picture that is usually `d`, the letter of 3.
    assert_eq!(placed("araaaaaa&motifs_order=marie"), "2 at 1,1 turns 0");
    assert_eq!(placed("akaaaaaa&board_pieces=002000"), "2 at 1,1 turns 0");
    assert_eq!(
        placed("akaaaaal&board_pieces=001000"),
        "2 at 1,1 turns 0; 1 at 1,2 turns 2"
    );
    assert_eq!(placed("acaaaaaa&board_pieces=002000"), "1 at 1,1 turns 0");
}

#[test]
fn a_full_link_is_a_puzzle_with_every_tile_placed() {
    let puzzle = framed(5, 1);
    let link = solution(&puzzle).unwrap().link(&puzzle).unwrap();
    let bare_fragment = link.split_once('#').unwrap().1.to_owned();
    for text in [
        link.clone(),
        format!("My best: <{link}>\r\n"),
        format!("link: {link}&x=1"),
        bare_fragment,
    ] {
        let reading = read(&text);
        let board = Board::placed(reading.puzzle()).unwrap();
        assert_eq!(board.check(reading.puzzle()), Ok(()));
        assert_eq!(board.link(reading.puzzle()).as_ref(), Some(&link));
    }
}

#[test]
fn a_link_may_number_its_tiles() {
    let reading =
        read("https://e2.bucas.name/#board_w=2&board_h=1&board_edges=adaaaaac&board_pieces=002001");
    assert_eq!(
        reading.value(Setting::Place),
        "1 at 1,2 turns 0; 2 at 1,1 turns 0"
    );
    assert_eq!(
        Board::placed(reading.puzzle())
            .unwrap()
            .matched(reading.puzzle()),
        0
    );
}

#[test]
fn a_partial_link_places_the_tiles_of_a_file_whatever_its_letters() {
    let puzzle = framed(6, 2);
    let board = solution(&puzzle).unwrap();
    let link = board.link(&puzzle).unwrap();
    let (start, edges) = edges_of(&link);
    let partial = edges[..4 * 20].to_owned() + &"aaaa".repeat(16);
    let mirrored = partial
        .bytes()
        .map(|c| char::from(if c == b'a' { c } else { b'b' + b'w' - c }));
    for edges in [partial.clone(), mirrored.collect()] {
        let link = format!("{start}{edges}");
        assert!(
            Puzzle::parse(&link)
                .unwrap_err()
                .to_string()
                .contains("tiles must be given")
        );
        let mut options = Settings::default();
        options.set(Setting::Link, &link).unwrap();
        for reading in [
            read(&format!("{puzzle}{link}")),
            Reading::new(&puzzle.to_string(), &options).unwrap(),
        ] {
            assert_eq!(reading.puzzle().placements().len(), 20);
            assert_eq!(board.check(reading.puzzle()), Ok(()));
        }
    }
}

#[test]
fn a_bad_link_is_refused() {
    let puzzle = framed(4, 1);
    let link = solution(&puzzle).unwrap().link(&puzzle).unwrap();
    let one_corner = format!("{}avwa{}", edges_of(&link).0, "aaaa".repeat(15));
    for (text, cause) in [
        (
            link[..link.find("&board_pieces").unwrap() - 3].to_owned(),
            "cut short",
        ),
        (link.replace("&board_pieces", "Z&"), "small letters"),
        ("a b c Board_Edges=".into(), "no `board_edges`"),
        (
            "https://e2.bucas.name/#puzzle=Clues".into(),
            "no `board_edges`",
        ),
        (format!("{}{link}", framed(4, 2)), "not those of the file"),
        (format!("{}{link}", framed(3, 2)), "another size"),
        (format!("{puzzle}{one_corner}"), "too few tiles"),
    ] {
        let error = Puzzle::parse(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
