//! Numbers as text.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;

use super::natural::Natural;
use super::number::Number;
use super::reject::Reject;
use crate::text::excerpt;

/// Why a text is not a number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NumberError {
    /// It has none of the forms `24`, `-5`, `2.5` and `1/3`.
    #[error("`{0}` is not a number such as 24, -5, 2.5 or 1/3")]
    Malformed(String),
    /// Its denominator is 0.
    #[error("`{0}` divides by 0")]
    Undefined(String),
    /// It is longer than [`Number::MAX_BITS`].
    #[error("`{0}` is past the limit of {bits} bits for a number", bits = Number::MAX_BITS)]
    TooLarge(String),
}

/// The integer that these ASCII digits spell, which is 0 for none.
pub(crate) fn parse_digits(digits: &str) -> Result<Number, Reject> {
    if digits.len() <= 18 {
        let append = |value: i64, digit: u8| value * 10 + i64::from(digit - b'0');
        return Ok(digits.bytes().fold(0, append).into());
    }
    if digits.len() as u64 > Number::MAX_BITS / 3 {
        return Err(Reject::TooLarge);
    }
    let integer: BigInt = digits.parse().map_err(|_| Reject::Undefined)?;
    integer.try_into()
}

/// The value of `whole.places`, both of ASCII digits.
pub(crate) fn parse_decimal(whole: &str, places: &str) -> Result<Number, Reject> {
    let whole = parse_digits(whole)?;
    if places.is_empty() {
        return Ok(whole);
    }
    let scale = Number::from(10).pow(places.len())?;
    whole.add(parse_digits(places)?.div(scale)?)
}

impl FromStr for Number {
    type Err = NumberError;

    /// Reads `24`, `-5`, `2.5` or `1/3`.
    fn from_str(text: &str) -> Result<Self, NumberError> {
        // Most numbers in a batch are short integers.
        if let Ok(integer) = text.parse::<i32>() {
            return Ok(integer.into());
        }
        let text = text.trim();
        let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
        let decimal = |part: &str| {
            let (whole, places) = part.split_once('.').unwrap_or((part, ""));
            let mut digits = whole.bytes().chain(places.bytes());
            let valid = !part.is_empty()
                && !part.ends_with('.')
                && digits.all(|digit| digit.is_ascii_digit());
            valid.then(|| parse_decimal(whole, places))
        };
        let magnitude = match unsigned.split_once('/') {
            None => decimal(unsigned),
            Some((top, bottom)) => decimal(top.trim_end())
                .zip(decimal(bottom.trim_start()))
                .map(|(top, bottom)| top?.div(bottom?)),
        };
        match magnitude {
            Some(Ok(magnitude)) if text.starts_with(['-', '−']) => Ok(magnitude.neg()),
            Some(Ok(magnitude)) => Ok(magnitude),
            Some(Err(Reject::Undefined)) => Err(NumberError::Undefined(excerpt(text))),
            Some(Err(_)) => Err(NumberError::TooLarge(excerpt(text))),
            None => Err(NumberError::Malformed(excerpt(text))),
        }
    }
}

impl fmt::Display for Number {
    /// Writes `24`, `-1/3`, `sqrt(2)` or `root(3, 5/7)`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fraction() {
            Some((integer, 1)) => return integer.fmt(f),
            Some((top, bottom)) => {
                return f.pad_integral(top >= 0, "", &format!("{}/{bottom}", top.abs()));
            }
            None => {}
        }
        let radical = self.0.big();
        let mut fraction = radical.numerator.to_string();
        if !radical.denominator.is_one() {
            fraction = format!("{fraction}/{}", radical.denominator);
        }
        let magnitude = match radical.index {
            1 => fraction,
            2 => format!("sqrt({fraction})"),
            index => format!("root({index}, {fraction})"),
        };
        f.pad_integral(!radical.negative, "", &magnitude)
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
