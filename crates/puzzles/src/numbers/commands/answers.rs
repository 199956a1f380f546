//! What `digits`, `make` and `fewest` share: the question that their options come to, and the
//! report of its answers.

use std::fmt;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize, Serializer};

use super::layout::{JsonRow, LayoutOptions, Streamed};
use super::list::{List, ListReport};
use super::rating::Rating;
use crate::command::{AsText, InputError, Report, Status};
use crate::numbers::answers::{Answers, Summary};
use crate::numbers::rules::Rules;
use crate::numbers::sheet::{Line, Sheet};
use crate::numbers::solvers::{AllAnswers, Fewest, Make, Summarize};
use crate::numbers::value::Number;
use crate::{Budget, End, Solver};

/// How much is wanted of a table of targets.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct AnswerOptions {
    /// Give only how many targets were reached, and the first that was not.
    pub summary: bool,
    /// As `summary`, but end at the first target that is not reached.
    pub first_gap: bool,
    /// Also rate how hard people find each target that is reached.
    pub difficulty: bool,
}

impl AnswerOptions {
    pub(super) fn is_summary(self) -> bool {
        self.summary || self.first_gap
    }

    /// A summary has no answers, so it refuses each option that says how to show them.
    fn refuse_with_summary(self, layout: LayoutOptions) -> Result<(), InputError> {
        let options = [
            ("difficulty", self.difficulty),
            ("steps", layout.steps),
            ("worksheet", layout.worksheet),
        ];
        match options.into_iter().find(|it| it.1 && self.is_summary()) {
            Some((option, _)) => {
                let why =
                    "this cannot be used with a summary or the first gap, which show no answers";
                Err(InputError::new(why).in_option(option))
            }
            None => Ok(()),
        }
    }

    pub(super) fn make(
        self,
        make: Make,
        layout: LayoutOptions,
        all: bool,
        closest: bool,
    ) -> Result<Task, InputError> {
        self.refuse_with_summary(layout)?;
        Ok(if self.is_summary() {
            Task::Summary(make.summarize().until_first_gap(self.first_gap))
        } else if all {
            Task::All(AllAnswers::new(make.closest(closest)).map_err(InputError::new)?)
        } else {
            Task::Make(make.closest(closest))
        })
    }

    pub(super) fn fewest(self, fewest: Fewest, layout: LayoutOptions) -> Result<Task, InputError> {
        self.refuse_with_summary(layout)?;
        Ok(match self.is_summary() {
            true => Task::Summary(fewest.summarize().until_first_gap(self.first_gap)),
            false => Task::Fewest(fewest),
        })
    }

    pub(super) fn rating(
        self,
        rules: &Rules,
        numbers: &[Number],
        is_fewest: bool,
    ) -> Option<Rating> {
        self.difficulty.then(|| Rating {
            rules: rules.clone(),
            numbers: numbers.to_vec(),
            is_fewest,
        })
    }

    /// The fields of a line of a list that CSV shows.
    pub(super) fn columns(self, layout: LayoutOptions, closest: bool) -> Vec<&'static str> {
        match self.is_summary() {
            true => vec!["targets", "reached", "first_gap", "search"],
            false => layout.columns(&[("distance", closest), ("difficulty", self.difficulty)]),
        }
    }
}

/// The solver that the options call for.
pub(super) enum Task {
    Make(Make),
    Fewest(Fewest),
    All(AllAnswers),
    Summary(Summarize),
}

/// A task, and all that its report needs besides the result.
pub(super) struct Question {
    pub task: Task,
    pub title: String,
    /// The digits that a lone number was split into, if any.
    pub digits: Vec<Number>,
    /// The target as it was typed, if it is a decimal.
    pub decimal: Option<String>,
    pub rating: Option<Rating>,
    pub layout: LayoutOptions,
}

impl Question {
    pub fn run(self, budget: &Budget) -> AnswersReport {
        let outcome = budget.run(|cx| {
            let answers = match &self.task {
                Task::Summary(count) => return (count.search(cx), None, None),
                Task::Make(make) => make.search(cx),
                Task::Fewest(fewest) => fewest.search(cx),
                Task::All(all) => all.search(cx),
            };
            let difficulties = self.rating.as_ref().map(|rating| {
                let mut rate = rating.rater();
                answers
                    .iter()
                    .map_while(|answer| rate(answer, cx).ok())
                    .collect()
            });
            (answers.summary(), Some(answers), difficulties)
        });
        let (summary, answers, difficulties) = outcome.found;
        AnswersReport {
            title: self.title,
            digits: self.digits,
            decimal: self.decimal,
            summary,
            answers,
            difficulties,
            end: outcome.end,
            layout: self.layout,
        }
    }

    pub fn list(
        self,
        list: List,
        budget: &Budget,
        sink: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> ListReport {
        let mut write = list.into_sink(sink);
        let Task::All(all) = &self.task else {
            let report = self.run(budget);
            let _ = match report.answers {
                Some(_) => report.rows().try_for_each(|row| write.line(&row)),
                None => write.line(&report),
            };
            let is_complete = report.end.is_exhaustive()
                || !report.end.is_stopped() && report.summary.first_gap().is_none();
            return write.finish(report.status(), (!is_complete).then_some(&report.end));
        };
        let (mut is_reached, mut rater) = (false, self.rating.as_ref().map(Rating::rater));
        let outcome = budget.run(|cx| {
            all.each(cx, |answer| {
                is_reached |= answer.is_exact();
                let line = Line::of(
                    &answer,
                    rater.as_mut().and_then(|rate| rate(&answer, cx).ok()?),
                );
                write.line(&self.layout.row(line, rater.is_some()))
            });
        });
        let end = Some(&outcome.end).filter(|end| !end.is_exhaustive());
        write.finish(Status::after(&outcome.end, is_reached), end)
    }
}

/// The result of `digits`, `make` or `fewest`.
#[derive(Clone, Debug)]
pub struct AnswersReport {
    title: String,
    digits: Vec<Number>,
    decimal: Option<String>,
    summary: Summary,
    answers: Option<Answers>,
    /// For each answer in turn, until a stop.
    difficulties: Option<Vec<Option<f64>>>,
    end: End,
    layout: LayoutOptions,
}

impl AnswersReport {
    /// The answers, unless only a summary was wanted.
    pub fn answers(&self) -> Option<&Answers> {
        self.answers.as_ref()
    }

    /// How many targets were reached.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// How the search ended.
    pub fn end(&self) -> &End {
        &self.end
    }

    /// The line above the table, which names the puzzle and its rules.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The table, which can also be had as Markdown or LaTeX.
    pub fn sheet(&self) -> Sheet<'_> {
        let sheet = match &self.answers {
            Some(answers) => Sheet::new(answers, &self.end),
            None => Sheet::summary(&self.summary, &self.end),
        };
        let sheet = self.layout.apply(sheet).title(&self.title);
        (sheet.typed_target(self.decimal.as_deref()))
            .difficulties(self.difficulties.as_deref().unwrap_or_default())
    }

    fn rows(&self) -> impl Iterator<Item = JsonRow<'_>> {
        (self.sheet().lines()).map(|line| self.layout.row(line, self.difficulties.is_some()))
    }
}

impl Serialize for AnswersReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Document<'a, Rows> {
            #[serde(flatten)]
            end: &'a End,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            digits: Vec<AsText<&'a Number>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            typed_target: Option<&'a str>,
            targets: usize,
            reached: usize,
            first_gap: Option<AsText<Number>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            results: Option<Rows>,
        }
        let document = Document {
            end: &self.end,
            digits: self.digits.iter().map(AsText).collect(),
            typed_target: self.decimal.as_deref(),
            targets: self.summary.targets(),
            reached: self.summary.reached(),
            first_gap: self.summary.first_gap().map(AsText),
            results: self.answers.is_some().then_some(Streamed(|| self.rows())),
        };
        document.serialize(serializer)
    }
}

impl fmt::Display for AnswersReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sheet().fmt(f)
    }
}

impl Report for AnswersReport {
    fn status(&self) -> Status {
        Status::after(&self.end, self.summary.reached() > 0)
    }
}
