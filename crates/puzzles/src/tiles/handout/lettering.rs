//! Breaking text into lines, and fitting a label into the wedge between its edge and the centre.
//!
//! The font is the printer's, so widths are estimates that err on the wide side.
//!
//! ```text
//!        /\          A label stands on its edge. The wedge narrows upwards,
//!       /  \         so the lines are filled from the last to the first.
//!      / of \
//!     / Peru \
//!    /________\
//! ```

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

use crate::tiles::draw::Measures;

/// The distance between two baselines, in units of the font's size.
pub(super) const LEADING: f64 = 1.15;
/// How far letters reach above and below their baseline.
pub(super) const ASCENT: f64 = 0.72;
const DESCENT: f64 = 0.25;
/// Down to these shares of the largest size, a label stays on one line, and its words stay whole.
const ONE_LINE: f64 = 0.62;
const WHOLE_WORDS: f64 = 0.3;

/// A label as it is set on a tile. Its lengths are in the units of the tile's [`Measures`].
#[derive(Clone, Debug)]
pub(super) struct Lettering {
    pub size: f64,
    /// From the top.
    pub lines: Vec<String>,
    /// How far the last baseline is from the edge.
    pub lift: f64,
}

impl Lettering {
    /// The largest lettering that fits, and keeps `clear` away from the centre. One line is
    /// preferred to several, and whole words to broken ones, unless that is much smaller.
    pub fn fit(text: &str, tile: Measures, clear: f64) -> Self {
        let largest = (0.38 * tile.apothem).min(0.24 * tile.side);
        let words: Vec<_> = text.split_inclusive(' ').collect();
        let letters: Vec<_> = text.graphemes(true).collect();
        let sizes = std::iter::successors(Some(largest), |size| Some(size * 0.96));
        let mut fitting = sizes.filter_map(|size| match size / largest {
            ONE_LINE.. => Self::set(&[text], size, tile, clear),
            WHOLE_WORDS.. => Self::set(&words, size, tile, clear).or_else(|| {
                // Chinese and Japanese have no spaces, and break anywhere.
                let is_wide = text.chars().any(|c| c.width() == Some(2));
                is_wide.then(|| Self::set(&letters, size, tile, clear))?
            }),
            _ => Self::set(&words, size, tile, clear)
                .or_else(|| Self::set(&letters, size, tile, clear)),
        });
        fitting.next().expect("any text fits at some size")
    }

    /// The lettering at one size, with lines that break only between `parts`, if it fits.
    fn set(mut parts: &[&str], size: f64, tile: Measures, clear: f64) -> Option<Self> {
        let lift = 0.025 * tile.side + DESCENT * size;
        let mut lines = Vec::new();
        while !parts.is_empty() {
            let top = lift + size * (ASCENT + LEADING * lines.len() as f64);
            // The width of the wedge at the top of this line, less a margin.
            let room = tile.side * (0.93 - top / tile.apothem);
            let fits = |&first: &usize| size * width(parts[first..].concat().trim_end()) <= room;
            let first = (0..parts.len()).rev().take_while(fits).last();
            let (rest, line) = parts.split_at(first.filter(|_| top <= tile.apothem - clear)?);
            lines.insert(0, line.concat().trim().to_owned());
            parts = rest;
        }
        Some(Self { size, lines, lift })
    }
}

/// The lines of a paragraph that is `room` times as wide as its font's size.
pub(super) fn wrapped(text: &str, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_word_bounds() {
        match lines.last_mut() {
            Some(line)
                if !word.starts_with(char::is_alphanumeric)
                    || width(line) + width(word) <= room =>
            {
                *line += word
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// The width of some text in a sans-serif font, in units of the font's size.
pub(super) fn width(text: &str) -> f64 {
    let advance = |c: char| match c {
        ' ' | '.' | ',' | ':' | ';' | '\'' | 'i' | 'j' | 'l' | 'I' => 0.31,
        '(' | ')' | '/' | '-' | '!' | 'f' | 'r' | 't' => 0.4,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 0.96,
        '+' | '=' | '<' | '>' | '×' | '÷' | '−' | '^' | '#' | '&' => 0.8,
        _ if c.is_uppercase() => 0.74,
        _ => [0.0, 0.63, 1.1][c.width().unwrap_or(0).min(2)],
    };
    text.chars().map(advance).sum()
}

/// Whether a label could be read as another when it is upside down or on its side, as 6 and 9 can.
pub(super) fn is_ambiguous_when_turned(text: &str) -> bool {
    let is_number = text.contains(['6', '9']) && text.chars().all(|c| "01689+-−.,".contains(c));
    is_number || text.len() == 1 && "bdnpquMNWZ".contains(text)
}
