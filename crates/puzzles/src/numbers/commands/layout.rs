//! How a table of answers is shown: as a sheet for people, and as rows for programs.

use serde::{Deserialize, Serialize};

use crate::command::AsText;
use crate::numbers::answers::Answer;
use crate::numbers::expression::{Expression, Step};
use crate::numbers::sheet::{Line, Sheet};
use crate::numbers::value::Number;

/// How answers are shown.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LayoutOptions {
    /// Also give each answer as one step a line.
    pub steps: bool,
    /// In text, Markdown and LaTeX, give a blank for each target, and then an answer key.
    pub worksheet: bool,
}

/// The JSON of a target and its answer.
#[derive(Serialize)]
pub(super) struct Row<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    numbers: Vec<AsText<&'a Number>>,
    target: AsText<Number>,
    value: Option<AsText<&'a Number>>,
    expression: Option<AsText<&'a Expression>>,
    uses: Option<usize>,
    cost: Option<u32>,
    simplest: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<AsText<Step>>>,
}

impl LayoutOptions {
    pub(super) fn apply<'a>(self, sheet: Sheet<'a>) -> Sheet<'a> {
        sheet.worksheet(self.worksheet).steps(self.steps)
    }

    pub(super) fn row(self, line: Line<'_>) -> Row<'_> {
        let answer = line.answer;
        let steps = answer.filter(|_| self.steps);
        let steps = steps.and_then(|answer| answer.expression().steps().ok());
        Row {
            numbers: line.numbers.iter().map(AsText).collect(),
            target: AsText(line.target),
            value: answer.map(|answer| AsText(answer.value())),
            expression: answer.map(|answer| AsText(answer.expression())),
            uses: answer.map(Answer::uses),
            cost: answer.map(Answer::cost),
            simplest: answer.map(Answer::is_simplest),
            steps: steps.map(|steps| steps.into_iter().map(AsText).collect()),
        }
    }

    /// The fields of a row that CSV shows.
    pub(super) fn columns(self) -> Vec<&'static str> {
        let always = ["target", "value", "expression", "uses", "cost", "simplest"].into_iter();
        always.chain(self.steps.then_some("steps")).collect()
    }
}

/// A JSON list that is written as it is made, and never held.
pub(super) struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
