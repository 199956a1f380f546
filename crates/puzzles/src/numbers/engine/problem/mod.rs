//! What a search is about, before any operation is applied: the parts of the hand, the literals
//! that they can be written as, and the bounds on the values that are kept.

mod bounds;
mod limits;
mod parts;
mod records;
mod skipped;
mod spelling;

pub(super) use bounds::{Bounds, Style};
pub(super) use limits::Limits;
pub(in crate::numbers) use parts::{MAX_COPIES, MAX_DIFFERENT, Numbers};
pub(super) use parts::{Part, Parts, Side, Split};
pub(super) use skipped::Skipped;
pub(super) use spelling::{Spelling, marks_cost};

use crate::numbers::Spec;

/// What an expression costs beyond the least that its count of numbers allows. Each number after
/// the first costs at least 1, as an operand or as a joined digit, and that 1 is left out here.
/// So a sum costs 0, and no expression costs less than a piece of it.
pub(super) type Cost = u16;

/// What one use of a binary operation adds to a [`Cost`].
pub(super) fn binary_cost(spec: &Spec) -> Cost {
    Cost::from(spec.cost()) - 1
}
