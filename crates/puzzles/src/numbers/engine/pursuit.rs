//! One operation of the backward search on one split: from the value that the larger part would
//! have to make to a whole expression.

use super::Cost;
use super::backward::{Backward, Best};
use super::chains::End;
use super::express::Found;
use super::hand::Split;
use super::invert::{Need, Pursuer};
use super::moves::Inversion;
use super::skipped::Skipped;
use super::table::{Entry, Table};
use crate::numbers::Number;

pub(super) struct Pursuit<'p, 'a> {
    pub search: &'p mut Backward<'a>,
    /// The goal, and the chain that is put on top of it.
    pub end: &'p End,
    pub split: Split,
    /// The table of the larger part, if it is stored.
    pub larger: Option<&'p Table>,
    pub inversion: &'p Inversion,
    /// No form that is sought in the larger part costs as much as this.
    pub below: Cost,
    pub best: &'p mut Best,
}

impl Pursuer<&Entry> for Pursuit<'_, '_> {
    #[inline(always)]
    fn is_promising(&mut self, _: &Entry, value: &Number) -> bool {
        match self.larger {
            Some(table) => table
                .get(value)
                .is_some_and(|entry| entry.form.cost < self.below),
            None => self.search.is_open(value, self.split.larger, self.below),
        }
    }

    #[inline(never)]
    fn pursue(&mut self, smaller: &Entry, need: Need<'_>) {
        let below = self
            .best
            .below
            .saturating_sub(self.cost_beside(smaller, need));
        if let Some(larger) = self.search.find(need.value, self.split.larger, below) {
            self.complete(smaller, need, larger);
        }
    }

    #[cold]
    fn scan(&mut self, smaller: &Entry) {
        let (inversion, goal) = (self.inversion, &self.end.value);
        let meets = |larger: &Number, skipped: &mut Skipped| {
            Some(
                inversion
                    .met_by(goal, &smaller.value, larger, skipped)?
                    .negated,
            )
        };
        let unsigned = Need {
            value: goal,
            negated: false,
            roots: 0,
        };
        let below = self
            .best
            .below
            .saturating_sub(self.cost_beside(smaller, unsigned));
        if let Some((larger, negated)) =
            self.search
                .scan(self.split.larger, below, inversion.invertible, meets)
        {
            self.complete(
                smaller,
                Need {
                    negated,
                    ..unsigned
                },
                larger,
            );
        }
    }
}

impl Pursuit<'_, '_> {
    /// The cost of all but the larger operand.
    fn cost_beside(&self, smaller: &Entry, need: Need<'_>) -> Cost {
        let step = self.inversion.cost_for(need, self.search.space.moves);
        self.end
            .cost
            .saturating_add(smaller.form.cost)
            .saturating_add(step)
    }

    fn complete(&mut self, smaller: &Entry, need: Need<'_>, larger: Found) {
        let (space, moves) = (self.search.space, self.search.space.moves);
        let cost = self.cost_beside(smaller, need).saturating_add(larger.cost);
        let smaller = space
            .stored(self.split.smaller)
            .sources
            .found(smaller.form, moves);
        let step = self.inversion.step_for(need);
        let joined = moves.join(step, need.roots, smaller.expression, larger.expression);
        let expression = moves.wrap(self.end.chain, joined);
        self.search.improve(self.best, Found { expression, cost });
    }
}
