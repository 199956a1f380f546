//! A binary operation as a step from the values of the two parts of a split.

use super::fused::Fused;
use super::screen::Screen;
use super::sign::signed;
use crate::numbers::engine::problem::{Cost, Limits, Side};
use crate::numbers::operation::Classic;
use crate::numbers::tuning::FOREIGN_STEP;
use crate::numbers::value::Basic;
use crate::numbers::{Binary, Known, Number};

#[derive(Clone, Debug)]
pub(in crate::numbers) enum Action {
    Apply(Binary),
    Fused(Fused),
}

/// A binary operation, with the place and the sign that each operand is given.
#[derive(Clone, Debug)]
pub(in crate::numbers) struct Step {
    pub action: Action,
    /// Which of `+ - * /` it is, if it changes no sign.
    pub basic: Option<Basic>,
    /// Whether the value from the smaller part is the left operand.
    pub smaller_left: bool,
    pub negates_smaller: bool,
    pub negates_larger: bool,
    /// Whether a negative result stands for its magnitude.
    pub flips: bool,
    pub commutative: bool,
    pub cost: Cost,
}

impl Step {
    /// Whether the step is taken where the smaller part may stand on `side`. In a free order, a
    /// commutative operation has the larger part on the left, where it needs fewer brackets.
    #[inline]
    pub fn suits(&self, side: Side) -> bool {
        match side {
            Side::Left => self.smaller_left,
            Side::Right => !self.smaller_left,
            Side::Either => !(self.commutative && self.smaller_left),
        }
    }

    /// Calls `apply` with the left operand and the right one. They are lent, not returned, since
    /// moving a number that was just written stalls the processor for longer than a step takes.
    #[inline(always)]
    pub fn with_operands<T>(
        &self,
        smaller: &Number,
        larger: &Number,
        apply: impl FnOnce([&Number; 2]) -> T,
    ) -> T {
        let (mut first, mut second) = (None, None);
        let smaller = signed(smaller, self.negates_smaller, &mut first);
        let larger = signed(larger, self.negates_larger, &mut second);
        apply(arrange(self.smaller_left, smaller, larger))
    }

    /// The operand from the smaller part, as an inverse takes it.
    #[inline]
    pub fn known<'a>(&self, smaller: &'a Number) -> Known<'a> {
        if self.smaller_left {
            Known::Left(smaller)
        } else {
            Known::Right(smaller)
        }
    }

    /// What estimates its result from the smaller operand and each larger one.
    pub fn screen(&self) -> Option<Screen> {
        Some(match (self.classic()?, self.smaller_left) {
            (Classic::Add, _) => Screen::sum(self.negates_smaller != self.negates_larger),
            (Classic::Sub, _) => Screen::sum(self.negates_smaller == self.negates_larger),
            (Classic::Mul, _) => Screen::Product,
            (Classic::Div, true) => Screen::Quotient,
            (Classic::Div, false) => Screen::ReversedQuotient,
            (Classic::Pow, true) => Screen::Power {
                inverse: self.negates_larger,
            },
            (Classic::Pow, false) => Screen::ReversedPower {
                inverse: self.negates_smaller,
            },
            _ => return None,
        })
    }

    /// The ticks that taking it is charged. A user's operation may be slow, and the limits of the
    /// search are then looked at more often.
    #[inline]
    pub fn charge(&self) -> u64 {
        match &self.action {
            Action::Apply(binary) if binary.classic().is_none() => FOREIGN_STEP,
            _ => 1,
        }
    }

    /// Whether it can give anything with this operand, under `limits`.
    #[inline]
    pub fn takes(&self, smaller: &Number, limits: &Limits) -> bool {
        match &self.action {
            Action::Apply(_) => true,
            Action::Fused(fused) => {
                limits.fused
                    && fused.takes(self.known(signed(smaller, self.negates_smaller, &mut None)))
            }
        }
    }

    /// A number below 4 for where the operands stand, and whether one is negated.
    #[inline]
    pub fn operand_layout(&self) -> usize {
        2 * usize::from(self.smaller_left)
            + usize::from(self.negates_smaller || self.negates_larger)
    }

    #[inline]
    pub fn is_rooted_power(&self) -> bool {
        matches!(self.action, Action::Fused(Fused::RootedPower { .. }))
    }

    /// Whether both are sums or differences, or both are products or quotients.
    #[inline]
    pub fn associates_with(&self, other: &Self) -> bool {
        use Classic::{Add, Div, Mul, Sub};
        let both = self.classic().zip(other.classic());
        matches!(both, Some((Add | Sub, Add | Sub) | (Mul | Div, Mul | Div)))
    }

    pub fn classic(&self) -> Option<Classic> {
        match &self.action {
            Action::Apply(binary) => binary.classic(),
            Action::Fused(_) => None,
        }
    }
}

/// The left operand and the right one.
#[inline]
pub(in crate::numbers) fn arrange<T>(smaller_left: bool, smaller: T, larger: T) -> [T; 2] {
    if smaller_left {
        [smaller, larger]
    } else {
        [larger, smaller]
    }
}
