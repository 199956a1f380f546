//! What becomes of a computed value: the one place where the rules and the bounds are applied.

use super::Cost;
use super::bounds::{Limits, Skipped};
use super::moves::{Action, Moves, Step, arrange};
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

    #[inline]
    pub fn admit(&mut self, value: &Number) -> bool {
        let admitted = self.limits.admit(value);
        if !admitted {
            self.skipped |= Skipped::LARGE;
        }
        admitted
    }

    /// The value to keep for the result of an operation, and the cost of changing its sign.
    #[inline]
    pub fn sift(&mut self, result: Result<Number, Reject>, flips: bool) -> Option<(Number, Cost)> {
        let value = self.skipped.note(result)?;
        if self.moves.neg.is_some() && value.is_negative() {
            return (flips && self.admit(&value)).then(|| (value.neg(), self.moves.neg_cost()));
        }
        (self.moves.rules.allows_step(&value) && self.admit(&value)).then_some((value, 0))
    }

    /// Takes a step with a value from the smaller part and one from the larger.
    #[inline]
    pub fn take(&mut self, step: &Step, smaller: &Number, larger: &Number) -> Option<Yield> {
        let (smaller, larger) = (step.signed_smaller(smaller), step.signed_larger(larger));
        let operands = arrange(step.smaller_left, &*smaller, &*larger);
        let (value, extra, roots) = match &step.action {
            Action::Apply(binary) => {
                let (value, sign_cost) = self.sift(binary.apply(operands), step.flips)?;
                (value, sign_cost, 0)
            }
            Action::Shortcut(_) if !self.limits.shortcuts => return None,
            Action::Shortcut(shortcut) => {
                let (value, roots) = shortcut.apply(operands, &self.limits)?;
                (
                    self.sift(Ok(value), false)?.0,
                    shortcut.cost_of_roots(roots),
                    roots,
                )
            }
        };
        let cost = step.cost + extra;
        Some(Yield { value, cost, roots })
    }
}
