//! Tables of answers and worksheets, as plain text, Markdown or LaTeX. What a sheet says is
//! decided in `contents`; each format only sets it.

mod contents;
mod latex;
mod markdown;
mod text;

use std::fmt;

pub(crate) use contents::Line;
use contents::{Contents, Section, Subject};

use super::answers::{Answers, Summary};
use super::deal::Dealt;
use super::expression::Symbols;
use crate::End;

/// Answers laid out for people. It prints as plain text.
///
/// ```
/// use puzzles::numbers::{Make, Sheet};
/// use puzzles::{Budget, Solver};
///
/// let outcome = Make::new(1..=3, [4, 2])?.solve(&Budget::default());
/// let sheet = Sheet::new(&outcome.found, &outcome.end).title("Make it from 4 and 2");
/// assert!(sheet.markdown().to_string().contains("| 2 | `4 - 2` |"));
/// assert!(sheet.worksheet(true).latex().to_string().contains("Answer key"));
/// # Ok::<(), puzzles::numbers::SetupError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sheet<'a>(Contents<'a>);

impl<'a> Sheet<'a> {
    /// A table of the targets of one search, which ended with `end`.
    pub fn new(answers: &'a Answers, end: &'a End) -> Self {
        Self::of(Subject::Answers(answers), end)
    }

    /// Only the title, and how many targets a search reached, which ended with `end`.
    pub fn summary(summary: &'a Summary, end: &'a End) -> Self {
        Self::of(Subject::Summary(summary), end)
    }

    /// A table of the hands of a deal, which ended with `end`.
    pub fn dealt(hands: &'a [Dealt], end: &'a End) -> Self {
        Self::of(Subject::Hands(hands), end)
    }

    fn of(subject: Subject<'a>, end: &'a End) -> Self {
        Self(Contents {
            subject,
            end,
            title: String::new(),
            worksheet: false,
            cards: false,
            steps: false,
            symbols: Symbols::default(),
            typed_target: None,
            difficulties: &[],
        })
    }

    /// Sets the line at the top. It stays plain text in every format.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.0.title = title.into();
        self
    }

    /// Sets whether a blank for each target that can be reached comes before the answers. Dealt
    /// hands are then numbered, from easy to hard.
    pub fn worksheet(mut self, worksheet: bool) -> Self {
        self.0.worksheet = worksheet;
        self
    }

    /// Sets whether dealt hands come as cards to cut out, from easy to hard, before the answers.
    pub fn cards(mut self, cards: bool) -> Self {
        self.0.cards = cards;
        self
    }

    /// Sets the signs of text and Markdown.
    pub fn symbols(mut self, symbols: Symbols) -> Self {
        self.0.symbols = symbols;
        self
    }

    /// Shows the one target as this decimal, which has only digits, a point and a sign.
    pub(crate) fn typed_target(mut self, decimal: Option<&'a str>) -> Self {
        self.0.typed_target = decimal;
        self
    }

    /// Shows these difficulties, of which there is one for each answer in turn.
    pub(crate) fn difficulties(mut self, difficulties: &'a [Option<f64>]) -> Self {
        self.0.difficulties = difficulties;
        self
    }

    /// Sets whether each answer is also given as one step a line.
    pub fn steps(mut self, steps: bool) -> Self {
        self.0.steps = steps;
        self
    }

    /// The sheet as Markdown with tables.
    pub fn markdown(&self) -> impl fmt::Display {
        fmt::from_fn(|f| markdown::write(&self.0, f))
    }

    /// The sheet as a whole LaTeX document.
    pub fn latex(&self) -> impl fmt::Display {
        fmt::from_fn(|f| latex::write(&self.0, f))
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        self.0.lines(Section::Answers)
    }
}

impl fmt::Display for Sheet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::write(&self.0, f)
    }
}
