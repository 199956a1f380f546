//! The order of the edges on a line, and the words for it in settings and header rows.

use std::fmt;

use smallvec::SmallVec;

use crate::tiles::Side;

/// The words for each side, in English, German, French, Spanish and Chinese.
#[rustfmt::skip]
const WORDS: [&[&str]; 4] = [
    &["top", "north", "up", "oben", "nord", "haut", "arriba", "norte", "上", "北"],
    &["right", "east", "rechts", "ost", "droite", "est", "derecha", "este", "右", "東", "东"],
    &["bottom", "south", "down", "unten", "süd", "bas", "sud", "abajo", "sur", "下", "南"],
    &["left", "west", "links", "gauche", "ouest", "izquierda", "oeste", "左", "西"],
];
const FILLERS: [&str; 5] = ["edge", "side", "label", "colour", "color"];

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
            [word] if word.len() == 4 && word.is_ascii() => {
                Self::of(&[0, 1, 2, 3].map(|at| &word[at..=at]))
            }
            ref words @ [_, _, _, _] => Self::of(words),
            _ => None,
        }
    }

    /// The order that some headings give, if they name each side once.
    pub(super) fn of(headings: &[&str]) -> Option<Self> {
        // Most rows are tiles, which the first cell shows.
        let spare = &headings[..headings.len().saturating_sub(3)];
        spare
            .iter()
            .find(|heading| side_named(heading).is_some() || is_o(heading))?;
        let mut sides = sides_named(headings).into_iter().flatten();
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

/// The side that each of some headings names, if any.
pub(super) fn sides_named(headings: &[&str]) -> SmallVec<[Option<Side>; 6]> {
    let mut sides: SmallVec<_> = headings.iter().map(|heading| side_named(heading)).collect();
    if let Some(at) = headings.iter().position(|heading| is_o(heading)) {
        sides[at] = [Side::East, Side::West]
            .into_iter()
            .find(|&side| !sides.contains(&Some(side)));
    }
    sides
}

/// `O` is the east in German, and the west in French and Spanish.
fn is_o(heading: &str) -> bool {
    heading.trim_matches('"').eq_ignore_ascii_case("o")
}

/// The side that a heading names: `N`, `Top`, `top edge`, `edge_n` or `Top (N)`.
fn side_named(heading: &str) -> Option<Side> {
    let is_filler = |word: &str| {
        FILLERS
            .iter()
            .any(|filler| word.eq_ignore_ascii_case(filler))
    };
    let side = |word: &str| match word.as_bytes() {
        &[letter] => initial(letter.into()),
        _ => {
            let names =
                |words: &&[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
            WORDS.iter().position(names).map(|side| Side::ALL[side])
        }
    };
    let words = heading.split(|c: char| !c.is_alphanumeric());
    let mut sides = words
        .filter(|word| !word.is_empty() && !is_filler(word))
        .map(side);
    let first = sides.next()?;
    first.filter(|_| sides.all(|side| side == first))
}

fn initial(letter: char) -> Option<Side> {
    let side = ["ntu", "er", "sbd", "wl"]
        .iter()
        .position(|l| l.contains(letter.to_ascii_lowercase()));
    side.map(|side| Side::ALL[side])
}
