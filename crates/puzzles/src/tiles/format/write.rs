//! Writing a puzzle as a tile file, and a board as a link to the e2.bucas.name viewer.

use std::borrow::Cow;
use std::fmt;

use crate::tiles::{Board, Matching, Puzzle, Setting};

/// The viewer has pictures for the border, `a`, and 22 more labels.
const LAST_LETTER: u8 = b'w';

/// A label as a cell of a tile file.
pub(crate) fn quoted(name: &str) -> Cow<'_, str> {
    let plain = |c: char| c.is_alphanumeric() || "+-/_".contains(c);
    let words = ["none", "no", "tile", "card", "piece"]
        .into_iter()
        .chain(Setting::ALL.map(Setting::name));
    let keyword = words
        .into_iter()
        .any(|word| name.eq_ignore_ascii_case(word));
    if name.chars().all(plain)
        && name.contains(char::is_alphanumeric)
        && !name.starts_with("//")
        && !keyword
    {
        name.into()
    } else {
        format!("\"{}\"", name.replace('"', "\"\"")).into()
    }
}

impl fmt::Display for Matching {
    /// The value of the `match` setting.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Same => f.write_str("same"),
            Self::Halves => f.write_str("halves"),
            Self::Pairs(pairs) => {
                let pairs: Vec<_> = pairs
                    .iter()
                    .map(|(a, b)| format!("{}={}", quoted(a), quoted(b)))
                    .collect();
                f.write_str(&pairs.join(" "))
            }
        }
    }
}

impl fmt::Display for Puzzle {
    /// A tile file with every setting spelled out.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "size: {}", self.size())?;
        writeln!(f, "match: {}", self.matching())?;
        writeln!(f, "rotate: {}", if self.rotates() { "yes" } else { "no" })?;
        writeln!(
            f,
            "border: {}",
            self.border()
                .map_or("none".into(), |label| quoted(self.name(label)))
        )?;
        writeln!(f, "order: NESW")?;
        let pairs = match self.matching() {
            Matching::Pairs(pairs) => &pairs[..],
            _ => &[],
        };
        let paired = pairs.iter().flat_map(|(one, other)| [one.as_str(), other]);
        if crate::tiles::format::read::mixes_case(
            self.labels().map(|label| self.name(label)).chain(paired),
        ) {
            writeln!(f, "case: matters")?;
        }
        for placed in self.placements() {
            writeln!(f, "place: {placed}")?;
        }
        for tile in self.tiles() {
            writeln!(
                f,
                "{}",
                tile.edges().map(|label| quoted(self.name(label))).join(" ")
            )?;
        }
        Ok(())
    }
}

impl Puzzle {
    /// The viewer's letter for each label. Labels that are such letters, or numbers from 0 for
    /// the border, keep their place in the alphabet.
    pub(crate) fn letters(&self) -> Option<Vec<u8>> {
        let own = |label| match self.name(label).as_bytes() {
            &[letter @ b'a'..=b'z'] => Some(letter),
            _ => self.name(label).parse::<u8>().ok()?.checked_add(b'a'),
        };
        let usable = |letters: &Vec<u8>| {
            let once = |letter| letters.iter().filter(|&other| other == letter).count() == 1;
            letters
                .iter()
                .all(|letter| *letter <= LAST_LETTER && once(letter))
                && self
                    .border()
                    .is_none_or(|border| letters[border.index()] == b'a')
        };
        let mut spare = b'b'..=LAST_LETTER;
        let in_turn = |label| {
            if Some(label) == self.border() {
                Some(b'a')
            } else {
                spare.next()
            }
        };
        let own = self.labels().map(own).collect::<Option<_>>();
        own.filter(usable)
            .or_else(|| self.labels().map(in_turn).collect())
    }
}

impl Board {
    /// A link that shows this board of `puzzle` in the e2.bucas.name viewer. There is one if equal
    /// labels meet, at most 22 are not the border, and no tile is all border.
    pub fn link(&self, puzzle: &Puzzle) -> Option<String> {
        let letters = puzzle
            .letters()
            .filter(|_| *puzzle.matching() == Matching::Same)?;
        let (columns, rows) = (self.size().columns, self.size().rows);
        let mut link =
            format!("https://e2.bucas.name/#board_w={columns}&board_h={rows}&board_edges=");
        for &piece in self.pieces() {
            let cell = puzzle
                .shown(piece)
                .edges()
                .map(|label| char::from(letters[label.index()]));
            if cell == ['a'; 4] {
                return None;
            }
            link.extend(cell);
        }
        Some(link)
    }
}
