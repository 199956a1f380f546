//! The exact number. Its arithmetic on short values is done in line.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use num_bigint::{BigInt, Sign};
use num_rational::BigRational;

use super::arithmetic::Basic;
use super::natural::Natural;
use super::power;
use super::radical::Radical;
use super::reject::Reject;
use super::repr::{Long, Repr};
use super::short::Short;
use super::size::{MAX_BITS, RootKind, Size, SizeLimit};
use super::surd::Surd;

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
pub struct Number(pub(super) Repr);

impl Number {
    /// The most bits in a numerator or a denominator: about 39,000 decimal digits, or 10000!.
    pub const MAX_BITS: u64 = MAX_BITS;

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
            Repr::Long(long) => long.is_negative(),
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
            Repr::Long(long) => {
                let size = long.size();
                size.index == 1 && size.denominator_bits == 1
            }
        }
    }

    /// Whether this is an integer or a fraction.
    #[inline]
    pub fn is_rational(&self) -> bool {
        self.size().root == RootKind::None
    }

    /// The sum.
    #[inline(always)]
    pub fn add(&self, other: impl Into<Self>) -> Result<Self, Reject> {
        self.combine(Basic::Add, &other.into(), &SizeLimit::FULL)
    }

    /// The difference.
    #[inline(always)]
    pub fn sub(&self, other: impl Into<Self>) -> Result<Self, Reject> {
        self.combine(Basic::Sub, &other.into(), &SizeLimit::FULL)
    }

    /// The product.
    #[inline(always)]
    pub fn mul(&self, other: impl Into<Self>) -> Result<Self, Reject> {
        self.combine(Basic::Mul, &other.into(), &SizeLimit::FULL)
    }

    /// The quotient, which is undefined for a divisor of 0.
    #[inline(always)]
    pub fn div(&self, other: impl Into<Self>) -> Result<Self, Reject> {
        self.combine(Basic::Div, &other.into(), &SizeLimit::FULL)
    }

    /// The number with the other sign.
    #[inline]
    #[must_use]
    pub fn neg(&self) -> Self {
        match &self.0 {
            Repr::Short(short) => Self::short(short.neg()),
            Repr::Long(long) => Self(Repr::Long(Arc::new(long.negated()))),
        }
    }

    /// The magnitude.
    #[inline]
    #[must_use]
    pub fn abs(&self) -> Self {
        if self.is_negative() {
            self.neg()
        } else {
            self.clone()
        }
    }

    /// The greatest integer that is not above this number.
    #[must_use]
    pub fn floor(&self) -> Self {
        if let Some((numerator, denominator)) = self.fraction() {
            return numerator.div_euclid(denominator).into();
        }
        let radical = self.0.big();
        let whole = radical.numerator / radical.denominator;
        let root = whole.nth_root(radical.index.try_into().unwrap_or(u32::MAX));
        let away_from_zero = u32::from(radical.negative && !self.is_integer());
        let magnitude = root + away_from_zero;
        Self(Repr::from_big(Radical::ratio(
            radical.negative,
            &magnitude,
            &1u32.into(),
        )))
    }

    /// The power. It is undefined for `0^0`, for 0 to a negative power, and for a negative base
    /// with an exponent that is not an integer.
    #[inline(always)]
    pub fn pow(&self, exponent: impl Into<Self>) -> Result<Self, Reject> {
        self.pow_within(&exponent.into(), &SizeLimit::FULL)
    }

    /// The square root, which is undefined below 0.
    pub fn sqrt(&self) -> Result<Self, Reject> {
        self.sqrt_within(&SizeLimit::FULL)
    }

    /// The power to which `base` must be raised to give this number. It is undefined unless both
    /// are above 0 and `base` is not 1, and cannot be represented unless it is a fraction.
    pub fn log(&self, base: impl Into<Self>) -> Result<Self, Reject> {
        self.log_within(&base.into(), &SizeLimit::FULL)
    }

    /// The factorial, which is defined for 0, 1, 2, ...
    pub fn factorial(&self) -> Result<Self, Reject> {
        self.factorial_within(&SizeLimit::FULL)
    }

    /// The value, if it is an integer that fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.fraction() {
            Some((numerator, denominator)) => (denominator == 1).then_some(numerator),
            None => {
                (self.size().numerator_bits == 64 && *self == i64::MIN.into()).then_some(i64::MIN)
            }
        }
    }

    /// The value, if it is an integer.
    pub fn to_integer(&self) -> Option<BigInt> {
        let rational = self.is_integer().then(|| self.to_rational())??;
        Some(rational.into_raw().0)
    }

    /// The value, if it is an integer or a fraction.
    pub fn to_rational(&self) -> Option<BigRational> {
        let radical = self.is_rational().then(|| self.0.big())?;
        let sign = if radical.negative {
            Sign::Minus
        } else {
            Sign::Plus
        };
        let numerator = BigInt::from_biguint(sign, radical.numerator);
        Some(BigRational::new_raw(numerator, radical.denominator.into()))
    }

    /// An approximation, which is infinite or 0 where the value is out of range.
    pub fn to_f64(&self) -> f64 {
        if let Some(close) = self.close_f64() {
            return close;
        }
        let log2 = self
            .0
            .wide()
            .map_or_else(|| self.0.big().log2(), |wide| wide.log2());
        if self.is_negative() {
            -log2.exp2()
        } else {
            log2.exp2()
        }
    }
}

/// Arithmetic that may refuse a result past a limit.
impl Number {
    /// One of the four operations.
    ///
    /// Every path ends in one number in registers. A result that is built in memory stalls the
    /// caller that moves it, for longer than the arithmetic takes.
    #[inline(always)]
    pub(crate) fn combine(
        &self,
        basic: Basic,
        other: &Self,
        limit: &SizeLimit,
    ) -> Result<Self, Reject> {
        Ok(match self.combine_short(basic, other) {
            Some(short) => short,
            None => self.combine_radicals(basic, other, limit)?,
        })
    }

    /// The same, if the operands and the result are short.
    #[inline(always)]
    pub(crate) fn combine_short(&self, basic: Basic, other: &Self) -> Option<Self> {
        let (a, b) = (self.0.as_short()?, other.0.as_short()?);
        let short = match basic {
            Basic::Add | Basic::Sub if a.is_unlike(b) => None,
            Basic::Add => a.add(b),
            Basic::Sub => a.add(b.neg()),
            Basic::Mul => a.mul(b),
            Basic::Div if b.numerator == 0 => None,
            Basic::Div => a.div(b),
        };
        short.map(Self::short)
    }

    #[cold]
    fn combine_radicals(
        &self,
        basic: Basic,
        other: &Self,
        limit: &SizeLimit,
    ) -> Result<Self, Reject> {
        if basic == Basic::Div && other.is_zero() {
            return Err(Reject::Undefined);
        }
        if let (Some(a), Some(b)) = (self.0.as_short(), other.0.as_short()) {
            if matches!(basic, Basic::Add | Basic::Sub) && a.is_unlike(b) {
                return Err(Reject::Unrepresentable);
            }
            if !limit.allows_heap {
                return Err(Reject::TooLarge);
            }
        }
        let unlike = self.size().index != other.size().index && !self.is_zero() && !other.is_zero();
        if unlike && matches!(basic, Basic::Add | Basic::Sub) {
            return Err(Reject::Unrepresentable);
        }
        basic.of_long(&self.0, &other.0, limit).map(Self)
    }

    #[inline(always)]
    pub(crate) fn pow_within(&self, exponent: &Self, limit: &SizeLimit) -> Result<Self, Reject> {
        let base = self
            .0
            .as_short()
            .filter(|base| base.numerator > 0 && *self != Self::ONE);
        let short = match base.zip(exponent.0.as_short().filter(|power| power.numerator != 0)) {
            Some((_, exponent)) if exponent.surd() != Surd::NONE => {
                return Err(Reject::Unrepresentable);
            }
            Some((base, exponent)) => match base.pow(exponent) {
                None if !limit.allows_heap => return Err(Reject::TooLarge),
                power => power,
            },
            None => None,
        };
        Ok(match short {
            Some(short) => Self::short(short),
            None => self.pow_of_radical(exponent, limit)?,
        })
    }

    #[inline(never)]
    fn pow_of_radical(&self, exponent: &Self, limit: &SizeLimit) -> Result<Self, Reject> {
        if self.is_zero() {
            let defined = exponent.is_positive();
            return defined.then_some(Self::ZERO).ok_or(Reject::Undefined);
        }
        if self.is_negative() {
            if !exponent.is_integer() {
                return Err(Reject::Undefined);
            }
            let magnitude = self.neg().pow_within(exponent, limit)?;
            let odd = !exponent.is_multiple_of(2);
            return Ok(if odd { magnitude.neg() } else { magnitude });
        }
        if exponent.is_zero() || *self == Self::ONE {
            return Ok(Self::ONE);
        }
        if !exponent.is_rational() {
            return Err(Reject::Unrepresentable);
        }
        power::power(&self.0, &exponent.0, limit).map(Self)
    }

    pub(crate) fn sqrt_within(&self, limit: &SizeLimit) -> Result<Self, Reject> {
        self.pow_within(&Self::short(Short::HALF), limit)
    }

    pub(crate) fn log_within(&self, base: &Self, limit: &SizeLimit) -> Result<Self, Reject> {
        if !self.is_positive() || !base.is_positive() || *base == Self::ONE {
            return Err(Reject::Undefined);
        }
        if *self == Self::ONE {
            return Ok(Self::ZERO);
        }
        if let (Some(power), Some(base)) = (self.0.as_short(), base.0.as_short())
            && let Some((top, bottom)) = power.log(base)?
        {
            return Self::from(top).div(bottom);
        }
        power::logarithm(&self.0, &base.0, limit).map(Self)
    }

    pub(crate) fn factorial_within(&self, limit: &SizeLimit) -> Result<Self, Reject> {
        if self.is_negative() || !self.is_integer() {
            return Err(Reject::Undefined);
        }
        let n = self.to_i64().ok_or(Reject::TooLarge)?.unsigned_abs();
        power::factorial(n, limit).map(Self)
    }
}

/// What the searches ask of a number.
impl Number {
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
        self.0.as_short().map_or(u64::MAX, Short::shape)
    }

    /// What stands for the root of a short number. Two such numbers have a sum if theirs are equal.
    #[inline]
    pub(crate) fn surd(&self) -> Option<u32> {
        self.0.as_short().map(|short| short.surd().0)
    }

    /// About the bits that both sides of a power gain with each unit of its exponent.
    pub(crate) fn bits_per_power(&self) -> f64 {
        let Some(wide) = self.0.wide() else {
            return self.0.big().log2().abs();
        };
        (wide.numerator as f64 * wide.denominator as f64).log2() / wide.index as f64
    }

    /// The least [`Size::root_weight`] that multiplying or dividing by `other` would leave.
    #[inline]
    pub(crate) fn root_weight_with(&self, other: &Self) -> u64 {
        let surd = |number: &Self| number.0.as_short().map_or(Surd::NONE, Short::surd);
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

    /// The numerator and the denominator of a short fraction.
    #[inline]
    pub(crate) fn fraction(&self) -> Option<(i64, i64)> {
        let short = self
            .0
            .as_short()
            .filter(|short| short.surd() == Surd::NONE)?;
        Some((short.numerator, short.denominator() as i64))
    }

    /// An approximation within a relative error of 2^-50, unless the number is very long or a deep root.
    #[inline]
    pub(crate) fn close_f64(&self) -> Option<f64> {
        let short = match &self.0 {
            Repr::Short(short) => *short,
            Repr::Long(long) => return long.close_f64(),
        };
        let fraction = short.numerator as f64 / short.denominator() as f64;
        Some(if short.surd() == Surd::NONE {
            fraction
        } else {
            fraction * short.surd().to_f64()
        })
    }

    /// Whether `divisor` divides the numerator that [`size`](Self::size) measures.
    pub(crate) fn is_multiple_of(&self, divisor: u64) -> bool {
        if let Some(short) = self.0.as_short() {
            return short.numerator.unsigned_abs().is_multiple_of(divisor);
        }
        match self.0.wide() {
            Some(wide) => wide.numerator.is_multiple_of(divisor.into()),
            None => Natural::is_zero(&(self.0.big().numerator % divisor)),
        }
    }

    #[inline]
    const fn short(short: Short) -> Self {
        Self(Repr::Short(short))
    }
}

impl Hash for Number {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.quick_hash());
    }
}
