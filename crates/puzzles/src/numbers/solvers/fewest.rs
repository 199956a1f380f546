//! Targets from as few copies of a digit as possible.

use super::{Digits, Make, SetupError, Summarize, copies_of};
use crate::numbers::engine::{Count, Game};
use crate::numbers::{Answers, Number, Rules, Targets};
use crate::{Search, Solver};

/// Writes each target with as few copies of a digit as possible, as in Tchisla.
///
/// Each answer has the fewest copies within the bounds of the search, also after a stop.
///
/// ```
/// use puzzles::numbers::Fewest;
/// use puzzles::{Budget, Solver};
///
/// let answers = Fewest::new(93, 4)?.solve(&Budget::default()).found;
/// assert_eq!(answers.iter().next().map(|answer| answer.uses()), Some(4));
/// # Ok::<(), puzzles::numbers::SetupError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Fewest(Make);

impl Fewest {
    /// The question under [`Rules::tchisla`].
    pub fn new(targets: impl Into<Targets>, digit: impl Into<Number>) -> Result<Self, SetupError> {
        let (targets, numbers) = (targets.into(), copies_of(digit.into(), Digits::MAX_COPIES)?);
        if targets == Targets::All {
            return Err(SetupError::EndlessTargets);
        }
        Make::unlimited(
            Game::new(&Rules::tchisla(), false),
            targets,
            &numbers,
            Count::Fewest,
        )
        .map(Self)
    }

    /// Plays by these rules.
    pub fn rules(self, rules: impl Into<Rules>) -> Self {
        Self(self.0.rules(rules))
    }

    /// See [`Make::summarize`].
    pub fn summarize(self) -> Summarize {
        self.0.summarize()
    }

    /// See [`Make::summary`].
    pub fn summary(self, summary: bool) -> Self {
        Self(self.0.summary(summary))
    }
}

impl Solver for Fewest {
    type Output = Answers;

    fn search(&self, cx: &Search) -> Answers {
        self.0.search(cx)
    }
}
