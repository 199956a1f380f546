//! Tables of answers and worksheets, as plain text, Markdown or LaTeX. What a sheet says is
//! decided here; each format only sets it.

mod latex;
mod markdown;
mod text;

use std::fmt;

use super::{Answer, Answers, Dealt, Number};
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
pub struct Sheet<'a> {
    content: Content<'a>,
    end: &'a End,
    title: String,
    worksheet: bool,
    steps: bool,
}

#[derive(Clone, Copy, Debug)]
enum Content<'a> {
    Answers(&'a Answers),
    Hands(&'a [Dealt]),
}

/// One row of a table.
struct Line<'a> {
    /// Empty, unless each row has a hand of its own.
    numbers: &'a [Number],
    target: Number,
    answer: Option<&'a Answer>,
}

/// A part of a sheet, with what its last column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Blanks,
    Answers,
}

impl<'a> Sheet<'a> {
    /// A table of the targets of one search, which ended with `end`.
    pub fn new(answers: &'a Answers, end: &'a End) -> Self {
        Self::of(Content::Answers(answers), end)
    }

    /// A table of the hands of a deal, which ended with `end`.
    pub fn dealt(hands: &'a [Dealt], end: &'a End) -> Self {
        Self::of(Content::Hands(hands), end)
    }

    fn of(content: Content<'a>, end: &'a End) -> Self {
        Self {
            content,
            end,
            title: String::new(),
            worksheet: false,
            steps: false,
        }
    }

    /// Sets the line at the top. It stays plain text in every format.
    pub fn title(self, title: impl Into<String>) -> Self {
        let title = title.into();
        Self { title, ..self }
    }

    /// Sets whether a blank for each target that can be reached comes before the answers.
    pub fn worksheet(self, worksheet: bool) -> Self {
        Self { worksheet, ..self }
    }

    /// Sets whether each answer is also given as a sum a line.
    pub fn steps(self, steps: bool) -> Self {
        Self { steps, ..self }
    }

    /// The sheet as Markdown with tables.
    pub fn markdown(&self) -> impl fmt::Display {
        fmt::from_fn(|f| markdown::write(self, f))
    }

    /// The sheet as a whole LaTeX document.
    pub fn latex(&self) -> impl fmt::Display {
        fmt::from_fn(|f| latex::write(self, f))
    }

    fn parts(&self) -> &'static [Part] {
        match self.worksheet {
            _ if self.lines(Part::Answers).next().is_none() => &[],
            true => &[Part::Blanks, Part::Answers],
            false => &[Part::Answers],
        }
    }

    fn heading(&self, part: Part) -> Option<&'static str> {
        (self.worksheet && part == Part::Answers).then_some("Answer key")
    }

    fn has_hands(&self) -> bool {
        matches!(self.content, Content::Hands(_))
    }

    fn lines(&self, part: Part) -> Box<dyn Iterator<Item = Line<'a>> + 'a> {
        match self.content {
            Content::Hands(hands) => Box::new(hands.iter().map(|dealt| Line {
                numbers: &dealt.numbers,
                target: dealt.answer.target().clone(),
                answer: Some(&dealt.answer),
            })),
            Content::Answers(answers) => {
                let lines = answers.rows().map(|row| Line {
                    numbers: &[],
                    target: row.target,
                    answer: row.answer,
                });
                // Nobody is set a target that has no answer, or one target twice.
                let mut last = None;
                Box::new(lines.filter(move |line| {
                    part == Part::Answers
                        || line.answer.is_some_and(Answer::is_exact)
                            && last.replace(line.target.clone()).as_ref() != Some(&line.target)
                }))
            }
        }
    }

    /// What is said of a target with no answer. Only a proof makes it impossible.
    fn missing(&self) -> &'static str {
        match self.end {
            End::Exhaustive => "impossible",
            End::Bounded(_) => "not found",
            End::Stopped(_) => "not found yet",
        }
    }

    /// The sums of `answer`, if they are wanted.
    fn working(&self, answer: &Answer) -> Vec<super::Step> {
        let steps = self.steps.then(|| answer.expression().steps());
        steps.and_then(Result::ok).unwrap_or_default()
    }

    /// How much was found, and how the search ended.
    fn conclusion(&self) -> String {
        let found = match self.content {
            Content::Hands([_]) => "Dealt 1 hand".to_owned(),
            Content::Hands(hands) => format!("Dealt {} hands", hands.len()),
            Content::Answers(answers) => {
                let (reached, targets) = (answers.reached(), answers.targets());
                let mut found = format!("Reached {reached} of {targets}");
                let exact = answers.iter().filter(|answer| answer.is_exact()).count();
                if exact > reached {
                    found += &format!(", in {exact} ways");
                }
                if let Some(gap) = answers.first_gap().filter(|_| targets > 1) {
                    found += &format!("; the first gap is {gap}");
                }
                found
            }
        };
        format!("{found}. The search was {}.", self.end)
    }
}

impl Line<'_> {
    fn hand(&self) -> String {
        let numbers: Vec<_> = self.numbers.iter().map(Number::to_string).collect();
        numbers.join(", ")
    }
}

impl fmt::Display for Sheet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::write(self, f)
    }
}
