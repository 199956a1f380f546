//! How the fields of results are written as JSON. Big numbers are strings, which no reader rounds.

use std::fmt::Display;

use serde::{Serialize, Serializer};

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
    serializer.collect_seq(places.iter().map(|place| format!("d{}", place + 1)))
}
