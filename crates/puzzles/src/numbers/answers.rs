//! What a numbers solver finds.

use std::fmt;

use super::expression::Expression;
use super::targets::Targets;
use super::value::Number;
use crate::cast::narrow;

/// The answers to some targets. It prints as a line for each target.
///
/// ```
/// use puzzles::numbers::Make;
/// use puzzles::{Budget, Solver};
///
/// let answers = Make::new(5..=7, [2, 3])?.solve(&Budget::default()).found;
/// assert_eq!((answers.reached(), answers.first_gap()), (2, Some(7.into())));
/// assert!(answers.get(6).is_some());
/// # Ok::<(), puzzles::numbers::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answers {
    targets: Targets,
    summary: Summary,
    /// In the order of their targets.
    answers: Vec<Answer>,
}

/// A line of a table of answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row<'a> {
    /// The target.
    pub target: Number,
    /// An answer to it, if there is one.
    pub answer: Option<&'a Answer>,
}

impl Answers {
    /// The `answers` must be in the order of their targets. A gap is named only if the search `ended`.
    pub(super) fn new(targets: Targets, answers: Vec<Answer>, ended: bool) -> Self {
        let by_target = || {
            answers
                .chunk_by(|a, b| a.target == b.target)
                .map(|same| &same[0])
        };
        let reached = || {
            by_target()
                .filter(|answer| answer.is_exact())
                .map(Answer::target)
        };
        let mut rising = reached();
        let is_gap = |target: &Number| rising.next() != Some(target);
        let first_gap = match &targets {
            _ if !ended => None,
            Targets::All => (0_u64..).map(Number::from).find(is_gap),
            _ => targets.listed().find(is_gap),
        };
        let count = reached().count();
        let summary = Summary::new(targets.count().unwrap_or(count), count, first_gap);
        Self {
            targets,
            summary,
            answers,
        }
    }

    /// See [`Summary::targets`].
    pub fn targets(&self) -> usize {
        self.summary.targets
    }

    /// See [`Summary::reached`].
    pub fn reached(&self) -> usize {
        self.summary.reached
    }

    /// See [`Summary::first_gap`].
    pub fn first_gap(&self) -> Option<Number> {
        self.summary.first_gap()
    }

    /// The counts without the answers.
    pub fn summary(&self) -> Summary {
        self.summary.clone()
    }

    /// The first expression that equals `target`.
    pub fn get(&self, target: impl Into<Number>) -> Option<&Expression> {
        let (target, answers) = (target.into(), &self.answers);
        let answer = answers.get(answers.partition_point(|answer| answer.target < target))?;
        (answer.target == target && answer.is_exact()).then_some(&answer.expression)
    }

    /// The answers, in the order of their targets.
    pub fn iter(&self) -> std::slice::Iter<'_, Answer> {
        self.answers.iter()
    }

    /// A row for each answer, and one for each target that has none, in the order of the targets.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let (mut answers, mut targets) = (self.iter().peekable(), self.targets.listed().peekable());
        std::iter::from_fn(move || {
            let next = targets.peek();
            let answer = answers.next_if(|answer| next.is_none_or(|next| answer.target <= *next));
            let target = match answer {
                Some(answer) => targets
                    .next_if_eq(&answer.target)
                    .unwrap_or_else(|| answer.target.clone()),
                None => targets.next()?,
            };
            Some(Row { target, answer })
        })
    }
}

impl IntoIterator for Answers {
    type Item = Answer;
    type IntoIter = std::vec::IntoIter<Answer>;

    fn into_iter(self) -> Self::IntoIter {
        self.answers.into_iter()
    }
}

impl<'a> IntoIterator for &'a Answers {
    type Item = &'a Answer;
    type IntoIter = std::slice::Iter<'a, Answer>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows()
            .try_for_each(|Row { target, answer }| match answer {
                Some(answer) if answer.is_exact() => writeln!(f, "{answer}"),
                Some(answer) => writeln!(f, "{target}: the closest found is {answer}"),
                None => writeln!(f, "{target}: no answer"),
            })
    }
}

/// An expression for a target, which has passed its check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    target: Number,
    value: Number,
    expression: Expression,
    cost: u32,
    uses: u8,
    is_simplest: bool,
}

impl Answer {
    pub(super) fn new(value: Number, expression: Expression, uses: usize, cost: usize) -> Self {
        Self {
            target: value.clone(),
            value,
            expression,
            cost: narrow(cost),
            uses: narrow(uses),
            is_simplest: false,
        }
    }

    /// The same expression, as the closest to another target.
    pub(super) fn with_target(self, target: Number) -> Self {
        Self { target, ..self }
    }

    pub(super) fn with_simplest(self, is_simplest: bool) -> Self {
        Self {
            is_simplest,
            ..self
        }
    }

    /// The target.
    pub fn target(&self) -> &Number {
        &self.target
    }

    /// The value of the expression, which differs from the target only in a closest answer.
    pub fn value(&self) -> &Number {
        &self.value
    }

    /// The expression.
    pub fn expression(&self) -> &Expression {
        &self.expression
    }

    /// How many of the given digits or numbers appear in it.
    pub fn uses(&self) -> usize {
        self.uses.into()
    }

    /// The sum of the [costs](super::Spec::with_cost) of its operations, and of its literals: 1 for
    /// each joined digit, 2 for a decimal point and 3 more if digits recur.
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// Whether it is proved that the value has no simpler answer, as [`Make`](super::Make) ranks
    /// them. One that is not proved may still be the simplest.
    pub fn is_simplest(&self) -> bool {
        self.is_simplest
    }

    /// Whether the value is the target.
    pub fn is_exact(&self) -> bool {
        self.value == self.target
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.value, self.expression)
    }
}

/// How many targets are reached. It prints as `48 of 101 reached`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    targets: usize,
    reached: usize,
    first_gap: Option<Number>,
}

impl Summary {
    pub(super) fn new(targets: usize, reached: usize, first_gap: Option<Number>) -> Self {
        Self {
            targets,
            reached,
            first_gap,
        }
    }

    /// How many targets there are. For [`Targets::All`] those are the ones that are reached.
    pub fn targets(&self) -> usize {
        self.targets
    }

    /// How many targets are reached exactly.
    pub fn reached(&self) -> usize {
        self.reached
    }

    /// The lowest target that is not reached. A search that was stopped names none.
    pub fn first_gap(&self) -> Option<Number> {
        self.first_gap.clone()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} reached", self.reached, self.targets)
    }
}

/// The JSON of the command line, in which exact values are strings.
#[cfg(feature = "serde")]
mod json {
    use serde::ser::{Serialize, SerializeMap, Serializer};

    use super::{Answer, Answers, Number, Row, Summary};
    use crate::command::AsText;

    impl Serialize for Number {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_str(self)
        }
    }

    impl Serialize for Row<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let (mut map, answer) = (serializer.serialize_map(None)?, self.answer);
            map.serialize_entry("target", &self.target)?;
            map.serialize_entry("value", &answer.map(Answer::value))?;
            map.serialize_entry("expression", &answer.map(Answer::expression).map(AsText))?;
            map.serialize_entry("uses", &answer.map(Answer::uses))?;
            map.serialize_entry("cost", &answer.map(Answer::cost))?;
            map.serialize_entry("simplest", &answer.map(Answer::is_simplest))?;
            map.end()
        }
    }

    impl Serialize for Answer {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Row {
                target: self.target.clone(),
                answer: Some(self),
            }
            .serialize(serializer)
        }
    }

    impl Serialize for Summary {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            counts(self, serializer)?.end()
        }
    }

    impl Serialize for Answers {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut map = counts(&self.summary, serializer)?;
            map.serialize_entry("results", &self.rows().collect::<Vec<_>>())?;
            map.end()
        }
    }

    fn counts<S: Serializer>(
        summary: &Summary,
        serializer: S,
    ) -> Result<S::SerializeMap, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("targets", &summary.targets)?;
        map.serialize_entry("reached", &summary.reached)?;
        map.serialize_entry("first_gap", &summary.first_gap)?;
        Ok(map)
    }
}
