//! How many targets are reached, without their answers.

use crate::numbers::Summary;
use crate::numbers::engine::{self, Query};
use crate::{Search, Solver};

/// Counts the targets that are reached and names the first that is not. This is much quicker than
/// finding their simplest answers. It is made by [`Make::summarize`](super::Make::summarize) and its namesakes.
///
/// ```
/// use puzzles::numbers::{Make, Rules};
/// use puzzles::{Budget, Solver};
///
/// let make = Make::new(1..=1000, 1..=5)?.rules(Rules::basic().subset(true));
/// let summary = make.summarize().until_first_gap(true).solve(&Budget::default()).found;
/// assert_eq!((summary.reached(), summary.first_gap()), (75, Some(76.into())));
/// # Ok::<(), puzzles::numbers::SetupError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Summarize {
    query: Query,
    until_first_gap: bool,
}

impl Summarize {
    pub(super) fn new(query: Query) -> Self {
        Self {
            query,
            until_first_gap: false,
        }
    }

    /// Sets whether the search ends at the first target that is not reached. The summary, and how
    /// the search ended, then speak only of the targets up to that one.
    pub fn until_first_gap(self, until_first_gap: bool) -> Self {
        Self {
            until_first_gap,
            ..self
        }
    }
}

impl Solver for Summarize {
    type Output = Summary;

    fn search(&self, cx: &Search) -> Summary {
        engine::summary(&self.query, cx, self.until_first_gap)
    }
}
