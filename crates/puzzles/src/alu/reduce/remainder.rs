//! The rule for `mod` by a constant: `(k*q + r) mod k = r mod k`, which reads the top of a stack.

use super::builder::Builder;
use super::bundle::open_while;
use super::form::{Form, FormView};
use super::graph::Kind;
use crate::alu::int::Int;
use crate::alu::interval::Interval;

/// `form mod modulus`, for a positive constant.
pub fn reduce_modulo(builder: &mut Builder, form: &mut Form, modulus: &Int) {
    open_while(&builder.graph, form, |graph, term| {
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
    let range = builder.graph.range(form.view());
    let quotient = range.low.div_floor(modulus);
    if quotient == range.high.div_floor(modulus) {
        form.constant = &form.constant - quotient * modulus;
        return;
    }
    // (g*a + r) mod (g*m) is g*(a mod m) + r, which shows the values that cannot occur.
    let divisor = form.view().common_divisor(modulus);
    if divisor.is_one() {
        return builder.apply(
            Kind::Remainder,
            form,
            FormView::of(modulus),
            Interval::below(modulus),
        );
    }
    let (rest, modulus) = (&form.constant % &divisor, modulus / &divisor);
    form.divide_factors(&divisor);
    builder.apply(
        Kind::Remainder,
        form,
        FormView::of(&modulus),
        Interval::below(&modulus),
    );
    form.scale(&divisor);
    form.constant = &form.constant + rest;
}
