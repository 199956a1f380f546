//! The result of a command.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::{self, Deserialize, Deserializer};
use serde::{Serialize, Serializer};

use crate::End;

/// The result of a command: text for a person through `Display`, and JSON through `Serialize`.
pub trait Report: Display + Serialize {
    /// Whether the command found what it was asked for.
    fn status(&self) -> Status;
}

/// How a command ended. The later ones are worse, so the status of a batch is the greatest of its
/// cases'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// An answer was found, or the check holds.
    Found,
    /// The search ended with none, or the check fails.
    NotFound,
    /// A limit or the user ended the search.
    Stopped,
    /// Some input was bad, and the output says which.
    BadInput,
}

impl Status {
    /// The status of a search that ended in this way, having found something or not.
    pub fn after(end: &End, found: bool) -> Self {
        if end.is_stopped() {
            Self::Stopped
        } else {
            Self::from(found)
        }
    }
}

impl From<bool> for Status {
    fn from(found: bool) -> Self {
        if found { Self::Found } else { Self::NotFound }
    }
}

/// A value that JSON holds as a string, so that no reader rounds it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AsText<T>(pub T);

impl<T: Display> Serialize for AsText<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A value that is read from the string that the command line takes for it. A number or a
/// boolean stands for its own text, so that `"target": 24` needs no quotes.
#[derive(Debug)]
pub(crate) struct FromText<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for FromText<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde_json::Value;
        let text = match Value::deserialize(deserializer)? {
            Value::String(text) => text,
            scalar @ (Value::Number(_) | Value::Bool(_)) => scalar.to_string(),
            _ => return Err(de::Error::custom("expected a string or a number")),
        };
        text.parse().map(Self).map_err(de::Error::custom)
    }
}
