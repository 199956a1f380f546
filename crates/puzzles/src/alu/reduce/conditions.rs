//! Restating conditions as simpler ones that say exactly the same. A condition on one node moves
//! to its operands, and a sum whose terms work at different scales falls into one for each scale.

use super::form::{Form, Sum, Term};
use super::graph::{Cause, Condition, Graph, Kind, Node};
use crate::alu::effort::{Effort, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;

/// Bundles are opened in search of a split until a sum has this many terms.
const LONGEST_OPENED: usize = 512;

/// A value and the interval that it must lie in.
type Demand = (Form, Interval);

impl Graph {
    pub fn simplify_conditions(&mut self, effort: &mut Effort) -> Result {
        if self.has_only_pairs() {
            return Ok(());
        }
        let mut pending = std::mem::take(&mut self.conditions);
        self.conditions.reserve(pending.len());
        pending.reverse();
        while let Some(mut condition) = pending.pop() {
            let sum = self.sum(&condition.value);
            let range = self.range(sum);
            effort.tick(8 * sum.terms.len() * (1 + range.heap_words()))?;
            if condition.allowed.covers(&range) {
                continue;
            }
            let allowed = condition.allowed.intersection(&range);
            let divisor = sum.common_divisor(&Int::ZERO).max(Int::ONE);
            let without_constant = allowed.shifted(&-sum.constant);
            if without_constant.before_multiplying(&divisor).is_empty() {
                self.conditions.extend(pending.into_iter().rev());
                return Err(self.refute(condition));
            }
            condition.allowed = allowed;

            let mut demands = Vec::new();
            if let [term] = sum.terms
                && let Some(node) = self.node(term.node)
            {
                demands
                    .extend(self.invert(node, &without_constant.before_multiplying(&term.factor)));
                if condition.cause == Cause::Result {
                    condition.line = node.line;
                }
            } else if !self.relates_two_digits(&condition) {
                demands = self.split(sum, &condition.allowed, effort)?;
            }
            if demands.is_empty() {
                self.conditions.push(condition);
                continue;
            }
            for (form, allowed) in demands.into_iter().rev() {
                pending.push(Condition {
                    value: self.store(form.sum()),
                    allowed,
                    ..condition
                });
            }
        }
        Ok(())
    }

    /// Whether the conditions are already as simple as a puzzle's.
    pub fn has_only_pairs(&self) -> bool {
        self.conditions
            .iter()
            .all(|condition| self.relates_two_digits(condition))
    }

    /// Such a condition reads well as it is, and needs no bounds to be solved at once.
    fn relates_two_digits(&self, condition: &Condition) -> bool {
        matches!(self.sum(&condition.value).terms, [_, second] if second.node < self.digits)
    }

    /// The demand on the operands that puts `node` in `result`, which is less than its whole range.
    fn invert(&self, node: &Node, result: &Interval) -> Option<Demand> {
        let (left, right) = (self.sum(&node.left), self.sum(&node.right));
        let (left_range, right_range) = (self.range(left), self.range(right));
        let on_left = |allowed| Some((left.to_form(), allowed));
        match node.kind {
            Kind::Bundle | Kind::Choice => on_left(result.clone()),
            Kind::IsZero if result.low.is_one() => on_left(Interval::ZERO),
            Kind::IsZero if left_range.low.is_zero() => {
                on_left(Interval::new(Int::ONE, left_range.high))
            }
            Kind::IsZero if left_range.high.is_zero() => {
                on_left(Interval::new(left_range.low, Int::MINUS_ONE))
            }
            Kind::Product
                if left == right && (!left_range.low.is_negative() || result.low.is_zero()) =>
            {
                let most = result.high.square_root();
                on_left(match result.low.is_zero() {
                    true => Interval::new(-&most, most),
                    false => Interval::new((&result.low - Int::ONE).square_root() + Int::ONE, most),
                })
            }
            Kind::Product if *result != Interval::ZERO => None,
            Kind::Product if !right_range.contains(&Int::ZERO) => on_left(Interval::ZERO),
            Kind::Product if !left_range.contains(&Int::ZERO) => {
                Some((right.to_form(), Interval::ZERO))
            }
            Kind::Quotient if !left_range.low.is_negative() && right_range.low.is_positive() => {
                invert_quotient([left, right], [left_range, right_range], result)
            }
            _ => None,
        }
    }

    /// Demands that together put `sum` in `allowed`, or none if it does not fall apart.
    fn split(&self, sum: Sum, allowed: &Interval, effort: &mut Effort) -> Result<Vec<Demand>> {
        let parts = self.split_by_scale(sum, allowed);
        if parts.is_empty()
            && let Some(opened) = self.open_bundles(sum, effort)?
        {
            return Ok(self.split_by_scale(opened.sum(), allowed));
        }
        Ok(parts)
    }

    /// Takes the terms from the largest factor down, and cuts after those that have a single way
    /// to leave the rest a total that it can reach.
    fn split_by_scale(&self, sum: Sum, allowed: &Interval) -> Vec<Demand> {
        let mut terms: Vec<&Term> = sum.terms.iter().collect();
        terms.sort_by_cached_key(|term| std::cmp::Reverse(term.factor.abs()));
        let mut allowed = allowed.shifted(&-sum.constant);
        let mut rest = self.range(sum).shifted(&-sum.constant);
        let (mut parts, mut start) = (Vec::new(), 0);
        let (mut taken, mut divisor) = (Interval::ZERO, Int::ZERO);
        let form_of = |terms: &[&Term]| {
            let mut form = Form::default();
            terms
                .iter()
                .for_each(|term| form.add_term(term.node, term.factor.clone()));
            form
        };
        for (place, term) in terms.iter().enumerate().take(terms.len().saturating_sub(1)) {
            let mut own = Interval::ZERO;
            own.add_multiple(&term.factor, &self.ranges[term.node]);
            rest = Interval::new(rest.low - &own.low, rest.high - &own.high);
            taken.add_multiple(&Int::ONE, &own);
            divisor = term.factor.common_divisor(&divisor);
            let ways = allowed
                .before_adding(&rest)
                .intersection(&taken)
                .before_multiplying(&divisor);
            // With no way at all, either part of any cut is found impossible in its turn.
            if ways.low >= ways.high {
                let total = ways.low * &divisor;
                allowed = allowed.shifted(&-&total);
                parts.push((form_of(&terms[start..=place]), Interval::point(total)));
                (start, taken, divisor) = (place + 1, Interval::ZERO, Int::ZERO);
            }
        }
        if start > 0 {
            parts.push((form_of(&terms[start..]), allowed));
        }
        parts
    }

    /// `sum` with all its bundles opened, if it has any and does not get too long.
    fn open_bundles(&self, sum: Sum, effort: &mut Effort) -> Result<Option<Form>> {
        let last_bundle = |terms: &[Term]| {
            let inside = |(place, term): (usize, &Term)| {
                Some((place, self.by_constant(term.node, Kind::Bundle)?.0))
            };
            terms.iter().enumerate().rev().find_map(inside)
        };
        if last_bundle(sum.terms).is_none() {
            return Ok(None);
        }
        let mut form = sum.to_form();
        for _ in 0..LONGEST_OPENED {
            let Some((place, inside)) = last_bundle(&form.terms) else {
                return Ok(Some(form));
            };
            let term = form.terms.remove(place);
            form.add(&term.factor, inside);
            effort.tick(form.terms.len() + term.factor.heap_words() * inside.terms.len())?;
            if form.terms.len() > LONGEST_OPENED {
                break;
            }
        }
        Ok(None)
    }
}

/// For natural numbers, `a / b` lies from `low` to `high` if `low * b <= a < (high + 1) * b`. That
/// is one demand where `a` or `b` is constant, or where one of the two bounds goes without saying.
fn invert_quotient(
    [a, b]: [Sum; 2],
    [a_range, b_range]: [Interval; 2],
    result: &Interval,
) -> Option<Demand> {
    let (low, beyond) = (&result.low, &result.high + Int::ONE);
    let less_times_b = |times: &Int| {
        let mut form = a.to_form();
        form.add(&-times, b);
        form
    };
    if let Some(b) = b.as_constant() {
        Some((a.to_form(), Interval::new(low * b, beyond * b - Int::ONE)))
    } else if let Some(a) = a.as_constant() {
        let most = if low.is_positive() {
            a / low
        } else {
            b_range.high
        };
        Some((b.to_form(), Interval::new(a / beyond + Int::ONE, most)))
    } else if low * &b_range.high <= a_range.low {
        Some((
            less_times_b(&beyond),
            Interval::new(-&(beyond * b_range.high), Int::MINUS_ONE),
        ))
    } else if a_range.high < &beyond * b_range.low {
        Some((less_times_b(low), Interval::new(Int::ZERO, a_range.high)))
    } else {
        None
    }
}
