//! How serde reads the fields of options: from the strings that the command line takes, and from
//! numbers and lists where those are the natural thing to write.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};

use crate::command::{FromText, InputError};
use crate::numbers::language::{Hand, HandError};
use crate::numbers::range::range_ends;
use crate::numbers::targets::{Targets, TargetsError};
use crate::text::excerpt;

/// A range of integers with both ends included, written `3..4`, or `4` for one alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span<T>(pub RangeInclusive<T>);

/// A text is not a [`Span`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a number, or a range such as 3..4")]
#[non_exhaustive]
pub struct SpanError;

impl<T: FromStr> FromStr for Span<T> {
    type Err = SpanError;

    fn from_str(text: &str) -> Result<Self, SpanError> {
        let text = text.replace('−', "-");
        let (first, last) = range_ends(&text).unwrap_or((&text, &text));
        let end = |part: &str| part.trim().parse().map_err(|_| SpanError);
        Ok(Self(end(first)?..=end(last)?))
    }
}

/// [`Targets`] that remember how a decimal was typed, so that a table shows `3.14`, not `157/50`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedTargets {
    pub(super) targets: Targets,
    pub(super) decimal: Option<String>,
}

impl From<Targets> for TypedTargets {
    fn from(targets: Targets) -> Self {
        let decimal = None;
        Self { targets, decimal }
    }
}

impl FromStr for TypedTargets {
    type Err = TargetsError;

    fn from_str(text: &str) -> Result<Self, TargetsError> {
        let targets = text.parse()?;
        let is_decimal =
            matches!(targets, Targets::One(_)) && text.contains('.') && !text.contains('/');
        let decimal = is_decimal.then(|| text.trim().replace('−', "-"));
        Ok(Self { targets, decimal })
    }
}

/// The value of an option that has no default.
pub(super) fn required<'a, T>(
    value: &'a Option<T>,
    name: &'static str,
) -> Result<&'a T, InputError> {
    let missing = || InputError::new("this must be given").in_option(name);
    value.as_ref().ok_or_else(missing)
}

pub(super) fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
) -> Result<T, D::Error> {
    FromText::deserialize(deserializer).map(|FromText(value)| value)
}

pub(super) fn optional<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|FromText(value)| value))
}

#[derive(serde::Deserialize)]
#[serde(untagged, expecting = "expected a string, a number, or a list of them")]
enum OneOrList {
    One(FromText<String>),
    List(Vec<FromText<String>>),
}

/// An option that may be repeated.
pub(super) fn strings<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(match Option::deserialize(deserializer)? {
        None => Vec::new(),
        Some(OneOrList::One(FromText(text))) => vec![text],
        Some(OneOrList::List(list)) => list.into_iter().map(|FromText(text)| text).collect(),
    })
}

/// A list of numbers, or a text that lists them.
pub(super) fn hand<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Hand>, D::Error> {
    numbers(deserializer, str::parse)
}

/// The same, where a text may have ranges and copies.
pub(super) fn deck<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Hand>, D::Error> {
    numbers(deserializer, Hand::deck)
}

fn numbers<'de, D: Deserializer<'de>>(
    deserializer: D,
    read: fn(&str) -> Result<Hand, HandError>,
) -> Result<Option<Hand>, D::Error> {
    let hand = Option::deserialize(deserializer)?.map(|given| match given {
        OneOrList::One(FromText(text)) => read(&text),
        OneOrList::List(list) => {
            Hand::list(&Vec::from_iter(list.into_iter().map(|it| it.0)).join(" "))
        }
    });
    hand.transpose().map_err(de::Error::custom)
}

/// Refuses the fields that are left over. It stands last in options that flatten others into
/// themselves, where serde does not support `deny_unknown_fields`.
#[derive(Clone, Debug, Default)]
pub(super) struct NoOtherFields;

impl<'de> Deserialize<'de> for NoOtherFields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self)
    }
}

impl<'de> Visitor<'de> for NoOtherFields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("options")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self, A::Error> {
        match fields.next_key::<String>()? {
            Some(name) => Err(de::Error::custom(format_args!(
                "unknown field `{}`",
                excerpt(&name)
            ))),
            None => Ok(self),
        }
    }
}
