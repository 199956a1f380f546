//! `make`: targets from given numbers.

use std::io::Read;
use std::ops::ControlFlow;

use serde::Deserialize;

use super::answers::{AnswerOptions, AnswersReport, Question};
use super::batch;
use super::fields::{self, NoOtherFields};
use super::layout::LayoutOptions;
use super::list::{ListFormat, ListReport};
use super::rules::RuleOptions;
use crate::Budget;
use crate::command::InputError;
use crate::command::Status;
use crate::numbers::language::{Hand, puzzle_line};
use crate::numbers::rules::Rules;
use crate::numbers::solvers::{Batch, Make, SetupError};
use crate::numbers::targets::Targets;

/// Reaches targets with given numbers, as in the 24 game, Countdown or the year game.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MakeOptions {
    /// The targets, which must be given except to a batch.
    #[serde(deserialize_with = "fields::optional")]
    pub targets: Option<Targets>,
    /// The numbers, which must be given except to a batch.
    #[serde(deserialize_with = "fields::hand")]
    pub numbers: Option<Hand>,
    /// Give every different answer; for binary operations only.
    pub all: bool,
    /// Give the nearest value where a target is out of reach.
    pub closest: bool,
    /// The rules, which are [`Rules::basic`] by default.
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

impl MakeOptions {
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
        Ok(self.question()?.list(format, budget, sink))
    }

    /// Answers each line `TARGETS NUMBER...` of `input`, which is UTF-8, with the whole of
    /// `budget`. `sink` gets a line of JSON for each, in order, until it breaks.
    pub fn batch(
        &self,
        input: impl Read,
        budget: &Budget,
        sink: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<Status, InputError> {
        let hands = Batch::new(self.rules.rules(Rules::basic())?);
        // Options that no line could satisfy are refused once.
        self.ask(hands.make(1, [1]), &Hand::from(Vec::new()))?;
        batch::run(input, budget, sink, |line, budget| {
            let (targets, hand) = puzzle_line::<Targets>(line, line).map_err(batch::cause)?;
            let question = self.ask(hands.make(targets, hand.numbers()), &hand);
            let report = question.map_err(|error| error.to_string())?.run(budget);
            Ok((report.end().clone(), report))
        })
    }

    fn question(&self) -> Result<Question, InputError> {
        let rules = self.rules.rules(Rules::basic())?;
        let targets = fields::required(&self.targets, "targets")?.clone();
        let hand = fields::required(&self.numbers, "numbers")?;
        let title = match hand.was_split() {
            true => format!("From the digits {hand}, with {rules}."),
            false => format!("From {hand}, with {rules}."),
        };
        let make = Make::new(targets, hand.numbers()).map(|make| make.rules(rules));
        Ok(Question {
            title,
            ..self.ask(make, hand)?
        })
    }

    /// The question without a title, which a batch has no use for.
    fn ask(&self, make: Result<Make, SetupError>, hand: &Hand) -> Result<Question, InputError> {
        let make = make.map_err(InputError::new)?;
        Ok(Question {
            task: self.wanted.make(make, self.all, self.closest)?,
            title: String::new(),
            digits: hand.split_digits().to_vec(),
            wanted: self.wanted,
            layout: self.layout,
        })
    }
}
