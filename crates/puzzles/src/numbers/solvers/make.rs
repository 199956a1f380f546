//! Targets from given numbers.

use std::sync::{Arc, LazyLock};

use smallvec::SmallVec;

use super::{SetupError, Summarize};
use crate::numbers::engine::{Count, Game, Hand, Quest};
use crate::numbers::{Answer, Answers, Number, Rules, Targets};
use crate::random::Random;
use crate::{Search, Solver};

/// Makes each target from the given numbers, as in the 24 game, Countdown and the year game.
///
/// A target gets the simplest answer that is found: with the fewest numbers where some may be
/// left out, and then at the least [cost](crate::numbers::Spec::with_cost).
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
pub struct Make {
    /// In the order in which they were given, which other rules may ask for.
    numbers: SmallVec<[Number; 6]>,
    quest: Quest,
}

impl Make {
    /// The most numbers in a hand.
    pub const MAX_NUMBERS: usize = Hand::MAX_DIFFERENT;

    /// The question under [`Rules::basic`].
    pub fn new(
        targets: impl Into<Targets>,
        numbers: impl IntoIterator<Item = impl Into<Number>>,
    ) -> Result<Self, SetupError> {
        static BASIC: LazyLock<Arc<Game>> = LazyLock::new(|| Game::new(&Rules::basic(), false));
        Self::in_game(Arc::clone(&BASIC), targets.into(), numbers)
    }

    pub(super) fn in_game(
        game: Arc<Game>,
        targets: Targets,
        numbers: impl IntoIterator<Item = impl Into<Number>>,
    ) -> Result<Self, SetupError> {
        let numbers: SmallVec<[Number; 6]> = numbers.into_iter().map(Into::into).collect();
        if let Some(root) = numbers.iter().find(|number| !number.is_rational()) {
            return Err(SetupError::NotRational(root.clone()));
        }
        match numbers.len() {
            0 => Err(SetupError::NoNumbers),
            1..=Self::MAX_NUMBERS => Self::unlimited(game, targets, &numbers, Count::AsTheRulesSay),
            count => Err(SetupError::TooManyNumbers(count)),
        }
    }

    /// For numbers that the caller has checked.
    pub(super) fn unlimited(
        game: Arc<Game>,
        targets: Targets,
        numbers: &[Number],
        count: Count,
    ) -> Result<Self, SetupError> {
        let quest = Quest {
            hand: Hand::new(numbers, game.rules()),
            game,
            targets: targets.checked()?,
            count,
            summary: false,
            closest: false,
            all_answers: false,
        };
        let numbers = numbers.into();
        Ok(Self { numbers, quest })
    }

    /// Plays by these rules. If they have a unary operation, each target gets one answer even
    /// after [`all_answers`](Self::all_answers).
    pub fn rules(mut self, rules: impl Into<Rules>) -> Self {
        let rules = rules.into();

        self.quest.hand = Hand::new(&self.numbers, &rules);
        self.quest.game = Game::new(&rules, false);
        self.quest.all_answers &= rules.operations().unary().is_empty();
        self
    }

    /// Sets whether only the number of targets that are reached and the first gap are wanted,
    /// which is quicker.
    pub fn summary(mut self, summary: bool) -> Self {
        self.quest.summary = summary;
        self
    }

    /// Sets whether a target that is out of reach gets the nearest integer or fraction that can
    /// be made, the lower of two. It does not count as reached.
    pub fn closest(mut self, closest: bool) -> Self {
        self.quest.closest = closest;
        self
    }

    /// Asks for every different answer. Two are the same if they are equal as formulas, with a
    /// letter for each different number. Set the [rules](Self::rules) first: they must have no
    /// unary operation.
    pub fn all_answers(mut self) -> Result<Self, SetupError> {
        if let Some(unary) = self.quest.game.rules().operations().unary().first() {
            return Err(SetupError::UnaryOperation(unary.spec().name().into()));
        }
        self.quest.all_answers = true;
        Ok(self)
    }

    /// Asks only how many targets are reached, and for the first that is not.
    pub fn summarize(self) -> Summarize {
        Summarize::new(self)
    }

    /// Sets whether any answer will do, so that no time is spent on finding a simpler one.
    pub fn any_answer(self, _any_answer: bool) -> Self {
        self
    }

    /// The targets that are reached, in rising order.
    pub(crate) fn reached(&self, cx: &Search) -> Vec<Number> {
        self.search(cx)
            .iter()
            .map(|answer| answer.target().clone())
            .collect()
    }

    /// A random target that the numbers reach, with its simplest answer.
    pub(crate) fn random_answer(&self, random: &mut Random, cx: &Search) -> Option<Answer> {
        self.quest.random_answer(random, cx)
    }
}

impl Solver for Make {
    type Output = Answers;

    fn search(&self, cx: &Search) -> Answers {
        self.quest.run(cx)
    }
}
