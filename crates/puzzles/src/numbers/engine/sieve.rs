//! What becomes of a computed value: the one place where the rules and the bounds are applied.

use super::Cost;
use super::bounds::Limits;
use super::moves::{Action, Moves, Step, arrange};
use super::skipped::Skipped;
use crate::numbers::{Number, Reject};

/// Keeps or drops the values of one size of part, on one thread.
#[derive(Debug)]
pub(super) struct Sieve<'a> {
    pub moves: &'a Moves,
    pub limits: Limits,
    pub skipped: Skipped,
}

/// What a step gives.
#[derive(Debug)]
pub(super) struct Yield {
    pub value: Number,
    /// The cost of the step with all its signs and roots.
    pub cost: Cost,
    pub roots: u8,
}

impl<'a> Sieve<'a> {
    pub fn new(moves: &'a Moves, limits: Limits) -> Self {
        let skipped = Skipped::NOTHING;
        Self {
            moves,
            limits,
            skipped,
        }
    }

    #[inline(always)]
    pub fn admit(&mut self, value: &Number) -> bool {
        let admitted = self.limits.admit(value);
        if !admitted {
            self.skipped |= Skipped::LARGE;
        }
        admitted
    }

    /// The value to keep for the result of an operation, and the cost of changing its sign.
    #[inline(always)]
    pub fn sift(&mut self, result: Result<Number, Reject>, flips: bool) -> Option<(Number, Cost)> {
        let value = self.skipped.note(result)?;
        if self.moves.neg.is_some() && value.is_negative() {
            return (flips && self.admit(&value)).then(|| (value.neg(), self.moves.neg_cost()));
        }
        (self.moves.rules.allows_step(&value) && self.admit(&value)).then_some((value, 0))
    }

    /// Takes a step with a value from the smaller part and each of those from the larger.
    #[inline(always)]
    pub fn take_each<'n, T>(
        &mut self,
        step: &Step,
        smaller: &Number,
        larger: impl Iterator<Item = (&'n Number, T)>,
        mut keep: impl FnMut(&mut Self, Yield, T),
    ) {
        let (smaller, cost) = (step.signed_smaller(smaller), step.cost);
        match &step.action {
            Action::Apply(binary) => {
                for (larger, tag) in larger {
                    let larger = step.signed_larger(larger);
                    let result = binary.apply_within(
                        arrange(step.smaller_left, &smaller, &larger),
                        &self.limits.room,
                    );
                    if let Some((value, sign_cost)) = self.sift(result, step.flips) {
                        keep(
                            self,
                            Yield {
                                value,
                                cost: cost + sign_cost,
                                roots: 0,
                            },
                            tag,
                        );
                    }
                }
            }
            Action::Shortcut(shortcut)
                if self.limits.shortcuts && shortcut.takes(step.known(&smaller)) =>
            {
                for (larger, tag) in larger {
                    let larger = step.signed_larger(larger);
                    if let Some((value, roots)) =
                        shortcut.apply(arrange(step.smaller_left, &smaller, &larger), &self.limits)
                        && self.admit(&value)
                    {
                        keep(
                            self,
                            Yield {
                                value,
                                cost: cost + shortcut.cost_of_roots(roots),
                                roots,
                            },
                            tag,
                        );
                    }
                }
            }
            Action::Shortcut(_) => {}
        }
    }

    /// Takes a step with one value from each part.
    pub fn take(&mut self, step: &Step, smaller: &Number, larger: &Number) -> Option<Yield> {
        let mut kept = None;
        self.take_each(step, smaller, [(larger, ())].into_iter(), |_, made, ()| {
            kept = Some(made)
        });
        kept
    }
}
