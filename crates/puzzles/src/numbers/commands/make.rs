//! `make`: targets from given numbers.

use std::io::Read;
use std::ops::ControlFlow;

use serde::Deserialize;

use super::answers::{AnswerOptions, AnswersReport, Question};
use super::batch::BatchRun;
use super::fields::{self, NoOtherFields, TypedTargets};
use super::layout::LayoutOptions;
use super::list::{List, ListFormat, ListReport};
use super::rules::RuleOptions;
use crate::Budget;
use crate::command::InputError;
use crate::command::Status;
use crate::numbers::language::Hand;
use crate::numbers::rules::Rules;
use crate::numbers::solvers::{Batch, Make};
use crate::numbers::targets::Targets;

/// Reaches targets with given numbers, as in the 24 game, Countdown or the year game.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MakeOptions {
    /// The targets, which must be given except to a batch.
    #[serde(deserialize_with = "fields::optional")]
    pub targets: Option<TypedTargets>,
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
        let list = List::new(format, self.wanted.columns(self.layout, self.closest));
        Ok(self.question()?.list(list, budget, sink))
    }

    /// Answers each case of `input`, which is UTF-8, with the whole of `budget`. A case is a line
    /// `TARGETS NUMBER...`, or a record of JSON Lines or CSV. `sink` gets the results in order,
    /// until it breaks.
    pub fn batch(
        &self,
        input: impl Read,
        format: ListFormat,
        budget: &Budget,
        sink: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<Status, InputError> {
        let rules = self.rules.rules(Rules::basic())?;
        let hands = Batch::new(rules.clone());
        let ask = |TypedTargets { targets, decimal }, hand: &Hand| {
            let make = hands
                .make(targets, hand.numbers())
                .map_err(InputError::new)?;
            self.ask(make, decimal, hand, &rules)
        };
        // Options that no case could satisfy are refused once.
        ask(Targets::One(1.into()).into(), &vec![1.into()].into())?;
        let mut columns = self.wanted.columns(self.layout, self.closest);
        columns.extend((!self.wanted.is_summary()).then_some("search"));
        let reads_answers = false;
        let batch = BatchRun {
            format,
            reads_answers,
            columns,
        };
        batch.run(input, budget, sink, |given, budget| {
            let (targets, hand) = given.puzzle()?;
            let report = ask(targets, &hand)
                .map_err(|error| error.to_string())?
                .run(budget);
            Ok((report.end().clone(), report))
        })
    }

    fn question(&self) -> Result<Question, InputError> {
        let rules = self.rules.rules(Rules::basic())?;
        let TypedTargets { targets, decimal } = fields::required(&self.targets, "targets")?.clone();
        let hand = fields::required(&self.numbers, "numbers")?;
        let title = match hand.was_split() {
            true => format!("From the digits {hand}, with {rules}."),
            false => format!("From {hand}, with {rules}."),
        };
        let make = Make::new(targets, hand.numbers()).map_err(InputError::new)?;
        let question = self.ask(make.rules(rules.clone()), decimal, hand, &rules)?;
        Ok(Question { title, ..question })
    }

    /// The question without a title, which a batch has no use for.
    fn ask(
        &self,
        make: Make,
        decimal: Option<String>,
        hand: &Hand,
        rules: &Rules,
    ) -> Result<Question, InputError> {
        Ok(Question {
            task: self
                .wanted
                .make(make, self.layout, self.all, self.closest)?,
            title: String::new(),
            digits: hand.split_digits().to_vec(),
            decimal,
            rating: self.wanted.rating(rules, hand.numbers(), false),
            layout: self.layout,
        })
    }
}
