//! The rules compiled into lists for the hot loops.
//!
//! Where `neg` is allowed, only magnitudes are stored, and a sign is put back where an operation
//! says that it matters. That halves each table, and leaves `+ - * /` with five results for each
//! pair of values instead of twenty-four.

use std::borrow::Cow;

use super::Cost;
use super::hand::Side;
use super::shortcuts::Shortcut;
use crate::numbers::operation::Classic;
use crate::numbers::{Binary, Known, Number, Operands, Rules, Signs, Spec, Unary};

#[derive(Debug)]
pub(in crate::numbers) struct Moves {
    pub(super) rules: Rules,
    /// `neg`, if only magnitudes are stored.
    pub(super) neg: Option<Unary>,
    pub(super) links: Vec<Link>,
    pub(super) steps: Vec<Step>,
    pub(super) inversions: Vec<Inversion>,
    /// Whether every operation has an inverse.
    pub(super) invertible: bool,
}

/// A unary operation, with the sign that its operand is given.
#[derive(Debug)]
pub(super) struct Link {
    pub operation: Unary,
    pub negated: bool,
    /// Whether a negative result stands for its magnitude.
    pub flips: bool,
    pub invertible: bool,
    pub cost: Cost,
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Apply(Binary),
    Shortcut(Shortcut),
}

/// A binary operation, with the place and the sign that each operand is given.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub action: Action,
    /// Whether the value from the smaller part is the left operand.
    pub smaller_left: bool,
    /// For the left operand and the right.
    pub negated: [bool; 2],
    /// Whether a negative result stands for its magnitude.
    pub flips: bool,
    /// Whether another step gives the same results, where the order of the numbers is free.
    pub mirrored: bool,
    pub cost: Cost,
}

/// A step, solved for the operand from the larger part.
#[derive(Debug)]
pub(super) struct Inversion {
    /// With that operand as it is.
    pub step: Step,
    /// With that operand negated, if that is of use.
    pub negated_step: Option<Step>,
    /// Whether the result is the goal negated.
    pub flipped: bool,
    pub invertible: bool,
}

impl Moves {
    pub fn new(rules: &Rules) -> Self {
        let operations = rules.operations();
        let is_neg = |unary: &&Unary| unary.classic() == Some(Classic::Neg) && !rules.is_natural();
        let mut moves = Self {
            rules: rules.clone(),
            neg: operations.unary().iter().find(is_neg).cloned(),
            links: Vec::new(),
            steps: Vec::new(),
            inversions: Vec::new(),
            invertible: true,
        };
        for unary in operations.unary().iter().filter(|unary| !is_neg(unary)) {
            moves.add_links(unary);
        }
        for binary in operations.binary() {
            let (negatable, flips) = moves.signs(binary.spec());
            let cost = binary.spec().cost().into();
            moves.add_steps(&Action::Apply(binary.clone()), negatable, flips, cost);
        }
        for shortcut in Shortcut::allowed(rules) {
            let negatable = [
                false,
                moves.neg.is_some() && shortcut.takes_negative_right(),
            ];
            let cost = shortcut.cost();
            moves.add_steps(&Action::Shortcut(shortcut), negatable, false, cost);
        }
        moves.invertible = moves.links.iter().all(|link| link.invertible)
            && moves.inversions.iter().all(|one| one.invertible);
        moves
    }

    /// The value under which `value` is stored.
    #[inline]
    pub(super) fn stored<'a>(&self, value: &'a Number) -> Cow<'a, Number> {
        signed(value, self.neg.is_some() && value.is_negative())
    }

    pub(super) fn neg_cost(&self) -> Cost {
        self.neg.as_ref().map_or(0, |neg| neg.spec().cost().into())
    }

    /// Which operands are worth negating, and whether negative results are of use.
    fn signs(&self, spec: &Spec) -> ([bool; 2], bool) {
        match spec.signs() {
            _ if self.neg.is_none() => ([false; 2], false),
            Signs::Ignored => ([false; 2], false),
            Signs::RightMatters => ([false, true], false),
            Signs::CoveredBy(other) if self.rules.operations().contains(other) => {
                // Where the order is free, swapping the operands gives the magnitude.
                ([false; 2], self.rules.is_in_order())
            }
            Signs::CoveredBy(_) | Signs::Matter => ([true; 2], true),
        }
    }

    fn add_links(&mut self, unary: &Unary) {
        let ([_, negatable], flips) = self.signs(unary.spec());
        for &negated in choices(negatable) {
            self.links.push(Link {
                operation: unary.clone(),
                negated,
                flips,
                invertible: unary.invert(&2.into(), Known::Nothing) != Ok(Operands::Unknown),
                cost: Cost::from(unary.spec().cost()) + Cost::from(negated) * self.neg_cost(),
            });
        }
    }

    fn add_steps(&mut self, action: &Action, negatable: [bool; 2], flips: bool, cost: Cost) {
        let commutative = matches!(action, Action::Apply(binary) if binary.spec().is_commutative());
        let neg_cost = self.neg_cost();
        for smaller_left in [false, true] {
            let step = |negate_smaller: bool, negate_larger: bool| Step {
                action: action.clone(),
                smaller_left,
                negated: arrange(smaller_left, negate_smaller, negate_larger),
                flips,
                // The larger part stands on the left, where it needs fewer brackets.
                mirrored: commutative && smaller_left,
                cost: cost + (Cost::from(negate_smaller) + Cost::from(negate_larger)) * neg_cost,
            };
            let [smaller_negatable, larger_negatable] =
                arrange(smaller_left, negatable[0], negatable[1]);
            for &negate_smaller in choices(smaller_negatable) {
                let steps = choices(larger_negatable).iter();
                self.steps
                    .extend(steps.map(|&negate_larger| step(negate_smaller, negate_larger)));
                for &flipped in choices(flips) {
                    let step_as_is = step(negate_smaller, false);
                    self.inversions.push(Inversion {
                        invertible: step_as_is.is_invertible(),
                        step: step_as_is,
                        negated_step: larger_negatable.then(|| step(negate_smaller, true)),
                        flipped,
                    });
                }
            }
        }
    }
}

impl Step {
    #[inline]
    pub fn suits(&self, side: Side) -> bool {
        match side {
            Side::Left => self.smaller_left,
            Side::Right => !self.smaller_left,
            Side::Either => !self.mirrored,
        }
    }

    /// The value from the smaller part, as the operation takes it.
    #[inline]
    pub fn signed_smaller<'a>(&self, value: &'a Number) -> Cow<'a, Number> {
        signed(value, self.negated[usize::from(!self.smaller_left)])
    }

    /// The value from the larger part, as the operation takes it.
    #[inline]
    pub fn signed_larger<'a>(&self, value: &'a Number) -> Cow<'a, Number> {
        signed(value, self.negated[usize::from(self.smaller_left)])
    }

    /// The value from the smaller part, as an inverse takes it.
    #[inline]
    pub fn known<'a>(&self, smaller: &'a Number) -> Known<'a> {
        if self.smaller_left {
            Known::Left(smaller)
        } else {
            Known::Right(smaller)
        }
    }

    /// An operation that has no inverse says so for any operands, so one question settles it.
    fn is_invertible(&self) -> bool {
        match &self.action {
            Action::Apply(binary) => {
                binary.invert(&2.into(), self.known(&3.into())) != Ok(Operands::Unknown)
            }
            Action::Shortcut(_) => true,
        }
    }
}

/// The left operand and the right one.
#[inline]
pub(super) fn arrange<T>(smaller_left: bool, smaller: T, larger: T) -> [T; 2] {
    if smaller_left {
        [smaller, larger]
    } else {
        [larger, smaller]
    }
}

#[inline]
pub(super) fn signed(value: &Number, negated: bool) -> Cow<'_, Number> {
    if negated {
        Cow::Owned(value.neg())
    } else {
        Cow::Borrowed(value)
    }
}

pub(super) fn choices(optional: bool) -> &'static [bool] {
    if optional { &[false, true] } else { &[false] }
}
