//! Conversions between numbers and Rust's own types.

use num_bigint::{BigInt, BigUint, Sign};
use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::radical::Radical;
use super::short::Short;
use super::surd::Surd;
use super::{Number, Reject, SizeLimit};

impl Number {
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
        let radical = self.is_rational().then(|| self.big())?;
        let sign = if radical.negative {
            Sign::Minus
        } else {
            Sign::Plus
        };
        let numerator = BigInt::from_biguint(sign, radical.numerator);
        Some(BigRational::new_raw(numerator, radical.denominator.into()))
    }

    /// An approximation within a relative error of 2^-50, unless the number is very long or a deep root.
    #[inline]
    pub(crate) fn close_f64(&self) -> Option<f64> {
        let Some(short) = self.as_short() else {
            return self.close_f64_of_long();
        };
        let fraction = short.numerator as f64 / short.denominator() as f64;
        Some(if short.surd() == Surd::NONE {
            fraction
        } else {
            fraction * short.surd().to_f64()
        })
    }

    #[inline(never)]
    fn close_f64_of_long(&self) -> Option<f64> {
        let wide = self.wide().filter(|wide| wide.index.is_power_of_two())?;
        let fraction = wide.numerator as f64 / wide.denominator as f64;
        let magnitude = (0..wide.index.ilog2()).fold(fraction, |radicand, _| radicand.sqrt());
        Some(if wide.negative { -magnitude } else { magnitude })
    }

    /// An approximation, which is infinite or 0 where the value is out of range.
    pub fn to_f64(&self) -> f64 {
        if let Some(close) = self.close_f64() {
            return close;
        }
        let log2 = self
            .wide()
            .map_or_else(|| self.big().log2(), |wide| wide.log2());
        if self.is_negative() {
            -log2.exp2()
        } else {
            log2.exp2()
        }
    }
}

impl From<&Number> for Number {
    #[inline]
    fn from(number: &Number) -> Self {
        number.clone()
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Number {
            #[inline]
#[expect(clippy::cast_possible_truncation, reason = "it has just been found to fit")]
            fn from(integer: $integer) -> Self {
                let integer = integer as i128;
                if integer.unsigned_abs() <= i64::MAX as u128 {
                    return Self::short(Short::integer(integer as i64));
                }
                let magnitude = Radical::whole(integer.unsigned_abs());
                Self::from_wide(Radical { negative: integer < 0, ..magnitude })
            }
        }
    )*};
}

from_integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, usize);

impl TryFrom<BigInt> for Number {
    type Error = Reject;

    fn try_from(integer: BigInt) -> Result<Self, Reject> {
        BigRational::from_integer(integer).try_into()
    }
}

impl TryFrom<BigRational> for Number {
    type Error = Reject;

    fn try_from(rational: BigRational) -> Result<Self, Reject> {
        let (numerator, denominator) = (rational.numer(), rational.denom());
        if denominator.sign() == Sign::NoSign {
            return Err(Reject::Undefined);
        }
        let negative = numerator.sign() != denominator.sign();
        let (numerator, denominator) = (numerator.magnitude(), denominator.magnitude());
        let radical = Radical::ratio(negative, numerator, denominator);
        let wide = radical.convert(BigUint::to_u128).map(Ok);
        Self::widening(&SizeLimit::FULL, wide, || Ok(radical))
    }
}
