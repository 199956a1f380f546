//! A tile file as a command has read it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::command::{AsText, InputError};
use crate::tiles::format::{ReadError, Reading, Setting, Settings};
use crate::tiles::lint::Warning;
use crate::tiles::model::{Outline, Puzzle};

/// A puzzle, how its text was understood, and what looks wrong with it. It is cheap to clone.
///
/// Its text is what a command prints before a search. Its JSON is the fields `settings`, `assumed`,
/// `notes` and `problems` of a report.
#[derive(Clone, Debug)]
pub struct Input(Arc<(Reading, Vec<Warning>)>);

impl Input {
    /// Reads a tile file or a viewer link. `settings` win over those in the text.
    pub fn new(text: &str, settings: &Settings) -> Result<Self, InputError> {
        Self::of(text, Reading::new(text, settings))
    }

    pub(super) fn of(text: &str, reading: Result<Reading, ReadError>) -> Result<Self, InputError> {
        let reading = reading.map_err(|error| InputError::in_text(text, &error))?;
        let warnings = reading.warnings();
        Ok(Self(Arc::new((reading, warnings))))
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        self.reading().puzzle()
    }

    /// How the text was understood.
    pub fn reading(&self) -> &Reading {
        &self.0.0
    }

    /// What looks wrong. JSON and `check` call these problems.
    pub fn warnings(&self) -> &[Warning] {
        &self.0.1
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.reading())?;
        // A proof that there is no solution is told with the result.
        let is_doubt = |warning: &&Warning| !matches!(warning, Warning::Contradiction(_));
        let mut doubts = self.warnings().iter().filter(is_doubt);
        doubts.try_for_each(|warning| writeln!(f, "Warning: {warning}"))
    }
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use Setting::{Board, Border, Flip, Match, Missing, Order, Rotate, Size, Use, Wrap};
        let (reading, puzzle) = (self.reading(), self.puzzle());
        let board = match puzzle.topology().outline() {
            Outline::Rectangle(_) => Size,
            _ => Board,
        };
        let settings = [
            board, Wrap, Use, Missing, Match, Rotate, Flip, Border, Order,
        ];
        let mut settings = BTreeMap::from(settings.map(|it| (it.name(), reading.value(it))));
        if let Some(label) = puzzle.border() {
            // JSON has quotes of its own.
            settings.insert(Border.name(), puzzle.name(label).into());
        }
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("settings", &settings)?;
        map.serialize_entry("assumed", &texts(reading.assumed()))?;
        map.serialize_entry("notes", &texts(reading.notes()))?;
        map.serialize_entry("problems", &texts(self.warnings()))?;
        map.end()
    }
}

pub(super) fn texts<T>(items: &[T]) -> Vec<AsText<&T>> {
    items.iter().map(AsText).collect()
}
