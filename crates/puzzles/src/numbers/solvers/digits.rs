//! Targets from a fixed number of copies of one digit.

use super::{Make, SetupError, Summarize, copies_of};
use crate::numbers::engine::{Count, Game, Hand};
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
    pub const MAX_COPIES: usize = Hand::MAX_SIZE;

    /// The question under [`Rules::classic`]. The digit may be any whole number, which joins only
    /// if it is below 10.
    pub fn new(
        digit: impl Into<Number>,
        copies: usize,
        targets: impl Into<Targets>,
    ) -> Result<Self, SetupError> {
        let (game, numbers) = (
            Game::new(&Rules::classic(), false),
            copies_of(digit.into(), copies)?,
        );
        Make::unlimited(game, targets.into(), &numbers, Count::AsTheRulesSay).map(Self)
    }

    /// See [`Make::rules`].
    pub fn rules(self, rules: impl Into<Rules>) -> Self {
        Self(self.0.rules(rules))
    }

    /// See [`Make::summary`].
    pub fn summary(self, summary: bool) -> Self {
        Self(self.0.summary(summary))
    }

    /// See [`Make::summarize`].
    pub fn summarize(self) -> Summarize {
        self.0.summarize()
    }

    /// See [`Make::closest`].
    pub fn closest(self, closest: bool) -> Self {
        Self(self.0.closest(closest))
    }

    /// See [`Make::all_answers`].
    pub fn all_answers(self) -> Result<Self, SetupError> {
        self.0.all_answers().map(Self)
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
