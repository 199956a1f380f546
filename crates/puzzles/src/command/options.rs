//! Reading the options of a command.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::InputError;

/// Reads the options of any command from the fields of a JSON object. Unlike serde's own error,
/// this one says which option is to blame.
pub fn options_from_json<Options: DeserializeOwned>(
    fields: &Map<String, Value>,
) -> Result<Options, InputError> {
    Options::deserialize(fields).map_err(|error| {
        // Every option has a default, so the one to blame also fails alone.
        let fails_alone = |(name, value): (&String, &Value)| {
            let alone = Map::from_iter([(name.clone(), value.clone())]);
            let error = Options::deserialize(&alone).err()?;
            Some(InputError::new(error).in_option(crate::text::excerpt(name)))
        };
        (fields.iter().find_map(fails_alone)).unwrap_or_else(|| InputError::new(error))
    })
}

#[cfg(all(test, feature = "alu"))]
mod tests {
    use super::*;
    use crate::alu::commands::ListOptions;

    #[test]
    fn the_error_names_the_option() {
        let read = |json| options_from_json::<ListOptions>(&serde_json::from_str(json).unwrap());
        assert!(
            read(r#"{"descending": true, "limit": 3}"#)
                .unwrap()
                .descending
        );
        let error = read(r#"{"descending": true, "limit": -3}"#).unwrap_err();
        assert_eq!(error.option(), Some("limit"));
        assert_eq!(read(r#"{"limt": 3}"#).unwrap_err().option(), Some("limt"));
    }
}
