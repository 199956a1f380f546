//! The order of the edges on a line, and the words for the sides of a square.

use std::fmt;

use smallvec::SmallVec;

use crate::tiles::model::Shape;

/// A side of a square, from 0 for the top, clockwise.
type Quarter = usize;

const CLOCKWISE: [Quarter; 4] = [0, 1, 2, 3];
const RIGHT: Quarter = 1;
const LEFT: Quarter = 3;

/// The words for each side, in English, German, French, Spanish and Chinese.
#[rustfmt::skip]
const WORDS: [&[&str]; 4] = [
    &["top", "north", "up", "oben", "nord", "haut", "arriba", "norte", "上", "北"],
    &["right", "east", "rechts", "ost", "droite", "est", "derecha", "este", "右", "東", "东"],
    &["bottom", "south", "down", "unten", "süd", "bas", "sud", "abajo", "sur", "下", "南"],
    &["left", "west", "links", "gauche", "ouest", "izquierda", "oeste", "左", "西"],
];
const INITIALS: [&[u8]; 4] = [b"ntu", b"er", b"sbd", b"wl"];
const FILLERS: [&str; 5] = ["edge", "side", "label", "colour", "color"];

/// The order of the edges on each line of a file: `clockwise`, which suits any shape, or the four
/// sides of a square, such as `NSWE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order(Option<[Quarter; 4]>);

impl Order {
    /// Clockwise from the top, for tiles of any shape.
    pub const CLOCKWISE: Self = Self(None);

    /// Clockwise from the top, for squares.
    pub const NESW: Self = Self(Some(CLOCKWISE));

    /// Up to mirror images and turns, which change no answer, a square has two other orders.
    pub(crate) const OTHERS: [Self; 2] = [Self(Some([0, 2, 3, 1])), Self(Some([0, 3, 1, 2]))];

    /// The order in which tiles of this shape are written, and read unless another is given.
    pub(super) fn of_shape(shape: Shape) -> Self {
        match shape {
            Shape::Square => Self::NESW,
            _ => Self::CLOCKWISE,
        }
    }

    /// Whether the edges are already clockwise from the top.
    pub fn is_clockwise(self) -> bool {
        self.sides() == CLOCKWISE
    }

    /// The sides of a square in this order, such as "top, bottom, left, right".
    pub fn in_words(self) -> String {
        self.sides().map(|side| WORDS[side][0]).join(", ")
    }

    /// Puts the edges of a square clockwise from the top. Other shapes have only that order.
    pub(crate) fn arrange<T: Copy>(self, edges: &mut [T]) {
        if let Ok(typed) = <[T; 4]>::try_from(&*edges) {
            for (side, edge) in self.sides().into_iter().zip(typed) {
                edges[side] = edge;
            }
        }
    }

    pub(super) fn agrees_with(self, other: Self) -> bool {
        self.sides() == other.sides()
    }

    /// Reads `clockwise`, `NSWE`, `t-b-l-r` or `top, bottom, left, right`.
    pub(super) fn read(text: &str) -> Option<Self> {
        let words = text.split(|c: char| !c.is_alphabetic());
        let words: SmallVec<[_; 5]> = words.filter(|word| !word.is_empty()).take(5).collect();
        match words[..] {
            [word] if word.eq_ignore_ascii_case("clockwise") => Some(Self::CLOCKWISE),
            [word] if word.len() == 4 && word.is_ascii() => {
                Self::of_headings(&CLOCKWISE.map(|at| &word[at..=at]))
            }
            [_, _, _, _] => Self::of_headings(&words),
            _ => None,
        }
    }

    /// The order that some headings give, if they name each side of a square once.
    pub(super) fn of_headings(headings: &[&str]) -> Option<Self> {
        // Most rows are tiles, and a look at their first cell tells so.
        let leading = &headings[..headings.len().saturating_sub(3)];
        leading
            .iter()
            .find(|heading| side_named(heading).is_some() || is_o(heading))?;
        let mut sides = sides_named(headings).into_iter().flatten();
        let order = [sides.next()?, sides.next()?, sides.next()?, sides.next()?];
        let is_whole = sides.next().is_none() && CLOCKWISE.iter().all(|side| order.contains(side));
        is_whole.then_some(Self(Some(order)))
    }

    fn sides(self) -> [Quarter; 4] {
        self.0.unwrap_or(CLOCKWISE)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |side: Quarter| f.write_str(["N", "E", "S", "W"][side]);
        match self.0 {
            Some(sides) => sides.into_iter().try_for_each(letter),
            None => f.write_str("clockwise"),
        }
    }
}

/// The side that each of some headings names, if any.
pub(super) fn sides_named(headings: &[&str]) -> SmallVec<[Option<Quarter>; 6]> {
    let mut sides: SmallVec<_> = headings.iter().map(|heading| side_named(heading)).collect();
    if let Some(at) = headings.iter().position(|heading| is_o(heading)) {
        sides[at] = [RIGHT, LEFT]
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
fn side_named(heading: &str) -> Option<Quarter> {
    let is_in = |list: &[&str], word: &str| list.iter().any(|it| it.eq_ignore_ascii_case(word));
    let side = |word: &str| match word.as_bytes() {
        [letter] => {
            let letter = letter.to_ascii_lowercase();
            INITIALS.iter().position(|list| list.contains(&letter))
        }
        _ => WORDS.iter().position(|list| is_in(list, word)),
    };
    let words = heading.split(|c: char| !c.is_alphanumeric());
    let mut sides = words
        .filter(|word| !word.is_empty() && !is_in(&FILLERS, word))
        .map(side);
    let first = sides.next()?;
    first.filter(|_| sides.all(|side| side == first))
}
