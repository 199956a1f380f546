//! A tile file as a command has read it.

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
        let reading = self.reading();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("settings", &Values(reading))?;
        map.serialize_entry("assumed", &texts(reading.assumed()))?;
        map.serialize_entry("notes", &texts(reading.notes()))?;
        map.serialize_entry("problems", &texts(self.warnings()))?;
        map.end()
    }
}

/// The value of each setting that says what the puzzle is, given or not.
struct Values<'a>(&'a Reading);

impl Serialize for Values<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use Setting::{Board, Border, Flip, Match, Missing, Order, Rotate, Size, Use, Wrap};
        let (reading, puzzle) = (self.0, self.0.puzzle());
        let unused = match puzzle.topology().outline() {
            Outline::Rectangle(_) => Board,
            _ => Size,
        };
        let value = |setting| match (setting, puzzle.border()) {
            // JSON has quotes of its own.
            (Border, Some(label)) => puzzle.name(label).into(),
            _ => reading.value(setting),
        };
        let all = [
            Board, Border, Flip, Match, Missing, Order, Rotate, Size, Use, Wrap,
        ];
        let settings = all.into_iter().filter(|&setting| setting != unused);
        serializer.collect_map(settings.map(|it| (it.name(), value(it))))
    }
}

pub(super) fn texts<T>(items: &[T]) -> Vec<AsText<&T>> {
    items.iter().map(AsText).collect()
}
