//! Rewriting sums whose terms rise and fall together, and whose bounds would be far too wide if
//! each term were taken alone. It is done where a form is used: while it is still being added up,
//! a rewrite would hide terms that were going to cancel.

use super::builder::Builder;
use super::form::{Form, FormView, NodeId, Term};
use super::graph::{Graph, Kind, Node, Selector};
use super::remainder::reduce_modulo;
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::tuning::LOOK_THROUGH;

/// The range of a form that is about to be used, after the rewrites that narrow it.
#[inline(always)]
pub fn tighten(builder: &mut Builder, form: &mut Form) -> Interval {
    if may_tighten(&builder.graph, form) {
        rewrite(builder, form);
    }
    builder.graph.range(form.view())
}

#[inline(never)]
fn rewrite(builder: &mut Builder, form: &mut Form) {
    if form.terms.iter().any(|term| term.factor.is_negative()) {
        find_remainders(builder, form);
    }
    find_select(builder, form);
}

/// Whether `form` has several terms, and one that is no digit. No rewrite changes any other.
#[inline]
pub fn may_tighten(graph: &Graph, form: &Form) -> bool {
    matches!(&form.terms[..], [_, .., last] if last.node >= graph.digits)
}

/// Writes `k * (a / k)` as `a - a mod k`, where `a` then cancels.
#[inline(never)]
fn find_remainders(builder: &mut Builder, form: &mut Form) {
    if form.terms.iter().all(|term| term.factor.is_negative()) {
        return;
    }
    let multiplied_back = |graph: &Graph, form: &Form| {
        form.terms.iter().enumerate().rev().find_map(|(nth, term)| {
            let (dividend, divisor) = graph.by_constant(term.node, Kind::Quotient)?;
            (term.factor.is_multiple_of(divisor) && !graph.range(dividend).low.is_negative())
                .then(|| (nth, dividend.to_form(), divisor.clone()))
        })
    };
    if multiplied_back(&builder.graph, form).is_none() {
        return;
    }
    let (mut trial, mut narrowest) = (form.clone(), builder.graph.range(form.view()).width());
    for _ in 0..LOOK_THROUGH {
        let Some((nth, mut dividend, divisor)) = multiplied_back(&builder.graph, &trial) else {
            return;
        };
        let times = trial.terms.remove(nth).factor / &divisor;
        trial.add_multiple(&times, dividend.view());
        reduce_modulo(builder, &mut dividend, &divisor);
        trial.add_multiple(&-&times, dividend.view());
        let width = builder.graph.range(trial.view()).width();
        if width < narrowest {
            (*form, narrowest) = (trial.clone(), width);
        }
    }
}

/// Writes `s*a + (1 - s)*b` as `b + s*(a - b)`, which shows that it is never below both.
#[inline]
pub fn find_select(builder: &mut Builder, form: &mut Form) {
    let mut directions = form.terms.iter().rev().filter_map(|term| {
        let Selector { node, rises } = builder.graph.node(term.node)?.selector?;
        Some((node, rises != term.factor.is_negative()))
    });
    if let Some((selector, rises)) = directions.next()
        && directions.any(|other| other == (selector, !rises))
    {
        rewrite_select(builder, form, selector);
    }
}

#[cold]
fn rewrite_select(builder: &mut Builder, form: &mut Form, selector: NodeId) {
    let Interval { low, high } = builder.graph.ranges[selector].clone();
    let [when_low, when_high] =
        [&low, &high].map(|value| suppose(&builder.graph, form, selector, value));
    let mut gain = when_high.clone();
    gain.add_multiple(&Int::MINUS_ONE, when_low.view());
    // Start from the lesser side, so that the product is not negative.
    let (mut select, start, sign) = match builder.graph.range(gain.view()).high.is_positive() {
        true => (when_low, low, Int::ONE),
        false => (when_high, high, Int::MINUS_ONE),
    };
    gain.scale(&sign);
    let mut moved = Form {
        constant: -&start,
        terms: vec![Term {
            node: selector,
            factor: Int::ONE,
        }],
    };
    moved.scale(&sign);
    match gain.view().as_constant() {
        Some(gain) => moved.scale(gain),
        None => {
            let factor = gain.take_common_factor();
            let range = Interval::BIT.times(&builder.graph.range(gain.view()));
            builder.apply(Kind::Product, &mut moved, gain.view(), range);
            moved.scale(&factor);
        }
    }
    select.add(moved.view());
    if builder.graph.range(select.view()).width() < builder.graph.range(form.view()).width() {
        *form = select;
    }
}

/// Gives the select `a + s*(b - a)` a node with the range of `a` and `b`. A running maximum is
/// one, and with the range of its terms, its bounds would square with each digit.
pub fn make_select_node(builder: &mut Builder, form: &mut Form) {
    find_select(builder, form);
    let latest = form
        .terms
        .iter()
        .rev()
        .find_map(|term| builder.graph.node(term.node)?.selector);
    let Some(Selector { node: selector, .. }) = latest.filter(|_| form.terms.len() > 1) else {
        return;
    };
    let Interval { low, high } = &builder.graph.ranges[selector];
    let [a, b] = [low, high].map(|value| {
        builder
            .graph
            .range(suppose(&builder.graph, form, selector, value).view())
    });
    let range = Interval::new(a.low.min(b.low), a.high.max(b.high));
    if range.width() < builder.graph.range(form.view()).width() {
        builder.apply(Kind::Select, form, FormView::of(&Int::ZERO), range);
    }
}

/// `form` with the products that depend on `selector` worked out for one of its values.
fn suppose(graph: &Graph, form: &Form, selector: NodeId, value: &Int) -> Form {
    let mut result = FormView::of(&form.constant).to_form();
    for term in &form.terms {
        let is_selected =
            |product: &&Node| product.selector.is_some_and(|own| own.node == selector);
        let Some(product) = graph.node(term.node).filter(is_selected) else {
            result.add_term(term.node, term.factor.clone());
            continue;
        };
        let (mut other, mut side) = (graph.form(&product.left), graph.form(&product.right));
        if !matches!(side.terms, [only] if only.node == selector) {
            (other, side) = (side, other);
        }
        let times = side.constant + &side.terms[0].factor * value;
        result.add_multiple(&(times * &term.factor), other);
    }
    result
}
