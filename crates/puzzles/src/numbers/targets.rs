//! The values that a search is asked for.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::range::range_ends;
use super::value::{Number, NumberError};
use crate::text::excerpt;

/// The values to reach. An integer, a [`Number`] or a range such as `1..=100` converts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Targets {
    /// This one.
    One(Number),
    /// Each integer of this range. A solver refuses an empty one, and more than [`Self::MAX`].
    Range(RangeInclusive<i64>),
    /// Every whole number from 0 that can be reached.
    All,
}

/// Why targets are refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TargetsError {
    /// The text has none of the forms of a target.
    #[error("`{0}` is not a target such as 24, -5, 1/3, 1..100 or all")]
    Malformed(String),
    /// A number is undefined or too large.
    #[error(transparent)]
    Number(NumberError),
    /// An end of a range is not a 64-bit integer.
    #[error("a range cannot end at `{0}`: its ends are integers, within the limit of 64 bits")]
    BadEnd(String),
    /// A range ends below its start.
    #[error("the range {0}..{1} is empty: the lower end comes first")]
    Empty(i64, i64),
    /// A range has more than [`Targets::MAX`] targets.
    #[error("the range {0}..{1} is past the limit of {most} targets", most = Targets::MAX)]
    TooMany(i64, i64),
}

impl Targets {
    /// The most targets in a range.
    pub const MAX: usize = 2_000_000;

    /// Whether `value` is one of them.
    #[inline]
    pub fn contains(&self, value: &Number) -> bool {
        match self {
            Self::One(target) => target == value,
            Self::Range(range) => value.to_i64().is_some_and(|value| range.contains(&value)),
            Self::All => value.is_integer() && !value.is_negative(),
        }
    }

    /// How many there are, unless there is no end to them.
    pub(super) fn count(&self) -> Option<usize> {
        match self {
            Self::One(_) => Some(1),
            Self::Range(range) => Some(range.size_hint().0),
            Self::All => None,
        }
    }

    /// Each in rising order, and none if there is no end to them.
    pub(super) fn listed(&self) -> impl Iterator<Item = Number> + use<> {
        let (one, range) = match self {
            Self::One(target) => (Some(target.clone()), None),
            Self::Range(range) => (None, Some(range.clone())),
            Self::All => (None, None),
        };
        one.into_iter()
            .chain(range.into_iter().flatten().map(Number::from))
    }

    /// The same targets, unless they are an empty range or too many.
    pub fn checked(self) -> Result<Self, TargetsError> {
        if let Self::Range(range) = &self {
            let (first, last) = (*range.start(), *range.end());
            if first > last {
                return Err(TargetsError::Empty(first, last));
            }
            if last.abs_diff(first) >= Self::MAX as u64 {
                return Err(TargetsError::TooMany(first, last));
            }
        }
        Ok(self)
    }
}

impl FromStr for Targets {
    type Err = TargetsError;

    /// Reads `24`, `-5`, `1/3`, `all`, or `1..100` with both ends included.
    fn from_str(text: &str) -> Result<Self, TargetsError> {
        let number = |part: &str| {
            part.parse::<Number>().map_err(|error| match error {
                NumberError::Malformed(_) => TargetsError::Malformed(excerpt(text)),
                error => TargetsError::Number(error),
            })
        };
        let end = |part: &str| {
            let end = number(part)?.to_i64();
            end.ok_or_else(|| TargetsError::BadEnd(excerpt(part)))
        };
        if text.trim().eq_ignore_ascii_case("all") {
            return Ok(Self::All);
        }
        match range_ends(text) {
            Some((first, last)) => Self::Range(end(first)?..=end(last)?).checked(),
            None => number(text).map(Self::One),
        }
    }
}

impl fmt::Display for Targets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(target) => target.fmt(f),
            Self::Range(range) => write!(f, "{}..{}", range.start(), range.end()),
            Self::All => f.write_str("all"),
        }
    }
}

impl<T: Into<Number>> From<T> for Targets {
    fn from(target: T) -> Self {
        Self::One(target.into())
    }
}

impl<T: Into<i64>> From<RangeInclusive<T>> for Targets {
    fn from(range: RangeInclusive<T>) -> Self {
        let (first, last) = range.into_inner();
        Self::Range(first.into()..=last.into())
    }
}
