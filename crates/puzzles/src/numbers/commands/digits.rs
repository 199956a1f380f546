//! `digits`: the four fours and their kind.

use std::ops::ControlFlow;

use serde::Deserialize;

use super::answers::{AnswerOptions, AnswersReport, Question};
use super::fields::{self, NoOtherFields};
use super::layout::LayoutOptions;
use super::list::{List, ListFormat, ListReport};
use super::rules::RuleOptions;
use crate::Budget;
use crate::command::InputError;
use crate::numbers::rules::Rules;
use crate::numbers::solvers::Digits;

/// Writes each integer from 0 to `max` with exactly `count` copies of a digit.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DigitsOptions {
    /// The digit, or any whole number, which joins only if it is below 10.
    pub digit: u64,
    /// How many copies of it each answer has.
    pub count: usize,
    /// The last target.
    pub max: i64,
    /// Allow only the operations of these names, as [`RuleOptions::ops`] does.
    #[serde(deserialize_with = "fields::strings")]
    pub operations: Vec<String>,
    /// Give every different answer; for binary operations only.
    pub all: bool,
    /// Give the nearest value where a target is out of reach.
    pub closest: bool,
    /// The rules, which are [`Rules::classic`] by default.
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

impl DigitsOptions {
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
        let list = List::new(format, self.wanted.columns(self.layout, self.closest));
        Ok(self.question()?.list(list, budget, sink))
    }

    fn question(&self) -> Result<Question, InputError> {
        let Self { digit, count, .. } = *self;
        let (_, rules) = self.rules.read(|_| Rules::classic(), &self.operations)?;
        let copies = if count == 1 { "copy" } else { "copies" };
        let title = format!("From {count} {copies} of {digit}, with {rules}.");
        let digits = Digits::new(digit, count, 0..=self.max).map_err(InputError::new)?;
        let rating = self
            .wanted
            .rating(&rules, &vec![digit.into(); count], false);
        let make = digits.rules(rules).into();
        Ok(Question {
            task: self
                .wanted
                .make(make, self.layout, self.all, self.closest)?,
            title,
            digits: Vec::new(),
            decimal: None,
            rating,
            layout: self.layout,
        })
    }
}
