//! Conversions from Rust's own types.

use num_bigint::{BigInt, BigUint, Sign};
use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::number::Number;
use super::radical::Radical;
use super::reject::Reject;
use super::repr::Repr;
use super::short::Short;
use super::size::SizeLimit;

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
                    return Self(Repr::Short(Short::integer(integer as i64)));
                }
                let magnitude = Radical::whole(integer.unsigned_abs());
                Self(Repr::from_wide(Radical { negative: integer < 0, ..magnitude }))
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
        Repr::widening(&SizeLimit::FULL, wide, || Ok(radical)).map(Self)
    }
}
