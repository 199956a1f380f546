//! Sets of decimal digits, and the two orders in which inputs are tried.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::error::OptionError;
use super::int::Int;
use super::interval::Interval;
use crate::cast::narrow;
use crate::text::excerpt;

/// What the digit at `place`, counted from 0, is called: `d1`, `d2` and so on.
pub(super) fn digit_name(place: usize) -> String {
    format!("d{}", place + 1)
}

/// The order of a listing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// The smallest input first.
    #[default]
    Ascending,
    /// The largest input first.
    Descending,
}

impl Order {
    /// How two inputs of one length lie in this order.
    pub(super) fn compare(self, a: &[u8], b: &[u8]) -> Ordering {
        match self {
            Self::Ascending => a.cmp(b),
            Self::Descending => b.cmp(a),
        }
    }
}

/// A set of the digits 0 to 9. It reads and prints as ranges with both ends included.
///
/// ```
/// let digits: puzzles::alu::Digits = "0..3,7".parse()?;
/// assert_eq!(digits.iter().collect::<Vec<_>>(), [0, 1, 2, 3, 7]);
/// # Ok::<(), puzzles::alu::OptionError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Digits(u16);

impl Digits {
    /// 0 to 9.
    pub const ALL: Self = Self(0b11_1111_1111);
    /// 1 to 9, as in the puzzle.
    pub const NONZERO: Self = Self(0b11_1111_1110);
    pub(super) const NONE: Self = Self(0);

    /// Whether `digit` is in the set.
    pub fn contains(self, digit: u8) -> bool {
        digit < 10 && self.0 >> digit & 1 == 1
    }

    /// How many digits the set has.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no digit.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digits, from the lowest.
    pub fn iter(mut self) -> impl Iterator<Item = u8> + Clone {
        std::iter::from_fn(move || self.take_first(Order::Ascending))
    }

    pub(super) fn only(digit: u8) -> Self {
        Self(1 << digit)
    }

    /// The digits from `low` to `high`.
    #[inline]
    pub(super) fn between(low: i64, high: i64) -> Self {
        let below = |end: i64| (1 << end.clamp(0, 10)) - 1;
        Self(below(high + 1) & !below(low))
    }

    /// From the lowest digit to the highest of a set that is not empty.
    #[inline]
    pub(super) fn span(self) -> Interval {
        let [low, high] = [self.0.trailing_zeros(), self.0.ilog2()];
        Interval::new(Int::Small(low.into()), Int::Small(high.into()))
    }

    pub(super) fn insert(&mut self, digit: u8) {
        self.0 |= 1 << digit;
    }

    pub(super) fn remove(&mut self, digit: u8) {
        self.0 &= !(1 << digit);
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Removes and returns the digit that comes first in `order`.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "a digit is below 10")]
    pub(super) fn take_first(&mut self, order: Order) -> Option<u8> {
        let digit = match order {
            _ if self.is_empty() => return None,
            Order::Ascending => self.0.trailing_zeros() as u8,
            Order::Descending => self.0.ilog2() as u8,
        };
        self.remove(digit);
        Some(digit)
    }

    /// A bit for each digit.
    pub(super) fn to_word(self) -> u64 {
        self.0.into()
    }

    pub(super) fn from_word(word: u64) -> Self {
        Self(narrow(word))
    }
}

impl FromStr for Digits {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let digit = |word: &str| word.trim().parse().ok().filter(|&digit: &u8| digit < 10);
        let mut digits = Self::NONE;
        for item in text.split(',') {
            let ends = ["..=", "..", "-"]
                .iter()
                .find_map(|sign| item.split_once(sign));
            let (low, high) = ends.unwrap_or((item, item));
            match (digit(low), digit(high)) {
                (Some(low), Some(high)) if low <= high => {
                    (low..=high).for_each(|digit| digits.insert(digit));
                }
                _ => return Err(OptionError::Digits(excerpt(text))),
            }
        }
        Ok(digits)
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits: Vec<u8> = self.iter().collect();
        let runs = digits.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [low, .., high] => format!("{low}..{high}"),
            _ => run[0].to_string(),
        });
        f.pad(&runs.collect::<Vec<_>>().join(","))
    }
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Digits({self})")
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Digits {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Digits {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::command::FromText::deserialize(deserializer).map(|read| read.0)
    }
}

/// An upper bound on the number of ways to choose some digits, in thousandths of a bit. Integers
/// make it the same on every platform, and 200,000 digits stay below 2^30.
#[derive(Clone, Copy, Debug)]
pub(super) struct CountBound(usize);

impl CountBound {
    pub const ONE: Self = Self(0);

    /// The bound with one more digit, which has these `choices`.
    pub fn times(self, choices: Digits) -> Self {
        /// 1000 times the binary logarithm, rounded up.
        const LOGARITHMS: [usize; 11] =
            [0, 0, 1000, 1585, 2000, 2322, 2585, 2808, 3000, 3170, 3322];
        Self(self.0 + LOGARITHMS[choices.len()])
    }

    /// Enough bits for any number up to the bound.
    pub fn bits(self) -> usize {
        self.0 / 1000 + 1
    }
}
