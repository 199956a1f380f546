//! What a numbers solver finds.

use std::fmt;

use super::{Expression, Number, Targets};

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
    reached: usize,
    first_gap: Option<Number>,
    /// In the order of their targets, or `None` in a summary.
    answers: Option<Vec<Answer>>,
}

/// An expression for a target, which has passed its check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    target: Number,
    value: Number,
    expression: Expression,
    uses: usize,
}

/// How many targets are reached. It prints as `48 of 101 reached`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    targets: usize,
    reached: usize,
    first_gap: Option<Number>,
}

impl Summary {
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

/// A line of a table of answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row<'a> {
    /// The target.
    pub target: Number,
    /// An answer to it, if there is one.
    pub answer: Option<&'a Answer>,
}

impl Answers {
    pub(super) fn new(
        targets: &Targets,
        reached: usize,
        is_reached: impl Fn(&Number) -> bool,
        mut answers: Option<Vec<Answer>>,
    ) -> Self {
        if let Some(answers) = &mut answers {
            answers.sort_by(|a, b| a.target.cmp(&b.target));
        }
        let is_gap = |target: &Number| !is_reached(target);
        let first_gap = match targets {
            Targets::All => (0_u64..).map(Number::from).find(is_gap),
            _ => targets.listed().find(is_gap),
        };
        let targets = targets.clone();
        Self {
            targets,
            reached,
            first_gap,
            answers,
        }
    }

    /// A summary, from whether each target in turn is reached. Those past the last mark are not.
    pub(super) fn from_marks(targets: &Targets, marks: &[bool]) -> Self {
        let gap = marks.iter().position(|&reached| !reached);
        Self {
            targets: targets.clone(),
            reached: marks.iter().filter(|&&reached| reached).count(),
            first_gap: targets.listed().nth(gap.unwrap_or(marks.len())),
            answers: None,
        }
    }

    /// How many targets there are. For [`Targets::All`] those are the ones that are reached.
    pub fn targets(&self) -> usize {
        self.targets.count().unwrap_or(self.reached)
    }

    /// How many targets are reached exactly.
    pub fn reached(&self) -> usize {
        self.reached
    }

    /// The lowest target that is not reached.
    pub fn first_gap(&self) -> Option<Number> {
        self.first_gap.clone()
    }

    /// The counts without the answers.
    pub fn summary(&self) -> Summary {
        Summary {
            targets: self.targets(),
            reached: self.reached,
            first_gap: self.first_gap(),
        }
    }

    /// The first expression that equals `target`.
    pub fn get(&self, target: impl Into<Number>) -> Option<&Expression> {
        let (target, answers) = (target.into(), self.iter().as_slice());
        let answer = answers.get(answers.partition_point(|answer| answer.target < target))?;
        (answer.target == target && answer.is_exact()).then_some(&answer.expression)
    }

    /// The answers, in the order of their targets. A summary has none.
    pub fn iter(&self) -> std::slice::Iter<'_, Answer> {
        self.answers.as_deref().unwrap_or_default().iter()
    }

    /// A row for each answer, and one for each target that has none, in the order of the targets.
    /// A summary has no rows.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let mut answers = self.iter().peekable();
        let mut targets = self
            .targets
            .listed()
            .take_while(|_| self.answers.is_some())
            .peekable();
        std::iter::from_fn(move || {
            let next = targets.peek();
            match answers.next_if(|answer| next.is_none_or(|next| answer.target <= *next)) {
                Some(answer) => {
                    targets.next_if_eq(&answer.target);
                    Some(Row {
                        target: answer.target.clone(),
                        answer: Some(answer),
                    })
                }
                None => targets.next().map(|target| Row {
                    target,
                    answer: None,
                }),
            }
        })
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
        if self.answers.is_none() {
            return writeln!(f, "{} of {} reached", self.reached, self.targets());
        }
        self.rows()
            .try_for_each(|Row { target, answer }| match answer {
                Some(answer) if answer.is_exact() => writeln!(f, "{answer}"),
                Some(answer) => writeln!(f, "{target}: the closest is {answer}"),
                None => writeln!(f, "{target}: no answer"),
            })
    }
}

impl Answer {
    pub(super) fn new(target: Number, value: Number, expression: Expression, uses: usize) -> Self {
        Self {
            target,
            value,
            expression,
            uses,
        }
    }

    /// The same expression, as the closest to another target.
    pub(super) fn for_target(&self, target: Number) -> Self {
        Self {
            target,
            ..self.clone()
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
        self.uses
    }

    /// The sum of the [costs](super::Spec::with_cost) of its operations, and of its literals: 1 for
    /// each joined digit, 2 for a decimal point and 3 more if digits recur.
    pub fn cost(&self) -> u32 {
        self.expression
            .operations()
            .map(|spec| u32::from(spec.cost()))
            .sum()
    }

    /// Whether it is proved that the value has no simpler answer.
    pub fn is_simplest(&self) -> bool {
        false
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
