//! Single operations as the searches use them: applied to values, chained, inverted, and screened
//! in floating point before any of that is done exactly.

mod binary;
mod chain;
mod evaluator;
mod filter;
mod fused;
mod invert;
mod moves;
mod screen;

pub(super) use binary::{Action, Step, arrange};
pub(super) use chain::{Chain, ChainEnd};
pub(super) use evaluator::Evaluator;
pub(super) use filter::{Bloom, Filter};
pub(super) use invert::{Inversion, Need};
pub(super) use moves::{Found, Moves};
pub(super) use screen::{Approx, Screen, all_bits, set_bits};

use crate::numbers::Number;

/// `value`, or its negative if it is to be `negated`, which is then kept in `spare`.
#[inline(always)]
fn signed<'a>(value: &'a Number, negated: bool, spare: &'a mut Option<Number>) -> &'a Number {
    if negated {
        spare.insert(value.neg())
    } else {
        value
    }
}

/// No, and also yes if that is `possible`.
fn choices(possible: bool) -> impl Iterator<Item = bool> {
    [false, true].into_iter().take(1 + usize::from(possible))
}
