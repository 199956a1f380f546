//! Targets from a fixed number of copies of one digit.

use super::all_answers::AllAnswers;
use super::error::SetupError;
use super::make::Make;
use super::summarize::Summarize;
use crate::numbers::engine::{MAX_COPIES, Query, Rulebook};
use crate::numbers::{Answers, Number, Rules, Targets};
use crate::{Search, Solver};

/// Writes each target with so many copies of a digit, as in the four fours.
///
/// ```
/// use puzzles::numbers::Digits;
/// use puzzles::{Budget, Solver};
///
/// let table = Digits::new(4, 4, 0..=100)?.solve(&Budget::default()).found;
/// assert_eq!(table.reached(), 101);
/// print!("{table}");
/// # Ok::<(), puzzles::numbers::SetupError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Digits(Make);

impl Digits {
    /// The most copies of a digit, here and in an answer of [`Fewest`](super::Fewest).
    pub const MAX_COPIES: usize = MAX_COPIES;

    /// The question under [`Rules::classic`]. The digit may be any whole number, which joins only
    /// if it is below 10.
    pub fn new(
        digit: impl Into<Number>,
        copies: usize,
        targets: impl Into<Targets>,
    ) -> Result<Self, SetupError> {
        of_copies(Rules::classic(), digit.into(), copies, targets.into())
            .map(|query| Self(Make(query)))
    }

    /// See [`Make::rules`].
    pub fn rules(self, rules: impl Into<Rules>) -> Self {
        Self(self.0.rules(rules))
    }

    /// See [`Make::closest`].
    pub fn closest(self, closest: bool) -> Self {
        Self(self.0.closest(closest))
    }

    /// See [`Make::summarize`].
    pub fn summarize(self) -> Summarize {
        self.0.summarize()
    }

    /// See [`Make::all_answers`].
    pub fn all_answers(self) -> Result<AllAnswers, SetupError> {
        self.0.all_answers()
    }
}

impl From<Digits> for Make {
    fn from(digits: Digits) -> Self {
        digits.0
    }
}

impl Solver for Digits {
    type Output = Answers;

    fn search(&self, cx: &Search) -> Answers {
        self.0.search(cx)
    }
}

/// The question for a hand of copies of one whole number.
pub(super) fn of_copies(
    rules: Rules,
    digit: Number,
    copies: usize,
    targets: Targets,
) -> Result<Query, SetupError> {
    match copies {
        _ if !digit.is_integer() || digit.is_negative() => Err(SetupError::NotADigit(digit)),
        0 => Err(SetupError::NoNumbers),
        1..=MAX_COPIES => Ok(Query::new(
            Rulebook::new(rules, false),
            vec![digit; copies].into(),
            targets.checked()?,
        )),
        _ => Err(SetupError::TooManyCopies(copies)),
    }
}
