//! What a search is about, before any operation is applied: the parts of the hand, the literals
//! that they can be written as, and the bounds on the values that are kept.

mod bounds;
mod cost;
mod limits;
mod parts;
mod records;
mod skipped;
mod spelling;

pub(super) use bounds::{Bounds, Style};
pub(super) use cost::{Cost, binary_cost};
pub(super) use limits::Limits;
pub(in crate::numbers) use parts::{MAX_COPIES, MAX_DIFFERENT, Numbers};
pub(super) use parts::{Part, Parts, Side, Split};
pub(super) use skipped::Skipped;
pub(super) use spelling::{Spelling, marks_cost};
