//! Costs as the searches count them.

use crate::numbers::Spec;

/// What an expression costs beyond the least that its count of numbers allows. Each number after
/// the first costs at least 1, as an operand or as a joined digit, and that 1 is left out here.
/// So a sum costs 0, and no expression costs less than a piece of it.
pub(in crate::numbers) type Cost = u16;

/// What one use of a binary operation adds to a [`Cost`].
pub(in crate::numbers) fn binary_cost(spec: &Spec) -> Cost {
    Cost::from(spec.cost()) - 1
}
