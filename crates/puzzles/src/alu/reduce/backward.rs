//! The backward pass: from the conditions to the interval that each node is required to be in. If
//! `z` must end as 0, it must be below 26 one division earlier, and so on; a comparison that would
//! take it past such a bound is left with a single value.

use super::form::FormView;
use super::graph::{Graph, Kind};
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;

/// Fills `required` with bounds that each node keeps on every accepted input.
pub fn find_required(graph: &Graph, required: &mut Vec<Interval>, effort: &mut Effort) -> Result {
    required.clone_from(&graph.ranges);
    for condition in &graph.conditions {
        let form = graph.form(&condition.value);
        let range = form.range(required);
        effort.tick(8 * (form.terms.len() + range.heap_words()))?;
        narrow_nodes(required, form, &range, &condition.allowed)?;
    }
    for (id, node) in graph.operations().rev() {
        if node.kind == Kind::Remainder || required[id] == graph.ranges[id] {
            continue;
        }
        let (left, right) = (graph.form(&node.left), graph.form(&node.right));
        let (left_range, right_range) = (left.range(required), right.range(required));
        effort.tick(8 * (1 + left.terms.len() + left_range.heap_words()))?;
        if let Some([left_bounds, right_bounds]) =
            operand_bounds(node.kind, &required[id], &left_range, &right_range)
        {
            narrow_nodes(required, left, &left_range, &left_bounds)?;
            if !right.terms.is_empty() {
                narrow_nodes(required, right, &right_range, &right_bounds)?;
            }
        }
    }
    Ok(())
}

/// Bounds that operands from `left` and `right` must keep for the result to lie in `result`.
#[inline(always)]
fn operand_bounds(
    kind: Kind,
    result: &Interval,
    left: &Interval,
    right: &Interval,
) -> Option<[Interval; 2]> {
    let is_natural = !left.low.is_negative() && !right.low.is_negative();
    match kind {
        Kind::Bundle | Kind::Select => Some([result.clone(), right.clone()]),
        Kind::IsZero if result.low.is_one() => Some([Interval::ZERO, right.clone()]),
        Kind::IsZero if left.low.is_zero() => {
            Some([Interval::new(Int::ONE, left.high.clone()), right.clone()])
        }
        Kind::Product if is_natural => Some([
            factor_bounds(result, left, right),
            factor_bounds(result, right, left),
        ]),
        Kind::Quotient if is_natural && !result.high.is_negative() => {
            let beyond = &result.high + Int::ONE;
            let dividend = Interval::new(
                (&result.low).max(&Int::ZERO) * &right.low,
                &beyond * &right.high - Int::ONE,
            );
            if right.is_point() {
                return Some([dividend, right.clone()]);
            }
            let most = match result.low.is_positive() {
                true => &left.high / &result.low,
                false => right.high.clone(),
            };
            Some([dividend, Interval::new(&left.low / beyond + Int::ONE, most)])
        }
        _ => None,
    }
}

/// Bounds on one factor of a product of natural numbers.
#[inline(always)]
fn factor_bounds(product: &Interval, factor: &Interval, other: &Interval) -> Interval {
    let least = match other.high.is_positive() {
        true => product.low.div_ceil(&other.high),
        false => Int::ZERO,
    };
    let most = match other.low.is_positive() {
        true => product.high.div_floor(&other.low),
        false => factor.high.clone(),
    };
    Interval::new(least, most)
}

/// Narrows the nodes of `form`, which lies in `range`, for it to lie in `allowed`: no term can rise
/// above its own least value by more than the whole sum can, nor fall by more.
#[inline(always)]
fn narrow_nodes(
    required: &mut [Interval],
    form: FormView,
    range: &Interval,
    allowed: &Interval,
) -> Result {
    if allowed.low > range.high || allowed.high < range.low {
        return Err(Halt::Impossible);
    }
    let rise = (allowed.high < range.high).then(|| &allowed.high - &range.low);
    let fall = (allowed.low > range.low).then(|| &range.high - &allowed.low);
    if rise.is_none() && fall.is_none() {
        return Ok(());
    }
    for term in form.terms {
        let bounds = &mut required[term.node];
        let (rise, fall) = if term.factor.is_negative() {
            (&fall, &rise)
        } else {
            (&rise, &fall)
        };
        let leeway = |slack: &Int| {
            if term.factor.is_one() {
                slack.clone()
            } else {
                slack / term.factor.abs()
            }
        };
        let high = rise.as_ref().map(|rise| &bounds.low + leeway(rise));
        if let Some(low) = fall.as_ref().map(|fall| &bounds.high - leeway(fall))
            && low > bounds.low
        {
            bounds.low = low;
        }
        if let Some(high) = high
            && high < bounds.high
        {
            bounds.high = high;
        }
        if bounds.is_empty() {
            return Err(Halt::Impossible);
        }
    }
    Ok(())
}
