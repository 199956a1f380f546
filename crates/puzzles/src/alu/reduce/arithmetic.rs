//! The rewrite rules. Each replaces a form by the result of an operation on it, and makes a node
//! only for what stays non-linear. `(k*q + r) div k = q + r div k` and `(k*q + r) mod k = r mod k`
//! are all that it takes to see a stack in a register.

use super::bundle::MOST_TERMS;
use super::form::{Form, Sum, Term};
use super::graph::{Graph, Kind};
use crate::alu::int::Int;
use crate::alu::interval::Interval;

/// A rule looks through at most this many nodes, which keeps each instruction's cost bounded.
pub const DEEPEST: usize = 6;

impl Graph {
    /// `form == 0`.
    pub fn test_zero(&mut self, form: &mut Form) {
        let mut range = self.tighten(form);
        if range.is_point() || !range.contains(&Int::ZERO) {
            return form.set_constant((range == Interval::ZERO).into());
        }
        let divisor = form.sum().common_divisor(&Int::ZERO);
        if !divisor.is_one() {
            if !form.constant.is_multiple_of(&divisor) {
                return form.set_constant(Int::ZERO);
            }
            form.divide_factors(&divisor);
            range = range.before_multiplying(&divisor);
        }
        if range.width().is_one() {
            // On 0 and 1 the test is `1 - form`, and on -1 and 0 it is `1 + form`.
            if range.low.is_zero() {
                form.scale(&Int::MINUS_ONE);
            }
            form.constant = &form.constant + Int::ONE;
        } else {
            self.apply(Kind::IsZero, form, Sum::of(&Int::ZERO), Interval::BIT);
        }
    }

    /// `left * right`, where neither is constant. `right` is used up.
    pub fn multiply(&mut self, left: &mut Form, right: &mut Form) {
        let (left_range, left_factor) = self.factor_out(left);
        let (right_range, right_factor) = self.factor_out(right);
        let mut range = left_range.times(&right_range);
        if range.low.is_negative() && left == right {
            range.low = Int::ZERO;
        }
        self.has_choices |= range.low.is_negative();
        self.apply(Kind::Product, left, right.sum(), range);
        left.scale(&(left_factor * right_factor));
    }

    /// `left / right`, for inputs on which `right` is not 0. `right` is used up.
    pub fn divide(&mut self, left: &mut Form, right: &mut Form, fold: bool) {
        let (right_range, mut is_negated) = self.make_positive(right);
        match right.sum().as_constant() {
            Some(divisor) if fold && divisor.is_positive() => {
                self.divide_by_constant(left, divisor)
            }
            _ => {
                let (left_range, left_negated) = self.make_positive(left);
                self.apply(
                    Kind::Quotient,
                    left,
                    right.sum(),
                    left_range.over(&right_range),
                );
                is_negated ^= left_negated;
            }
        }
        if is_negated {
            left.scale(&Int::MINUS_ONE);
        }
    }

    /// `form / divisor`, for a positive constant.
    pub fn divide_by_constant(&mut self, form: &mut Form, divisor: &Int) {
        let (range, is_negated) = self.make_positive(form);
        if !range.low.is_negative() {
            self.divide_down(form, divisor);
        } else if form.constant.is_multiple_of(divisor)
            && form.sum().common_divisor(divisor) == *divisor
        {
            form.divide_factors(divisor);
        } else {
            let range = range.over(&Interval::point(divisor.clone()));
            self.apply(Kind::Quotient, form, Sum::of(divisor), range);
        }
        if is_negated {
            form.scale(&Int::MINUS_ONE);
        }
    }

    /// `form / divisor` rounded down, for a positive constant.
    fn divide_down(&mut self, form: &mut Form, divisor: &Int) {
        self.open_while(form, |graph, term| {
            graph.by_constant(term.node, Kind::Bundle).is_some()
                && !term.factor.is_multiple_of(divisor)
        });
        let is_whole = |term: &Term| term.factor.is_multiple_of(divisor);
        let mut rest = Interval::point(form.constant.clone());
        for term in form.terms.iter().filter(|term| !is_whole(term)) {
            rest.add_multiple(&term.factor, &self.ranges[term.node]);
        }
        let (least, most) = (rest.low.div_floor(divisor), rest.high.div_floor(divisor));
        if least == most {
            form.terms.retain(is_whole);
            form.divide_factors(divisor);
            form.constant = least;
            return;
        }
        // The node's operand must not be negative, or truncation would round it up.
        let taken_out = form.constant.div_floor(divisor).min(least.clone());
        if taken_out.is_zero() && !form.terms.iter().any(is_whole) {
            return self.apply(
                Kind::Quotient,
                form,
                Sum::of(divisor),
                Interval::new(least, most),
            );
        }
        let mut part = Form {
            constant: &form.constant - &taken_out * divisor,
            terms: form.terms.extract_if(.., |term| !is_whole(term)).collect(),
        };
        let range = Interval::new(least - &taken_out, most - &taken_out);
        self.apply(Kind::Quotient, &mut part, Sum::of(divisor), range);
        form.divide_factors(divisor);
        form.constant = taken_out;
        form.add_once(part.sum());
    }

    /// `form mod modulus`, for a positive constant.
    pub fn reduce_modulo(&mut self, form: &mut Form, modulus: &Int) {
        self.open_while(form, |graph, term| {
            match graph.node(term.node).map(|node| node.kind) {
                Some(Kind::Bundle) => !term.factor.is_multiple_of(modulus),
                // An inner remainder changes its operand only by a multiple of the outer modulus.
                Some(Kind::Remainder) => (graph.by_constant(term.node, Kind::Remainder))
                    .is_some_and(|(_, inner)| (&term.factor * inner).is_multiple_of(modulus)),
                _ => false,
            }
        });
        form.terms.retain_mut(|term| {
            term.factor = &term.factor % modulus;
            !term.factor.is_zero()
        });
        form.constant = form.constant.modulo(modulus);
        let range = self.range(form.sum());
        let turns = range.low.div_floor(modulus);
        if turns == range.high.div_floor(modulus) {
            form.constant = &form.constant - turns * modulus;
            return;
        }
        // (g*a + r) mod (g*m) is g*(a mod m) + r, which shows the values that cannot occur.
        let divisor = form.sum().common_divisor(modulus);
        if divisor.is_one() {
            return self.apply(
                Kind::Remainder,
                form,
                Sum::of(modulus),
                Interval::below(modulus),
            );
        }
        let (rest, modulus) = (&form.constant % &divisor, modulus / &divisor);
        form.divide_factors(&divisor);
        self.apply(
            Kind::Remainder,
            form,
            Sum::of(&modulus),
            Interval::below(&modulus),
        );
        form.scale(&divisor);
        form.constant = &form.constant + rest;
    }

    /// Takes the sign and any common factor out of a form, so that they stay in sight of later
    /// divisions. Returns its range afterwards, and what was taken out.
    #[inline(always)]
    fn factor_out(&mut self, form: &mut Form) -> (Interval, Int) {
        let (mut range, is_negated) = self.make_positive(form);
        let factor = form.take_common_factor();
        if !factor.is_one() {
            range = range.before_multiplying(&factor);
        }
        (range, if is_negated { -&factor } else { factor })
    }

    /// Negates a form that is never above 0, so that the rules need not treat that case. Returns
    /// its range afterwards, and whether it was negated.
    #[inline(always)]
    fn make_positive(&mut self, form: &mut Form) -> (Interval, bool) {
        let range = self.tighten(form);
        if range.high.is_positive() {
            return (range, false);
        }
        form.scale(&Int::MINUS_ONE);
        (range.negated(), true)
    }

    /// Replaces the terms that `chosen` picks by their nodes' left operands.
    #[inline]
    pub(super) fn open_while(&self, form: &mut Form, chosen: impl Fn(&Self, &Term) -> bool) {
        for _ in 0..DEEPEST {
            if form.terms.last().is_none_or(|last| last.node < self.digits) {
                return;
            }
            let fitting = |(place, term): (usize, &Term)| {
                let inside = self.sum(&self.node(term.node)?.left);
                let fits = form.terms.len() + inside.terms.len() <= MOST_TERMS + 1;
                (fits && chosen(self, term)).then_some((place, inside))
            };
            let Some((place, inside)) = form.terms.iter().enumerate().find_map(fitting) else {
                return;
            };
            let term = form.terms.remove(place);
            form.add(&term.factor, inside);
        }
    }
}
