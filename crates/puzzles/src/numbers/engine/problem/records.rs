//! The limits of a search for the fewest copies of a digit, as in Tchisla.
//!
//! Records use odd values, such as `(sqrt(sqrt(5)) + sqrt(sqrt(5)))^5`. But they make them from few
//! copies, and then spend the other copies on cancelling them. So each limit falls by a fixed amount
//! with each copy, down to a floor; `tuning` has the figures. Two kinds of root outlast that, since
//! one last step turns them into a target: a target times a root, and the square root of a target.

use crate::numbers::Number;
use crate::numbers::tuning::{BITS_OF_WEIGHT, RECORD_TARGET_BITS, RECORDS, SPARE_TARGET_BITS};
use crate::numbers::value::{RootKind, Size};

/// The roots that are kept for one count of copies.
#[derive(Clone, Copy, Debug)]
pub(in crate::numbers) struct RootLimits {
    /// The greatest [`Size::root_weight`].
    weight: u64,
    /// The most bits of a coefficient, with the root's weight counted in.
    common_bits: u64,
    rare_bits: u64,
    /// The most bits of a whole number that is as long as a target.
    target_bits: u64,
}

impl RootLimits {
    pub fn new(copies: usize, extra_bits: u64) -> Self {
        Self {
            weight: RECORDS.root_weight.at(copies),
            common_bits: RECORDS.common_root_bits.at(copies) + extra_bits,
            rare_bits: RECORDS.rare_root_bits.at(copies) + extra_bits,

            target_bits: RECORD_TARGET_BITS + SPARE_TARGET_BITS + extra_bits,
        }
    }

    #[inline]
    pub fn admit(&self, size: Size) -> bool {
        let (bits, weight) = (size.total_bits(), size.root_weight);
        let fits = |most| weight <= self.weight && bits + BITS_OF_WEIGHT * weight <= most;
        let is_like_a_target = size.denominator_bits == 1 && bits <= self.target_bits;
        match size.root {
            RootKind::Common => {
                fits(self.common_bits) || is_like_a_target && weight <= RECORDS.multiple_weight
            }
            RootKind::Rare => fits(self.rare_bits),
            RootKind::None | RootKind::Other => is_like_a_target && size.index == 2,
        }
    }

    /// Whether the roots of two values cancel far enough, or one of them is a likely exponent: small,
    /// or with many factors of 2.
    #[inline]
    pub fn may_combine(&self, a: &Number, b: &Number) -> bool {
        let is_exponent = |n: &Number| {
            n.to_i64()
                .is_some_and(|n| n <= 24 || n % 8 == 0 && n <= 720)
        };
        a.root_weight_with(b) <= self.weight || is_exponent(a) || is_exponent(b)
    }
}
