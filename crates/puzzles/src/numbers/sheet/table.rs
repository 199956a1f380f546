//! What a sheet says, whatever its format.

use crate::End;
use crate::numbers::answers::{Answer, Answers, Summary};
use crate::numbers::deal::Dealt;
use crate::numbers::expression::Step;
use crate::numbers::value::Number;

#[derive(Clone, Debug)]
pub(super) struct Table<'a> {
    pub content: Content<'a>,
    pub end: &'a End,
    pub title: String,
    pub worksheet: bool,
    pub steps: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Content<'a> {
    Answers(&'a Answers),
    Summary(&'a Summary),
    Hands(&'a [Dealt]),
}

/// A part of a sheet, named by what its last column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Blanks,
    Answers,
}

/// One row of a table.
pub(crate) struct Line<'a> {
    /// Empty, unless each row has a hand of its own.
    pub numbers: &'a [Number],
    pub target: Number,
    pub answer: Option<&'a Answer>,
    /// Whether the row before is for the same target, as in a list of all answers.
    is_further: bool,
}

impl<'a> Line<'a> {
    pub fn of(answer: &'a Answer) -> Self {
        Self {
            numbers: &[],
            target: answer.target().clone(),
            answer: Some(answer),
            is_further: false,
        }
    }

    pub fn dealt(dealt: &'a Dealt) -> Self {
        Self {
            numbers: &dealt.numbers,
            ..Self::of(&dealt.answer)
        }
    }

    pub(super) fn hand(&self) -> String {
        Vec::from_iter(self.numbers.iter().map(Number::to_string)).join(", ")
    }
}

impl<'a> Table<'a> {
    pub fn parts(&self) -> &'static [Part] {
        match self.worksheet {
            _ if self.lines(Part::Answers).next().is_none() => &[],
            true => &[Part::Blanks, Part::Answers],
            false => &[Part::Answers],
        }
    }

    pub fn heading(&self, part: Part) -> Option<&'static str> {
        (self.worksheet && part == Part::Answers).then_some("Answer key")
    }

    pub fn has_hands(&self) -> bool {
        matches!(self.content, Content::Hands(_))
    }

    pub fn lines(&self, part: Part) -> Box<dyn Iterator<Item = Line<'a>> + 'a> {
        match self.content {
            Content::Summary(_) => Box::new(std::iter::empty()),
            Content::Hands(hands) => Box::new(hands.iter().map(Line::dealt)),
            Content::Answers(answers) => {
                let mut last = None;
                let lines = answers.rows().map(move |row| Line {
                    numbers: &[],
                    is_further: last.replace(row.target.clone()).as_ref() == Some(&row.target),
                    target: row.target,
                    answer: row.answer,
                });
                // Nobody is set a target that has no answer, or one target twice.
                Box::new(lines.filter(move |line| {
                    part == Part::Answers
                        || line.answer.is_some_and(Answer::is_exact) && !line.is_further
                }))
            }
        }
    }

    /// What is said of a target with no answer. Only a proof makes it impossible.
    pub fn missing(&self) -> &'static str {
        match self.end {
            End::Exhaustive => "impossible",
            End::Bounded(_) => "not found",
            End::Stopped(_) => "not found yet",
        }
    }

    /// What follows an answer, which is empty or starts with a space. After an exhaustive search a
    /// reader takes each answer for the simplest, so those that may not be are marked.
    pub fn remark(&self, line: &Line<'_>) -> String {
        let is_unproved = line.answer.is_some_and(|answer| !answer.is_simplest());
        match is_unproved && !line.is_further && self.end.is_exhaustive() {
            true => "  (perhaps not the simplest)".into(),
            false => String::new(),
        }
    }

    /// The steps of `answer`, if they are wanted.
    pub fn working(&self, answer: &Answer) -> Vec<Step> {
        let steps = self.steps.then(|| answer.expression().steps());
        steps.and_then(Result::ok).unwrap_or_default()
    }

    /// How much was found, and how the search ended.
    pub fn conclusion(&self) -> String {
        let found = match self.content {
            Content::Hands([_]) => "Dealt 1 hand".to_owned(),
            Content::Hands(hands) => format!("Dealt {} hands", hands.len()),
            Content::Summary(summary) => reached(summary, 0),
            Content::Answers(answers) => {
                let ways = answers.iter().filter(|answer| answer.is_exact()).count();
                reached(&answers.summary(), ways)
            }
        };
        format!("{found}. The search was {}.", self.end)
    }
}

fn reached(summary: &Summary, ways: usize) -> String {
    let mut text = format!("Reached {} of {}", summary.reached(), summary.targets());
    if ways > summary.reached() {
        text += &format!(", in {ways} ways");
    }
    if let Some(gap) = summary.first_gap().filter(|_| summary.targets() > 1) {
        text += &format!("; the first gap is {gap}");
    }
    text
}
