//! Solving one step for its unknown operand.

use super::Cost;
use super::bounds::Skipped;
use super::moves::{Action, Inversion, Moves, Step, arrange, signed};
use crate::numbers::Number;

/// A value that the larger part would have to make.
pub(super) struct Need<'a> {
    pub value: &'a Number,
    pub step: &'a Step,
    pub roots: u8,
    /// The cost of the step with all its signs and roots.
    pub cost: Cost,
}

impl Inversion {
    /// Calls `visit` with each value that makes `goal` together with `smaller`. Returns whether
    /// the operation could list them; if not, every value must be tried.
    #[inline]
    pub fn solve(
        &self,
        moves: &Moves,
        goal: &Number,
        smaller: &Number,
        skipped: &mut Skipped,
        mut visit: impl FnMut(Need<'_>),
    ) -> bool {
        let (result, smaller) = (
            signed(goal, self.flipped),
            self.step.signed_smaller(smaller),
        );
        let known = self.step.known(&smaller);
        let sign_cost = if self.flipped { moves.neg_cost() } else { 0 };
        let mut offer = |operand: &Number, roots: u8, roots_cost: Cost| {
            let negated = moves.neg.is_some() && operand.is_negative();
            let step = if negated {
                self.negated_step.as_ref()
            } else {
                Some(&self.step)
            };
            if let Some(step) = step {
                let (value, cost) = (
                    &*signed(operand, negated),
                    step.cost + sign_cost + roots_cost,
                );
                visit(Need {
                    value,
                    step,
                    roots,
                    cost,
                });
            }
        };
        match &self.step.action {
            Action::Apply(binary) => {
                let Some(operands) = skipped.note(binary.invert(&result, known)) else {
                    return true;
                };
                let Some(operands) = operands.listed() else {
                    return false;
                };
                operands.iter().for_each(|operand| offer(operand, 0, 0));
            }
            Action::Shortcut(shortcut) => shortcut.invert(&result, known, |operand, roots| {
                offer(&operand, roots, shortcut.cost_of_roots(roots));
            }),
        }
        true
    }

    /// The need that `larger` meets, if it makes `goal` together with `smaller`.
    pub fn met_by<'a>(
        &'a self,
        moves: &Moves,
        goal: &Number,
        [smaller, larger]: [&'a Number; 2],
        skipped: &mut Skipped,
    ) -> Option<Need<'a>> {
        let mut steps = std::iter::once(&self.step).chain(&self.negated_step);
        let step = steps.find(|step| self.gives(step, goal, [smaller, larger], skipped))?;
        Some(Need {
            value: larger,
            step,
            roots: 0,
            cost: step.cost + Cost::from(self.flipped) * moves.neg_cost(),
        })
    }

    /// Whether `step`, which is one of this inversion's, makes `goal`. An inverse is not trusted.
    pub fn gives(
        &self,
        step: &Step,
        goal: &Number,
        [smaller, larger]: [&Number; 2],
        skipped: &mut Skipped,
    ) -> bool {
        let Action::Apply(binary) = &step.action else {
            return true;
        };
        let (smaller, larger) = (step.signed_smaller(smaller), step.signed_larger(larger));
        let result = binary.apply(arrange(step.smaller_left, &*smaller, &*larger));
        skipped
            .note(result)
            .is_some_and(|result| result == *signed(goal, self.flipped))
    }
}
