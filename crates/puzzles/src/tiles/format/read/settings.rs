//! The settings of a tile file, which a caller may also give.

use std::fmt;
use std::str::FromStr;

use super::cells::{offset, unquote, words};
use super::{Fault, Order};
use crate::text::closest;
use crate::tiles::{Invalid, Matching, Placement, Puzzle, Size};

pub(super) const MAX_PAIRS: usize = 100_000;

/// The name of a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// `size: 4x6`, columns by rows.
    Size,
    /// `match: same`, `match: halves` or `match: 1=1 2=3`.
    Match,
    /// `rotate: yes` or `rotate: no`.
    Rotate,
    /// `border: 0` or `border: none`.
    Border,
    /// `place: 5 at 2,3` or `place: 5 at 2,3 turns 1`. `none` drops all earlier placements.
    Place,
    /// `order: NSWE`, the order of the edges on each line.
    Order,
    /// `case: matters` or `case: ignored`, for the letters of labels.
    Case,
    /// A link to the e2.bucas.name viewer, whose tiles are placed.
    Link,
}

impl Setting {
    pub(in crate::tiles) const ALL: [Self; 8] = [
        Self::Size,
        Self::Match,
        Self::Rotate,
        Self::Border,
        Self::Place,
        Self::Order,
        Self::Case,
        Self::Link,
    ];

    /// Its name in a file.
    pub fn name(self) -> &'static str {
        [
            "size", "match", "rotate", "border", "place", "order", "case", "link",
        ][self as usize]
    }

    /// The setting that a word may have been meant for.
    pub(super) fn near(word: &str) -> Option<Self> {
        let other_words = |setting| match setting {
            Self::Size => "board grid dimensions",
            Self::Match => "matching pairs rule",
            Self::Rotate => "rotation rotations turn turning",
            Self::Border => "frame outside",
            Self::Place => "clue fix fixed hint put",
            Self::Order => "edges sides",
            Self::Case | Self::Link => "",
        };
        let words = |setting: Self| other_words(setting).split(' ').chain([setting.name()]);
        let near = closest(word, Self::ALL.into_iter().flat_map(words))?;
        Self::ALL
            .into_iter()
            .find(|&setting| words(setting).any(|word| word == near))
    }

    pub(super) fn values(self) -> &'static str {
        match self {
            Self::Size => "columns and rows, such as `4x6`",
            Self::Match => "`same`, `halves`, or pairs such as `1=1 2=3`",
            Self::Rotate => "`yes` or `no`",
            Self::Border => "one label or `none`",
            Self::Place => {
                "`5 at 2,3` or `5 at 2,3 turns 1`, counting tiles, rows and columns from 1"
            }
            Self::Order => "each of the letters N, E, S and W once",
            Self::Case => "`matters` or `ignored`",
            Self::Link => "a link to the e2.bucas.name viewer",
        }
    }

    fn refuse(self, value: &str) -> Fault {
        Fault::Value {
            setting: self,
            value: value.into(),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Settings that win over those in a file. See [`Reading`](super::Reading) for an example.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub(super) size: Option<Size>,
    pub(super) matching: Option<Matching>,
    pub(super) rotate: Option<bool>,
    pub(super) border: Option<Option<String>>,
    pub(super) order: Option<Order>,
    pub(super) case_matters: Option<bool>,
    pub(super) link: Option<String>,
    pub(super) placements: Vec<Placement>,
    pub(super) unplace: bool,
}

impl Settings {
    /// Gives a setting a value, written as in a file. Placements add up, and any other setting
    /// keeps its last value.
    pub fn set(&mut self, setting: Setting, value: &str) -> Result<(), Fault> {
        self.replace(setting, value).map(drop)
    }

    /// Like [`Self::set`], and says whether that changed an earlier value.
    pub(super) fn replace(&mut self, setting: Setting, value: &str) -> Result<bool, Fault> {
        fn put<T: PartialEq>(slot: &mut Option<T>, value: T) -> bool {
            let changed = slot.as_ref().is_some_and(|old| *old != value);
            *slot = Some(value);
            changed
        }
        let value = value.trim();
        let refuse = || setting.refuse(value);
        let choice = |yes, no| match () {
            () if is_one_of(value, yes) => Ok(true),
            () if is_one_of(value, no) => Ok(false),
            () => Err(refuse()),
        };
        Ok(match setting {
            Setting::Size => put(&mut self.size, value.parse()?),
            Setting::Match => put(&mut self.matching, value.parse()?),
            Setting::Rotate => put(
                &mut self.rotate,
                choice("yes true on y 1", "no false off n 0")?,
            ),
            Setting::Case => put(&mut self.case_matters, choice("matters", "ignored ignore")?),
            Setting::Order => put(&mut self.order, Order::parse(value).ok_or_else(refuse)?),
            Setting::Link => put(&mut self.link, value.into()),
            Setting::Border if value.is_empty() => return Err(refuse()),
            Setting::Border => put(
                &mut self.border,
                (!is_one_of(value, "none no")).then(|| unquote(value).into()),
            ),
            Setting::Place if is_one_of(value, "none") => {
                (self.placements, self.unplace) = (Vec::new(), true);
                false
            }
            Setting::Place if self.placements.len() >= Puzzle::MAX_TILES => {
                return Err(Invalid::TooLarge.into());
            }
            Setting::Place => {
                self.placements.push(value.parse()?);
                false
            }
        })
    }

    /// These settings, completed by those of a file.
    pub(super) fn over(&self, file: Self) -> Self {
        Self {
            size: self.size.or(file.size),
            matching: self.matching.clone().or(file.matching),
            rotate: self.rotate.or(file.rotate),
            border: self.border.clone().or(file.border),
            order: self.order.or(file.order),
            case_matters: self.case_matters.or(file.case_matters),
            link: self.link.clone().or(file.link),
            placements: overlay(
                if self.unplace {
                    Vec::new()
                } else {
                    file.placements
                },
                &self.placements,
            ),
            unplace: self.unplace || file.unplace,
        }
    }
}

/// The placements `above`, after those of `below` that have other tiles and other cells.
pub(super) fn overlay(mut below: Vec<Placement>, above: &[Placement]) -> Vec<Placement> {
    let apart =
        |a: &Placement, b: &Placement| a.tile != b.tile && (a.row, a.column) != (b.row, b.column);
    below.retain(|old| above.iter().all(|new| apart(old, new)));
    below.extend(above);
    below
}

fn is_one_of(value: &str, words: &str) -> bool {
    words
        .split(' ')
        .any(|word| word.eq_ignore_ascii_case(value))
}

/// A number from digits alone. One that is too large to hold is past every limit.
pub(super) fn number(digits: &str) -> Option<usize> {
    let plain = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    plain.then(|| digits.parse().unwrap_or(usize::MAX))
}

impl FromStr for Size {
    type Err = Fault;

    /// Reads `4x6`, `4 by 6` or `4 6`: columns, then rows. One number is the side of a square.
    fn from_str(text: &str) -> Result<Self, Fault> {
        let parts = text.split(|c: char| c.is_whitespace() || "xX×*,;".contains(c));
        let mut lengths = parts
            .filter(|part| !part.is_empty() && !is_one_of(part, "by"))
            .map(|part| number(part).filter(|&length| length > 0));
        match [lengths.next(), lengths.next(), lengths.next()] {
            [Some(Some(side)), None, _] => Ok(Self::new(side, side)),
            [Some(Some(columns)), Some(Some(rows)), None] => Ok(Self::new(columns, rows)),
            _ => Err(Setting::Size.refuse(text)),
        }
    }
}

impl FromStr for Matching {
    type Err = Fault;

    /// Reads `same`, `halves`, or pairs such as `1=1 2=3`.
    fn from_str(text: &str) -> Result<Self, Fault> {
        if is_one_of(text, "same equal") {
            return Ok(Self::Same);
        } else if is_one_of(text, "halves half") {
            return Ok(Self::Halves);
        }
        let mut labels = words(text, |c| c == '=');
        let mut pairs = Vec::new();
        while let Some(one) = labels.next() {
            let other = labels.next().ok_or_else(|| Setting::Match.refuse(text))?;
            let between = offset(text, one) + one.len()..offset(text, other);
            if text[between].trim() != "=" {
                return Err(Setting::Match.refuse(text));
            } else if pairs.len() == MAX_PAIRS {
                return Err(Fault::TooManyPairs);
            }
            pairs.push((unquote(one).into(), unquote(other).into()));
        }
        if pairs.is_empty() {
            Err(Setting::Match.refuse(text))
        } else {
            Ok(Self::Pairs(pairs))
        }
    }
}

impl FromStr for Placement {
    type Err = Fault;

    /// Reads `5 at 2,3` or `5 at 2,3 turns 1`, in which all but the turns count from 1.
    fn from_str(text: &str) -> Result<Self, Fault> {
        let parts: Vec<_> = words(text, |c| "()".contains(c))
            .filter(|word| !is_one_of(word, "tile row column col"))
            .take(7)
            .collect();
        let index = |digits| number(digits)?.checked_sub(1);
        let read = || {
            let [tile, at, row, column, rest @ ..] = &parts[..] else {
                return None;
            };
            let turns = match rest {
                [] => None,
                [word, n] | [n, word] if is_one_of(word, "turns turn") => Some(n.parse().ok()?),
                _ => return None,
            };
            let (tile, row, column) = (index(tile)?, index(row)?, index(column)?);
            is_one_of(at, "at in @").then_some(Self::new(tile, row, column).turns(turns))
        };
        read().ok_or_else(|| Setting::Place.refuse(text))
    }
}
