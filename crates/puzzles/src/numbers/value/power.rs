//! Powers, roots, logarithms and factorials.

use num_bigint::BigUint;

use super::natural::Natural;
use super::radical::Radical;
use super::short::Short;
use super::surd::Surd;
use super::{Number, Reject, SizeLimit};

impl Number {
    /// The power. It is undefined for `0^0`, for 0 to a negative power, and for a negative base
    /// with an exponent that is not an integer.
    #[inline(always)]
    pub fn pow(&self, exponent: impl Into<Self>) -> Result<Self, Reject> {
        self.pow_within(&exponent.into(), &SizeLimit::FULL)
    }

    #[inline(always)]
    pub(crate) fn pow_within(&self, exponent: &Self, limit: &SizeLimit) -> Result<Self, Reject> {
        let base = self
            .as_short()
            .filter(|base| base.numerator > 0 && *self != Self::ONE);
        let short = match base.zip(exponent.as_short().filter(|power| power.numerator != 0)) {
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
        let words = exponent
            .wide()
            .and_then(|wide| wide.convert(|&n| n.try_into().ok()));
        let words: Radical<u64> = words.ok_or(Reject::TooLarge)?;
        self.magnitude_to(&words, limit)
    }

    /// The square root, which is undefined below 0.
    pub fn sqrt(&self) -> Result<Self, Reject> {
        self.sqrt_within(&SizeLimit::FULL)
    }

    pub(crate) fn sqrt_within(&self, limit: &SizeLimit) -> Result<Self, Reject> {
        self.pow_within(&Self::short(Short::HALF), limit)
    }

    /// The power to which `base` must be raised to give this number. It is undefined unless both
    /// are above 0 and `base` is not 1, and cannot be represented unless it is a fraction.
    pub fn log(&self, base: impl Into<Self>) -> Result<Self, Reject> {
        self.log_within(&base.into(), &SizeLimit::FULL)
    }

    pub(crate) fn log_within(&self, base: &Self, limit: &SizeLimit) -> Result<Self, Reject> {
        if !self.is_positive() || !base.is_positive() || *base == Self::ONE {
            return Err(Reject::Undefined);
        }
        if *self == Self::ONE {
            return Ok(Self::ZERO);
        }
        if let (Some(power), Some(base)) = (self.as_short(), base.as_short()) {
            if power.primes() != base.primes() {
                return Err(Reject::Unrepresentable);
            }
            let ((eighths, smooth), (base_eighths, base_smooth)) =
                (power.eighths(), base.eighths());
            let pairs = std::iter::zip(eighths, base_eighths);
            let (top, bottom) = pairs
                .clone()
                .find(|&(_, bottom)| bottom != 0)
                .unwrap_or_default();
            if smooth != base_smooth || pairs.into_iter().any(|(a, b)| a * bottom != b * top) {
                return Err(Reject::Unrepresentable);
            }
            if smooth {
                return Self::from(top).div(bottom);
            }
        }
        let ((top, bottom), inverse) = match (self.wide(), base.wide()) {
            (Some(power), Some(base)) => log_of_fraction(&power, &base),
            _ if limit.bits <= 128 => return Err(Reject::TooLarge),
            _ => log_of_fraction(&self.big(), &base.big()),
        }
        .ok_or(Reject::Unrepresentable)?;
        let top = u128::from(top) * u128::from(base.size().index);
        let bottom = u128::from(bottom) * u128::from(self.size().index);
        Ok(Self::from_wide(Radical::ratio(inverse, &top, &bottom)))
    }

    /// The factorial, which is defined for 0, 1, 2, ...
    pub fn factorial(&self) -> Result<Self, Reject> {
        self.factorial_within(&SizeLimit::FULL)
    }

    pub(crate) fn factorial_within(&self, limit: &SizeLimit) -> Result<Self, Reject> {
        if self.is_negative() || !self.is_integer() {
            return Err(Reject::Undefined);
        }
        let n = self.to_i64().ok_or(Reject::TooLarge)?.unsigned_abs();
        // n! is above (n/e)^n.
        let least_bits = n.saturating_mul(u64::from((n / 3).max(1).ilog2()));
        if least_bits > limit.bits {
            return Err(Reject::TooLarge);
        }
        let wide = (2..=n).try_fold(1, |product, factor| {
            u128::checked_mul(product, factor.into())
        });
        let wide = wide.map(Radical::whole).ok_or(Reject::TooLarge);
        Self::widening(limit, Some(wide), || Ok(Radical::whole(product(2, n))))
    }

    /// Whether `divisor` divides the numerator that [`size`](Self::size) measures.
    pub(crate) fn is_multiple_of(&self, divisor: u64) -> bool {
        if let Some(short) = self.as_short() {
            return short.numerator.unsigned_abs().is_multiple_of(divisor);
        }
        match self.wide() {
            Some(wide) => wide.numerator.is_multiple_of(divisor.into()),
            None => Natural::is_zero(&(self.big().numerator % divisor)),
        }
    }

    /// The magnitude to a rational power other than 0.
    fn magnitude_to(&self, exponent: &Radical<u64>, limit: &SizeLimit) -> Result<Self, Reject> {
        fn raise<N: Natural>(
            base: Radical<N>,
            exponent: &Radical<u64>,
            limit: &SizeLimit,
        ) -> Result<Radical<N>, Reject> {
            let power = base.pow(exponent.numerator, exponent.denominator, limit)?;
            if exponent.negative {
                power.inverted()
            } else {
                Ok(power)
            }
        }
        let wide = self.wide().map(|base| raise(base, exponent, limit));
        Self::widening(limit, wide, || raise(self.big(), exponent, limit))
    }
}

/// The product of `first` to `last`. Halving the range keeps the factors of each multiplication
/// alike in length, which is what makes long products quick.
fn product(first: u64, last: u64) -> BigUint {
    if last - first < 16 {
        return (first..=last).product();
    }
    let middle = first.midpoint(last);
    product(first, middle) * product(middle + 1, last)
}

/// The logarithm of the fraction of `power` to that of `base`, and whether it is negative.
/// Neither fraction is 1.
fn log_of_fraction<N: Natural>(
    power: &Radical<N>,
    base: &Radical<N>,
) -> Option<((u64, u64), bool)> {
    let sides = |radical: &'_ Radical<N>| {
        let (p, q) = (radical.numerator.clone(), radical.denominator.clone());
        if p > q { (p, q, false) } else { (q, p, true) }
    };
    let (large, small, below_one) = sides(power);
    let (base_large, base_small, base_below_one) = sides(base);
    if small.is_one() != base_small.is_one() {
        return None;
    }
    let ratio = log_of_natural(large, base_large)?;
    let agrees = small.is_one() || log_of_natural(small, base_small) == Some(ratio);
    agrees.then_some((ratio, below_one != base_below_one))
}

/// The logarithm of `power` to `base`, both above 1, if they are powers of one integer. This is
/// Euclid's algorithm on their exponents, by dividing the larger number by the smaller.
fn log_of_natural<N: Natural>(power: N, base: N) -> Option<(u64, u64)> {
    // Each of the two given numbers is always a^i * b^j; these are its i and j.
    let (mut of_power, mut of_base) = ((1, 0), (0, 1));
    let (mut a, mut b) = (power, base);
    while a != b {
        if a < b {
            std::mem::swap(&mut a, &mut b);
            of_power = (of_power.1, of_power.0);
            of_base = (of_base.1, of_base.0);
        }
        let quotient = a.over(&b);
        if quotient.times(&b)? != a {
            return None;
        }
        a = quotient;
        of_power.1 += of_power.0;
        of_base.1 += of_base.0;
    }
    Some((of_power.0 + of_power.1, of_base.0 + of_base.1))
}
