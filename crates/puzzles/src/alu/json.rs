//! How the fields of results are written as JSON. Big numbers are strings, which no reader rounds.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use super::digits::digit_name;
use crate::command::AsText;

pub fn text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

pub fn optional_text<S: Serializer>(
    value: &Option<impl Display>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    value.as_ref().map(AsText).serialize(serializer)
}

/// Places, counted from 0, as `d1`, `d2` and so on.
pub fn digit_names<S: Serializer>(places: &[usize], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(places.iter().copied().map(digit_name))
}

/// Names and values as an object.
pub fn text_map<S: Serializer>(
    pairs: &[(impl Display, impl Display)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(
        pairs
            .iter()
            .map(|(name, value)| (AsText(name), AsText(value))),
    )
}

pub fn optional_text_map<S: Serializer>(
    pairs: &Option<Vec<(impl Display, impl Display)>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    text_map(pairs.as_deref().unwrap_or_default(), serializer)
}
