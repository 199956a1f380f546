//! Turning a group into straight-line steps, each as early as its digits allow.
//!
//! The aim is that little is carried from one digit to the next. A sum is a running total, so its
//! early terms can be forgotten; the total is reduced where only a residue matters, and cut off
//! where all larger totals have the same fate.

use super::code::{Code, SIGNS};
use super::demand::{Demand, demands, operand_demands};
use crate::alu::effort::{Effort, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::reduce::{FormView, Group, Kind, Node};
use crate::sorting::ColdSort;

/// What is asked of a sum.
#[derive(Clone, Copy)]
enum Use<'a> {
    /// This much of its value.
    Value(&'a Demand),
    /// Its value, which must lie in this interval.
    ValueIn(&'a Interval),
    /// Only that it lies in this interval.
    Test(&'a Interval),
}

pub fn compile<'a>(
    group: Group,
    required: &[Interval],
    effort: &mut Effort<'a>,
) -> Result<Code<'a>> {
    let (graph, demands) = (group.graph, demands(group, required, effort)?);
    let mut code = Code::new(effort);
    for (depth, &digit) in group.digits.iter().enumerate() {
        code.slot(graph.ranges[digit].clone(), depth + 1);
    }
    // The slot of each of the group's nodes.
    let mut slots = Vec::with_capacity(group.nodes.len());
    for (index, &id) in group.nodes.iter().enumerate() {
        let before = code.bytes();
        let slot = match graph.node(id) {
            Some(node) => compile_node(
                &mut code,
                group,
                &slots,
                node,
                &demands[index],
                &required[id],
            ),
            None => index,
        };
        if demands[index].is_exact() || graph.node(id).is_none() {
            code.check(slot, &required[id]);
        }
        slots.push(slot);
        code.charge(before, effort)?;
    }
    for condition in group.conditions() {
        let before = code.bytes();
        compile_form(
            &mut code,
            group,
            &slots,
            graph.form(&condition.value),
            Use::Test(&condition.allowed),
        );
        code.charge(before, effort)?;
    }
    code.steps.cold_sort_by_key(|&(digits_read, _)| digits_read);
    Ok(code)
}

/// The slot of `node`. `slots` has those of the nodes before it.
fn compile_node(
    code: &mut Code,
    group: Group,
    slots: &[usize],
    node: &Node,
    demand: &Demand,
    bounds: &Interval,
) -> usize {
    let [left, right] = [&node.left, &node.right].map(|stored| group.graph.form(stored));
    let [left_demand, right_demand] = operand_demands(group.graph, node, demand);
    let mut operand = |form, purpose| compile_form(code, group, slots, form, purpose);
    let a = match node.kind {
        Kind::Bundle | Kind::Select if demand.is_exact() => {
            return operand(left, Use::ValueIn(bounds));
        }
        _ => operand(left, Use::Value(&left_demand)),
    };
    let b = match node.kind {
        // A remainder by a constant has been taken along the way.
        Kind::Bundle | Kind::Select | Kind::Remainder if right.terms.is_empty() => return a,
        Kind::Product if left == right => a,
        _ => operand(right, Use::Value(&right_demand)),
    };
    let result = code.apply(node.kind, a, b);
    match demand {
        Demand::Divisor(_) => result,
        _ => code.keep(result, demand),
    }
}

/// The slot of `form`.
fn compile_form(
    code: &mut Code,
    group: Group,
    slots: &[usize],
    form: FormView,
    purpose: Use,
) -> usize {
    let reduced = |number: &Int| match purpose {
        Use::Value(Demand::Modulo(period)) => number % period,
        _ => number.clone(),
    };
    let mut terms: Vec<_> = (form.terms.iter())
        .map(|term| (slots[group.index(term.node)], reduced(&term.factor)))
        .collect();
    terms.cold_sort_by_key(|&(slot, _)| code.slots[slot].set_at);
    // What the terms after each can add.
    let mut rests = vec![Interval::ZERO; terms.len() + 1];
    for (nth, (slot, factor)) in terms.iter().enumerate().rev() {
        rests[nth] = rests[nth + 1].clone();
        rests[nth].add_multiple(factor, &code.slots[*slot].range);
    }
    let whole = rests[0].shifted(form.constant);

    let mut total = code.constant(reduced(form.constant));
    for (nth, (term, factor)) in terms.iter().enumerate() {
        total = code.add(total, factor, *term);
        let next = terms.get(nth + 1);
        if next.is_some_and(|&(next, _)| code.slots[next].set_at == code.slots[total].set_at) {
            continue;
        }
        let (rest, range) = (&rests[nth + 1], code.slots[total].range.clone());
        if let Use::ValueIn(allowed) | Use::Test(allowed) = purpose {
            code.check(total, &allowed.before_adding(rest));
        }
        total = match purpose {
            Use::Value(demand) if next.is_none() => code.keep(total, demand),
            _ if next.is_none() => total,
            Use::Value(demand @ Demand::Modulo(period)) if range.width() >= *period => {
                code.keep(total, demand)
            }
            Use::Value(Demand::Sign) => code.clamp(total, SIGNS.before_adding(rest)),
            Use::Test(allowed) if allowed.high >= whole.high => {
                let enough = &allowed.low - &rest.low;
                code.clamp(total, Interval::new(range.low.min(enough.clone()), enough))
            }
            Use::Test(allowed) if allowed.low <= whole.low => {
                let enough = &allowed.high - &rest.high;
                code.clamp(total, Interval::new(enough.clone(), range.high.max(enough)))
            }
            _ => total,
        };
    }
    total
}
