//! The rewrite rules. Each replaces a form by the result of an operation on it, and makes a node
//! only for what stays non-linear. `(k*q + r) div k = q + r div k` takes the top off a stack.

use super::builder::Builder;
use super::bundle::open_while;
use super::form::{Form, FormView, Term};
use super::graph::Kind;
use super::tighten::tighten;
use crate::alu::int::Int;
use crate::alu::interval::Interval;

/// `form == 0`.
pub fn test_zero(builder: &mut Builder, form: &mut Form) {
    let mut range = tighten(builder, form);
    if range.is_point() || !range.contains(&Int::ZERO) {
        return form.set_constant((range == Interval::ZERO).into());
    }
    let divisor = form.view().common_divisor(&Int::ZERO);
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
        builder.apply(Kind::IsZero, form, FormView::of(&Int::ZERO), Interval::BIT);
    }
}

/// `left * right`, where neither is constant. `right` is used up.
pub fn multiply(builder: &mut Builder, left: &mut Form, right: &mut Form) {
    let (left_range, left_factor) = factor_out(builder, left);
    let (right_range, right_factor) = factor_out(builder, right);
    let mut range = left_range.times(&right_range);
    if range.low.is_negative() && left == right {
        range.low = Int::ZERO;
    }
    builder.has_selects |= range.low.is_negative();
    builder.apply(Kind::Product, left, right.view(), range);
    left.scale(&(left_factor * right_factor));
}

/// `left / right`, for inputs on which `right` is not 0. `right` is used up.
pub fn divide(builder: &mut Builder, left: &mut Form, right: &mut Form) {
    let (right_range, mut is_negated) = make_positive(builder, right);
    match right.view().as_constant() {
        Some(divisor) if builder.fold && divisor.is_positive() => {
            divide_by_constant(builder, left, divisor)
        }
        _ => {
            let (left_range, left_negated) = make_positive(builder, left);
            builder.apply(
                Kind::Quotient,
                left,
                right.view(),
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
pub fn divide_by_constant(builder: &mut Builder, form: &mut Form, divisor: &Int) {
    let (range, is_negated) = make_positive(builder, form);
    if !range.low.is_negative() {
        divide_down(builder, form, divisor);
    } else if form.constant.is_multiple_of(divisor)
        && form.view().common_divisor(divisor) == *divisor
    {
        form.divide_factors(divisor);
    } else {
        let range = range.over(&Interval::point(divisor.clone()));
        builder.apply(Kind::Quotient, form, FormView::of(divisor), range);
    }
    if is_negated {
        form.scale(&Int::MINUS_ONE);
    }
}

/// `form / divisor` rounded down, for a positive constant.
fn divide_down(builder: &mut Builder, form: &mut Form, divisor: &Int) {
    open_while(&builder.graph, form, |graph, term| {
        graph.by_constant(term.node, Kind::Bundle).is_some() && !term.factor.is_multiple_of(divisor)
    });
    let is_whole = |term: &Term| term.factor.is_multiple_of(divisor);
    let mut rest = Interval::point(form.constant.clone());
    for term in form.terms.iter().filter(|term| !is_whole(term)) {
        rest.add_multiple(&term.factor, &builder.graph.ranges[term.node]);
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
        return builder.apply(
            Kind::Quotient,
            form,
            FormView::of(divisor),
            Interval::new(least, most),
        );
    }
    let mut part = Form {
        constant: &form.constant - &taken_out * divisor,
        terms: form.terms.extract_if(.., |term| !is_whole(term)).collect(),
    };
    let range = Interval::new(least - &taken_out, most - &taken_out);
    builder.apply(Kind::Quotient, &mut part, FormView::of(divisor), range);
    form.divide_factors(divisor);
    form.constant = taken_out;
    form.add(part.view());
}

/// Takes the sign and any common factor out of a form, so that they stay in sight of later
/// divisions. Returns its range afterwards, and what was taken out.
#[inline(always)]
fn factor_out(builder: &mut Builder, form: &mut Form) -> (Interval, Int) {
    let (mut range, is_negated) = make_positive(builder, form);
    let factor = form.take_common_factor();
    if !factor.is_one() {
        range = range.before_multiplying(&factor);
    }
    (range, if is_negated { -&factor } else { factor })
}

/// Negates a form that is never above 0, so that the rules need not treat that case. Returns
/// its range afterwards, and whether it was negated.
#[inline(always)]
fn make_positive(builder: &mut Builder, form: &mut Form) -> (Interval, bool) {
    let range = tighten(builder, form);
    if range.high.is_positive() {
        return (range, false);
    }
    form.scale(&Int::MINUS_ONE);
    (range.negated(), true)
}
