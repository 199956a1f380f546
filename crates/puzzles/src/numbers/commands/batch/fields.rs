//! The fields of a record, from a line of JSON or a row of CSV.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::numbers::language::Hand;

/// What a field of a record can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Target,
    Numbers,
    Answer,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Target, Self::Numbers, Self::Answer];

    /// Of two such fields, the one that is earlier here counts. So a reply that has been added to
    /// a dealt puzzle is marked, not the `expression` that it was dealt with.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Target => &["target", "targets"],
            Self::Numbers => &["numbers", "nums"],
            Self::Answer => &["response", "completion", "answer", "expression"],
        }
    }

    /// Where among `names` the field with this role is, in any letter case.
    pub fn place<'n>(self, names: impl Iterator<Item = &'n str> + Clone) -> Option<usize> {
        let place = |known: &&str| {
            names
                .clone()
                .position(|name| name.eq_ignore_ascii_case(known))
        };
        self.names().iter().find_map(place)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Field<'a> {
    Json(&'a RawValue),
    Cell(&'a str),
}

impl<'a> Field<'a> {
    /// A string's own text, and the JSON of anything else but `null`.
    pub fn text(self) -> Cow<'a, str> {
        let json = match self {
            // A spreadsheet hides the apostrophe that keeps text from being run as a formula.
            Self::Cell(text) => return text.strip_prefix('\'').unwrap_or(text).into(),
            Self::Json(raw) => raw.get(),
        };
        match json.as_bytes()[0] {
            b'"' => (serde_json::from_str::<Lossy<'a>>(json)).map_or(json.into(), |text| text.0),
            b'n' => "".into(),
            _ => json.into(),
        }
    }

    /// The text of an answer. That of a conversation is the content of its last message.
    pub fn reply(self) -> Cow<'a, str> {
        #[derive(Deserialize)]
        struct Message<'m> {
            #[serde(borrow)]
            content: &'m RawValue,
        }
        if let Self::Json(raw) = self
            && raw.get().starts_with('[')
            && let Ok(messages) = serde_json::from_str::<Vec<Message<'a>>>(raw.get())
            && let Some(last) = messages.last()
        {
            return Self::Json(last.content).text();
        }
        self.text()
    }

    /// The numbers of a list, or of a text that lists them.
    pub fn hand(self) -> Result<Hand, String> {
        let text = self.text();
        let hand = match self {
            // Some writers of JSON escape the bar of a fraction.
            _ if text.starts_with('[') => Hand::list(&text.replace("\\/", "/")),
            _ => text.parse(),
        };
        hand.map_err(|error| format!("numbers: {error}"))
    }
}

impl Serialize for Field<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Json(raw) => raw.serialize(serializer),
            Self::Cell(text) => text.serialize(serializer),
        }
    }
}

/// A JSON string that may hold half of a surrogate pair, as a reply that was cut off can.
struct Lossy<'a>(Cow<'a, str>);

impl<'de: 'a, 'a> Deserialize<'de> for Lossy<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Bytes;
        impl<'de> Visitor<'de> for Bytes {
            type Value = Cow<'de, str>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string")
            }

            fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Self::Value, E> {
                Ok(lossy(bytes))
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
                Ok(lossy(bytes).into_owned().into())
            }
        }
        deserializer.deserialize_bytes(Bytes).map(Self)
    }
}

/// As `String::from_utf8_lossy`, which is several times slower on text that is valid.
pub(super) fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// Named fields in their order. It serializes as an object.
#[derive(Default)]
pub(crate) struct Fields<'a>(pub Vec<(Cow<'a, str>, Field<'a>)>);

impl<'a> Fields<'a> {
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(|(name, _)| &**name)
    }

    /// Takes out the field that has this role.
    pub fn take(&mut self, role: Role) -> Option<Field<'a>> {
        let place = role.place(self.names())?;
        Some(self.0.remove(place).1)
    }

    /// Takes out the field that has this name.
    pub fn take_named(&mut self, name: &str) -> Option<Field<'a>> {
        let place = self.names().position(|own| own == name)?;
        Some(self.0.remove(place).1)
    }
}

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, field)| (name, field)))
    }
}

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Object;
        impl<'de> Visitor<'de> for Object {
            type Value = Fields<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields<'de>, A::Error> {
                let mut fields = Vec::with_capacity(8);
                while let Some((Lossy(name), value)) = map.next_entry()? {
                    fields.push((name, Field::Json(value)));
                }
                Ok(Fields(fields))
            }
        }
        deserializer.deserialize_map(Object)
    }
}
