//! Turning a part into straight-line steps, each as early as its digits allow.
//!
//! The aim is that little is carried from one digit to the next. A sum is a running total, so its
//! early terms can be forgotten; the total is reduced where only a residue matters, and cut off
//! where all larger totals have the same fate.

use super::code::{Code, SIGNS};
use super::detail::{Detail, details, operand_details};
use crate::alu::effort::{Effort, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::reduce::{Kind, Node, Part, Sum};

/// What is asked of a sum.
#[derive(Clone, Copy)]
enum Use<'a> {
    /// This much of its value.
    Value(&'a Detail),
    /// Its value, which must lie in this interval.
    ValueIn(&'a Interval),
    /// Only that it lies in this interval.
    Test(&'a Interval),
}

impl<'a> Code<'a> {
    pub fn compile(part: Part, needs: &[Interval], effort: &mut Effort<'a>) -> Result<Self> {
        let (graph, details) = (part.graph, details(part, needs, effort)?);
        let mut code = Self::new(effort);
        for (depth, &digit) in part.digits.iter().enumerate() {
            code.slot(graph.ranges[digit].clone(), depth + 1);
        }
        // The slot of each of the part's nodes.
        let mut slots = Vec::with_capacity(part.nodes.len());
        for (index, &id) in part.nodes.iter().enumerate() {
            let before = code.cost();
            let slot = match graph.node(id) {
                Some(node) => code.node(part, &slots, node, &details[index], &needs[id]),
                None => index,
            };
            if details[index].is_exact() || graph.node(id).is_none() {
                code.check(slot, &needs[id]);
            }
            slots.push(slot);
            code.charge(before, effort)?;
        }
        for condition in part.conditions() {
            let before = code.cost();
            code.sum(
                part,
                &slots,
                graph.sum(&condition.value),
                Use::Test(&condition.allowed),
            );
            code.charge(before, effort)?;
        }
        code.steps.sort_by_key(|&(digits_read, _)| digits_read);
        Ok(code)
    }

    fn node(
        &mut self,
        part: Part,
        slots: &[usize],
        node: &Node,
        detail: &Detail,
        need: &Interval,
    ) -> usize {
        let [left, right] = [&node.left, &node.right].map(|stored| part.graph.sum(stored));
        let [left_detail, right_detail] = operand_details(part.graph, node, detail);
        let mut sum = |sum, purpose| self.sum(part, slots, sum, purpose);
        let a = match node.kind {
            Kind::Bundle | Kind::Choice if detail.is_exact() => {
                return sum(left, Use::ValueIn(need));
            }
            _ => sum(left, Use::Value(&left_detail)),
        };
        let b = match node.kind {
            // A remainder by a constant has been taken along the way.
            Kind::Bundle | Kind::Choice | Kind::Remainder if right.terms.is_empty() => return a,
            Kind::Product if left == right => a,
            _ => sum(right, Use::Value(&right_detail)),
        };
        let result = self.apply(node.kind, a, b);
        match detail {
            Detail::Divisor(_) => result,
            _ => self.keep(result, detail),
        }
    }

    fn sum(&mut self, part: Part, slots: &[usize], sum: Sum, purpose: Use) -> usize {
        let reduced = |number: &Int| match purpose {
            Use::Value(Detail::Modulo(period)) => number % period,
            _ => number.clone(),
        };
        let mut terms: Vec<_> = (sum.terms.iter())
            .map(|term| (slots[part.index(term.node)], reduced(&term.factor)))
            .collect();
        terms.sort_by_key(|&(slot, _)| self.slots[slot].born);
        // What the terms after each can add.
        let mut rests = vec![Interval::ZERO; terms.len() + 1];
        for (place, (slot, factor)) in terms.iter().enumerate().rev() {
            rests[place] = rests[place + 1].clone();
            rests[place].add_multiple(factor, &self.slots[*slot].range);
        }
        let whole = rests[0].shifted(sum.constant);

        let mut total = self.constant(reduced(sum.constant));
        for (place, (term, factor)) in terms.iter().enumerate() {
            total = self.add(total, factor, *term);
            let next = terms.get(place + 1);
            if next.is_some_and(|&(next, _)| self.slots[next].born == self.slots[total].born) {
                continue;
            }
            let (rest, range) = (&rests[place + 1], self.slots[total].range.clone());
            if let Use::ValueIn(allowed) | Use::Test(allowed) = purpose {
                self.check(total, &allowed.before_adding(rest));
            }
            total = match purpose {
                Use::Value(detail) if next.is_none() => self.keep(total, detail),
                _ if next.is_none() => total,
                Use::Value(detail @ Detail::Modulo(period)) if range.width() >= *period => {
                    self.keep(total, detail)
                }
                Use::Value(Detail::Sign) => self.clamp(total, SIGNS.before_adding(rest)),
                Use::Test(allowed) if allowed.high >= whole.high => {
                    let enough = &allowed.low - &rest.low;
                    self.clamp(total, Interval::new(range.low.min(enough.clone()), enough))
                }
                Use::Test(allowed) if allowed.low <= whole.low => {
                    let enough = &allowed.high - &rest.high;
                    self.clamp(total, Interval::new(enough.clone(), range.high.max(enough)))
                }
                _ => total,
            };
        }
        total
    }
}
