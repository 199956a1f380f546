//! Solving one step for its unknown operand.

use super::Cost;
use super::moves::{Action, Inversion, Moves, Step, arrange, choices, signed};
use super::skipped::Skipped;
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
pub(super) trait Pursuer<T> {
    /// A quick test, which nearly every value fails.
    fn is_promising(&mut self, smaller: T, value: &Number) -> bool;

    /// The step on `smaller` and the needed value is known to make the goal.
    fn pursue(&mut self, smaller: T, need: Need<'_>);

    /// The operation cannot list its operands for `smaller`, so each value must be tried.
    fn scan(&mut self, smaller: T);
}

impl Inversion {
    /// Tells `pursuer` which values make `goal` together with each value of `run`, which it
    /// knows by their tags.
    #[inline(always)]
    pub fn solve<'n, T: Copy>(
        &self,
        moves: &Moves,
        room: &crate::numbers::value::SizeLimit,
        goal: &Number,
        run: impl Iterator<Item = (&'n Number, T)>,
        pursuer: &mut impl Pursuer<T>,
    ) -> Skipped {
        let (result, mut skipped) = (signed(goal, self.flipped), Skipped::NOTHING);
        let magnitudes = moves.neg.is_some();
        match &self.step.action {
            Action::Apply(binary) => {
                for (smaller, tag) in run {
                    let known = self.step.signed_smaller(smaller);
                    // Matched in place: moving the result would stall on the stores that made it.
                    match &binary.invert_within(&result, self.step.known(&known), room) {
                        Ok(operands) => match operands.listed() {
                            Some(operands) => {
                                for operand in operands {
                                    skipped |= self.offer(
                                        magnitudes,
                                        goal,
                                        (smaller, tag),
                                        (operand, 0),
                                        pursuer,
                                    );
                                }
                            }
                            None => pursuer.scan(tag),
                        },
                        Err(reject) => skipped |= (*reject).into(),
                    }
                }
            }
            Action::Shortcut(shortcut) => {
                for (smaller, tag) in run {
                    let known = self.step.signed_smaller(smaller);
                    shortcut.invert(&result, self.step.known(&known), |operand, roots| {
                        self.offer(magnitudes, goal, (smaller, tag), (&operand, roots), pursuer);
                    });
                }
            }
        }
        skipped
    }

    #[inline(always)]
    fn offer<T: Copy>(
        &self,
        magnitudes: bool,
        goal: &Number,
        (smaller, tag): (&Number, T),
        (operand, roots): (&Number, u8),
        pursuer: &mut impl Pursuer<T>,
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
            if pursuer.is_promising(tag, value) && self.gives(goal, smaller, need, &mut skipped) {
                pursuer.pursue(tag, need);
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
