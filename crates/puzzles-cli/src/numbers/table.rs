//! How `digits`, `make`, `fewest` and `deal` print their answers.

use std::fmt::Display;
use std::io::Write;

use clap::Args;
use puzzles::numbers::{Answer, Answers, Expression, Number, Sheet, Step};
use puzzles::{End, Solver};
use serde::{Serialize, Serializer};

use crate::ended::Ended;
use crate::exit::{Exit, Failure, Result};
use crate::options::Format;
use crate::session::Session;

#[derive(Debug, Args)]
#[command(next_help_heading = "Answers")]
pub struct Layout {
    /// Also give each answer as a sum a line, as on Countdown
    #[arg(long)]
    pub steps: bool,
    /// Print a blank for each target, and then an answer key
    #[arg(long)]
    pub worksheet: bool,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Answers")]
pub struct Table {
    /// Print only how many targets were reached, and the first that was not
    #[arg(long, conflicts_with_all = ["steps", "worksheet"])]
    pub summary: bool,
    #[command(flatten)]
    pub layout: Layout,
}

/// What `digits` and `make` can look for besides the simplest answer.
#[derive(Debug, Args)]
#[command(next_help_heading = "Answers")]
pub struct Wanted {
    /// Give every different answer; for binary operations only
    #[arg(long)]
    pub all: bool,
    /// Give the nearest value where a target is out of reach
    #[arg(long)]
    pub closest: bool,
}

impl Layout {
    /// Refuses what the format cannot show, before any search.
    pub fn check(&self, session: &Session) -> Result<()> {
        match self.worksheet && session.options.format == Format::Json {
            true => Err(Failure::new(
                "a worksheet is text, markdown or latex, not json",
            )),
            false => Ok(()),
        }
    }

    pub fn print(
        &self,
        session: &mut Session,
        sheet: Sheet<'_>,
        json: &impl Serialize,
    ) -> Result<()> {
        let sheet = sheet.worksheet(self.worksheet).steps(self.steps);
        match session.options.format {
            Format::Text => write!(session, "{sheet}")?,
            Format::Json | Format::Jsonl | Format::Csv => session.json(json)?,
            Format::Markdown => write!(session, "{}", sheet.markdown())?,
            Format::Latex => write!(session, "{}", sheet.latex())?,
        }
        Ok(())
    }

    pub fn row<'a>(&self, target: Number, answer: Option<&'a Answer>) -> Row<'a> {
        let steps = answer.filter(|_| self.steps);
        let steps = steps.and_then(|answer| answer.expression().steps().ok());
        Row {
            numbers: None,
            target: Text(target),
            value: answer.map(|answer| Text(answer.value())),
            expression: answer.map(|answer| Text(answer.expression())),
            uses: answer.map(Answer::uses),
            steps: steps.map(|steps| steps.into_iter().map(Text).collect()),
        }
    }
}

impl Table {
    /// Searches and prints. `digits` are those that a lone number was split into.
    pub fn solve(
        &self,
        session: &mut Session,
        solver: &impl Solver<Output = Answers>,
        title: String,
        digits: Option<&[Number]>,
    ) -> Result {
        self.layout.check(session)?;
        let outcome = solver.solve(&session.budget());
        let (answers, end) = session.record(outcome);
        let sheet = Sheet::new(&answers, &end).title(title);
        let document = self.document(&answers, &end, digits);
        self.layout.print(session, sheet, &document)?;
        Ok(Exit::after(&end, answers.reached() > 0))
    }

    pub fn document<'a>(
        &'a self,
        answers: &'a Answers,
        end: &'a End,
        digits: Option<&'a [Number]>,
    ) -> impl Serialize {
        let rows = || {
            answers
                .rows()
                .map(|row| self.layout.row(row.target, row.answer))
        };
        let document = Document {
            digits: digits.map(texts),
            targets: answers.targets(),
            reached: answers.reached(),
            first_gap: answers.first_gap().map(Text),
            results: (!self.summary).then_some(Each(rows)),
        };
        Ended::new(end, document)
    }
}

#[derive(Serialize)]
struct Document<'a, Rows> {
    #[serde(skip_serializing_if = "Option::is_none")]
    digits: Option<Vec<Text<&'a Number>>>,
    targets: usize,
    reached: usize,
    first_gap: Option<Text<Number>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    results: Option<Rows>,
}

#[derive(Serialize)]
pub struct Row<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbers: Option<Vec<Text<&'a Number>>>,
    target: Text<Number>,
    value: Option<Text<&'a Number>>,
    expression: Option<Text<&'a Expression>>,
    uses: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Text<Step>>>,
}

/// A value that JSON holds as a string, so that no reader rounds it.
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

pub fn texts(numbers: &[Number]) -> Vec<Text<&Number>> {
    numbers.iter().map(Text).collect()
}

/// A list that is written as it is made, and never held.
pub struct Each<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Each<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
