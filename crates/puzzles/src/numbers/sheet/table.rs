//! What a sheet says, whatever its format.

use crate::End;
use crate::numbers::answers::{Answer, Answers, Summary};
use crate::numbers::deal::Dealt;
use crate::numbers::expression::{Step, Symbols};
use crate::numbers::value::Number;

#[derive(Clone, Debug)]
pub(super) struct Table<'a> {
    pub content: Content<'a>,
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
pub(super) enum Content<'a> {
    Answers(&'a Answers),
    Summary(&'a Summary),
    Hands(&'a [Dealt]),
}

/// A part of a sheet, named by what it gives for each puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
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
        let value = self.answer.filter(|answer| !answer.is_exact())?.value();
        let exact = value
            .sub(&self.target)
            .map(|distance| distance.abs().to_string());
        Some(exact.unwrap_or_else(|_| rounded(gap(value, &self.target))))
    }
}

fn gap(a: &Number, b: &Number) -> f64 {
    a.sub(b)
        .map_or_else(|_| a.to_f64() - b.to_f64(), |gap| gap.to_f64())
}

/// The magnitude, to three digits or to a whole number.
fn rounded(value: f64) -> String {
    let scaled = std::iter::successors(Some(value.abs()), |value| Some(value * 10.0));
    let places = scaled.take(40).take_while(|&value| value < 100.0).count();
    format!("{:.places$}", value.abs())
}

impl<'a> Table<'a> {
    pub fn parts(&self) -> &'static [Part] {
        match self.is_for_pupils() {
            _ if self.lines(Part::Answers).next().is_none() => &[],
            true if self.cards && self.has_hands() => &[Part::Cards, Part::Answers],
            true => &[Part::Blanks, Part::Answers],
            false => &[Part::Answers],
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

    pub fn heading(&self, part: Part) -> Option<&'static str> {
        (self.is_for_pupils() && part == Part::Answers).then_some("Answer key")
    }

    pub fn has_hands(&self) -> bool {
        matches!(self.content, Content::Hands(_))
    }

    pub fn lines(&self, part: Part) -> Box<dyn Iterator<Item = Line<'a>> + 'a> {
        match self.content {
            Content::Summary(_) => Box::new(std::iter::empty()),
            Content::Hands(hands) if self.is_for_pupils() => {
                Box::new(easiest_first(hands).map(Line::dealt))
            }
            Content::Hands(hands) => Box::new(hands.iter().map(Line::dealt)),
            Content::Answers(answers) => {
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
                    part == Part::Answers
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

    /// What follows an answer, which is empty or starts with a space. After an exhaustive search a
    /// reader takes each answer for the simplest, so those that may not be are marked.
    pub fn remark(&self, line: &Line<'_>) -> String {
        let is_unproved = line.answer.is_some_and(|answer| !answer.is_simplest());
        let is_marked = is_unproved && !line.is_further && self.end.is_exhaustive();
        let distance = line
            .answer
            .filter(|answer| !answer.is_exact())
            .map(|answer| {
                match answer
                    .value()
                    .sub(&line.target)
                    .ok()
                    .filter(Number::is_integer)
                {
                    Some(distance) => format!("{} away", distance.abs()),
                    None => format!("about {} away", rounded(gap(answer.value(), &line.target))),
                }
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

/// A puzzle with no answer keeps its place, since sorting it to one end would give it away.
fn easiest_first(hands: &[Dealt]) -> impl Iterator<Item = &Dealt> {
    let mut rated = Vec::from_iter(hands.iter().filter_map(|it| Some((it.difficulty?, it))));
    rated.sort_by(|a, b| a.0.total_cmp(&b.0));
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
