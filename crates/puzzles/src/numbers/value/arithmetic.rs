//! The four operations. Short values are done in line; the rest is tried in 128 bits, and
//! again in big integers if that overflows.

use num_bigint::BigUint;

use super::natural::Natural;
use super::radical::Radical;
use super::{Number, Reject, SizeLimit};

impl Number {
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
        match self.as_short() {
            Some(short) => Self::short(short.neg()),
            None => self.neg_long(),
        }
    }

    fn neg_long(&self) -> Self {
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
            return numerator.div_euclid(denominator).into();
        }
        let radical = self.big();
        let whole = radical.numerator / radical.denominator;
        let root = whole.nth_root(radical.index.try_into().unwrap_or(u32::MAX));
        let away_from_zero = u32::from(radical.negative && !self.is_integer());
        let magnitude = root + away_from_zero;
        Self::from_big(Radical::ratio(radical.negative, &magnitude, &1u32.into()))
    }

    /// One of the four operations, which may refuse a result past `limit`.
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
        let short = match (self.as_short(), other.as_short(), basic) {
            (Some(a), Some(b), Basic::Add | Basic::Sub) if a.is_unlike(b) => {
                return Err(Reject::Unrepresentable);
            }
            (Some(a), Some(b), Basic::Add) => a.add(b),
            (Some(a), Some(b), Basic::Sub) => a.add(b.neg()),
            (Some(a), Some(b), Basic::Mul) => a.mul(b),
            (Some(a), Some(b), Basic::Div) if b.numerator != 0 => a.div(b),
            _ => None,
        };
        Ok(match short {
            Some(short) => Self::short(short),
            None => self.combine_radicals(basic, other, limit)?,
        })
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
        if self.as_short().and(other.as_short()).is_some() && !limit.allows_heap {
            return Err(Reject::TooLarge);
        }
        let unlike = self.size().index != other.size().index && !self.is_zero() && !other.is_zero();
        if unlike && matches!(basic, Basic::Add | Basic::Sub) {
            return Err(Reject::Unrepresentable);
        }
        let wide = self.wide().zip(other.wide());
        Self::widening(limit, wide.map(|(a, b)| basic.of(a, b)), || {
            basic.of(self.big(), other.big())
        })
    }

    /// The result in 128 bits or, where that has overflowed and `limit` allows, in big integers.
    #[inline]
    pub(super) fn widening(
        limit: &SizeLimit,
        wide: Option<Result<Radical<u128>, Reject>>,
        big: impl FnOnce() -> Result<Radical<BigUint>, Reject>,
    ) -> Result<Self, Reject> {
        match wide {
            Some(Ok(result)) => within(result, limit).map(Self::from_wide),
            Some(Err(reject)) if reject != Reject::TooLarge || limit.bits <= 128 => Err(reject),
            None if limit.bits <= 128 => Err(Reject::TooLarge),
            _ => big()
                .and_then(|result| within(result, limit))
                .map(Self::from_big),
        }
    }
}

#[inline]
fn within<N: Natural>(radical: Radical<N>, limit: &SizeLimit) -> Result<Radical<N>, Reject> {
    if radical.bits() <= limit.bits {
        Ok(radical)
    } else {
        Err(Reject::TooLarge)
    }
}

/// The four operations.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Basic {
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
