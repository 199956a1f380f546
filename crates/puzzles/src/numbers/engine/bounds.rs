//! Which values a search keeps, and its record of those that it did not.
//!
//! Binary operations alone make finitely many values, and all are kept unless they are huge.
//! Unary operations make infinitely many, so their chains and the size of values are bounded.

use std::ops::{BitOr, BitOrAssign};

use crate::Search;
use crate::numbers::value::Room;
use crate::numbers::{Number, Reject};

/// Huge multiples of this, 20!, are kept: records use factorials that cancel.
const LARGE_FACTORIAL: u64 = 2_432_902_008_176_640_000;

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
    /// Long chains throughout, as records with the fewest digits need, and so shorter values.
    Records,
}

/// The bounds on the values that are made from some count of numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub chain: u8,
    pub shortcuts: bool,
    whole_bits: u64,
    /// For the numerator and the denominator together.
    fraction_bits: u64,
    /// The same for the fraction under a root.
    root_bits: u64,
    root_index: u64,
    factorial_bits: u64,
}

impl Bounds {
    pub fn limits(&self, size: usize) -> Limits {
        let extra = self.extra_bits;
        let by_size = |bits: &[u64]| bits[size.min(bits.len()) - 1] + extra;
        match self.style {
            Style::Open => Limits {
                chain: 0,
                shortcuts: false,
                whole_bits: u64::MAX,
                fraction_bits: u64::MAX,
                root_bits: u64::MAX,
                root_index: 64,
                factorial_bits: 0,
            },
            Style::Tapered => Limits {
                chain: self.depth.saturating_sub(size.min(3) as u8 - 1),
                shortcuts: self.depth > 1,
                whole_bits: 62 + extra,
                fraction_bits: 62 + extra,
                root_bits: 48 + extra,
                root_index: 16,
                factorial_bits: 107 + extra,
            },
            Style::Records => Limits {
                chain: self.depth,
                shortcuts: true,
                whole_bits: by_size(&[48]),
                fraction_bits: by_size(&[40]),
                root_bits: by_size(&[48, 48, 48, 24, 20]),
                root_index: by_size(&[8]) - extra,
                factorial_bits: by_size(&[107]),
            },
        }
    }

    /// The room for arithmetic, which is no less than any value that is kept needs.
    pub fn room(&self) -> Room {
        Room {
            bits: 128 + self.extra_bits / 64 * 128,
            index: 64,
        }
    }

    /// Tells `cx` in words what was skipped.
    pub fn report(&self, skipped: Skipped, cx: &Search) {
        let limits = self.limits(1);
        if skipped.contains(Skipped::CHAINS) {
            let [one, two, more] = [1, 2, 3].map(|size| self.limits(size).chain);
            cx.skip(if one == more {
                format!("chains of more than {one} unary operations")
            } else {
                format!(
                    "chains of more than {one} unary operations on one number, {two} on two or \
                     {more} on more"
                )
            });
        }
        if skipped.contains(Skipped::LARGE) {
            cx.skip(match self.style {
                Style::Open => format!(
                    "values of more than {} bits, and deep roots",
                    self.room().bits
                ),
                _ => format!(
                    "most integers of more than {} bits, and long fractions and deep roots",
                    limits.whole_bits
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
    /// Only multiples of a large factorial are longer than this.
    pub fn most_bits(&self) -> u64 {
        self.whole_bits.max(self.root_bits)
    }

    #[inline]
    pub fn admit(&self, value: &Number) -> bool {
        let size = value.size();
        let bits = size.numerator_bits + size.denominator_bits - 1;
        let most = match size.index {
            1 if size.denominator_bits == 1 => self.whole_bits,
            1 => self.fraction_bits,
            index if index <= self.root_index => self.root_bits,
            _ => return false,
        };
        bits <= most
            || bits <= self.factorial_bits
                && size.denominator_bits == 1
                && size.index <= 2
                && size.numerator_bits > 61
                && value.is_multiple_of(LARGE_FACTORIAL)
    }
}

/// The kinds of value that a search left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Skipped(u8);

impl Skipped {
    pub const NOTHING: Self = Self(0);
    pub const LARGE: Self = Self(1);
    pub const UNREPRESENTABLE: Self = Self(2);
    pub const CHAINS: Self = Self(4);
    /// A round was cut short because it would take too long.
    pub const WORK: Self = Self(8);

    pub fn contains(self, kind: Self) -> bool {
        self.0 & kind.0 != 0
    }

    /// The result, if there is one. A rejection that spoils a proof is noted.
    #[inline]
    pub fn note<T>(&mut self, result: Result<T, Reject>) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            Err(Reject::Undefined) => {}
            Err(Reject::TooLarge) => *self |= Self::LARGE,
            Err(Reject::Unrepresentable) => *self |= Self::UNREPRESENTABLE,
        }
        None
    }
}

impl BitOr for Skipped {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Skipped {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
