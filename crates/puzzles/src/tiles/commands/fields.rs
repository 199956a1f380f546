//! How serde reads the fields of options: from the strings that the command line takes, and from
//! numbers, booleans and lists where those are the natural thing to write. Settings and placements
//! are written here too.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use serde::de::{self, Deserialize, Deserializer};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::command::FromText;
use crate::text::excerpt;
use crate::tiles::format::{Setting, Settings, yes_or_no};
use crate::tiles::model::Placement;

pub(super) fn optional<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|FromText(value)| value))
}

/// An option that takes `yes` or `no`, or a boolean.
pub(super) fn switch<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<bool>, D::Error> {
    let text: Option<String> = optional(deserializer)?;
    let refuse = || de::Error::custom("expected `yes` or `no`");
    text.map(|text| yes_or_no(&text).ok_or_else(refuse))
        .transpose()
}

#[derive(serde::Deserialize)]
#[serde(
    untagged,
    expecting = "expected a string, a number, a boolean, or a list of them"
)]
enum Values {
    One(FromText<String>),
    List(Vec<FromText<String>>),
}

impl<'de> Deserialize<'de> for Settings {
    /// Reads an object with a field for each setting that is given, and a list for `place`. It
    /// refuses any other field, also for the options into which it is flattened.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut settings = Self::default();
        for (name, values) in BTreeMap::<String, Option<Values>>::deserialize(deserializer)? {
            let unknown = || de::Error::custom(format_args!("unknown field `{}`", excerpt(&name)));
            let setting = Setting::named(&name).ok_or_else(unknown)?;
            let values = match values {
                None => Vec::new(),
                Some(Values::One(value)) => vec![value],
                Some(Values::List(list)) if setting == Setting::Place => list,
                Some(Values::List(_)) => {
                    return Err(de::Error::custom(format_args!(
                        "`{setting}` takes one value"
                    )));
                }
            };
            for FromText(value) in values {
                settings.set(setting, &value).map_err(de::Error::custom)?;
            }
        }
        Ok(settings)
    }
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for &setting in Setting::ALL {
            match &self.values(setting)[..] {
                [] => {}
                [value] if setting != Setting::Place => {
                    map.serialize_entry(setting.name(), value)?
                }
                values => map.serialize_entry(setting.name(), values)?,
            }
        }
        map.end()
    }
}

impl Serialize for Placement {
    /// Tiles, rows and columns count from 1.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (name, index) in [
            ("tile", self.tile),
            ("row", self.row),
            ("column", self.column),
        ] {
            map.serialize_entry(name, &index.saturating_add(1))?;
        }
        map.serialize_entry("turns", &self.turns)?;
        if let Some(face) = self.face {
            map.serialize_entry("face", &face.number())?;
        }
        map.end()
    }
}
