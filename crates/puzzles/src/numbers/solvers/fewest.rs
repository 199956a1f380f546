//! Targets from as few copies of a digit as possible.

use super::digits::of_copies;
use super::error::SetupError;
use super::make::Make;
use super::summarize::Summarize;
use crate::numbers::engine::{MAX_COPIES, Query};
use crate::numbers::{Answers, Number, Rules, Targets};
use crate::{Search, Solver};

/// Writes each target with as few copies of a digit as possible, as in Tchisla.
///
/// Each answer has the fewest copies within the bounds of the search. After a stop, the whole
/// targets that it had not reached get an answer that may have more.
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
    /// The question under [`Rules::tchisla`]. The digit may be any whole number, which joins only
    /// if it is below 10.
    pub fn new(targets: impl Into<Targets>, digit: impl Into<Number>) -> Result<Self, SetupError> {
        let query = of_copies(Rules::tchisla(), digit.into(), MAX_COPIES, targets.into())?;
        if query.targets == Targets::All {
            return Err(SetupError::EndlessTargets);
        }
        Ok(Self(Make(Query {
            fewest: true,
            ..query
        })))
    }

    /// Plays by these rules.
    pub fn rules(self, rules: impl Into<Rules>) -> Self {
        Self(self.0.rules(rules))
    }

    /// See [`Make::summarize`].
    pub fn summarize(self) -> Summarize {
        self.0.summarize()
    }
}

impl Solver for Fewest {
    type Output = Answers;

    fn search(&self, cx: &Search) -> Answers {
        self.0.search(cx)
    }
}
