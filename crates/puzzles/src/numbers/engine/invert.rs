//! Solving one step for its unknown operand.

use super::Cost;
use super::moves::{Action, Inversion, Moves, Step, arrange, choices, signed};
use super::skipped::Skipped;
use super::table::Entry;
use crate::numbers::Number;

/// A value that the larger part would have to make.
#[derive(Clone, Copy)]
pub(super) struct Need<'a> {
    pub value: &'a Number,
    /// Whether the step takes it negated.
    pub negated: bool,
    pub roots: u8,
}

/// Who hears what an inversion needs.
pub(super) trait Pursuer<'e> {
    /// A quick test, which nearly every value fails.
    fn is_promising(&mut self, value: &Number) -> bool;

    /// The step on `smaller` and the needed value is known to make the goal.
    fn pursue(&mut self, smaller: &'e Entry, need: Need<'_>);

    /// The operation cannot list its operands for `smaller`, so each value must be tried.
    fn scan(&mut self, smaller: &'e Entry);
}

impl Inversion {
    /// Tells `pursuer` which values make `goal` together with each entry of `run`.
    #[inline(always)]
    pub fn solve<'e>(
        &self,
        moves: &Moves,
        goal: &Number,
        run: impl Iterator<Item = &'e Entry>,
        pursuer: &mut impl Pursuer<'e>,
    ) -> Skipped {
        let (result, mut skipped) = (signed(goal, self.flipped), Skipped::NOTHING);
        let magnitudes = moves.neg.is_some();
        match &self.step.action {
            Action::Apply(binary) => {
                for smaller in run {
                    let known = self.step.signed_smaller(&smaller.value);
                    // Matched in place: moving the result would stall on the stores that made it.
                    match &binary.invert(&result, self.step.known(&known)) {
                        Ok(operands) => match operands.listed() {
                            Some(operands) => {
                                for operand in operands {
                                    skipped |= self.offer(
                                        magnitudes,
                                        goal,
                                        smaller,
                                        (operand, 0),
                                        pursuer,
                                    );
                                }
                            }
                            None => pursuer.scan(smaller),
                        },
                        Err(reject) => skipped |= (*reject).into(),
                    }
                }
            }
            Action::Shortcut(shortcut) => {
                for smaller in run {
                    let known = self.step.signed_smaller(&smaller.value);
                    shortcut.invert(&result, self.step.known(&known), |operand, roots| {
                        self.offer(magnitudes, goal, smaller, (&operand, roots), pursuer);
                    });
                }
            }
        }
        skipped
    }

    #[inline(always)]
    fn offer<'e>(
        &self,
        magnitudes: bool,
        goal: &Number,
        smaller: &'e Entry,
        (operand, roots): (&Number, u8),
        pursuer: &mut impl Pursuer<'e>,
    ) -> Skipped {
        let (negated, mut skipped) = (magnitudes && operand.is_negative(), Skipped::NOTHING);
        if !negated || self.negated_step.is_some() {
            let value = &*signed(operand, negated);
            let need = Need {
                value,
                negated,
                roots,
            };
            // An inverse is not trusted.
            if pursuer.is_promising(value) && self.gives(goal, &smaller.value, need, &mut skipped) {
                pursuer.pursue(smaller, need);
            }
        }
        skipped
    }

    /// The need that `larger` meets, if it makes `goal` together with `smaller`.
    pub fn met_by<'a>(
        &self,
        goal: &Number,
        smaller: &Number,
        larger: &'a Number,
        skipped: &mut Skipped,
    ) -> Option<Need<'a>> {
        let signs = choices(self.negated_step.is_some()).iter();
        let mut needs = signs.map(|&negated| Need {
            value: larger,
            negated,
            roots: 0,
        });
        needs.find(|&need| self.gives(goal, smaller, need, skipped))
    }

    pub fn step_for(&self, need: Need<'_>) -> &Step {
        self.negated_step
            .as_ref()
            .filter(|_| need.negated)
            .unwrap_or(&self.step)
    }

    /// The cost of the step with all its signs and roots.
    pub fn cost_for(&self, need: Need<'_>, moves: &Moves) -> Cost {
        let roots = match &self.step.action {
            Action::Apply(_) => 0,
            Action::Shortcut(shortcut) => shortcut.cost_of_roots(need.roots),
        };
        self.step_for(need).cost + Cost::from(self.flipped) * moves.neg_cost() + roots
    }

    #[inline(never)]
    fn gives(
        &self,
        goal: &Number,
        smaller: &Number,
        need: Need<'_>,
        skipped: &mut Skipped,
    ) -> bool {
        let step = self.step_for(need);
        let Action::Apply(binary) = &step.action else {
            return true;
        };
        let (smaller, larger) = (step.signed_smaller(smaller), step.signed_larger(need.value));
        let result = binary.apply(arrange(step.smaller_left, &*smaller, &*larger));
        skipped
            .note(result)
            .is_some_and(|result| result == *signed(goal, self.flipped))
    }
}
