//! Pictures for the terminal and as SVG.

use puzzles::tiles::{Board, Picture, Puzzle, Sheet};

fn placed(tiles: &str) -> Puzzle {
    let places = (1..=4).map(|n| {
        format!(
            "place: {n} at {},{} turns {}\n",
            (n + 1) / 2,
            2 - n % 2,
            n / 4
        )
    });
    Puzzle::parse(&(places.collect::<String>() + tiles)).unwrap()
}

fn picture(puzzle: &Puzzle) -> Picture<'_> {
    Picture::new(puzzle, &Board::placed(puzzle).unwrap())
}

#[test]
fn the_terminal_shows_numbers_turns_labels_and_mismatches() {
    let puzzle = placed("a b 猫 d\na a c b\n猫 e a a\nd a b b");
    let expected = "\
┌─────────┬─────────┐
│    a    │    a    │
│d  1↻0  b│b  2↻0  a│
│   猫    │    c    │
├─────────┼────X────┤
│   猫    │    b    │
│a  3↻0  eXb  4↻1  d│
│    a    │    a    │
└─────────┴─────────┘
";
    assert_eq!(picture(&puzzle).to_string(), expected);
    assert!(picture(&puzzle).colour(true).to_string().contains("\x1b["));
    assert_eq!(picture(&puzzle).svg().matches("mismatch").count(), 2);
}

#[test]
fn a_very_wide_board_is_drawn_in_panels() {
    let puzzle = Puzzle::parse("size: 4097x1\nuse: any\na a a a").unwrap();
    let text = Picture::empty(&puzzle).to_string();
    let tops = text.lines().filter(|line| line.starts_with('┌'));
    assert!(tops.map(|line| line.matches('┬').count()).eq([4095, 0]));
}

#[test]
fn labels_stay_text() {
    let puzzle = placed(&"</text>& \x1b[2J \u{ffff} \u{202e}a\n".repeat(4));
    for svg in [
        picture(&puzzle).svg(),
        Sheet::new(&puzzle).pages().unwrap().remove(0),
    ] {
        assert_eq!(svg.matches(">&lt;/text&gt;&amp;<").count(), 4);
        assert!(!svg.contains(['\x1b', '\u{ffff}', '\u{202e}']));
    }
    assert!(!picture(&puzzle).to_string().contains(['\x1b', '\u{202e}']));
}

#[test]
fn triangles_and_hexagons_show_each_edge_on_its_side() {
    let text =
        "match: same\nboard: ^v\nplace: 1 at 1,1 turns 0\nplace: 2 at 1,2 turns 1\na b c\nd a e";
    let expected = r"
       __________
     /\    e     /
    /  \a      d/
   /1↻0 \ 2↻1  /
  /c    a\    /
 /   b    \  /
/__________\/
";
    assert_eq!(
        picture(&Puzzle::parse(text).unwrap()).to_string(),
        expected[1..]
    );
    let text = "match: same\nboard: x.x\nflip: yes\nmissing: 1\nplace: 1 at 1,1 turns 0 face 2\na b c d e f";
    let expected = r"
    .-'^'-.       .-'^'-.
 .-'       '-. .-'       '-.
|  b      a   |             |
|c   1'↻0    f|f     ?      |
|  d      e   |             |
 '-.       .-' '-.       .-'
    '-._.-'       '-._.-'
";
    assert_eq!(
        picture(&Puzzle::parse(text).unwrap()).to_string(),
        expected[1..]
    );
}
