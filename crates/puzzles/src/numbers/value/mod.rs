//! Exact numbers: fractions and their roots. Nearly all that a search meets fit in two machine
//! words; the others move to the heap, first as 128-bit integers and then as big ones.

mod arithmetic;
mod convert;
mod natural;
mod order;
mod power;
mod radical;
mod room;
mod text;

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxBuildHasher;

use radical::Radical;
pub(crate) use room::Room;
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
pub struct Number(Form);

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
#[derive(Clone, PartialEq, Eq)]
enum Form {
    /// The numerator is never `i64::MIN`, so it can be negated.
    Short {
        numerator: i64,
        denominator: u32,
        index: u16,
    },
    Long(Arc<Long>),
}

#[derive(PartialEq, Eq, Hash)]
enum Long {
    Wide(Radical<u128>),
    Big(Radical<BigUint>),
}

impl Number {
    /// The most bits in a numerator or a denominator: about 39,000 decimal digits, or 10000!.
    pub const MAX_BITS: u64 = 1 << 17;

    /// The number 0.
    pub const ZERO: Self = Self::short(0, 1);

    /// The number 1.
    pub const ONE: Self = Self::short(1, 1);

    /// Whether this is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Form::Short { numerator: 0, .. })
    }

    /// Whether this is below 0.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Form::Short { numerator, .. } => *numerator < 0,
            Form::Long(long) => match &**long {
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
        let size = self.size();
        size.index == 1 && size.denominator_bits == 1
    }

    /// Whether this is an integer or a fraction.
    #[inline]
    pub fn is_rational(&self) -> bool {
        self.size().index == 1
    }

    #[inline]
    pub(crate) fn size(&self) -> Size {
        match &self.0 {
            &Form::Short {
                numerator,
                denominator,
                index,
            } => Size {
                numerator_bits: (u64::BITS - numerator.unsigned_abs().leading_zeros()).into(),
                denominator_bits: (u32::BITS - denominator.leading_zeros()).into(),
                index: index.into(),
            },
            Form::Long(long) => match &**long {
                Long::Wide(radical) => Size::of(radical),
                Long::Big(radical) => Size::of(radical),
            },
        }
    }

    /// A hash with every bit well mixed, for one multiplication.
    #[inline]
    pub(crate) fn quick_hash(&self) -> u64 {
        let (low, high) = match &self.0 {
            &Form::Short {
                numerator,
                denominator,
                index,
            } => (
                numerator as u64,
                u64::from(denominator) << 16 | u64::from(index),
            ),
            Form::Long(long) => (FxBuildHasher.hash_one(long), 0),
        };
        let product =
            u128::from(low ^ 0x243f_6a88_85a3_08d3) * u128::from(high ^ 0x9e37_79b9_7f4a_7c15);
        (product >> 64) as u64 ^ product as u64
    }

    /// The memory that a long number takes beside its own two words.
    #[inline]
    pub(crate) fn heap_bytes(&self) -> usize {
        match &self.0 {
            Form::Short { .. } => 0,
            Form::Long(_) => 32 + size_of::<Long>() + self.size().bits() as usize / 4,
        }
    }

    /// A fraction that is already in lowest terms.
    #[inline]
    const fn short(numerator: i64, denominator: u32) -> Self {
        Self(Form::Short {
            numerator,
            denominator,
            index: 1,
        })
    }

    /// The numerator and the denominator of a short fraction.
    #[inline]
    fn fraction(&self) -> Option<(i64, u32)> {
        match self.0 {
            Form::Short {
                numerator,
                denominator,
                index: 1,
            } => Some((numerator, denominator)),
            _ => None,
        }
    }

    #[inline]
    fn wide(&self) -> Option<Radical<u128>> {
        match &self.0 {
            &Form::Short {
                numerator,
                denominator,
                index,
            } => Some(Radical {
                negative: numerator < 0,
                numerator: numerator.unsigned_abs().into(),
                denominator: denominator.into(),
                index: index.into(),
            }),
            Form::Long(long) => match &**long {
                Long::Wide(radical) => Some(radical.clone()),
                Long::Big(_) => None,
            },
        }
    }

    fn big(&self) -> Radical<BigUint> {
        if let Form::Long(long) = &self.0
            && let Long::Big(radical) = &**long
        {
            return radical.clone();
        }
        let widened = self
            .wide()
            .and_then(|wide| wide.convert(|&n| Some(n.into())));
        widened.expect("the other forms fit in 128 bits")
    }

    #[inline]
    fn from_wide(radical: Radical<u128>) -> Self {
        let short = || {
            let magnitude = i64::try_from(radical.numerator).ok()?;
            Some(Form::Short {
                numerator: if radical.negative {
                    -magnitude
                } else {
                    magnitude
                },
                denominator: radical.denominator.try_into().ok()?,
                index: radical.index.try_into().ok()?,
            })
        };
        Self(short().unwrap_or_else(|| Form::Long(Arc::new(Long::Wide(radical)))))
    }

    fn from_big(radical: Radical<BigUint>) -> Self {
        match radical.convert(BigUint::to_u128) {
            Some(wide) => Self::from_wide(wide),
            None => Self(Form::Long(Arc::new(Long::Big(radical)))),
        }
    }
}

impl Hash for Number {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.quick_hash());
    }
}

/// The lengths of p and q, and the k, of a value ±(p/q)^(1/k).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    pub numerator_bits: u64,
    pub denominator_bits: u64,
    pub index: u64,
}

impl Size {
    fn of<N: natural::Natural>(radical: &Radical<N>) -> Self {
        Self {
            numerator_bits: radical.numerator.bits(),
            denominator_bits: radical.denominator.bits(),
            index: radical.index,
        }
    }

    pub fn bits(self) -> u64 {
        self.numerator_bits.max(self.denominator_bits)
    }
}
