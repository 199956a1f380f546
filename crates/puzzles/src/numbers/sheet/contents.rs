//! What a sheet says, whatever its format.

use crate::End;
use crate::numbers::answers::{Answer, Answers, Summary};
use crate::numbers::deal::Dealt;
use crate::numbers::expression::{Step, Symbols};
use crate::numbers::value::Number;
use crate::sorting::ColdSort;

#[derive(Clone, Debug)]
pub(super) struct Contents<'a> {
    pub subject: Subject<'a>,
    pub end: &'a End,
    pub title: String,
    pub worksheet: bool,
    pub cards: bool,
    pub steps: bool,
    pub symbols: Symbols,
    /// The one target as the user typed it.
    pub typed_target: Option<&'a str>,
    /// For each answer in turn, if they are rated.
    pub difficulties: &'a [Option<f64>],
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Subject<'a> {
    Answers(&'a Answers),
    Summary(&'a Summary),
    Hands(&'a [Dealt]),
}

/// A part of a sheet, named by what it gives for each puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Blanks,
    Cards,
    Answers,
}

/// One row of a table.
pub(crate) struct Line<'a> {
    /// Empty, unless each row has a hand of its own.
    pub numbers: &'a [Number],
    pub target: Number,
    pub answer: Option<&'a Answer>,
    pub difficulty: Option<f64>,
    /// Whether the row before is for the same target, as in a list of all answers.
    is_further: bool,
}

impl<'a> Line<'a> {
    pub fn of(answer: &'a Answer, difficulty: Option<f64>) -> Self {
        Self {
            numbers: &[],
            target: answer.target().clone(),
            answer: Some(answer),
            difficulty,
            is_further: false,
        }
    }

    pub fn dealt(dealt: &'a Dealt) -> Self {
        Self {
            numbers: &dealt.numbers,
            target: dealt.target.clone(),
            answer: dealt.answer.as_ref(),
            difficulty: dealt.difficulty,
            is_further: false,
        }
    }

    /// How far a closest answer is from the target: exactly, or else as a rounded decimal.
    pub fn distance(&self) -> Option<String> {
        Some(self.gap()?.map_or_else(rounded, |exact| exact.to_string()))
    }

    /// The same as a number, or as a float where it cannot be held exactly.
    fn gap(&self) -> Option<Result<Number, f64>> {
        let value = self.answer.filter(|answer| !answer.is_exact())?.value();
        let exact = value.sub(&self.target).map(|gap| gap.abs());
        Some(exact.map_err(|_| (value.to_f64() - self.target.to_f64()).abs()))
    }
}

/// The magnitude, to three digits or to a whole number.
fn rounded(value: f64) -> String {
    let scaled = std::iter::successors(Some(value.abs()), |value| Some(value * 10.0));
    let places = scaled.take(40).take_while(|&value| value < 100.0).count();
    format!("{:.places$}", value.abs())
}

impl<'a> Contents<'a> {
    pub fn sections(&self) -> &'static [Section] {
        match self.is_for_pupils() {
            _ if self.lines(Section::Answers).next().is_none() => &[],
            true if self.cards && self.has_hands() => &[Section::Cards, Section::Answers],
            true => &[Section::Blanks, Section::Answers],
            false => &[Section::Answers],
        }
    }

    /// Whether the puzzles come first without their answers.
    fn is_for_pupils(&self) -> bool {
        self.worksheet || self.cards
    }

    /// Whether each puzzle has a number, by which its answer is found in the key.
    pub fn is_numbered(&self) -> bool {
        self.is_for_pupils() && self.has_hands()
    }

    pub fn hand(&self, line: &Line<'_>) -> Vec<String> {
        let numbers = line.numbers.iter();
        numbers
            .map(|number| self.symbols.number(number).to_string())
            .collect()
    }

    pub fn target(&self, line: &Line<'_>) -> String {
        match self.typed_target {
            Some(typed) => typed.to_owned(),
            None => self.symbols.number(&line.target).to_string(),
        }
    }

    pub fn heading(&self, section: Section) -> Option<&'static str> {
        (self.is_for_pupils() && section == Section::Answers).then_some("Answer key")
    }

    pub fn has_hands(&self) -> bool {
        matches!(self.subject, Subject::Hands(_))
    }

    pub fn lines(&self, section: Section) -> Box<dyn Iterator<Item = Line<'a>> + 'a> {
        match self.subject {
            Subject::Summary(_) => Box::new(std::iter::empty()),
            Subject::Hands(hands) if self.is_for_pupils() => {
                Box::new(easiest_first(hands).map(Line::dealt))
            }
            Subject::Hands(hands) => Box::new(hands.iter().map(Line::dealt)),
            Subject::Answers(answers) => {
                let (mut last, mut difficulties) = (None, self.difficulties.iter());
                let lines = answers.rows().map(move |row| Line {
                    numbers: &[],
                    is_further: last.replace(row.target.clone()).as_ref() == Some(&row.target),
                    target: row.target,
                    answer: row.answer,
                    difficulty: row.answer.and_then(|_| *difficulties.next()?),
                });
                // Nobody is set a target that has no answer, or one target twice.
                Box::new(lines.filter(move |line| {
                    section == Section::Answers
                        || line.answer.is_some_and(Answer::is_exact) && !line.is_further
                }))
            }
        }
    }

    /// What is said of a target with no answer. Only a proof makes it impossible.
    pub fn missing(&self) -> &'static str {
        match self.end {
            _ if self.has_hands() => "impossible",
            End::Exhaustive => "impossible",
            End::Bounded(_) => "not found",
            End::Stopped(_) => "not found yet",
        }
    }

    /// What leads up to a value near the target. Only a proof makes it the closest that there is.
    pub fn closest(&self) -> &'static str {
        match self.end {
            End::Exhaustive => "the closest is",
            _ => "the closest found is",
        }
    }

    /// What follows an answer, which is empty or starts with a space. After an exhaustive search a
    /// reader takes each answer for the simplest, so those that may not be are marked.
    pub fn remark(&self, line: &Line<'_>) -> String {
        let is_unproved = line.answer.is_some_and(|answer| !answer.is_simplest());
        let is_marked = is_unproved && !line.is_further && self.end.is_exhaustive();
        let distance = line.gap().map(|gap| match gap {
            Ok(exact) if exact.is_integer() => format!("{exact} away"),
            gap => format!(
                "about {} away",
                rounded(gap.map_or_else(|about| about, |it| it.to_f64()))
            ),
        });
        let remarks = [
            distance,
            line.difficulty.map(|it| format!("difficulty {it:.1}")),
            is_marked.then(|| "perhaps not the simplest".into()),
        ];
        match Vec::from_iter(remarks.into_iter().flatten()).join("; ") {
            remarks if remarks.is_empty() => remarks,
            remarks => format!("  ({remarks})"),
        }
    }

    /// The steps of `answer`, if they are wanted.
    pub fn working(&self, answer: &Answer) -> Vec<Step> {
        let steps = self.steps.then(|| answer.expression().steps());
        steps.and_then(Result::ok).unwrap_or_default()
    }

    /// How much was found, and how the search ended.
    pub fn conclusion(&self) -> String {
        let found = match self.subject {
            Subject::Hands([_]) => "Dealt 1 hand".to_owned(),
            Subject::Hands(hands) => format!("Dealt {} hands", hands.len()),
            Subject::Summary(summary) => reached(summary, 0),
            Subject::Answers(answers) => {
                let ways = answers.iter().filter(|answer| answer.is_exact()).count();
                reached(&answers.summary(), ways)
            }
        };
        format!("{found}. The search was {}.", self.end)
    }
}

/// A puzzle with no answer keeps its place, since sorting it to one end would give it away.
fn easiest_first(hands: &[Dealt]) -> impl Iterator<Item = &Dealt> {
    let mut rated = Vec::from_iter(hands.iter().filter_map(|it| Some((it.difficulty?, it))));
    rated.cold_sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut rated = rated.into_iter().map(|(_, dealt)| dealt);
    (hands.iter()).map(move |dealt| dealt.difficulty.and_then(|_| rated.next()).unwrap_or(dealt))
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
