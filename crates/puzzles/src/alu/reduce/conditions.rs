//! Restating conditions as simpler ones that say exactly the same. A condition on one node moves
//! to its operands, and a sum whose terms work at different scales falls into one for each scale.

use super::form::{Form, Sum, Term};
use super::graph::{Cause, Condition, Graph, Kind, Node, Stored};
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;

/// Bundles are opened in search of a split until a sum has this many terms.
const LONGEST_OPENED: usize = 512;

/// A value and the interval that it must lie in.
type Demand = (Stored, Interval);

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
                self.refuted = Some(condition);
                return Err(Halt::Impossible);
            }
            condition.allowed = allowed;

            if let [term] = sum.terms
                && let Some(node) = self.node(term.node)
                && let result = without_constant.before_multiplying(&term.factor)
                && let Some((value, allowed)) = self.invert(node, &result)
            {
                let line = if condition.cause == Cause::Result {
                    node.line
                } else {
                    condition.line
                };
                pending.push(Condition {
                    value,
                    allowed,
                    line,
                    ..condition
                });
            } else if let Some(parts) = self.split(&condition, effort)? {
                let part = |(value, allowed)| Condition {
                    value,
                    allowed,
                    ..condition.clone()
                };
                pending.extend(parts.into_iter().rev().map(part));
            } else {
                self.conditions.push(condition);
            }
        }
        Ok(())
    }

    pub fn has_only_pairs(&self) -> bool {
        self.conditions
            .iter()
            .all(|condition| self.relates_two_digits(condition))
    }

    /// Such a condition reads well as it is, and needs no bounds to be solved at once.
    fn relates_two_digits(&self, condition: &Condition) -> bool {
        matches!(self.sum(&condition.value).terms, [_, second] if second.node < self.digits)
    }

    /// The demand on one operand that puts `node` in `result`, which is less than its whole range.
    fn invert(&self, node: &Node, result: &Interval) -> Option<Demand> {
        let (left, right) = (self.sum(&node.left), self.sum(&node.right));
        let on_left = |allowed| Some((node.left.clone(), allowed));
        let is_never_zero = |sum| !self.range(sum).contains(&Int::ZERO);
        match node.kind {
            Kind::Bundle => on_left(result.clone()),
            Kind::IsZero if result.low.is_one() => on_left(Interval::ZERO),
            Kind::IsZero => match self.range(left) {
                range if range.low.is_zero() => on_left(Interval::new(Int::ONE, range.high)),
                range if range.high.is_zero() => on_left(Interval::new(range.low, Int::MINUS_ONE)),
                _ => None,
            },
            Kind::Product if *result != Interval::ZERO => None,
            Kind::Product if left == right || is_never_zero(right) => on_left(Interval::ZERO),
            Kind::Product if is_never_zero(left) => Some((node.right.clone(), Interval::ZERO)),
            Kind::Quotient if !self.range(left).low.is_negative() => {
                let (divisor, beyond) = (self.range(right), &result.high + Int::ONE);
                if !divisor.low.is_positive() {
                    None
                } else if divisor.is_point() {
                    on_left(Interval::new(
                        &result.low * &divisor.low,
                        beyond * divisor.low - Int::ONE,
                    ))
                } else {
                    let dividend = left.as_constant()?;
                    let most = match result.low.is_positive() {
                        true => dividend / &result.low,
                        false => divisor.high,
                    };
                    Some((
                        node.right.clone(),
                        Interval::new(dividend / beyond + Int::ONE, most),
                    ))
                }
            }
            Kind::Product | Kind::Quotient | Kind::Remainder => None,
        }
    }

    /// Two or more demands that together are `condition`.
    fn split(&mut self, condition: &Condition, effort: &mut Effort) -> Result<Option<Vec<Demand>>> {
        let sum = self.sum(&condition.value);
        if sum.terms.len() < 2 || self.relates_two_digits(condition) {
            return Ok(None);
        }
        let mut parts = self.split_by_scale(sum, &condition.allowed);
        if parts.len() < 2
            && let Some(opened) = self.open_bundles(sum, effort)?
        {
            parts = self.split_by_scale(opened.sum(), &condition.allowed);
        }
        let store = |(form, allowed): (Form, _)| (self.store(form.sum()), allowed);
        Ok((parts.len() > 1).then(|| parts.into_iter().map(store).collect()))
    }

    /// Takes the terms from the largest factor down, and cuts after those that have a single way
    /// to leave the rest a total that it can reach.
    fn split_by_scale(&self, sum: Sum, allowed: &Interval) -> Vec<(Form, Interval)> {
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
