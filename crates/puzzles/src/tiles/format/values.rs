//! The values of the settings as text. Each is read in the forms that people write, and printed
//! in one.

use std::fmt;
use std::str::FromStr;

use super::error::{FormatError, MAX_PAIRS};
use super::label::{Written, read_label};
use super::order::Order;
use super::setting::Setting;
use super::words::{fields, is_one_of, number, offset, words};
use crate::tiles::model::{Face, Matching, Placement, Puzzle, Shape, Size, Usage};

/// What the outer edges of a board must show.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Border {
    /// Anything.
    None,
    /// This label, all round.
    Label(String),
    /// A label for each of [`Topology::outside`](crate::tiles::Topology::outside). If together
    /// they are the words of one label of the tiles, they stand for that label.
    Frame(Vec<String>),
}

/// Whether labels that differ only in the case of their letters are different.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Case {
    /// They are.
    Matters,
    /// They are one label.
    Ignored,
}

/// Reads `yes` or `no`, or another word for either.
pub(crate) fn yes_or_no(text: &str) -> Option<bool> {
    let is_yes = is_one_of(text, "yes true on y 1");
    (is_yes || is_one_of(text, "no false off n 0")).then_some(is_yes)
}

pub(super) fn switch(is_on: bool) -> &'static str {
    if is_on { "yes" } else { "no" }
}

fn choose<T: Copy>(setting: Setting, text: &str, choices: &[(&str, T)]) -> Result<T, FormatError> {
    let chosen = choices.iter().find(|(names, _)| is_one_of(text, names));
    chosen
        .map(|&(_, value)| value)
        .ok_or_else(|| FormatError::value(setting, text))
}

impl Border {
    /// The border of a puzzle.
    pub fn of(puzzle: &Puzzle) -> Self {
        let name = |label| puzzle.name(label).to_owned();
        match (puzzle.border(), puzzle.frame()) {
            (Some(label), _) => Self::Label(name(label)),
            (None, Some(labels)) => Self::Frame(labels.map(name).collect()),
            (None, None) => Self::None,
        }
    }
}

impl FromStr for Border {
    type Err = FormatError;

    /// Reads `none`, a label, or several with spaces or commas between them.
    fn from_str(text: &str) -> Result<Self, FormatError> {
        if is_one_of(text, "none no") {
            return Ok(Self::None);
        }
        let name = |word| read_label(word).into_owned();
        let has_commas = fields(text, ',').nth(1).is_some();
        let mut labels: Vec<_> = match has_commas {
            true => (fields(text, ',').filter(|it| !it.is_empty()).map(name)).collect(),
            false => words(text, |_| false).map(name).collect(),
        };
        match labels.len() {
            0 => Err(FormatError::value(Setting::Border, text)),
            1 => Ok(Self::Label(labels.remove(0))),
            _ => Ok(Self::Frame(labels)),
        }
    }
}

impl fmt::Display for Border {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Label(name) => Written(name).fmt(f),
            Self::Frame(names) => spaced(f, names, |f, name| Written(name).fmt(f)),
        }
    }
}

/// Prints some items with a space between each two.
pub(super) fn spaced<T>(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item = T>,
    mut print: impl FnMut(&mut fmt::Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    items.into_iter().enumerate().try_for_each(|(nth, item)| {
        f.write_str(if nth == 0 { "" } else { " " })?;
        print(f, item)
    })
}

impl FromStr for Case {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        let choices = [
            ("matters", Self::Matters),
            ("ignored ignore", Self::Ignored),
        ];
        choose(Setting::Case, text, &choices)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Matters => "matters",
            Self::Ignored => "ignored",
        })
    }
}

impl FromStr for Usage {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        let choices = [("all", Self::All), ("some", Self::Some), ("any", Self::Any)];
        choose(Setting::Use, text, &choices)
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::All => "all",
            Self::Some => "some",
            Self::Any => "any",
        })
    }
}

impl FromStr for Shape {
    type Err = FormatError;

    /// Reads `triangle`, `square` or `hexagon`, or the plural.
    fn from_str(text: &str) -> Result<Self, FormatError> {
        let name = text.strip_suffix(['s', 'S']).unwrap_or(text);
        let mut shapes = [Self::Triangle, Self::Square, Self::Hexagon].into_iter();
        let shape = shapes.find(|shape| name.eq_ignore_ascii_case(&shape.to_string()));
        shape.ok_or(FormatError::UnknownShape)
    }
}

impl FromStr for Order {
    type Err = FormatError;

    /// Reads `clockwise`, `NSWE`, `t-b-l-r` or `top, bottom, left, right`.
    fn from_str(text: &str) -> Result<Self, FormatError> {
        Self::read(text).ok_or_else(|| FormatError::value(Setting::Order, text))
    }
}

impl FromStr for Size {
    type Err = FormatError;

    /// Reads `4x6`, `4 by 6` or `4 6`: columns, then rows. One number is the side of a square.
    fn from_str(text: &str) -> Result<Self, FormatError> {
        let parts = text.split(|c: char| c.is_whitespace() || "xX×*,;".contains(c));
        let mut lengths = parts
            .filter(|part| !part.is_empty() && !is_one_of(part, "by"))
            .map(|part| number(part).filter(|&length| length > 0));
        match [lengths.next(), lengths.next(), lengths.next()] {
            [Some(Some(side)), None, _] => Ok(Self::new(side, side)),
            [Some(Some(columns)), Some(Some(rows)), None] => Ok(Self::new(columns, rows)),
            _ => Err(FormatError::value(Setting::Size, text)),
        }
    }
}

impl FromStr for Matching {
    type Err = FormatError;

    /// Reads `same`, `halves`, or pairs such as `1=1 2=3`.
    fn from_str(text: &str) -> Result<Self, FormatError> {
        if is_one_of(text, "same equal") {
            return Ok(Self::Same);
        } else if is_one_of(text, "halves half") {
            return Ok(Self::Halves);
        }
        let refuse = || FormatError::value(Setting::Match, text);
        let mut labels = words(text, |c| c == '=');
        let mut pairs = Vec::new();
        while let Some(one) = labels.next() {
            let other = labels.next().ok_or_else(refuse)?;
            let between = offset(text, one) + one.len()..offset(text, other);
            if text[between].trim() != "=" {
                return Err(refuse());
            } else if pairs.len() == MAX_PAIRS {
                return Err(FormatError::TooManyPairs);
            }
            pairs.push((read_label(one).into(), read_label(other).into()));
        }
        if pairs.is_empty() {
            return Err(refuse());
        }
        Ok(Self::Pairs(pairs))
    }
}

impl fmt::Display for Matching {
    /// The value of the `match` setting.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Same => f.write_str("same"),
            Self::Halves => f.write_str("halves"),
            Self::Pairs(pairs) => spaced(f, pairs, |f, (one, other)| {
                write!(f, "{}={}", Written(one), Written(other))
            }),
        }
    }
}

impl FromStr for Placement {
    type Err = FormatError;

    /// Reads `5 at 2,3`, perhaps followed by `turns 1` and `face 2`. All but the turns count from 1.
    fn from_str(text: &str) -> Result<Self, FormatError> {
        placement(text).ok_or_else(|| FormatError::value(Setting::Place, text))
    }
}

fn placement(text: &str) -> Option<Placement> {
    let mut parts =
        words(text, |c| "()".contains(c)).filter(|word| !is_one_of(word, "tile row column col"));
    let index = |digits| number(digits)?.checked_sub(1);
    let tile = index(parts.next()?)?;
    parts.next().filter(|word| is_one_of(word, "at in @"))?;
    let mut placed = Placement::new(tile, index(parts.next()?)?, index(parts.next()?)?);
    while let Some(first) = parts.next() {
        placed = match [first, parts.next()?] {
            [word, n] | [n, word] if is_one_of(word, "turns turn") && placed.turns.is_none() => {
                placed.turns(n.parse::<u8>().ok()?)
            }
            [word, n] if is_one_of(word, "face") && placed.face.is_none() => {
                placed.face(*[Face::Front, Face::Back].get(index(n)?)?)
            }
            _ => return None,
        };
    }
    Some(placed)
}
