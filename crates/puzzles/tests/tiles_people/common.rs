//! The fridge puzzle in any notation, and short ways to read and solve.

use puzzles::tiles::{Board, Generate, Puzzle, Reading, Settings, Side, Size, Solve};
use puzzles::{Budget, Solver};

pub const ANIMALS: [&str; 4] = ["cat", "owl", "Bär", "fox"];

const FRIDGE: [[i32; 4]; 9] = [
    [-3, -1, -3, -4],
    [4, 4, 2, -1],
    [-2, 4, -1, -2],
    [1, 3, -1, 2],
    [-2, -4, -3, 1],
    [2, 1, -1, 4],
    [1, -4, 1, 3],
    [3, -2, 4, -3],
    [3, -4, -4, 1],
];

/// The fridge, with each line made from a tile's number and edges.
pub fn fridge(line: impl Fn(usize, [i32; 4]) -> String) -> String {
    (1..)
        .zip(FRIDGE)
        .map(|(number, edges)| line(number, edges) + "\n")
        .collect()
}

/// The fridge in signed numbers.
pub fn joined(separator: &str) -> String {
    fridge(|_, edges| edges.map(|label| label.to_string()).join(separator))
}

/// The fridge with each label made from a picture and a half.
pub fn named(pictures: [&str; 4], halves: [&str; 2], separator: &str) -> String {
    let name = |label: i32| {
        halves[usize::from(label < 0)].replace('@', pictures[label.unsigned_abs() as usize - 1])
    };
    fridge(|_, edges| edges.map(name).join(separator))
}

/// The reading that `check` gives, in which a doubtful guess is only a warning.
pub fn read(text: &str) -> Reading {
    Reading::tentative(text, &Settings::default())
        .unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

pub fn budget() -> Budget {
    Budget::default().threads(1)
}

pub fn solution(puzzle: &Puzzle) -> Option<Board> {
    Solve::first(puzzle).solve(&budget()).found.pop()
}

/// A puzzle with a frame of `0`.
pub fn framed(side: usize, seed: u64) -> Puzzle {
    let generate = Generate::new(Size::new(side, side))
        .unwrap()
        .framed(true)
        .seed(seed);
    generate.solve(&budget()).found.unwrap()
}

/// The names on each tile.
pub fn names(puzzle: &Puzzle) -> Vec<[String; 4]> {
    let tiles = puzzle.tiles().iter();
    tiles
        .map(|tile| [0, 1, 2, 3].map(|side| puzzle.name(tile.edge(Side::new(side))).to_owned()))
        .collect()
}

/// A file with these tiles and no setting.
pub fn bare(tiles: &[[String; 4]]) -> String {
    tiles.iter().map(|edges| edges.join(" ") + "\n").collect()
}

/// All of a puzzle but the names of its labels, which are numbered as they first appear.
fn structure(puzzle: &Puzzle) -> String {
    let mut seen = Vec::new();
    for label in puzzle
        .tiles()
        .iter()
        .flat_map(|tile| tile.labels())
        .chain(puzzle.border())
    {
        if !seen.contains(&label) {
            seen.push(label);
        }
    }
    let number = |label| seen.iter().position(|&other| other == label);
    let tiles: Vec<_> = puzzle
        .tiles()
        .iter()
        .map(|tile| Vec::from_iter(tile.labels().map(number)))
        .collect();
    let meets = |&one: &_| {
        seen.iter()
            .map(|&other| u8::from(puzzle.meets(one, other)))
            .collect()
    };
    let meets: Vec<Vec<_>> = seen.iter().map(meets).collect();
    let settings = (
        puzzle.size(),
        puzzle.rotates(),
        puzzle.border().map(number),
        puzzle.placements(),
    );
    format!("{settings:?} {tiles:?} {meets:?}")
}

pub fn all_are(clean: &str, texts: impl IntoIterator<Item = String>) {
    let clean = structure(read(clean).puzzle());
    let mut wrong = String::new();
    for text in texts {
        match Reading::new(&text, &Settings::default()) {
            Ok(reading) if structure(reading.puzzle()) == clean => {}
            Ok(reading) => wrong += &format!("{reading}: {text:?}\n"),
            Err(error) => wrong += &format!("{error}: {text:?}\n"),
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

pub fn all_are_the_fridge(texts: impl IntoIterator<Item = String>) {
    all_are(&joined(" "), texts);
}

pub fn words() -> String {
    named(ANIMALS, ["@/head", "@/tail"], " ")
}

pub fn packed() -> String {
    named(["a", "b", "c", "d"], ["@", "^@"], "")
        .split('^')
        .enumerate()
        .map(|(nth, part)| match nth {
            0 => part.to_owned(),
            _ => part[..1].to_uppercase() + &part[1..],
        })
        .collect()
}
