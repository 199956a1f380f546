//! Arithmetic on ±(p/q)^(1/k). With the fraction in lowest terms and k as small as it can be,
//! each value has one such form, and finding it takes no factoring.

use std::cmp::Ordering;

use super::natural::{Natural, gcd};
use super::reject::Reject;
use super::size::SizeLimit;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Radical<N> {
    /// Never set for 0.
    pub negative: bool,
    pub numerator: N,
    pub denominator: N,
    /// 1 for a rational value.
    pub index: u64,
}

/// An `N` that overflows makes a result too large, at least for that `N`.
fn fits<N>(result: Option<N>) -> Result<N, Reject> {
    result.ok_or(Reject::TooLarge)
}

impl<N: Natural> Radical<N> {
    /// The fraction in lowest terms.
    pub fn ratio(negative: bool, numerator: &N, denominator: &N) -> Self {
        let common = numerator.gcd(denominator);
        Self {
            negative: negative && !numerator.is_zero(),
            numerator: numerator.over(&common),
            denominator: denominator.over(&common),
            index: 1,
        }
    }

    pub fn whole(numerator: N) -> Self {
        Self {
            negative: false,
            numerator,
            denominator: N::from(1),
            index: 1,
        }
    }

    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    /// The length of the longer side of the fraction.
    pub fn bits(&self) -> u64 {
        self.numerator.bits().max(self.denominator.bits())
    }

    /// The logarithm of the magnitude.
    pub fn log2(&self) -> f64 {
        (self.numerator.log2() - self.denominator.log2()) / self.index as f64
    }

    pub fn convert<M>(&self, change: impl Fn(&N) -> Option<M>) -> Option<Radical<M>> {
        Some(Radical {
            negative: self.negative,
            numerator: change(&self.numerator)?,
            denominator: change(&self.denominator)?,
            index: self.index,
        })
    }

    pub fn negated(mut self) -> Self {
        self.negative = !self.negative && !self.is_zero();
        self
    }

    pub fn inverted(mut self) -> Result<Self, Reject> {
        if self.is_zero() {
            return Err(Reject::Undefined);
        }
        std::mem::swap(&mut self.numerator, &mut self.denominator);
        Ok(self)
    }

    pub fn add(self, other: Self) -> Result<Self, Reject> {
        if self.is_zero() || other.is_zero() {
            return Ok(if self.is_zero() { other } else { self });
        }
        if self.index != other.index {
            return Err(Reject::Unrepresentable);
        }
        if self.index > 1 {
            // Roots add up only if one is a rational multiple of the other.
            let ratio = self.mul(other.clone().inverted()?)?;
            if ratio.index > 1 {
                return Err(Reject::Unrepresentable);
            }
            return ratio.add(Self::whole(N::from(1)))?.mul(other);
        }
        let left = fits(self.numerator.times(&other.denominator))?;
        let right = fits(other.numerator.times(&self.denominator))?;
        let denominator = fits(self.denominator.times(&other.denominator))?;
        Ok(if self.negative == other.negative {
            Self::ratio(self.negative, &fits(left.plus(&right))?, &denominator)
        } else {
            let negative = self.negative == (left > right);
            Self::ratio(negative, &left.distance(&right), &denominator)
        })
    }

    pub fn mul(self, other: Self) -> Result<Self, Reject> {
        if self.is_zero() || other.is_zero() {
            return Ok(if self.is_zero() { self } else { other });
        }
        let (a, b) = self.with_common_index(other)?;
        let down = a.numerator.gcd(&b.denominator);
        let up = b.numerator.gcd(&a.denominator);
        let product = Self {
            negative: a.negative != b.negative,
            numerator: fits(a.numerator.over(&down).times(&b.numerator.over(&up)))?,
            denominator: fits(a.denominator.over(&up).times(&b.denominator.over(&down)))?,
            index: a.index,
        };
        Ok(product.simplified())
    }

    /// The magnitude to the power `top / bottom`, which is in lowest terms and above 0. The
    /// fraction of the result is not computed if it would be far past the `limit`.
    pub fn pow(mut self, top: u64, bottom: u64, limit: &SizeLimit) -> Result<Self, Reject> {
        let common = gcd(top, self.index);
        self.negative = false;
        self.index = fits((self.index / common).checked_mul(bottom))?;
        // Exact roots cannot divide the index by more than the length of the fraction.
        if self.index > limit.index.saturating_mul(self.bits()) {
            return Err(Reject::TooLarge);
        }
        // Taking the root first keeps the numbers short. The power that is left shares no factor
        // with the index, so it cannot make another root exact.
        let base = if bottom > 1 { self.simplified() } else { self };
        let exponent = top / common;
        if (base.bits() - 1).saturating_mul(exponent) >= limit.bits {
            return Err(Reject::TooLarge);
        }
        base.with_fraction_to(exponent)
    }

    /// Compares the magnitudes.
    pub fn compare(self, other: Self) -> Result<Ordering, Reject> {
        let (a, b) = self.with_common_index(other)?;
        let left = fits(a.numerator.times(&b.denominator))?;
        Ok(left.cmp(&fits(b.numerator.times(&a.denominator))?))
    }

    #[inline]
    fn with_common_index(self, other: Self) -> Result<(Self, Self), Reject> {
        if self.index == other.index {
            return Ok((self, other));
        }
        let common = gcd(self.index, other.index);
        let (mine, theirs) = (other.index / common, self.index / common);
        let index = fits(self.index.checked_mul(mine))?;
        let a = self.with_fraction_to(mine)?;
        let b = other.with_fraction_to(theirs)?;
        Ok((Self { index, ..a }, Self { index, ..b }))
    }

    #[inline]
    fn with_fraction_to(self, exponent: u64) -> Result<Self, Reject> {
        Ok(Self {
            numerator: fits(self.numerator.power(exponent))?,
            denominator: fits(self.denominator.power(exponent))?,
            ..self
        })
    }

    /// Takes every root that is exact.
    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "the prime is below the count of bits, which is at most 2^18"
    )]
    fn simplified(mut self) -> Self {
        if self.index == 1 || self.bits() == 1 {
            return Self { index: 1, ..self };
        }
        while self.index.is_multiple_of(2) && self.take_root(2) {}
        // A p-th power other than 1 has more than p bits, which ends the search for primes.
        let mut untried = self.index >> self.index.trailing_zeros();
        let mut prime = 3;
        while untried > 1 && prime < self.bits() {
            while self.index.is_multiple_of(prime) && self.take_root(prime as u32) {}
            while untried.is_multiple_of(prime) {
                untried /= prime;
            }
            prime += 2;
        }
        self
    }

    #[inline]
    fn take_root(&mut self, prime: u32) -> bool {
        let Some(numerator) = self.numerator.exact_root(prime) else {
            return false;
        };
        let Some(denominator) = self.denominator.exact_root(prime) else {
            return false;
        };
        (self.numerator, self.denominator) = (numerator, denominator);
        self.index /= u64::from(prime);
        true
    }
}
