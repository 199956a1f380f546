//! `fewest`: Tchisla.

use std::ops::ControlFlow;

use serde::Deserialize;

use super::answers::{AnswerOptions, AnswersReport, Question};
use super::fields::{self, NoOtherFields, TypedTargets};
use super::layout::LayoutOptions;
use super::list::{List, ListFormat, ListReport};
use super::rules::RuleOptions;
use crate::Budget;
use crate::command::InputError;
use crate::numbers::rules::Rules;
use crate::numbers::solvers::Fewest;

/// Writes each target with as few copies of a digit as possible.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FewestOptions {
    /// A number or a range, which must be given.
    #[serde(deserialize_with = "fields::optional")]
    pub targets: Option<TypedTargets>,
    /// The digit, or any whole number, which joins only if it is below 10.
    pub digit: u64,
    /// The rules, which are [`Rules::tchisla`] by default.
    #[serde(flatten)]
    pub rules: RuleOptions,
    /// How much is wanted.
    #[serde(flatten)]
    pub wanted: AnswerOptions,
    /// How it is shown.
    #[serde(flatten)]
    pub layout: LayoutOptions,
    #[serde(flatten)]
    _others: NoOtherFields,
}

impl FewestOptions {
    /// Runs the command.
    pub fn run(&self, budget: &Budget) -> Result<AnswersReport, InputError> {
        Ok(self.question()?.run(budget))
    }

    /// Runs the command, and hands `sink` a line for each answer, until that breaks.
    pub fn list(
        &self,
        format: ListFormat,
        budget: &Budget,
        sink: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<ListReport, InputError> {
        let list = List::new(format, self.wanted.columns(self.layout, false));
        Ok(self.question()?.list(list, budget, sink))
    }

    fn question(&self) -> Result<Question, InputError> {
        let rules = self.rules.rules(Rules::tchisla())?;
        let TypedTargets { targets, decimal } = fields::required(&self.targets, "targets")?.clone();
        let title = format!("From the fewest copies of {}, with {rules}.", self.digit);
        let fewest = Fewest::new(targets, self.digit).map_err(InputError::new)?;
        let rating = self.wanted.rating(&rules, &[self.digit.into()], true);
        Ok(Question {
            task: self.wanted.fewest(fewest.rules(rules), self.layout)?,
            title,
            digits: Vec::new(),
            decimal,
            rating,
            layout: self.layout,
        })
    }
}
