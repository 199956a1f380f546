//! Targets from given numbers.

use std::sync::{Arc, LazyLock};

use super::all_answers::AllAnswers;
use super::error::SetupError;
use super::summarize::Summarize;
use crate::numbers::engine::{self, MAX_DIFFERENT, Numbers, Query, Rulebook};
use crate::numbers::{Answers, Number, Rules, Targets};
use crate::{Search, Solver};

/// Makes each target from the given numbers, as in the 24 game, Countdown and the year game.
///
/// A target gets the simplest answer that is found: with the fewest numbers where some may be left
/// out, and then at the least [cost](crate::numbers::Answer::cost). With `+ - * /` and no decimals,
/// an answer with no negative and no fractional step comes before a cheaper one that has such a step.
/// For those operations and up to seven numbers the simplest answer is always
/// [proved](crate::numbers::Answer::is_simplest), and does not depend on the other targets.
///
/// ```
/// use puzzles::numbers::{Make, Rules};
/// use puzzles::{Budget, End, Solver};
///
/// let game = Make::new(24, [3, 3, 8, 8])?.solve(&Budget::default());
/// assert_eq!(game.found.reached(), 1);
///
/// let round = Make::new(999, [1, 1, 2, 2, 3, 3])?.rules(Rules::countdown());
/// let round = round.solve(&Budget::default());
/// assert_eq!((round.found.reached(), round.end), (0, End::Exhaustive));
/// # Ok::<(), puzzles::numbers::SetupError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Make(pub(super) Query);

impl Make {
    /// The most numbers in a hand.
    pub const MAX_NUMBERS: usize = MAX_DIFFERENT;

    /// The question under [`Rules::basic`].
    pub fn new(
        targets: impl Into<Targets>,
        numbers: impl IntoIterator<Item = impl Into<Number>>,
    ) -> Result<Self, SetupError> {
        static BASIC: LazyLock<Arc<Rulebook>> =
            LazyLock::new(|| Rulebook::new(Rules::basic(), false));
        Self::under(Arc::clone(&BASIC), targets.into(), numbers)
    }

    pub(super) fn under(
        rulebook: Arc<Rulebook>,
        targets: Targets,
        numbers: impl IntoIterator<Item = impl Into<Number>>,
    ) -> Result<Self, SetupError> {
        let numbers: Numbers = numbers.into_iter().map(Into::into).collect();
        if let Some(root) = numbers.iter().find(|number| !number.is_rational()) {
            return Err(SetupError::NotRational(root.clone()));
        }
        match numbers.len() {
            0 => Err(SetupError::NoNumbers),
            1..=Self::MAX_NUMBERS => Ok(Self(Query::new(rulebook, numbers, targets.checked()?))),
            count => Err(SetupError::TooManyNumbers(count)),
        }
    }

    /// Plays by these rules.
    pub fn rules(mut self, rules: impl Into<Rules>) -> Self {
        self.0.rulebook = Rulebook::new(rules.into(), false);
        self
    }

    /// Sets whether a target that is out of reach gets the nearest value that can be made, the lower
    /// of two. It does not count as reached. A search that is stopped gives the nearest that it has.
    pub fn closest(mut self, closest: bool) -> Self {
        self.0.closest = closest;
        self
    }

    /// Sets whether any answer will do, so that no time is spent on finding a simpler one.
    pub fn any_answer(mut self, any_answer: bool) -> Self {
        self.0.any_answer = any_answer;
        self
    }

    /// Asks only how many targets are reached, and for the first that is not.
    pub fn summarize(self) -> Summarize {
        Summarize::new(self.0)
    }

    /// Asks for every different answer. The rules must have no unary operation.
    pub fn all_answers(self) -> Result<AllAnswers, SetupError> {
        AllAnswers::new(self)
    }

    /// The targets that are reached, in rising order.
    pub(crate) fn reached(&self, cx: &Search) -> Vec<Number> {
        engine::reached(&self.0, cx)
    }
}

impl Solver for Make {
    type Output = Answers;

    fn search(&self, cx: &Search) -> Answers {
        engine::answers(&self.0, cx)
    }
}
