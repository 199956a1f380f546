//! The leaves of an expression: a given number, or digits written together.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::value::{parse_decimal, parse_digits};
use super::{Number, NumberError, Reject};
use crate::text::excerpt;

/// How single digits may be written together. Each setting allows all that the earlier ones do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Literals {
    /// Not at all: `4`.
    Plain,
    /// As an integer: `44`.
    Concat,
    /// With a decimal point: `4.4` and `.4`.
    Decimal,
}

/// A number as it is written in an expression.
///
/// ```
/// use puzzles::numbers::Literal;
///
/// let literal: Literal = ".2'0'".parse()?;
/// assert_eq!(literal.value().to_string(), "20/99");
/// assert!(literal.is_recurring() && literal.digits().eq([2, 0]));
/// # Ok::<(), puzzles::numbers::NumberError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Literal {
    value: Number,
    /// Only where it differs from how the value prints.
    spelling: Option<Arc<str>>,
}

impl Literal {
    /// The value.
    pub fn value(&self) -> &Number {
        &self.value
    }

    /// Whether it has a decimal point.
    pub fn is_decimal(&self) -> bool {
        self.spelling
            .as_ref()
            .is_some_and(|text| text.contains('.'))
    }

    /// Whether its last digits recur.
    pub fn is_recurring(&self) -> bool {
        self.spelling
            .as_ref()
            .is_some_and(|text| text.ends_with('\''))
    }

    /// Whether it starts with a needless 0, as `04` and `00.4` do and no rules allow.
    pub fn has_leading_zero(&self) -> bool {
        let spelling = self.spelling.as_deref().unwrap_or_default();
        matches!(spelling.as_bytes(), [b'0', b'0'..=b'9', ..])
    }

    /// The digits that are written, from 0 to 9.
    pub fn digits(&self) -> impl Iterator<Item = u8> + use<> {
        let text = self.to_string().into_bytes().into_iter();
        text.filter(u8::is_ascii_digit).map(|digit| digit - b'0')
    }
}

impl From<Number> for Literal {
    /// A given number. One that is negative or a fraction prints in brackets.
    fn from(value: Number) -> Self {
        let spelling = None;
        Self { value, spelling }
    }
}

impl FromStr for Literal {
    type Err = NumberError;

    /// Reads `44`, `4.4`, `.4` or `.16'`, with an apostrophe after each digit that recurs.
    fn from_str(text: &str) -> Result<Self, NumberError> {
        if let [b'0'] | [b'1'..=b'9', ..] = text.as_bytes()
            && text.bytes().all(|digit| digit.is_ascii_digit())
        {
            return text.parse::<Number>().map(Self::from);
        }
        let (whole, places) = text.split_once('.').unwrap_or((text, ""));
        let cycle_start = places
            .find('\'')
            .map_or(places.len(), |mark| mark.saturating_sub(1));
        let malformed = || NumberError::Malformed(excerpt(text));
        let (fixed, cycle) = places.split_at_checked(cycle_start).ok_or_else(malformed)?;
        let marked = |pair: &[u8]| matches!(pair, [b'0'..=b'9', b'\'']);
        let valid = !text.is_empty()
            && !text.ends_with('.')
            && whole
                .bytes()
                .chain(fixed.bytes())
                .all(|digit| digit.is_ascii_digit())
            && cycle.as_bytes().chunks(2).all(marked);
        if !valid {
            return Err(malformed());
        }
        let value =
            value_of(whole, fixed, cycle).map_err(|_| NumberError::TooLarge(excerpt(text)))?;
        let spelling = Some(text.into());
        Ok(Self { value, spelling })
    }
}

fn value_of(whole: &str, fixed: &str, marked_cycle: &str) -> Result<Number, Reject> {
    let value = parse_decimal(whole, fixed)?;
    if marked_cycle.is_empty() {
        return Ok(value);
    }
    let cycle = marked_cycle.replace('\'', "");
    let ten = Number::from(10);
    let scale = ten.pow(cycle.len())?.sub(1)?.mul(ten.pow(fixed.len())?)?;
    value.add(parse_digits(&cycle)?.div(scale)?)
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.spelling {
            Some(spelling) => f.write_str(spelling),
            None if self.value.is_integer() && !self.value.is_negative() => self.value.fmt(f),
            None => write!(f, "({})", self.value),
        }
    }
}
