//! Solving a step for its unknown operand.

use super::binary::{Action, Step};
use super::screen::Screen;
use super::sign::{choices, signed};
use crate::numbers::engine::problem::{Cost, Limits};
use crate::numbers::operation::Classic;
use crate::numbers::value::SizeLimit;
use crate::numbers::{Number, Operands, Reject};

/// A step, solved for the operand from the larger part.
#[derive(Debug)]
pub(in crate::numbers) struct Inversion {
    /// With that operand as it is stored.
    pub step: Step,
    /// With that operand negated, if that is of use.
    negated_step: Option<Step>,
    /// Whether the step is to give the goal negated, at this cost.
    flip: Option<Cost>,
    /// Whether no stored value is negative.
    is_unsigned: bool,
    /// Whether the operation has an inverse at all.
    pub invertible: bool,
    /// Whether each operand that it lists is certain to give the goal, as with `+ - * /`.
    pub is_exact: bool,
    /// What estimates the unknown operand from the goal and each known one.
    pub screen: Option<Screen>,
}

/// A value that the larger part would have to make.
#[derive(Clone, Copy)]
pub(in crate::numbers) struct Need<'a> {
    pub value: &'a Number,
    /// Whether the step takes it negated.
    pub negated: bool,
    /// The square roots that a fused step takes.
    pub roots: u8,
}

impl<'a> Need<'a> {
    /// The value as it is stored, under no root.
    pub fn plain(value: &'a Number) -> Self {
        Self {
            value,
            negated: false,
            roots: 0,
        }
    }
}

impl Inversion {
    pub fn new(
        step: Step,
        negated_step: Option<Step>,
        flip: Option<Cost>,
        is_unsigned: bool,
    ) -> Self {
        let (invertible, screen) = match &step.action {
            Action::Fused(fused) => (
                true,
                Some(fused.screen(step.smaller_left, step.negates_smaller)),
            ),
            // One sample is enough: this only guides the plan, and each `Unknown` is followed up.
            Action::Apply(binary) => (
                binary.invert(&2.into(), step.known(&3.into())) != Ok(Operands::Unknown),
                screen(&step, flip.is_some()),
            ),
        };
        Self {
            is_exact: step
                .classic()
                .is_some_and(|classic| classic != Classic::Pow),
            step,
            negated_step,
            flip,
            is_unsigned,
            invertible,
            screen,
        }
    }

    /// Whether it is worth solving for `goal` under `limits`.
    #[inline]
    pub fn may_give(&self, goal: &Number, limits: &Limits) -> bool {
        match &self.step.action {
            Action::Apply(_) => true,
            Action::Fused(fused) => limits.fused && fused.may_give(goal),
        }
    }

    /// Calls `visit` with each value that may make `goal` together with `smaller`. Returns whether
    /// those are all; if not, every value must be tried.
    #[inline(always)]
    pub fn solve(
        &self,
        goal: &Number,
        smaller: &Number,
        limit: &SizeLimit,
        mut visit: impl FnMut(Need<'_>),
    ) -> Result<bool, Reject> {
        let (mut first, mut second) = (None, None);
        let result = signed(goal, self.flip.is_some(), &mut first);
        let known = self
            .step
            .known(signed(smaller, self.step.negates_smaller, &mut second));
        let mut offer = |operand: &Number, roots| {
            let negated = self.is_unsigned && operand.is_negative();
            if !negated || self.negated_step.is_some() {
                visit(Need {
                    value: signed(operand, negated, &mut None),
                    negated,
                    roots,
                });
            }
        };
        match &self.step.action {
            // Matched in place: moving the result would stall on the stores that made it.
            Action::Apply(binary) => match &binary.invert_within(result, known, limit) {
                Ok(operands) => match operands.listed() {
                    Some(operands) => operands.iter().for_each(|operand| offer(operand, 0)),
                    None => return Ok(false),
                },
                Err(reject) => return Err(*reject),
            },
            Action::Fused(fused) => fused.invert(result, known, limit, |operand, roots| {
                offer(&operand, roots)
            }),
        }
        Ok(true)
    }

    /// Whether the step on `smaller` and the needed value makes `goal`.
    #[inline(never)]
    pub fn confirms(
        &self,
        goal: &Number,
        smaller: &Number,
        need: Need<'_>,
        limit: &SizeLimit,
    ) -> Result<bool, Reject> {
        let step = self.step_for(need);
        let Action::Apply(binary) = &step.action else {
            return Ok(true);
        };
        let result = step.with_operands(smaller, need.value, |operands| {
            binary.apply_within(operands, limit)
        })?;
        Ok(result == *signed(goal, self.flip.is_some(), &mut None))
    }

    /// The ways in which the step can take `larger`.
    pub fn signed_operands<'a>(
        &self,
        larger: &'a Number,
    ) -> impl Iterator<Item = Need<'a>> + use<'a> {
        choices(self.negated_step.is_some()).map(move |negated| Need {
            negated,
            ..Need::plain(larger)
        })
    }

    pub fn step_for(&self, need: Need<'_>) -> &Step {
        self.negated_step
            .as_ref()
            .filter(|_| need.negated)
            .unwrap_or(&self.step)
    }

    /// The cost of the step with all its signs and roots.
    pub fn cost_for(&self, need: Need<'_>) -> Cost {
        let roots = match &self.step.action {
            Action::Apply(_) => 0,
            Action::Fused(fused) => fused.cost_of_roots(need.roots),
        };
        (self.step_for(need).cost + self.flip.unwrap_or(0)).saturating_add(roots)
    }
}

fn screen(step: &Step, flipped: bool) -> Option<Screen> {
    let like_signs = flipped == step.negates_smaller;
    Some(match (step.classic()?, step.smaller_left) {
        (Classic::Add, _) | (Classic::Sub, true) => Screen::sum(like_signs),
        (Classic::Sub, false) => Screen::sum(!like_signs),
        (Classic::Mul, _) => Screen::Quotient,
        (Classic::Div, true) => Screen::ReversedQuotient,
        (Classic::Div, false) => Screen::Product,
        (Classic::Pow, true) => Screen::Log,
        (Classic::Pow, false) => Screen::Root {
            inverse: step.negates_smaller,
        },
        _ => return None,
    })
}
