//! Which values a search keeps.
//!
//! Binary operations alone make finitely many values, and all are kept unless they are huge.
//! Unary operations make infinitely many, so their chains and the size of values are bounded.

use super::skipped::Skipped;
use crate::Search;
use crate::numbers::Number;
use crate::numbers::value::{RootKind, Size, SizeLimit};

/// The bounds of one round of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bounds {
    pub style: Style,
    /// The longest chain of unary operations.
    pub depth: u8,
    /// Bits beyond the usual, for more effort or for long numbers and targets.
    pub extra_bits: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Style {
    /// For binary operations alone.
    Open,
    /// Long chains on one number, and shorter ones on more.
    Tapered,
    /// For the fewest copies: see [`RECORDS`]. Each count of copies has the limits of one that is
    /// smaller by `lag`, for more effort or for a digit that makes few values.
    Records { lag: u8 },
}

/// The limits for 1, 2, ... copies in a search for records. These use odd values, such as
/// `(sqrt(sqrt(5)) + sqrt(sqrt(5)))^5`, but make them from few copies and then cancel them, so the
/// limits tighten as the tables grow. Each row is a chain, a root weight and the [`Lengths`].
const RECORDS: [(u8, u64, [u64; 4]); 7] = [
    (u8::MAX, 13, [48, 36, 40, 24]),
    (u8::MAX, 13, [48, 32, 40, 24]),
    (u8::MAX, 9, [44, 28, 42, 14]),
    (u8::MAX, 6, [40, 26, 32, 8]),
    (u8::MAX, 4, [36, 26, 26, 0]),
    (2, 3, [32, 26, 24, 0]),
    (1, 3, [28, 16, 20, 0]),
];

/// In records, each unit of a root's weight counts as this many bits.
const BITS_OF_WEIGHT: u64 = 3;

/// The bounds on the values that are made from some count of numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub chain: u8,
    pub shortcuts: bool,
    /// Whether a goal that is unlikely to be met is sought with fewer operands.
    pub sparing: bool,
    pub room: SizeLimit,
    lengths: Lengths,
    root_weight: Option<u64>,
}

/// The most bits of numerator and denominator together, for each kind of value.
#[derive(Clone, Copy, Debug)]
struct Lengths {
    integer: u64,
    fraction: u64,
    common_root: u64,
    rare_root: u64,
    other_root: u64,
}

impl Bounds {
    pub fn limits(&self, size: usize) -> Limits {
        let extra = self.extra_bits;
        let (mut root_weight, mut other_root, mut sparing) = (None, 0, false);
        let (chain, bits) = match self.style {
            Style::Open => {
                other_root = 256 + extra * 4;
                (0, [256; 4].map(|bits| bits + 3 * extra))
            }
            Style::Tapered => {
                // Arithmetic on such roots is slow, so it is left to the smallest tables.
                if size as u64 <= 1 + extra / 8 {
                    other_root = 64 + extra;
                }
                (
                    self.depth.saturating_sub(size.min(3) as u8 - 1),
                    [62, 62, 40, 40],
                )
            }
            Style::Records { lag } => {
                let row = size
                    .saturating_sub(usize::from(lag) + 1)
                    .min(RECORDS.len() - 1);
                let (chain, weight, bits) = RECORDS[row];
                (root_weight, sparing) = (Some(weight), row + 1 == RECORDS.len());
                (chain.min(self.depth), bits)
            }
        };
        let [integer, fraction, common_root, rare_root] =
            bits.map(|bits| bits.saturating_add(extra));
        Limits {
            chain,
            shortcuts: self.depth > 1,
            sparing,
            room: SizeLimit {
                bits: (128 + extra / 64 * 128).min(Number::MAX_BITS),
                index: 64,
                allows_heap: other_root > 0 || integer > 62,
            },
            lengths: Lengths {
                integer,
                fraction,
                common_root,
                rare_root,
                other_root,
            },
            root_weight,
        }
    }

    /// Tells `cx` in words what was skipped.
    pub fn report(&self, skipped: Skipped, cx: &Search) {
        let (one, many) = (self.limits(1), self.limits(usize::MAX));
        if skipped.contains(Skipped::CHAINS) {
            let (one, many) = (one.chain, many.chain);
            cx.skip(format!(
                "chains of more than {one} unary operations on one number, down to {many} on many"
            ));
        }
        if skipped.contains(Skipped::LARGE) {
            cx.skip(match self.style {
                Style::Open => {
                    format!("values of more than {} bits, and deep roots", one.room.bits)
                }
                _ => format!(
                    "long fractions, involved roots and most integers of more than {} bits",
                    many.most_bits()
                ),
            });
        }
        if skipped.contains(Skipped::UNREPRESENTABLE) {
            cx.skip("values that cannot be held exactly, such as sums of unlike roots");
        }
        if skipped.contains(Skipped::WORK) {
            cx.skip("combinations that need more effort");
        }
    }
}

impl Limits {
    /// The length of the longest integers, apart from multiples of a large factorial.
    pub fn most_bits(&self) -> u64 {
        self.lengths.integer
    }

    #[inline(always)]
    pub fn admit(&self, value: &Number) -> bool {
        let (size, lengths) = (value.size(), &self.lengths);
        let bits = size.total_bits();
        let root_fits = |most: u64| match self.root_weight {
            Some(weight) => {
                size.root_weight <= weight && bits + BITS_OF_WEIGHT * size.root_weight <= most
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

    /// Whether two values are worth combining: their roots must cancel far enough, unless one is
    /// a likely exponent.
    #[inline]
    pub fn relate(&self, a: &Number, b: &Number) -> bool {
        let is_exponent = |n: &Number| {
            n.to_i64()
                .is_some_and(|n| n <= 24 || n % 8 == 0 && n <= 720)
        };
        let cancel = |weight| a.root_weight_with(b) <= weight || is_exponent(a) || is_exponent(b);
        self.root_weight.is_none_or(cancel)
    }
}

/// Records use huge factorials that cancel, so multiples of 20! and of its square root are kept.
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
