//! `puzzles check`.

use std::io::Write;
use std::path::PathBuf;

use puzzles::Solver;
use puzzles::numbers::{Check, Grade, Hand, Number, Step, Verdict, Vocabulary};
use serde::Serialize;

use super::rules::RuleOptions;
use super::table::{Text, texts};
use super::{batch, refuse};
use crate::exit::{Exit, Failure, Result};
use crate::files::Source;
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  puzzles check '4! × √4 ÷ (4 − .4)'
  puzzles check '7*8 - 4*8' --equals 24 --using 4,8,7,8 --rules basic";

/// Evaluate an expression exactly, and say whether it answers a puzzle
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The expression, which may end with its value, as in '4 * 6 = 24'
    #[arg(required_unless_present = "batch")]
    expression: Vec<String>,
    /// The value that it must have
    #[arg(long, value_name = "N")]
    equals: Option<Number>,
    /// The numbers that it must use, as in 4,8,7,8
    #[arg(long, value_name = "NUMBERS")]
    using: Option<Hand>,
    /// Also give the working, as a sum a line
    #[arg(long)]
    steps: bool,
    /// Read `TARGET NUMBER... = EXPRESSION` from each line of a file, and print a line of JSON for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["expression", "equals", "using"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleOptions,
}

#[derive(Serialize)]
struct Document<'a> {
    value: Option<Text<&'a Number>>,
    /// Null if the check was stopped.
    valid: Option<bool>,
    reason: Option<Text<&'a Verdict>>,
    operations: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    digits: Option<Vec<Text<&'a Number>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Text<Step>>>,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Result {
        let json = session.wants_json()?;
        let (vocabulary, rules) = self.rules.read(Vocabulary::everything, &[])?;
        if let Some(path) = &self.batch {
            return batch::run(session, path, |line, budget, reply| {
                let check = Check::parse_line(line, &vocabulary).map_err(batch::cause)?;
                let check = check.rules(rules.clone());
                let outcome = check.solve(budget);
                reply.write(&self.document(&check, &outcome.found)?);
                Ok(outcome.map(drop))
            });
        }
        let source = Source::new("the expression", &self.expression.join(" "));
        let mut check = Check::parse(&source.text, &vocabulary)
            .map_err(|error| refuse(&self.expression, source.blame(&error)))?
            .rules(rules);
        if let Some(target) = &self.equals {
            check = check.equals(target);
        }
        if let Some(hand) = &self.using {
            check = check.using(hand.numbers());
        }
        let outcome = check.solve(&session.budget());
        let (grade, end) = session.record(outcome);
        let document = self.document(&check, &grade).map_err(Failure::new)?;
        if json {
            session.json(&document)?;
        } else {
            self.describe(session, &check, document)?;
        }
        Ok(Exit::after(&end, grade.is_valid()))
    }

    /// Fails where the check cannot decide.
    fn document<'a>(
        &'a self,
        check: &'a Check,
        grade: &'a Grade,
    ) -> std::result::Result<Document<'a>, String> {
        let valid = match grade.verdict() {
            Verdict::Valid => Some(true),
            Verdict::Invalid(_) => Some(false),
            Verdict::Stopped => None,
            undecided @ Verdict::Undecided(..) => return Err(undecided.to_string()),
        };
        let mut operations = Vec::new();
        for word in check.expression().operations().map(|spec| spec.word()) {
            if !operations.contains(&word) {
                operations.push(word);
            }
        }
        let steps = grade.value().filter(|_| self.steps);
        let steps = steps.and_then(|_| check.expression().steps().ok());
        let split = self.using.as_ref().filter(|hand| hand.was_split());
        Ok(Document {
            value: grade.value().map(Text),
            valid,
            reason: (!grade.is_valid()).then_some(Text(grade.verdict())),
            operations,
            digits: split.map(|hand| texts(hand.numbers())),
            steps: steps.map(|steps| steps.into_iter().map(Text).collect()),
        })
    }

    fn describe(&self, session: &mut Session, check: &Check, document: Document<'_>) -> Result<()> {
        if let Some(hand) = self.using.as_ref().filter(|hand| hand.was_split()) {
            writeln!(session, "From the digits {hand}.")?;
        }
        match document.value {
            Some(Text(value)) => writeln!(session, "{} = {value}", check.expression())?,
            None => writeln!(session, "{}", check.expression())?,
        }
        for Text(step) in document.steps.into_iter().flatten() {
            writeln!(session, "    {step}")?;
        }
        if !document.operations.is_empty() {
            writeln!(session, "Operations: {}", document.operations.join(" "))?;
        }
        match (document.valid, document.reason) {
            (_, None) => writeln!(session, "Valid.")?,
            (Some(_), Some(Text(why))) => writeln!(session, "Not valid: {why}.")?,
            (None, Some(Text(why))) => writeln!(session, "Not decided: {why}.")?,
        }
        Ok(())
    }
}
