//! The four operations. Short fractions are done in line; the rest is tried in 128 bits, and
//! again in big integers if that overflows.

use num_bigint::BigUint;

use super::natural::{Natural, gcd};
use super::radical::Radical;
use super::room::Room;
use super::{Form, Number, Reject};

impl Number {
    /// The sum.
    #[inline]
    pub fn add(&self, other: impl Into<Self>) -> Result<Self, Reject> {
        self.combine(&other.into(), Basic::Add)
    }

    /// The difference.
    #[inline]
    pub fn sub(&self, other: impl Into<Self>) -> Result<Self, Reject> {
        self.combine(&other.into(), Basic::Sub)
    }

    /// The product.
    #[inline]
    pub fn mul(&self, other: impl Into<Self>) -> Result<Self, Reject> {
        self.combine(&other.into(), Basic::Mul)
    }

    /// The quotient, which is undefined for a divisor of 0.
    #[inline]
    pub fn div(&self, other: impl Into<Self>) -> Result<Self, Reject> {
        self.combine(&other.into(), Basic::Div)
    }

    /// The number with the other sign.
    #[inline]
    #[must_use]
    pub fn neg(&self) -> Self {
        let mut negated = self.clone();
        if let Form::Short { numerator, .. } = &mut negated.0 {
            *numerator = -*numerator;
            return negated;
        }
        match self.wide() {
            Some(wide) => Self::from_wide(wide.negated()),
            None => Self::from_big(self.big().negated()),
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
            return Self::short(numerator.div_euclid(denominator.into()), 1);
        }
        let radical = self.big();
        let whole = radical.numerator / radical.denominator;
        let root = whole.nth_root(radical.index.try_into().unwrap_or(u32::MAX));
        let away_from_zero = u32::from(radical.negative && !self.is_integer());
        let magnitude = root + away_from_zero;
        Self::from_big(Radical::ratio(radical.negative, &magnitude, &1u32.into()))
    }

    #[inline(always)]
    fn combine(&self, other: &Self, basic: Basic) -> Result<Self, Reject> {
        if let (Some((a, b)), Some((c, d))) = (self.fraction(), other.fraction()) {
            let (b, d) = (u64::from(b), u64::from(d));
            let short = match basic {
                Basic::Add => sum(a, b, c, d),
                Basic::Sub => sum(a, b, -c, d),
                Basic::Mul => product(a, b, c, d),
                Basic::Div if c == 0 => return Err(Reject::Undefined),
                Basic::Div => product(a, b, c.signum() * d as i64, c.unsigned_abs()),
            };
            if let Some(short) = short {
                return Ok(short);
            }
        }
        self.combine_radicals(other, basic)
    }

    fn combine_radicals(&self, other: &Self, basic: Basic) -> Result<Self, Reject> {
        let wide = self.wide().zip(other.wide());
        Self::widening(wide.map(|(a, b)| basic.of(a, b)), || {
            basic.of(self.big(), other.big())
        })
    }

    /// The result in 128 bits or, where that has overflowed and there is room, in big integers.
    #[inline]
    pub(super) fn widening(
        wide: Option<Result<Radical<u128>, Reject>>,
        big: impl FnOnce() -> Result<Radical<BigUint>, Reject>,
    ) -> Result<Self, Reject> {
        match wide {
            Some(Ok(result)) => within_room(result).map(Self::from_wide),
            Some(Err(reject)) if reject != Reject::TooLarge || Room::current().bits <= 128 => {
                Err(reject)
            }
            _ => big().and_then(within_room).map(Self::from_big),
        }
    }
}

#[inline]
fn within_room<N: Natural>(radical: Radical<N>) -> Result<Radical<N>, Reject> {
    if radical.bits() <= Room::current().bits {
        Ok(radical)
    } else {
        Err(Reject::TooLarge)
    }
}

#[derive(Clone, Copy)]
enum Basic {
    Add,
    Sub,
    Mul,
    Div,
}

impl Basic {
    fn of<N: Natural>(self, a: Radical<N>, b: Radical<N>) -> Result<Radical<N>, Reject> {
        match self {
            Self::Add => a.add(b),
            Self::Sub => a.add(b.negated()),
            Self::Mul => a.mul(b),
            Self::Div => a.mul(b.inverted()?),
        }
    }
}

/// a/b + c/d, if it is short.
#[inline(always)]
fn sum(a: i64, b: u64, c: i64, d: u64) -> Option<Number> {
    let numerator = a
        .checked_mul(d as i64)?
        .checked_add(c.checked_mul(b as i64)?)?;
    let shared = gcd(b, d);
    if shared == 1 {
        return checked(numerator, b * d);
    }
    // Only a factor that the denominators share can cancel.
    let numerator = numerator / shared as i64;
    let common = gcd(numerator.unsigned_abs(), shared);
    checked(numerator / common as i64, b / shared * (d / common))
}

/// a/b * c/d, if it is short.
#[inline(always)]
fn product(a: i64, b: u64, c: i64, d: u64) -> Option<Number> {
    let (numerator, denominator) = (a.checked_mul(c)?, b.checked_mul(d)?);
    if denominator == 1 {
        return checked(numerator, 1);
    }
    let common = gcd(a.unsigned_abs(), d) * gcd(c.unsigned_abs(), b);
    checked(
        numerator / i64::try_from(common).ok()?,
        denominator / common,
    )
}

#[inline(always)]
fn checked(numerator: i64, denominator: u64) -> Option<Number> {
    let denominator = denominator.try_into().ok()?;
    (numerator != i64::MIN).then(|| Number::short(numerator, denominator))
}
