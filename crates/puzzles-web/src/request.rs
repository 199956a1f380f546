//! What comes with a command.

use puzzles::Budget;
use puzzles::command::{InputError, options_from_json};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub struct Request<'a> {
    /// The program or the tile file, and empty for a command that takes none.
    pub text: &'a str,
    pub budget: Budget,
    options: Map<String, Value>,
}

impl<'a> Request<'a> {
    pub fn new(text: &'a str, options: &str, budget: Budget) -> Result<Self, InputError> {
        Ok(Self {
            text,
            budget,
            options: serde_json::from_str(options).map_err(InputError::new)?,
        })
    }

    /// The options, as the type that the command takes.
    pub fn options<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        options_from_json(&self.options)
    }
}
