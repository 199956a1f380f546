//! The forms in which a number is held, and the ways between them.

use std::hash::BuildHasher;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxBuildHasher;

use super::natural::Natural;
use super::radical::Radical;
use super::reject::Reject;
use super::short::Short;
use super::size::{RootKind, Size, SizeLimit};

/// A value always takes the first form that holds it, so equal values have equal forms.
#[derive(Clone, Eq)]
pub(super) enum Repr {
    Short(Short),
    Long(Arc<Long>),
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Long {
    Wide(Radical<u128>),
    Big(Radical<BigUint>),
}

impl Repr {
    #[inline]
    pub fn as_short(&self) -> Option<Short> {
        match *self {
            Self::Short(short) => Some(short),
            Self::Long(_) => None,
        }
    }

    #[inline]
    pub fn wide(&self) -> Option<Radical<u128>> {
        match self {
            Self::Short(short) => short.radical(),
            Self::Long(long) => match &**long {
                Long::Wide(radical) => Some(radical.clone()),
                Long::Big(_) => None,
            },
        }
    }

    pub fn big(&self) -> Radical<BigUint> {
        let radical = match self {
            Self::Short(short) => short.radical(),
            Self::Long(long) => match &**long {
                Long::Wide(radical) => radical.convert(|&side| Some(side.into())),
                Long::Big(radical) => Some(radical.clone()),
            },
        };
        radical.expect("big integers hold every form")
    }

    #[inline]
    pub fn from_wide(radical: Radical<u128>) -> Self {
        match Short::of(&radical) {
            Some(short) => Self::Short(short),
            None => Self::Long(Arc::new(Long::Wide(radical))),
        }
    }

    pub fn from_big(radical: Radical<BigUint>) -> Self {
        if let Some(wide) = radical.convert(BigUint::to_u128) {
            return Self::from_wide(wide);
        }
        match Short::of(&radical) {
            Some(short) => Self::Short(short),
            None => Self::Long(Arc::new(Long::Big(radical))),
        }
    }

    /// The result in 128 bits or, where that has overflowed and `limit` allows, in big integers.
    #[inline]
    pub fn widening(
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

impl Long {
    #[inline(never)]
    fn equals(&self, other: &Self) -> bool {
        self == other
    }

    #[inline(never)]
    pub fn quick_hash(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }

    #[inline(never)]
    pub fn size(&self) -> Size {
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

    pub fn is_negative(&self) -> bool {
        match self {
            Self::Wide(radical) => radical.negative,
            Self::Big(radical) => radical.negative,
        }
    }

    pub fn negated(&self) -> Self {
        match self {
            Self::Wide(radical) => Self::Wide(radical.clone().negated()),
            Self::Big(radical) => Self::Big(radical.clone().negated()),
        }
    }

    /// See `Number::close_f64`.
    #[inline(never)]
    pub fn close_f64(&self) -> Option<f64> {
        let Self::Wide(wide) = self else {
            return None;
        };
        let square_roots = wide.index.is_power_of_two().then(|| wide.index.ilog2())?;
        let fraction = wide.numerator as f64 / wide.denominator as f64;
        let magnitude = (0..square_roots).fold(fraction, |radicand, _| radicand.sqrt());
        Some(if wide.negative { -magnitude } else { magnitude })
    }
}
