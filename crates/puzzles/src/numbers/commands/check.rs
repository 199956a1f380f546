//! `check`: the exact value of an answer, and whether it solves a puzzle.

use std::io::Read;
use std::ops::ControlFlow;

use serde::Deserialize;

use super::batch::{self, BatchRun, Field, Given};
use super::check_report::CheckReport;
use super::fields::{self, NoOtherFields};
use super::list::ListFormat;
use super::rules::RuleOptions;
use crate::command::{InputError, Status};
use crate::numbers::check::Check;
use crate::numbers::expression::Symbols;
use crate::numbers::language::{Hand, ParseError, Vocabulary, answered_line, is_number_list};
use crate::numbers::rules::Rules;
use crate::numbers::value::Number;
use crate::{Budget, Solver};

/// Evaluates an answer exactly, and says whether it solves a puzzle.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The answer, in any form that [`Check::parse`] reads.
    pub expression: String,
    /// The value that it must have, unless a case of a batch gives its own.
    #[serde(deserialize_with = "fields::optional")]
    pub equals: Option<Number>,
    /// The numbers that it must use, unless a case of a batch gives its own.
    #[serde(deserialize_with = "fields::hand")]
    pub using: Option<Hand>,
    /// Also give the working, as one step a line.
    pub steps: bool,
    /// The signs that are printed.
    #[serde(deserialize_with = "fields::parsed")]
    pub symbols: Symbols,
    /// The rules. By default every operation is allowed.
    #[serde(flatten)]
    pub rules: RuleOptions,
    #[serde(flatten)]
    _others: NoOtherFields,
}

impl CheckOptions {
    /// Runs the command. An answer that cannot be read is no error here, but the report
    /// [says so](CheckReport::refusal).
    pub fn run(&self, budget: &Budget) -> Result<CheckReport, InputError> {
        Ok(self.marker()?.mark(&self.expression, None, None, budget))
    }

    /// The options made ready for marking many answers.
    pub fn marker(&self) -> Result<Marker, InputError> {
        let (vocabulary, rules) = self.rules.read(Vocabulary::everything, &[])?;
        Ok(Marker {
            vocabulary,
            rules,
            equals: self.equals.clone(),
            using: self.using.clone(),
            steps: self.steps,
            symbols: self.symbols,
        })
    }

    /// Checks each case of `input`, which is UTF-8, with the whole of `budget`. A case is a line
    /// `TARGET NUMBER... = ANSWER`, or a record of JSON Lines or CSV. `sink` gets the results in
    /// order, until it breaks.
    pub fn batch(
        &self,
        input: impl Read,
        format: ListFormat,
        budget: &Budget,
        sink: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<Status, InputError> {
        let marker = self.marker()?;
        let columns = ["value", "valid", "fault", "reason"].into_iter();
        let batch = BatchRun {
            format,
            reads_answers: true,
            columns: columns.chain(self.steps.then_some("steps")).collect(),
        };
        batch.run(input, budget, sink, |given, budget| {
            let report = match given {
                Given::Line(line) => marker.mark_line(line, budget)?,
                Given::Record {
                    target,
                    numbers,
                    answer,
                } => marker.mark_record(target, numbers, answer, budget)?,
            };
            Ok((report.end.clone(), report))
        })
    }
}

/// Marks answers under one set of rules, on any thread.
///
/// ```
/// use puzzles::Budget;
/// use puzzles::numbers::Number;
/// use puzzles::numbers::commands::CheckOptions;
///
/// let (marker, numbers) = (CheckOptions::default().marker()?, [7, 6, 3].map(Number::from));
/// let rewards = ["<answer>7 * 6 + 3</answer>", "7 + 6 + 3", "No idea."].map(|reply| {
///     marker.mark(reply, Some(45.into()), Some(&numbers), &Budget::default()).reward(0.1)
/// });
/// assert_eq!(rewards, [1.0, 0.1, 0.0]);
/// # Ok::<(), puzzles::command::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Marker {
    vocabulary: Vocabulary,
    rules: Rules,
    equals: Option<Number>,
    using: Option<Hand>,
    steps: bool,
    symbols: Symbols,
}

impl Marker {
    /// Marks one reply. The options give the target or the numbers where they are `None`.
    pub fn mark(
        &self,
        reply: &str,
        target: Option<Number>,
        numbers: Option<&[Number]>,
        budget: &Budget,
    ) -> CheckReport {
        match Check::parse(reply, &self.vocabulary) {
            Ok(check) => self.grade(check, target, numbers, budget),
            Err(error) => CheckReport::unreadable(InputError::in_text(reply, &error)),
        }
    }

    fn grade(
        &self,
        mut check: Check,
        target: Option<Number>,
        numbers: Option<&[Number]>,
        budget: &Budget,
    ) -> CheckReport {
        if let Some(target) = target.or_else(|| self.equals.clone()) {
            check = check.equals(target);
        }
        let using = self.using.as_ref().filter(|_| numbers.is_none());
        if let Some(numbers) = numbers.or(using.map(Hand::numbers)) {
            check = check.using(numbers);
        }
        let outcome = check.rules(self.rules.clone()).solve(budget);
        let digits = using.filter(|hand| hand.was_split()).cloned();
        CheckReport::new(outcome, digits, self.steps, self.symbols)
    }

    /// In a line, an answer that cannot be read or decided makes the line bad.
    fn mark_line(&self, line: &str, budget: &Budget) -> Result<CheckReport, String> {
        let report = self.read_line(line, budget).map_err(batch::cause)?;
        match report.refusal() {
            Some(refusal) => Err(refusal.to_string()),
            None => Ok(report),
        }
    }

    fn read_line(&self, line: &str, budget: &Budget) -> Result<CheckReport, ParseError> {
        let read = |answer| Check::parse_within(line, answer, &self.vocabulary);
        let before = || line.split_once('=').map(|(before, _)| before);
        let must_name_a_hand = self.using.is_none() && self.equals.is_none();
        if must_name_a_hand || before().is_some_and(is_number_list) {
            let (target, hand, answer) = answered_line(line)?;
            return Ok(self.grade(read(answer)?, Some(target), Some(hand.numbers()), budget));
        }
        // `44/44 = 1` starts with its answer, and `15 = 44/4 + 4` with its target.
        let target = before()
            .filter(|it| !it.contains('/'))
            .and_then(|it| it.parse().ok());
        Ok(self.grade(read(line)?, target, None, budget))
    }

    fn mark_record(
        &self,
        target: Option<Field<'_>>,
        numbers: Option<Field<'_>>,
        answer: Option<Field<'_>>,
        budget: &Budget,
    ) -> Result<CheckReport, String> {
        let target = target
            .map(Field::text)
            .filter(|text| !text.trim().is_empty());
        let target = match (target, &self.equals) {
            (Some(text), _) => Some(text.parse().map_err(|error| format!("target: {error}"))?),
            (None, Some(_)) => None,
            (None, None) => return Err("it has no `target`, and --equals gives none".into()),
        };
        let hand = match (
            numbers.filter(|it| !it.text().trim().is_empty()),
            &self.using,
        ) {
            (Some(numbers), _) => Some(numbers.hand()?),
            (None, Some(_)) => None,
            (None, None) => return Err("it has no `numbers`, and --using gives none".into()),
        };
        let answer = answer.ok_or("it has no `answer`, `response` or `expression`")?;
        Ok(self.mark(
            &answer.reply(),
            target,
            hand.as_ref().map(Hand::numbers),
            budget,
        ))
    }
}
