//! Which values are kept for the parts of one size.

use super::records::RootLimits;
use crate::numbers::Number;
use crate::numbers::value::{RootKind, Size, SizeLimit};

#[derive(Clone, Copy, Debug)]
pub(in crate::numbers) struct Limits {
    /// The longest chain of unary operations.
    pub chain: u8,
    /// Whether the fused steps are taken.
    pub fused: bool,
    /// Whether a rooted power is made under each count of square roots, and not only under the
    /// fewest. Tables then hold whatever the backward search finds by that step.
    pub every_root: bool,
    /// What lets an operation refuse a result before it has computed it.
    pub size: SizeLimit,
    /// The most bits of an integer, and of both sides of a fraction together.
    pub integer_bits: u64,
    pub fraction_bits: u64,
    pub roots: Roots,
}

/// Which roots are kept.
#[derive(Clone, Copy, Debug)]
pub(in crate::numbers) enum Roots {
    /// Those of up to so many bits, in two machine words and on the heap.
    ByLength { short: u64, long: u64 },
    /// Those that a search for the fewest copies is likely to cancel.
    ForRecords(RootLimits),
}

impl Limits {
    #[inline(always)]
    pub fn admit(&self, value: &Number) -> bool {
        let size = value.size();
        let bits = size.total_bits();
        let fits = match (size.root, &self.roots) {
            (RootKind::None, _) if size.denominator_bits == 1 => bits <= self.integer_bits,
            (RootKind::None, _) => bits <= self.fraction_bits,
            (RootKind::Other, Roots::ByLength { long, .. }) => bits <= *long,
            (_, Roots::ByLength { short, .. }) => bits <= *short,
            (_, Roots::ForRecords(limits)) => limits.admit(size),
        };
        fits || size.denominator_bits == 1 && is_of_a_factorial(value, size)
    }

    /// Whether these are the limits of a search for the fewest copies, which leaves out many pairs.
    pub fn is_for_records(&self) -> bool {
        matches!(self.roots, Roots::ForRecords(_))
    }

    /// Whether two values are worth combining.
    #[inline]
    pub fn may_combine(&self, a: &Number, b: &Number) -> bool {
        match &self.roots {
            Roots::ByLength { .. } => true,
            Roots::ForRecords(limits) => limits.may_combine(a, b),
        }
    }
}

/// Huge factorials cancel in answers such as `(26! + 24!) / 24!`, so the multiples of 20! and of
/// its square root are kept although they are long.
#[inline]
fn is_of_a_factorial(value: &Number, size: Size) -> bool {
    const FACTORIAL: u64 = 2_432_902_008_176_640_000;
    /// The greatest integer whose square divides that.
    const OUTSIDE_ITS_ROOT: u64 = 7_257_600;
    match size.root {
        RootKind::None => {
            (62..=104).contains(&size.numerator_bits) && value.is_multiple_of(FACTORIAL)
        }
        RootKind::Rare => size.numerator_bits <= 44 && value.is_multiple_of(OUTSIDE_ITS_ROOT),
        RootKind::Common | RootKind::Other => false,
    }
}
