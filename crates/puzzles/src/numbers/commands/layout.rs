//! How a table of answers is shown: as a sheet for people, and as rows for programs.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use super::fields;
use crate::command::AsText;
use crate::numbers::answers::Answer;
use crate::numbers::expression::Symbols;
use crate::numbers::sheet::{Line, Sheet};

/// How answers are shown.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LayoutOptions {
    /// Also give each answer as one step a line.
    pub steps: bool,
    /// In text, Markdown and LaTeX, give a blank for each target, and then an answer key.
    pub worksheet: bool,
    /// The signs that are printed.
    #[serde(deserialize_with = "fields::parsed")]
    pub symbols: Symbols,
}

impl LayoutOptions {
    pub(super) fn apply<'a>(self, sheet: Sheet<'a>) -> Sheet<'a> {
        (sheet.worksheet(self.worksheet).steps(self.steps)).symbols(self.symbols)
    }

    /// `is_rated` says whether rows have a difficulty.
    pub(super) fn row(self, line: Line<'_>, is_rated: bool) -> JsonRow<'_> {
        let layout = self;
        JsonRow {
            line,
            layout,
            is_rated,
        }
    }

    /// The fields of a row that CSV shows. Each of `optional` comes with whether it is among them.
    pub(super) fn columns(self, optional: &[(&'static str, bool)]) -> Vec<&'static str> {
        let always = ["target", "value", "expression", "uses", "cost", "simplest"];
        let steps = [("steps", self.steps)];
        let optional = optional
            .iter()
            .chain(&steps)
            .filter(|it| it.1)
            .map(|it| it.0);
        always.into_iter().chain(optional).collect()
    }
}

/// The JSON of a target and its answer.
pub(super) struct JsonRow<'a> {
    line: Line<'a>,
    layout: LayoutOptions,
    is_rated: bool,
}

impl Serialize for JsonRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (line, answer, symbols) = (&self.line, self.line.answer, self.layout.symbols);
        let mut fields = serializer.serialize_map(None)?;
        if !line.numbers.is_empty() {
            fields.serialize_entry("numbers", &Streamed(|| line.numbers.iter().map(AsText)))?;
        }
        let expression = answer.map(Answer::expression);
        fields.serialize_entry("target", &AsText(&line.target))?;
        fields.serialize_entry("value", &answer.map(Answer::value).map(AsText))?;
        fields.serialize_entry(
            "expression",
            &expression.map(|it| AsText(symbols.expression(it))),
        )?;
        fields.serialize_entry("uses", &answer.map(Answer::uses))?;
        fields.serialize_entry("cost", &answer.map(Answer::cost))?;
        fields.serialize_entry("simplest", &answer.map(Answer::is_simplest))?;
        if let Some(distance) = line.distance() {
            fields.serialize_entry("distance", &distance)?;
        }
        if self.is_rated {
            fields.serialize_entry("difficulty", &line.difficulty)?;
        }
        if let Some(Ok(steps)) = expression
            .filter(|_| self.layout.steps)
            .map(|it| it.steps())
        {
            fields.serialize_entry(
                "steps",
                &Streamed(|| steps.iter().map(|step| symbols.step(step))),
            )?;
        }
        fields.end()
    }
}

/// A JSON list that is written as it is made, and never held.
pub(super) struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
