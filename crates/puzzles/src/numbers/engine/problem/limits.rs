//! Which values are kept for the parts of one size.

use crate::numbers::Number;
use crate::numbers::value::{RootKind, Size, SizeLimit};

#[derive(Clone, Copy, Debug)]
pub(in crate::numbers) struct Limits {
    /// The longest chain of unary operations.
    pub chain: u8,
    /// Whether the fused steps are taken.
    pub fused: bool,
    /// What lets an operation refuse a result before it has computed it.
    pub size: SizeLimit,
    pub lengths: Lengths,
    /// The greatest [`Size::root_weight`], and how many bits each unit of it counts as.
    pub root_weight: Option<(u64, u64)>,
}

/// The most bits of numerator and denominator together, for each kind of value.
#[derive(Clone, Copy, Debug)]
pub(in crate::numbers) struct Lengths {
    pub integer: u64,
    pub fraction: u64,
    pub common_root: u64,
    pub rare_root: u64,
    pub other_root: u64,
}

impl Limits {
    #[inline(always)]
    pub fn admit(&self, value: &Number) -> bool {
        let (size, lengths) = (value.size(), &self.lengths);
        let bits = size.total_bits();
        let root_fits = |most: u64| match self.root_weight {
            Some((weight, unit)) => {
                size.root_weight <= weight && bits + unit * size.root_weight <= most
            }
            None => bits <= most,
        };
        let fits = match size.root {
            RootKind::None if size.denominator_bits == 1 => bits <= lengths.integer,
            RootKind::None => bits <= lengths.fraction,
            RootKind::Common => root_fits(lengths.common_root),
            RootKind::Rare => root_fits(lengths.rare_root),
            RootKind::Other => bits <= lengths.other_root,
        };
        fits || size.denominator_bits == 1 && is_of_a_factorial(value, size)
    }

    /// Whether two values are worth combining. Where roots are limited, theirs must cancel far
    /// enough, unless one of them is a likely exponent: small, or with many factors of 2.
    #[inline]
    pub fn may_combine(&self, a: &Number, b: &Number) -> bool {
        let is_exponent = |n: &Number| {
            n.to_i64()
                .is_some_and(|n| n <= 24 || n % 8 == 0 && n <= 720)
        };
        let cancel =
            |(weight, _)| a.root_weight_with(b) <= weight || is_exponent(a) || is_exponent(b);
        self.root_weight.is_none_or(cancel)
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
