//! The order of the edges on a line, and the words for it in settings and header rows.

use std::fmt;

use crate::tiles::Side;

/// The words for each side, in English, German, French, Spanish and Dutch.
const WORDS: [&str; 4] = [
    "top north up upper oben nord haut arriba norte boven noord",
    "right east rechts ost droite est derecha este oost",
    "bottom south down lower unten süd bas sud abajo sur onder zuid",
    "left west links gauche ouest izquierda oeste",
];

/// The sides whose edges stand first, second, third and fourth on each line of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order([Side; 4]);

impl Default for Order {
    fn default() -> Self {
        Self(Side::ALL)
    }
}

impl Order {
    /// Up to mirror images and turns, which change no answer, there are two other orders.
    pub(in crate::tiles) const OTHERS: [Self; 2] = [
        Self([Side::North, Side::South, Side::West, Side::East]),
        Self([Side::North, Side::West, Side::East, Side::South]),
    ];

    /// Such as "top, bottom, left, right".
    pub fn in_words(self) -> String {
        self.0.map(|side| side.to_string()).join(", ")
    }

    /// The edges of a line, clockwise from the top.
    pub(in crate::tiles) fn arrange<T: Copy>(self, edges: [T; 4]) -> [T; 4] {
        let mut clockwise = edges;
        for (side, edge) in self.0.into_iter().zip(edges) {
            clockwise[side.index()] = edge;
        }
        clockwise
    }

    /// Reads `NSWE`, `t-b-l-r` or `top, bottom, left, right`.
    pub fn parse(text: &str) -> Option<Self> {
        let words = text
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty());
        match words.take(5).collect::<Vec<_>>()[..] {
            [word] if word.eq_ignore_ascii_case("clockwise") => Some(Self::default()),
            [word] if word.len() == 4 => Self::of(word.chars().map(initial)),
            ref words @ [_, _, _, _] => Self::of(words.iter().map(|word| side_named(word))),
            _ => None,
        }
    }

    /// The order of these sides, if each is there once. `None` stands for another column.
    pub(super) fn of(sides: impl Iterator<Item = Option<Side>>) -> Option<Self> {
        let mut sides = sides.flatten();
        let order = [sides.next()?, sides.next()?, sides.next()?, sides.next()?];
        let whole = sides.next().is_none() && Side::ALL.iter().all(|side| order.contains(side));
        whole.then_some(Self(order))
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|side| f.write_str(["N", "E", "S", "W"][side.index()]))
    }
}

/// The side that a column's heading names: `N`, `Top`, `top edge` or `edge_n`.
pub(super) fn side_named(heading: &str) -> Option<Side> {
    let is_filler = |word: &str| {
        ["edge", "side"]
            .iter()
            .any(|f| word.eq_ignore_ascii_case(f))
    };
    let mut words = heading
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty() && !is_filler(word));
    let word = words
        .next()
        .filter(|word| word.starts_with(char::is_alphabetic))?;
    if word.len() == 1 {
        return initial(word.chars().next()?).filter(|_| words.next().is_none());
    }
    let word = word.to_lowercase();
    let side = WORDS
        .iter()
        .position(|words| words.split(' ').any(|known| known == word))?;
    Some(Side::ALL[side])
}

fn initial(letter: char) -> Option<Side> {
    let side = ["ntu", "er", "sbd", "wl"]
        .iter()
        .position(|l| l.contains(letter.to_ascii_lowercase()));
    side.map(|side| Side::ALL[side])
}
