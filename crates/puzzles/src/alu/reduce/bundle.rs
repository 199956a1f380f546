//! Keeping forms short. A deep stack or a long sum would make every instruction cost as much as
//! all the digits before it, so old terms are put into one node, and taken out again when a
//! shrinking stack brings them back to the top.

use super::builder::Builder;
use super::form::{Form, FormView, Term};
use super::graph::{Graph, Kind};
use crate::alu::effort::{Effort, Result};
use crate::alu::int::Int;
use crate::alu::tuning::{
    BUNDLING_FACTOR_BITS, LONG_FACTOR_BITS, LOOK_THROUGH, MOST_TERMS, OPENING_FACTOR_BITS,
};

#[inline(always)]
fn is_long(term: &Term) -> bool {
    term.factor
        .to_word()
        .is_none_or(|factor| factor.unsigned_abs() >> LONG_FACTOR_BITS != 0)
}

/// Charges for the big numbers of a form, and notes whether it may need bundling.
#[inline(always)]
pub fn charge_form(builder: &mut Builder, form: &Form, line: u32, effort: &mut Effort) -> Result {
    effort.charge_number(&form.constant, line)?;
    for term in &form.terms {
        if is_long(term) {
            builder.is_deep = true;
            effort.charge_number(&term.factor, line)?;
        }
    }
    Ok(())
}

/// Opens and makes bundles in all registers alike, so that their terms can still cancel.
pub fn rebundle(builder: &mut Builder, registers: &mut [Form; 4]) {
    for register in 0..registers.len() {
        open_while(&builder.graph, &mut registers[register], |graph, term| {
            graph.by_constant(term.node, Kind::Bundle).is_some()
                && term.factor.bits() <= OPENING_FACTOR_BITS
        });
        if registers[register].terms.iter().any(is_long) {
            bundle(builder, registers, register);
        }
    }
}

/// Bundles the deep part of a register, or all of it if it is long and is not a stack.
#[cold]
pub fn bundle(builder: &mut Builder, registers: &mut [Form; 4], register: usize) {
    let form = &registers[register];
    let longest = form
        .terms
        .iter()
        .map(|term| term.factor.bits())
        .max()
        .unwrap_or(0);
    // The lower half of a stack has the longer factors.
    let is_low = |term: &&Term| 2 * term.factor.bits() >= longest;
    let terms = form.terms.iter().filter(is_low).cloned().collect();
    let mut inside = Form {
        constant: form.constant.clone(),
        terms,
    };
    let divisor = inside.view().common_divisor(&Int::ZERO);
    if inside.terms.len() > 1 && divisor.bits() >= BUNDLING_FACTOR_BITS {
        inside.divide_factors(&divisor);
    } else if form.terms.len() > MOST_TERMS {
        inside = form.clone();
    } else {
        return;
    }

    builder.is_deep = true;

    // `bundle - inside` is 0, so any multiple of it may be added to any register.
    let mut zero = inside.clone();
    let range = builder.graph.range(inside.view());
    builder.apply(Kind::Bundle, &mut zero, FormView::of(&Int::ZERO), range);
    zero.add_multiple(&Int::MINUS_ONE, inside.view());
    let first = &inside.terms[0];
    for form in registers {
        if let Some(term) = form.terms.iter().find(|term| term.node == first.node) {
            let mut shorter = form.clone();
            shorter.add_multiple(&(&term.factor / &first.factor), zero.view());
            if shorter.terms.len() < form.terms.len() {
                *form = shorter;
            }
        }
    }
}

/// Replaces the terms that `chosen` picks by their nodes' left operands.
#[inline]
pub fn open_while(graph: &Graph, form: &mut Form, chosen: impl Fn(&Graph, &Term) -> bool) {
    for _ in 0..LOOK_THROUGH {
        if form
            .terms
            .last()
            .is_none_or(|last| last.node < graph.digits)
        {
            return;
        }
        let fitting = |(nth, term): (usize, &Term)| {
            let inside = graph.form(&graph.node(term.node)?.left);
            let fits = form.terms.len() + inside.terms.len() <= MOST_TERMS + 1;
            (fits && chosen(graph, term)).then_some((nth, inside))
        };
        let Some((nth, inside)) = form.terms.iter().enumerate().find_map(fitting) else {
            return;
        };
        let term = form.terms.remove(nth);
        form.add_multiple(&term.factor, inside);
    }
}
