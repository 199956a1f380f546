//! Giving an operand its sign back, where only magnitudes are stored.

use crate::numbers::Number;

/// `value`, or its negative if it is to be `negated`, which is then kept in `spare`.
#[inline(always)]
pub(super) fn signed<'a>(
    value: &'a Number,
    negated: bool,
    spare: &'a mut Option<Number>,
) -> &'a Number {
    if negated {
        spare.insert(value.neg())
    } else {
        value
    }
}

/// No, and also yes if that is `possible`.
pub(super) fn choices(possible: bool) -> impl Iterator<Item = bool> {
    [false, true].into_iter().take(1 + usize::from(possible))
}
