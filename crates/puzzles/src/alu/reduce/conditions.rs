//! Restating conditions as simpler ones that say exactly the same. A condition on one node moves
//! to its operands, and a sum whose terms work at different scales falls into one for each scale.

use super::form::{Form, FormView, Term};
use super::graph::{Cause, Condition, Graph, Kind, Node};
use crate::alu::effort::{Effort, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::tuning::MOST_OPENED_TERMS;

/// A value and the interval that it must lie in.
type Constraint = (Form, Interval);

/// Replaces each condition by simpler ones for as long as there are any.
pub fn simplify_conditions(graph: &mut Graph, effort: &mut Effort) -> Result {
    if has_only_pairs(graph) {
        return Ok(());
    }
    let mut pending = std::mem::take(&mut graph.conditions);
    graph.conditions.reserve(pending.len());
    pending.reverse();
    while let Some(mut condition) = pending.pop() {
        let form = graph.form(&condition.value);
        let range = graph.range(form);
        effort.tick(8 * form.terms.len() * (1 + range.heap_words()))?;
        if condition.allowed.covers(&range) {
            continue;
        }
        let allowed = condition.allowed.intersection(&range);
        let divisor = form.common_divisor(&Int::ZERO).max(Int::ONE);
        let without_constant = allowed.shifted(&-form.constant);
        if without_constant.before_multiplying(&divisor).is_empty() {
            graph.conditions.extend(pending.into_iter().rev());
            return Err(graph.refute(condition));
        }
        condition.allowed = allowed;

        let mut constraints = Vec::new();
        if let [term] = form.terms
            && let Some(node) = graph.node(term.node)
        {
            constraints.extend(invert(
                graph,
                node,
                &without_constant.before_multiplying(&term.factor),
            ));
            if let Cause::Accept(_) = condition.cause {
                condition.line = node.line;
            }
        } else if !relates_two_digits(graph, &condition) {
            constraints = split(graph, form, &condition.allowed, effort)?;
        }
        if constraints.is_empty() {
            graph.conditions.push(condition);
            continue;
        }
        for (part, allowed) in constraints.into_iter().rev() {
            pending.push(Condition {
                value: graph.store(part.view()),
                allowed,
                ..condition
            });
        }
    }
    Ok(())
}

/// Whether each condition relates just two digits, as in the programs of Advent of Code.
pub fn has_only_pairs(graph: &Graph) -> bool {
    graph
        .conditions
        .iter()
        .all(|condition| relates_two_digits(graph, condition))
}

/// Such a condition reads well as it is, and needs no bounds to be solved at once.
fn relates_two_digits(graph: &Graph, condition: &Condition) -> bool {
    matches!(graph.form(&condition.value).terms, [_, second] if second.node < graph.digits)
}

/// The constraint on the operands that puts `node` in `result`, which is less than its whole range.
fn invert(graph: &Graph, node: &Node, result: &Interval) -> Option<Constraint> {
    let (left, right) = (graph.form(&node.left), graph.form(&node.right));
    let (left_range, right_range) = (graph.range(left), graph.range(right));
    let on_left = |allowed| Some((left.to_form(), allowed));
    match node.kind {
        Kind::Bundle | Kind::Select => on_left(result.clone()),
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

/// Constraints that together put `form` in `allowed`, or none if it does not fall apart.
fn split(
    graph: &Graph,
    form: FormView,
    allowed: &Interval,
    effort: &mut Effort,
) -> Result<Vec<Constraint>> {
    let parts = split_by_scale(graph, form, allowed);
    if parts.is_empty()
        && let Some(opened) = open_bundles(graph, form, effort)?
    {
        return Ok(split_by_scale(graph, opened.view(), allowed));
    }
    Ok(parts)
}

/// Takes the terms from the largest factor down, and cuts after those that have a single way
/// to leave the rest a total that it can reach.
fn split_by_scale(graph: &Graph, form: FormView, allowed: &Interval) -> Vec<Constraint> {
    let mut terms: Vec<&Term> = form.terms.iter().collect();
    terms.sort_by_cached_key(|term| std::cmp::Reverse(term.factor.abs()));
    let mut allowed = allowed.shifted(&-form.constant);
    let mut rest = graph.range(form).shifted(&-form.constant);
    let (mut parts, mut start) = (Vec::new(), 0);
    let (mut taken, mut divisor) = (Interval::ZERO, Int::ZERO);
    let form_of = |terms: &[&Term]| {
        let mut part = Form::default();
        terms
            .iter()
            .for_each(|term| part.add_term(term.node, term.factor.clone()));
        part
    };
    for (nth, term) in terms.iter().enumerate().take(terms.len().saturating_sub(1)) {
        let mut own = Interval::ZERO;
        own.add_multiple(&term.factor, &graph.ranges[term.node]);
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
            parts.push((form_of(&terms[start..=nth]), Interval::point(total)));
            (start, taken, divisor) = (nth + 1, Interval::ZERO, Int::ZERO);
        }
    }
    if start > 0 {
        parts.push((form_of(&terms[start..]), allowed));
    }
    parts
}

/// `form` with all its bundles opened, if it has any and does not get too long.
fn open_bundles(graph: &Graph, form: FormView, effort: &mut Effort) -> Result<Option<Form>> {
    let last_bundle = |terms: &[Term]| {
        let inside = |(nth, term): (usize, &Term)| {
            Some((nth, graph.by_constant(term.node, Kind::Bundle)?.0))
        };
        terms.iter().enumerate().rev().find_map(inside)
    };
    if last_bundle(form.terms).is_none() {
        return Ok(None);
    }
    let mut opened = form.to_form();
    for _ in 0..MOST_OPENED_TERMS {
        let Some((nth, inside)) = last_bundle(&opened.terms) else {
            return Ok(Some(opened));
        };
        let term = opened.terms.remove(nth);
        opened.add_multiple(&term.factor, inside);
        effort.tick(opened.terms.len() + term.factor.heap_words() * inside.terms.len())?;
        if opened.terms.len() > MOST_OPENED_TERMS {
            break;
        }
    }
    Ok(None)
}

/// For natural numbers, `a / b` lies from `low` to `high` if `low * b <= a < (high + 1) * b`. That
/// is one constraint where `a` or `b` is constant, or where one of the two bounds goes without
/// saying.
fn invert_quotient(
    [a, b]: [FormView; 2],
    [a_range, b_range]: [Interval; 2],
    result: &Interval,
) -> Option<Constraint> {
    let (low, beyond) = (&result.low, &result.high + Int::ONE);
    let less_times_b = |times: &Int| {
        let mut form = a.to_form();
        form.add_multiple(&-times, b);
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
