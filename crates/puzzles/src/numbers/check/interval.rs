//! Rigorous bounds on a value that cannot be held exactly, such as `3 + sqrt(3)`.
//!
//! IEEE arithmetic rounds `+ - * /` and the square root to the nearest float, so moving each end
//! one float outwards keeps the true value inside. Powers are built from those alone.

use num_rational::BigRational;

use crate::numbers::value::Number;

/// An exponent is rounded outwards to this many binary places.
const EXPONENT_PLACES: u32 = 44;

/// The true value lies between these ends, which are finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    const ONE: Self = Self::point(1.0);

    const fn point(value: f64) -> Self {
        Self {
            low: value,
            high: value,
        }
    }

    /// Around results that were each rounded to the nearest float.
    fn around<const N: usize>(results: [f64; N]) -> Option<Self> {
        let low = results
            .into_iter()
            .fold(f64::INFINITY, f64::min)
            .next_down();
        let high = results
            .into_iter()
            .fold(f64::NEG_INFINITY, f64::max)
            .next_up();
        (low.is_finite() && high.is_finite()).then_some(Self { low, high })
    }

    pub fn of(number: &Number) -> Option<Self> {
        if let Some(small) = number.to_i64().and_then(|it| i32::try_from(it).ok()) {
            return Some(Self::point(small.into()));
        }
        // The estimate promises no precision, so the ends are tested in exact arithmetic.
        let estimate = number.to_f64();
        let bounds = Self::around([estimate * (1.0 - 1e-12), estimate * (1.0 + 1e-12)])?;
        let exact = |end: f64| Number::try_from(BigRational::from_float(end)?).ok();
        (exact(bounds.low)? <= *number && *number <= exact(bounds.high)?).then_some(bounds)
    }

    pub fn meets(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    pub fn neg(self) -> Self {
        Self {
            low: -self.high,
            high: -self.low,
        }
    }

    pub fn add(self, other: Self) -> Option<Self> {
        Self::around([self.low + other.low, self.high + other.high])
    }

    pub fn mul(self, other: Self) -> Option<Self> {
        let (Self { low: a, high: b }, Self { low: c, high: d }) = (self, other);
        Self::around([a * c, a * d, b * c, b * d])
    }

    pub fn div(self, other: Self) -> Option<Self> {
        let reciprocal = Self::around([1.0 / other.low, 1.0 / other.high]);
        self.mul(reciprocal.filter(|_| !other.meets(Self::point(0.0)))?)
    }

    pub fn sqrt(self) -> Option<Self> {
        (self.low >= 0.0).then(|| Self::around([self.low.sqrt(), self.high.sqrt()]))?
    }

    /// A power is monotonic in its exponent, so the ends of that bound it.
    pub fn pow(self, exponent: Self) -> Option<Self> {
        let is_integer = exponent.low == exponent.high && exponent.low.fract() == 0.0;
        if self.low <= 0.0 && !is_integer {
            return None;
        }
        // The base may be 0, which has a power only if the exponent is above 0.
        if self.meets(Self::point(0.0)) && exponent.low <= 0.0 {
            return None;
        }
        let scale = (1u64 << EXPONENT_PLACES) as f64;
        let a = self.pow_of_binary_fraction((exponent.low * scale).floor() / scale)?;
        let b = self.pow_of_binary_fraction((exponent.high * scale).ceil() / scale)?;
        Self::around([a.low, a.high, b.low, b.high])
    }

    /// Each binary digit of the exponent before its point is a square, and each after it a root.
    fn pow_of_binary_fraction(self, exponent: f64) -> Option<Self> {
        if !exponent.is_finite() {
            return None;
        }
        let (mut whole, mut fraction) = (exponent.abs().trunc(), exponent.abs().fract());
        let (mut power, mut square, mut root) = (Self::ONE, self, self);
        while whole > 0.0 {
            if whole % 2.0 == 1.0 {
                power = power.mul(square)?;
            }
            whole = (whole / 2.0).trunc();
            if whole > 0.0 {
                square = square.mul(square)?;
            }
        }
        while fraction > 0.0 {
            root = root.sqrt()?;
            if fraction >= 0.5 {
                power = power.mul(root)?;
            }
            fraction = (2.0 * fraction).fract();
        }
        match exponent < 0.0 {
            true => Self::ONE.div(power),
            false => Some(power),
        }
    }
}
