//! The targets of a running search, and the answers so far.

use rustc_hash::FxHashSet;

use super::{Count, Quest};
use crate::numbers::{Answer, Answers, Expression, Number, Targets};
use crate::{Reservation, Search, Stopped};

/// So many answers are still built after a stop, which takes no time to speak of.
pub(super) const AFTER_A_STOP: usize = 8192;

/// About what an answer takes for each number in it.
const BYTES_PER_NUMBER: usize = 200;

pub(super) struct Goals<'a> {
    targets: &'a Targets,
    pub reached: FxHashSet<Number>,
    pub answers: Vec<Answer>,
    memory: Reservation<'a>,
}

impl<'a> Goals<'a> {
    pub fn new(targets: &'a Targets, cx: &'a Search) -> Self {
        Self {
            targets,
            reached: FxHashSet::default(),
            answers: Vec::new(),
            memory: cx.reservation(),
        }
    }

    #[inline]
    pub fn wants(&self, value: &Number) -> bool {
        self.targets.contains(value) && !self.reached.contains(value)
    }

    /// How many targets are not reached, unless there is no end to them.
    pub fn missing_count(&self) -> Option<usize> {
        Some(self.targets.count()? - self.reached.len())
    }

    pub fn is_done(&self) -> bool {
        self.missing_count() == Some(0)
    }

    /// The targets that are not reached, in order.
    pub fn missing(&self) -> Vec<Number> {
        let listed = self.targets.listed();
        listed
            .filter(|target| !self.reached.contains(target))
            .collect()
    }

    /// Sets memory aside for so many `answers`, each with `uses` numbers.
    pub fn make_room(&mut self, answers: usize, uses: usize) -> Result<(), Stopped> {
        self.memory
            .grow(answers * (4 * size_of::<Number>() + uses * BYTES_PER_NUMBER))
    }

    pub fn extend(&mut self, answers: impl IntoIterator<Item = Answer>) {
        for answer in answers {
            if answer.is_exact() {
                self.reached.insert(answer.target().clone());
            }
            self.answers.push(answer);
        }
    }

    /// Puts `answers` in the place of those so far, for each target that they cover.
    pub fn replace(&mut self, answers: Vec<Answer>) {
        if !self.answers.is_empty() {
            let covered: FxHashSet<_> = answers.iter().map(Answer::target).collect();
            self.answers
                .retain(|answer| !covered.contains(answer.target()));
        }
        self.extend(answers);
    }

    pub fn conclude(self, summary: bool) -> Answers {
        let is_reached = |target: &Number| self.reached.contains(target);
        Answers::new(
            self.targets,
            self.reached.len(),
            is_reached,
            (!summary).then_some(self.answers),
        )
    }
}

impl Quest {
    /// The answer to `target`, from an expression for `value` as it is stored, if it passes the
    /// check. It can fail only if an operation breaks a promise.
    pub(super) fn answer(
        &self,
        target: &Number,
        value: &Number,
        expression: Expression,
        uses: usize,
        cx: &Search,
    ) -> Option<Answer> {
        let expression = self.moves().negated_if(value.is_negative(), expression);
        let numbers = self.hand.numbers();
        let numbers = if self.count == Count::Fewest {
            &numbers[..uses]
        } else {
            numbers
        };
        let certified = expression.certified(value, numbers, self.game.rules());
        let expression = certified
            .inspect_err(|_| cx.skip("answers that failed their check"))
            .ok()?;
        Some(Answer::new(target.clone(), value.clone(), expression, uses))
    }
}
