//! Keeping forms short. A deep stack or a long sum would make every instruction cost as much as
//! all the digits before it, so old terms are put into one node, and taken out again when a
//! shrinking stack brings them back to the top.

use super::form::{Form, Sum, Term};
use super::graph::{Graph, Kind};
use crate::alu::effort::{Effort, Result};
use crate::alu::int::Int;

pub const MOST_TERMS: usize = 32;

/// A factor with more bits is about to outgrow a machine word.
const LONG_FACTOR: u64 = 54;
/// The deep part of a stack is bundled only with a factor of this many bits, and opened only at
/// [`OPENING_FACTOR`], so that it is not opened and closed in turn.
const CLOSING_FACTOR: u64 = 15;
const OPENING_FACTOR: u64 = 12;

#[inline(always)]
fn is_long(term: &Term) -> bool {
    term.factor
        .to_word()
        .is_none_or(|factor| factor.unsigned_abs() >> LONG_FACTOR != 0)
}

impl Graph {
    /// Charges for the big numbers of a form, and notes whether it may need bundling.
    #[inline(always)]
    pub fn weigh(&mut self, form: &Form, line: u32, effort: &mut Effort) -> Result {
        effort.weigh(&form.constant, line)?;
        for term in &form.terms {
            if is_long(term) {
                self.is_deep = true;
                effort.weigh(&term.factor, line)?;
            }
        }
        Ok(())
    }

    /// Opens and makes bundles in all registers alike, so that their terms can still cancel.
    pub fn rebundle(&mut self, registers: &mut [Form; 4]) {
        for register in 0..registers.len() {
            self.open_while(&mut registers[register], |graph, term| {
                graph.by_constant(term.node, Kind::Bundle).is_some()
                    && term.factor.bits() <= OPENING_FACTOR
            });
            if registers[register].terms.iter().any(is_long) {
                self.bundle(registers, register);
            }
        }
    }

    /// Bundles the deep part of a register, or all of it if it is long and is not a stack.
    #[cold]
    pub fn bundle(&mut self, registers: &mut [Form; 4], register: usize) {
        let form = &registers[register];
        let longest = form
            .terms
            .iter()
            .map(|term| term.factor.bits())
            .max()
            .unwrap_or(0);
        let is_deep = |term: &&Term| 2 * term.factor.bits() >= longest;
        let terms = form.terms.iter().filter(is_deep).cloned().collect();
        let mut inside = Form {
            constant: form.constant.clone(),
            terms,
        };
        let divisor = inside.sum().common_divisor(&Int::ZERO);
        if inside.terms.len() > 1 && divisor.bits() >= CLOSING_FACTOR {
            inside.divide_factors(&divisor);
        } else if form.terms.len() > MOST_TERMS {
            inside = form.clone();
        } else {
            return;
        }

        self.is_deep = true;

        // `bundle - inside` is 0, so any multiple of it may be added to any register.
        let mut nothing = inside.clone();
        let range = self.range(inside.sum());
        self.apply(Kind::Bundle, &mut nothing, Sum::of(&Int::ZERO), range);
        nothing.add(&Int::MINUS_ONE, inside.sum());
        let first = &inside.terms[0];
        for form in registers {
            if let Some(term) = form.terms.iter().find(|term| term.node == first.node) {
                let mut shorter = form.clone();
                shorter.add(&(&term.factor / &first.factor), nothing.sum());
                if shorter.terms.len() < form.terms.len() {
                    *form = shorter;
                }
            }
        }
    }
}
