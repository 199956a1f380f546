//! A question, with all its options.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::rulebook::Rulebook;
use crate::Search;
use crate::numbers::check::certify;
use crate::numbers::engine::problem::{Numbers, marks_cost};
use crate::numbers::tuning::{EFFORT_FACTOR, SMALL_HAND};
use crate::numbers::{Answer, Expression, Number, Rules, Targets};

#[derive(Clone, Debug)]
pub(in crate::numbers) struct Query {
    pub rulebook: Arc<Rulebook>,
    /// In the order in which they were given.
    pub numbers: Numbers,
    pub targets: Targets,
    /// Whether the numbers are copies of one, of which as few as possible are to be used.
    pub fewest: bool,
    pub closest: bool,
    pub any_answer: bool,
}

impl Query {
    /// The question for one simplest answer to each target.
    pub fn new(rulebook: Arc<Rulebook>, numbers: Numbers, targets: Targets) -> Self {
        Self {
            rulebook,
            numbers,
            targets,
            fewest: false,
            closest: false,
            any_answer: false,
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rulebook.rules
    }

    /// Whether an answer may leave numbers out.
    pub(super) fn is_subset(&self) -> bool {
        self.fewest || self.rules().is_subset()
    }

    /// How many numbers an answer may use.
    pub(super) fn sizes(&self) -> RangeInclusive<usize> {
        (if self.is_subset() {
            1
        } else {
            self.numbers.len()
        })..=self.numbers.len()
    }

    /// Whether the simplest answers with `+ - * /` are always proved.
    pub(super) fn is_small(&self) -> bool {
        self.numbers.len() <= SMALL_HAND
    }

    /// The effort above the least.
    pub(super) fn more_effort(&self) -> u8 {
        crate::cast::narrow(self.rules().effort() - 1)
    }

    /// What `ticks` at the least effort become at this one.
    pub(super) fn at_effort(&self, ticks: f64) -> f64 {
        (0..self.more_effort()).fold(ticks, |ticks, _| ticks * EFFORT_FACTOR)
    }

    /// The answer for `value` from `uses` numbers, if `expression` passes the check. It can fail only
    /// if an operation breaks a promise.
    pub(super) fn answer(
        &self,
        value: Number,
        expression: Expression,
        uses: usize,
        cx: &Search,
    ) -> Option<Answer> {
        let numbers = if self.fewest {
            &self.numbers[..uses]
        } else {
            &self.numbers
        };
        let checked = certify(expression, &value, numbers, self.rules());
        let expression = checked
            .inspect_err(|_| cx.skip("answers that failed their check"))
            .ok()?;
        let operations = expression.operations().map(|spec| usize::from(spec.cost()));
        let marks = expression
            .literals()
            .map(|literal| usize::from(marks_cost(literal)));
        let joined_digits = uses - expression.literals().count();
        let cost = operations.chain(marks).sum::<usize>() + joined_digits;
        Some(Answer::new(value, expression, uses, cost))
    }
}
