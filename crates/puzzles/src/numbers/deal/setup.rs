//! What the parts of a deal share: its settings, and the searches that it asks of the engine.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::float_solver::{self, FloatSolver};
use super::source::Source;
use crate::numbers::answers::Answer;
use crate::numbers::difficulty::Rater;
use crate::numbers::rules::Rules;
use crate::numbers::solvers::{Batch, Make};
use crate::numbers::targets::Targets;
use crate::numbers::tuning::DEALT_SIMPLEST_UP_TO;
use crate::numbers::value::Number;
use crate::{Search, Solver, Stopped};

/// One puzzle of a [`Deal`](super::Deal).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dealt {
    /// The hand.
    pub numbers: Vec<Number>,
    /// What is to be made of it.
    pub target: Number,
    /// A way to reach the target, or `None` if it is proved that there is none.
    pub answer: Option<Answer>,
    /// See [`Rater`]. A puzzle with no answer has none.
    pub difficulty: Option<f64>,
}

/// What makes two puzzles the same: the target, and the numbers in any order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Identity(Box<[Number]>);

impl Identity {
    pub fn of(target: &Number, numbers: &[Number]) -> Self {
        let mut all: Box<[Number]> = [target].into_iter().chain(numbers).cloned().collect();
        all[1..].sort_unstable();
        Self(all)
    }
}

pub(super) type Puzzles = FxHashSet<Identity>;

/// The kind of puzzle that is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Solvable,
    Unsolvable,
}

/// What the engine made of a hand and a target.
pub(super) enum Tried {
    Dealt(Dealt),
    /// The puzzle is of the other kind.
    Missed,
    /// It may have no answer, but the search was bounded.
    Unproved,
}

pub(super) struct Setup<'a> {
    pub source: &'a Source,
    pub targets: &'a Targets,
    pub rules: &'a Rules,
    pub batch: Batch,
}

impl Setup<'_> {
    /// The targets, if they are a range of integers or one.
    pub fn range(&self) -> Option<RangeInclusive<i64>> {
        match self.targets {
            Targets::One(target) => target.to_i64().map(|target| target..=target),
            Targets::Range(range) => Some(range.clone()),
            _ => None,
        }
    }

    /// The solver in floats for hands of `size`, if there is one.
    pub fn float_solver(&self, size: usize) -> Option<FloatSolver> {
        let fits = size <= float_solver::MOST_NUMBERS
            && self.source.is_within(float_solver::LARGEST_NUMBER);
        FloatSolver::new(self.rules).filter(|_| fits && self.range().is_some())
    }

    fn make(&self, targets: Targets, numbers: &[Number]) -> Make {
        let make = self.batch.make(targets, numbers);
        make.expect("the deal has checked its hands and targets")
    }

    /// The targets that make a puzzle of this kind with `numbers`, in rising order.
    pub fn targets_for(
        &self,
        kind: Kind,
        numbers: &[Number],
        float_solver: Option<FloatSolver>,
        cx: &Search,
    ) -> Vec<Number> {
        let reached = match float_solver.zip(self.range()) {
            Some((float_solver, range)) => Vec::from_iter(
                float_solver
                    .reached(numbers, &range)
                    .into_iter()
                    .map(Number::from),
            ),
            None => self.make(self.targets.clone(), numbers).reached(cx),
        };
        let is_missed = |target: &Number| reached.binary_search(target).is_err();
        match kind {
            Kind::Solvable => reached,
            Kind::Unsolvable => self.targets.listed().filter(is_missed).collect(),
        }
    }

    /// Solves and rates one puzzle, or proves that it has no answer.
    pub fn try_puzzle(
        &self,
        kind: Kind,
        numbers: &[Number],
        target: &Number,
        cx: &Search,
    ) -> Result<Tried, Stopped> {
        cx.step(0)?;
        let make = self.make(Targets::One(target.clone()), numbers);
        let dealt = |answer: Option<Answer>| {
            let go_on = || cx.step(1);
            let rate =
                |answer| Rater::try_new(self.rules, numbers, go_on)?.try_difficulty(answer, go_on);
            Ok::<_, Stopped>(Tried::Dealt(Dealt {
                numbers: numbers.to_vec(),
                target: target.clone(),
                difficulty: answer.as_ref().map(rate).transpose()?,
                answer,
            }))
        };
        let tried = if kind == Kind::Solvable {
            let answers = make
                .any_answer(numbers.len() > DEALT_SIMPLEST_UP_TO)
                .search(cx);
            // An answer that a limit cut short might not be the one that the seed stands for.
            cx.step(1)?;
            let answer = answers.iter().next().cloned();
            answer.map_or(Ok(Tried::Missed), |answer| dealt(Some(answer)))?
        } else {
            let proof = cx.attempt(u64::MAX, |cx| make.summarize().search(cx));
            cx.step(1)?;
            match proof.found.reached() {
                0 if proof.end.is_exhaustive() => dealt(None)?,
                0 => Tried::Unproved,
                _ => Tried::Missed,
            }
        };
        Ok(tried)
    }
}
