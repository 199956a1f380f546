//! Exact numbers: fractions and their roots. Nearly all that a search meets are `short`, two
//! machine words. The others are a `radical` on the heap, of 128-bit integers or of big ones.

mod arithmetic;
mod convert;
mod natural;
mod order;
mod power;
mod radical;
mod short;
mod size_limit;
mod surd;
mod text;

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxBuildHasher;

pub(crate) use arithmetic::Basic;
use natural::Natural;
use radical::Radical;
use short::Short;
pub(crate) use size_limit::SizeLimit;
use surd::Surd;
pub use text::NumberError;

/// An exact number: a fraction, or a root of one such as `sqrt(2)` or `-root(3, 5/7)`.
///
/// The arithmetic takes numbers or integers, and says with a [`Reject`] why it has no result.
///
/// ```
/// use puzzles::numbers::{Number, Reject};
///
/// let root = Number::from(2).sqrt()?;
/// assert_eq!(root.add(&root)?.pow(4)?.div(6)?.to_string(), "32/3");
/// assert_eq!(root.div(0), Err(Reject::Undefined));
/// assert_eq!(root.add(1), Err(Reject::Unrepresentable));
/// # Ok::<(), Reject>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Number(Repr);

/// Why an operation has no result. Only [`Undefined`](Self::Undefined) leaves a proof valid: the
/// others make a search bounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Reject {
    /// There is no such value, as with `1/0`.
    #[error("the value is undefined")]
    Undefined,
    /// The value is longer than [`Number::MAX_BITS`], or than the search keeps.
    #[error("the value is past the limit of {} bits", Number::MAX_BITS)]
    TooLarge,
    /// The value is not a root of a fraction, as with `1 + sqrt(2)`.
    #[error("the value is not a fraction or a root of one, so it cannot be held exactly")]
    Unrepresentable,
}

/// A value always takes the first form that holds it, so equal values have equal forms.
#[derive(Clone, Eq)]
enum Repr {
    Short(Short),
    Long(Arc<Long>),
}

#[derive(PartialEq, Eq, Hash)]
enum Long {
    Wide(Radical<u128>),
    Big(Radical<BigUint>),
}

/// How long a number is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    /// Of the coefficient of a common or a rare root, and of the radicand of any other.
    pub numerator_bits: u64,
    pub denominator_bits: u64,
    /// The least power of the number that is rational.
    pub index: u64,
    pub root: RootKind,
    /// How involved a common or a rare root is: 1 for `sqrt(2)`, 4 for `sqrt(sqrt(6))`.
    pub root_weight: u64,
}

/// Which root a number has, in the order of how much it slows arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RootKind {
    None,
    /// Up to the eighth root of 2, 3, 5 and 7.
    Common,
    /// Also square roots of the primes up to 71.
    Rare,
    Other,
}

impl Number {
    /// The most bits in a numerator or a denominator: about 39,000 decimal digits, or 10000!.
    pub const MAX_BITS: u64 = 1 << 17;

    /// The number 0.
    pub const ZERO: Self = Self::short(Short::integer(0));

    /// The number 1.
    pub const ONE: Self = Self::short(Short::integer(1));

    /// Whether this is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Repr::Short(Short { numerator: 0, .. }))
    }

    /// Whether this is below 0.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Short(short) => short.numerator < 0,
            Repr::Long(long) => match &**long {
                Long::Wide(radical) => radical.negative,
                Long::Big(radical) => radical.negative,
            },
        }
    }

    /// Whether this is above 0.
    #[inline]
    pub fn is_positive(&self) -> bool {
        !self.is_negative() && !self.is_zero()
    }

    /// Whether this is one of ..., -1, 0, 1, ...
    #[inline]
    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Repr::Short(short) => short.shape() == 1,
            Repr::Long(long) => matches!(
                long.size(),
                Size {
                    index: 1,
                    denominator_bits: 1,
                    ..
                }
            ),
        }
    }

    /// Whether this is an integer or a fraction.
    #[inline]
    pub fn is_rational(&self) -> bool {
        self.size().root == RootKind::None
    }

    #[inline]
    pub(crate) fn size(&self) -> Size {
        match &self.0 {
            Repr::Short(short) => Size {
                numerator_bits: (u64::BITS - short.numerator.unsigned_abs().leading_zeros()).into(),
                denominator_bits: (u64::BITS - short.denominator().leading_zeros()).into(),
                index: short.surd().index(),
                root_weight: short.surd().weight(),
                root: match short.surd() {
                    Surd::NONE => RootKind::None,
                    surd if surd.is_rare() => RootKind::Rare,
                    _ => RootKind::Common,
                },
            },
            Repr::Long(long) => long.size(),
        }
    }

    /// A hash with every bit well mixed, for one multiplication.
    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "both halves of the product are used"
    )]
    pub(crate) fn quick_hash(&self) -> u64 {
        let (low, high) = match &self.0 {
            Repr::Short(short) => (short.numerator as u64, short.shape()),
            Repr::Long(long) => (long.quick_hash(), 0),
        };
        let product =
            u128::from(low ^ 0x243f_6a88_85a3_08d3) * u128::from(high ^ 0x9e37_79b9_7f4a_7c15);
        (product >> 64) as u64 ^ product as u64
    }

    /// Values with the same or a near shape take the same branches in arithmetic.
    #[inline]
    pub(crate) fn shape(&self) -> u64 {
        self.as_short().map_or(u64::MAX, Short::shape)
    }

    /// What stands for the root of a short number. Two such numbers have a sum if theirs are equal.
    #[inline]
    pub(crate) fn surd(&self) -> Option<u32> {
        self.as_short().map(|short| short.surd().0)
    }

    /// The least [`Size::root_weight`] that multiplying or dividing by `other` would leave.
    #[inline]
    pub(crate) fn root_weight_with(&self, other: &Self) -> u64 {
        let surd = |number: &Self| number.as_short().map_or(Surd::NONE, Short::surd);
        match (surd(self), surd(other)) {
            (Surd::NONE, Surd::NONE) => 0,
            (mine, theirs) => mine.weight_with(theirs),
        }
    }

    /// The memory that a long number takes beside its own two words.
    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "a number has at most `MAX_BITS`"
    )]
    pub(crate) fn heap_bytes(&self) -> usize {
        match &self.0 {
            Repr::Short(_) => 0,
            Repr::Long(long) => 32 + size_of::<Long>() + long.size().bits() as usize / 4,
        }
    }

    #[inline]
    const fn short(short: Short) -> Self {
        Self(Repr::Short(short))
    }

    #[inline]
    fn as_short(&self) -> Option<Short> {
        match self.0 {
            Repr::Short(short) => Some(short),
            Repr::Long(_) => None,
        }
    }

    /// The numerator and the denominator of a short fraction.
    #[inline]
    pub(crate) fn fraction(&self) -> Option<(i64, i64)> {
        let short = self.as_short().filter(|short| short.surd() == Surd::NONE)?;
        Some((short.numerator, short.denominator() as i64))
    }

    #[inline]
    fn wide(&self) -> Option<Radical<u128>> {
        match &self.0 {
            Repr::Short(short) => short.radical(),
            Repr::Long(long) => match &**long {
                Long::Wide(radical) => Some(radical.clone()),
                Long::Big(_) => None,
            },
        }
    }

    fn big(&self) -> Radical<BigUint> {
        let radical = match &self.0 {
            Repr::Short(short) => short.radical(),
            Repr::Long(long) => match &**long {
                Long::Wide(radical) => radical.convert(|&side| Some(side.into())),
                Long::Big(radical) => Some(radical.clone()),
            },
        };
        radical.expect("big integers hold every form")
    }

    #[inline]
    fn from_wide(radical: Radical<u128>) -> Self {
        match Short::of(&radical) {
            Some(short) => Self::short(short),
            None => Self(Repr::Long(Arc::new(Long::Wide(radical)))),
        }
    }

    fn from_big(radical: Radical<BigUint>) -> Self {
        if let Some(wide) = radical.convert(BigUint::to_u128) {
            return Self::from_wide(wide);
        }
        match Short::of(&radical) {
            Some(short) => Self::short(short),
            None => Self(Repr::Long(Arc::new(Long::Big(radical)))),
        }
    }
}

impl PartialEq for Repr {
    /// Written out so that comparing short values is done in line.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Short(a), Self::Short(b)) => a == b,
            (Self::Long(a), Self::Long(b)) => a.equals(b),
            _ => false,
        }
    }
}

impl Hash for Number {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.quick_hash());
    }
}

impl Long {
    #[inline(never)]
    fn equals(&self, other: &Self) -> bool {
        self == other
    }

    #[inline(never)]
    fn quick_hash(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }

    #[inline(never)]
    fn size(&self) -> Size {
        let (numerator_bits, denominator_bits, index) = match self {
            Self::Wide(wide) => (wide.numerator.bits(), wide.denominator.bits(), wide.index),
            Self::Big(big) => (big.numerator.bits(), big.denominator.bits(), big.index),
        };
        let root = if index == 1 {
            RootKind::None
        } else {
            RootKind::Other
        };
        Size {
            numerator_bits,
            denominator_bits,
            index,
            root,
            root_weight: 0,
        }
    }
}

impl Size {
    /// Of the longer side of the fraction.
    pub fn bits(self) -> u64 {
        self.numerator_bits.max(self.denominator_bits)
    }

    /// Of both sides together.
    #[inline]
    pub fn total_bits(self) -> u64 {
        self.numerator_bits + self.denominator_bits - 1
    }
}
