//! Values in two machine words: a fraction times a surd. An operation gives `None` where its
//! result may not be one, and the general arithmetic then takes over.

use std::num::NonZeroU64;

use super::natural::{Natural, gcd};
use super::radical::Radical;
use super::reject::Reject;
use super::surd::{DEEP, PRIMES, Surd};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Short {
    /// Never `i64::MIN`, so it can be negated.
    pub numerator: i64,
    /// The denominator in the low half, and the surd in the high half. 0 has no surd.
    shape: NonZeroU64,
}

impl Short {
    pub const HALF: Self = Self {
        numerator: 1,
        shape: NonZeroU64::new(2).unwrap(),
    };

    /// An integer other than `i64::MIN`.
    #[inline]
    pub const fn integer(numerator: i64) -> Self {
        let shape = NonZeroU64::MIN;
        Self { numerator, shape }
    }

    /// From a fraction in lowest terms.
    #[inline]
    pub fn new(numerator: i64, denominator: u64, surd: Surd) -> Option<Self> {
        let shape = NonZeroU64::new(denominator | u64::from(surd.0) << 32)?;
        (numerator != i64::MIN && denominator >> 32 == 0).then_some(Self { numerator, shape })
    }

    #[inline]
    pub fn denominator(self) -> u64 {
        self.shape.get() & u64::from(u32::MAX)
    }

    #[inline]
    pub fn surd(self) -> Surd {
        Surd((self.shape.get() >> 32) as u32)
    }

    /// The denominator and the surd together.
    #[inline]
    pub fn shape(self) -> u64 {
        self.shape.get()
    }

    #[inline]
    pub fn neg(self) -> Self {
        let numerator = -self.numerator;
        Self { numerator, ..self }
    }

    /// Whether their sum has two different roots in it.
    #[inline]
    pub fn is_unlike(self, other: Self) -> bool {
        self.surd() != other.surd() && self.numerator != 0 && other.numerator != 0
    }

    /// The sum of two values that are not unlike.
    #[inline]
    pub fn add(self, other: Self) -> Option<Self> {
        let (b, d) = (self.denominator(), other.denominator());
        let left = self.numerator.checked_mul(d as i64)?;
        let numerator = left.checked_add(other.numerator.checked_mul(b as i64)?)?;
        let surd = if numerator == 0 {
            Surd::NONE
        } else {
            Surd(self.surd().0 | other.surd().0)
        };
        if b.min(d) == 1 {
            return Self::new(numerator, b * d, surd);
        }
        let shared = gcd(b, d);
        // Only a factor that the denominators share can cancel.
        let numerator = numerator / shared as i64;
        let common = gcd(numerator.unsigned_abs(), shared);
        Self::new(numerator / common as i64, b / shared * (d / common), surd)
    }

    #[inline]
    pub fn mul(self, other: Self) -> Option<Self> {
        let (mut top, mut bottom) =
            self.scaled(other.numerator.unsigned_abs(), other.denominator())?;
        if other.surd() == Surd::NONE {
            return Self::signed(self.numerator ^ other.numerator, top, bottom, self.surd());
        }
        let (surd, factor) = self.surd().times(other.surd())?;
        if factor > 1 {
            (top, bottom) = scale(top, bottom, factor)?;
        }
        Self::signed(self.numerator ^ other.numerator, top, bottom, surd)
    }

    /// The quotient by a divisor other than 0.
    #[inline]
    pub fn div(self, other: Self) -> Option<Self> {
        let (mut top, mut bottom) =
            self.scaled(other.denominator(), other.numerator.unsigned_abs())?;
        if other.surd() == Surd::NONE {
            return Self::signed(self.numerator ^ other.numerator, top, bottom, self.surd());
        }
        let (surd, factor) = self.surd().over(other.surd())?;
        if factor > 1 {
            (bottom, top) = scale(bottom, top, factor)?;
        }
        Self::signed(self.numerator ^ other.numerator, top, bottom, surd)
    }

    /// The magnitude of the fraction times `c / d`. One operand is usually small, so cancelling
    /// crosswise is quicker than reducing the product.
    #[inline(always)]
    fn scaled(self, c: u64, d: u64) -> Option<(u64, u64)> {
        let (a, b) = (self.numerator.unsigned_abs(), self.denominator());
        let Some((top, bottom)) = a.checked_mul(c).zip(b.checked_mul(d)) else {
            return cancelled_first([a, b, c, d]);
        };
        let common = gcd(a, d) * gcd(c, b);
        Some((top / common, bottom / common))
    }

    #[inline(always)]
    fn signed(sign: i64, top: u64, bottom: u64, surd: Surd) -> Option<Self> {
        let top = i64::try_from(top).ok()?;
        Self::new(
            if sign < 0 { -top } else { top },
            bottom,
            if top == 0 { Surd::NONE } else { surd },
        )
    }

    /// A value above 0 to a power other than 0.
    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "both sides of the exponent are at most 512, and that of a surd is below 8"
    )]
    pub fn pow(self, exponent: Self) -> Option<Self> {
        let (times, index) = (exponent.numerator.unsigned_abs(), exponent.denominator());
        // No short value other than 1 is so high a power of another.
        if times.max(index) > 512 {
            return None;
        }
        let (top, bottom) = (self.numerator as u64, self.denominator());
        // Spares the work for a power that is far too large or too small.
        let length = top
            .ilog2()
            .abs_diff(bottom.ilog2())
            .saturating_sub(if self.surd() == Surd::NONE { 1 } else { 9 });
        if u64::from(length) * times > 72 * index {
            return None;
        }
        let mut base = self;
        for _ in 0..index.trailing_zeros() {
            base = base.sqrt()?;
        }
        let odd = index >> index.trailing_zeros();
        if odd > 1 {
            let (top, bottom) = (base.numerator as u64, base.denominator());
            // Most roots fail already at the twos.
            let twos = 8 * (top.trailing_zeros() as i32 - bottom.trailing_zeros() as i32)
                + base.surd().exponent(0) as i32;
            if twos % odd as i32 != 0 {
                return None;
            }
            base = Self::root(u128::from(top), bottom.into(), base.surd(), odd)?;
        }
        let power = base.raised(times as u32)?;
        if exponent.numerator < 0 {
            power.reciprocal()
        } else {
            Some(power)
        }
    }

    /// The reciprocal of a value above 0.
    #[inline]
    fn reciprocal(self) -> Option<Self> {
        let (surd, factor) = Surd::NONE.over(self.surd())?;
        let (bottom, top) = scale(self.numerator as u64, self.denominator(), factor)?;
        Self::signed(1, top, bottom, surd)
    }

    /// The square root of a value above 0. Chains ask for it of nearly every value.
    fn sqrt(self) -> Option<Self> {
        let surd = self.surd().sqrt()?;
        let (top, of_top, _) = Surd::split_root(self.numerator as u64)?;
        let (bottom, of_bottom, radicand) = Surd::split_root(self.denominator())?;
        // The sides share no prime, and `1 / sqrt(n)` is `sqrt(n) / n`.
        Self::signed(
            1,
            top,
            bottom * radicand,
            Surd(surd.0 | of_top.0 | of_bottom.0),
        )
    }

    #[inline]
    fn raised(self, times: u32) -> Option<Self> {
        if times == 1 {
            return Some(self);
        }
        let top = (self.numerator as u64).checked_pow(times)?;
        let (surd, factor) = self.surd().raised(times)?;
        let (top, bottom) = scale(top, self.denominator().checked_pow(times)?, factor)?;
        Self::signed(1, top, bottom, surd)
    }

    /// The root of `top / bottom * surd`, which is above 0 and in lowest terms, if it is short.
    #[expect(
        clippy::cast_possible_truncation,
        reason = "an index is at most 512, and an exponent at most the bits of a side"
    )]
    pub fn root<N: Natural>(mut top: N, mut bottom: N, surd: Surd, index: u64) -> Option<Self> {
        let (mut sides, mut root_surd) = ([1_u64; 2], Surd::NONE);
        let roots = |top: &N, bottom: &N| {
            // What is left has only primes above 2^3.
            let root = |side: &N| {
                (side.is_one() || side.bits() > 3 * index)
                    .then(|| side.exact_root(index as u32))??
                    .to_word()
            };
            Some([root(top)?, root(bottom)?])
        };
        let mut rest = None;
        for (place, prime) in PRIMES.iter().enumerate() {
            if place == DEEP && !surd.is_rare() {
                rest = roots(&top, &bottom);
                // Only an even root can leave the square root of a prime.
                if rest.is_some() || index % 2 == 1 {
                    rest?;
                    break;
                }
            }
            let units = Surd::units(place);
            let exponent = units * (top.strip(prime) - bottom.strip(prime)) + surd.exponent(place);
            if exponent == 0 {
                continue;
            }
            if exponent % index as i64 != 0 {
                return None;
            }
            let exponent = exponent / index as i64;
            let whole = exponent >> units.ilog2();
            root_surd = root_surd.with(place, exponent & (units - 1));
            let side = &mut sides[usize::from(whole < 0)];
            *side = side.checked_mul(prime.value.checked_pow(whole.unsigned_abs() as u32)?)?;
        }
        let [top, bottom] = rest.or_else(|| roots(&top, &bottom))?;
        Self::new(
            top.checked_mul(sides[0])?.try_into().ok()?,
            bottom.checked_mul(sides[1])?,
            root_surd,
        )
    }

    /// The logarithm to `base` as a ratio, if the first primes settle it. Both are above 0 and not 1.
    #[inline]
    pub fn log(self, base: Self) -> Result<Option<(i64, i64)>, Reject> {
        if self.primes() != base.primes() {
            return Err(Reject::Unrepresentable);
        }
        let ((eighths, smooth), (base_eighths, base_smooth)) = (self.eighths(), base.eighths());
        let mut pairs = std::iter::zip(eighths, base_eighths);
        let (top, bottom) = pairs
            .clone()
            .find(|&(_, bottom)| bottom != 0)
            .unwrap_or_default();
        if smooth != base_smooth || pairs.any(|(a, b)| a * bottom != b * top) {
            return Err(Reject::Unrepresentable);
        }
        Ok(smooth.then_some((top, bottom)))
    }

    /// For a value above 0: the exponents of the first primes in eighths, and whether that is all.
    #[inline]
    fn eighths(self) -> ([i64; DEEP], bool) {
        let mut top = u128::from(self.numerator as u64);
        let mut bottom = u128::from(self.denominator());
        let eighths = std::array::from_fn(|place| {
            let prime = &PRIMES[place];
            8 * (top.strip(prime) - bottom.strip(prime)) + self.surd().exponent(place)
        });
        (eighths, top == 1 && bottom == 1 && !self.surd().is_rare())
    }

    /// A bit for each of 2, 3, 5 and 7 that is in it. Every power of it has the same.
    #[inline]
    fn primes(self) -> u32 {
        let (top, bottom) = (self.numerator as u64, self.denominator());
        (0..DEEP).fold(0, |primes, place| {
            let prime = &PRIMES[place];
            let has =
                prime.divides(top) | prime.divides(bottom) | (self.surd().exponent(place) > 0);
            primes << 1 | u32::from(has)
        })
    }

    /// The value as the root of one fraction, if `N` holds that.
    #[inline]
    pub fn radical<N: Natural>(self) -> Option<Radical<N>> {
        let (negative, index) = (self.numerator < 0, self.surd().index());
        let numerator = N::from(self.numerator.unsigned_abs());
        let denominator = N::from(self.denominator());
        if index == 1 {
            return Some(Radical {
                negative,
                numerator,
                denominator,
                index,
            });
        }
        let numerator = numerator.power(index)?.times(&self.surd().radicand()?)?;
        let radicand = Radical::ratio(negative, &numerator, &denominator.power(index)?);
        Some(Radical { index, ..radicand })
    }

    /// The value of `radical`, if it is short.
    #[inline]
    pub fn of<N: Natural>(radical: &Radical<N>) -> Option<Self> {
        let Radical {
            numerator,
            denominator,
            ..
        } = radical;
        let magnitude = match radical.index {
            1 => Self::new(
                numerator.to_word()?.try_into().ok()?,
                denominator.to_word()?,
                Surd::NONE,
            ),
            // Even the eighth power of a short value is no longer than this.
            2 | 4 | 8 if radical.bits() < 1024 => Self::root(
                numerator.clone(),
                denominator.clone(),
                Surd::NONE,
                radical.index,
            ),
            _ => None,
        }?;
        Some(if radical.negative {
            magnitude.neg()
        } else {
            magnitude
        })
    }
}

/// `a / b * c / d` in lowest terms, where a product overflows before it has cancelled.
#[cold]
fn cancelled_first([a, b, c, d]: [u64; 4]) -> Option<(u64, u64)> {
    let (down, up) = (gcd(a, d), gcd(c, b));
    (a / down)
        .checked_mul(c / up)
        .zip((b / up).checked_mul(d / down))
}

/// `top / bottom * factor` in lowest terms.
#[inline]
fn scale(top: u64, bottom: u64, factor: u64) -> Option<(u64, u64)> {
    if bottom == 1 || factor == 1 {
        return Some((top.checked_mul(factor)?, bottom));
    }
    let common = gcd(bottom, factor);
    Some((top.checked_mul(factor / common)?, bottom / common))
}
