//! `check`: the exact value of an expression, and whether it answers a puzzle.

use std::fmt;
use std::io::Read;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize, Serializer};

use super::batch;
use super::fields::{self, NoOtherFields};
use super::rules::RuleOptions;
use crate::command::{AsText, InputError, Report, Status};
use crate::numbers::check::{Check, Grade, Verdict};
use crate::numbers::expression::Step;
use crate::numbers::language::{Hand, Vocabulary};
use crate::numbers::value::Number;
use crate::{Budget, End, Solver};

/// Evaluates an expression exactly, and says whether it answers a puzzle.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The expression, which may end with its value, as in `4 * 6 = 24`.
    pub expression: String,
    /// The value that it must have.
    #[serde(deserialize_with = "fields::optional")]
    pub equals: Option<Number>,
    /// The numbers that it must use.
    #[serde(deserialize_with = "fields::hand")]
    pub using: Option<Hand>,
    /// Also give the working, as one step a line.
    pub steps: bool,
    /// The rules. By default every operation is allowed.
    #[serde(flatten)]
    pub rules: RuleOptions,
    #[serde(flatten)]
    _others: NoOtherFields,
}

impl CheckOptions {
    /// Runs the command. It fails where the check cannot decide.
    pub fn run(&self, budget: &Budget) -> Result<CheckReport, InputError> {
        let (vocabulary, rules) = self.rules.read(Vocabulary::everything, &[])?;
        let check = Check::parse(&self.expression, &vocabulary);
        let mut check = check.map_err(|error| InputError::in_text(&self.expression, &error))?;
        if let Some(target) = &self.equals {
            check = check.equals(target);
        }
        if let Some(hand) = &self.using {
            check = check.using(hand.numbers());
        }
        (self.report(check.rules(rules), budget)).map_err(InputError::new)
    }

    /// Checks each line `TARGET NUMBER... = EXPRESSION` of `input`, which is UTF-8, with the whole
    /// of `budget`. `sink` gets a line of JSON for each, in order, until it breaks.
    pub fn batch(
        &self,
        input: impl Read,
        budget: &Budget,
        sink: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<Status, InputError> {
        let (vocabulary, rules) = self.rules.read(Vocabulary::everything, &[])?;
        batch::run(input, budget, sink, |line, budget| {
            let check = Check::parse_line(line, &vocabulary).map_err(batch::cause)?;
            let report = self.report(check.rules(rules.clone()), budget)?;
            Ok((report.end.clone(), report))
        })
    }

    fn report(&self, check: Check, budget: &Budget) -> Result<CheckReport, String> {
        let outcome = check.solve(budget);
        let grade = outcome.found;
        if let undecided @ Verdict::Undecided(..) = grade.verdict() {
            return Err(undecided.to_string());
        }
        let steps = grade.value().filter(|_| self.steps);
        Ok(CheckReport {
            steps: steps.and_then(|_| check.expression().steps().ok()),
            digits: self.using.clone().filter(Hand::was_split),
            check,
            grade,
            end: outcome.end,
        })
    }
}

/// The result of `check`.
#[derive(Clone, Debug)]
pub struct CheckReport {
    check: Check,
    grade: Grade,
    end: End,
    /// The digits that a lone number was split into.
    digits: Option<Hand>,
    steps: Option<Vec<Step>>,
}

impl CheckReport {
    /// The value and the verdict.
    pub fn grade(&self) -> &Grade {
        &self.grade
    }

    /// The operations that the answer uses, each once.
    fn operations(&self) -> Vec<&str> {
        let mut words = Vec::new();
        for word in self.check.expression().operations().map(|spec| spec.word()) {
            if !words.contains(&word) {
                words.push(word);
            }
        }
        words
    }
}

impl Serialize for CheckReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Document<'a> {
            value: Option<AsText<&'a Number>>,
            /// Null if the check was stopped.
            valid: Option<bool>,
            reason: Option<AsText<&'a Verdict>>,
            operations: Vec<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            digits: Option<Vec<AsText<&'a Number>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            steps: Option<Vec<AsText<&'a Step>>>,
        }
        let (verdict, valid) = (self.grade.verdict(), self.grade.is_valid());
        let document = Document {
            value: self.grade.value().map(AsText),
            valid: (*verdict != Verdict::Stopped).then_some(valid),
            reason: (!valid).then_some(AsText(verdict)),
            operations: self.operations(),
            digits: (self.digits.as_ref()).map(|hand| hand.numbers().iter().map(AsText).collect()),
            steps: (self.steps.as_ref()).map(|steps| steps.iter().map(AsText).collect()),
        };
        document.serialize(serializer)
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(hand) = &self.digits {
            writeln!(f, "From the digits {hand}.")?;
        }
        match self.grade.value() {
            Some(value) => writeln!(f, "{} = {value}", self.check.expression())?,
            None => writeln!(f, "{}", self.check.expression())?,
        }
        for step in self.steps.iter().flatten() {
            writeln!(f, "    {step}")?;
        }
        let operations = self.operations();
        if !operations.is_empty() {
            writeln!(f, "Operations: {}", operations.join(" "))?;
        }
        match self.grade.verdict() {
            Verdict::Valid => writeln!(f, "Valid."),
            Verdict::Invalid(fault) => writeln!(f, "Not valid: {fault}."),
            open => writeln!(f, "Not decided: {open}."),
        }
    }
}

impl Report for CheckReport {
    fn status(&self) -> Status {
        Status::after(&self.end, self.grade.is_valid())
    }
}
