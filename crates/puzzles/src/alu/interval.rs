//! The integers between two exact bounds.

use super::int::Int;

/// Both ends are included. It is empty if `low` is above `high`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Interval {
    pub low: Int,
    pub high: Int,
}

impl Interval {
    pub const ZERO: Self = Self::new(Int::ZERO, Int::ZERO);
    pub const BIT: Self = Self::new(Int::ZERO, Int::ONE);

    #[inline]
    pub const fn new(low: Int, high: Int) -> Self {
        Self { low, high }
    }

    #[inline]
    pub fn point(value: Int) -> Self {
        Self::new(value.clone(), value)
    }

    /// The remainders by `modulus`.
    #[inline]
    pub fn below(modulus: &Int) -> Self {
        Self::new(Int::ZERO, modulus - Int::ONE)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.low > self.high
    }

    #[inline]
    pub fn is_point(&self) -> bool {
        self.low == self.high
    }

    #[inline]
    pub fn width(&self) -> Int {
        &self.high - &self.low
    }

    /// The greatest absolute value.
    pub fn magnitude(&self) -> Int {
        self.low.abs().max(self.high.abs())
    }

    #[inline]
    pub fn heap_words(&self) -> usize {
        self.low.heap_words() + self.high.heap_words()
    }

    #[inline]
    pub fn contains(&self, value: &Int) -> bool {
        self.low <= *value && *value <= self.high
    }

    #[inline]
    pub fn covers(&self, other: &Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    #[inline]
    pub fn intersection(&self, other: &Self) -> Self {
        Self::new(
            (&self.low).max(&other.low).clone(),
            (&self.high).min(&other.high).clone(),
        )
    }

    #[inline]
    pub fn negated(&self) -> Self {
        Self::new(-&self.high, -&self.low)
    }

    #[inline]
    pub fn shifted(&self, by: &Int) -> Self {
        Self::new(&self.low + by, &self.high + by)
    }

    /// Makes room for adding `factor` times any value of `other`.
    #[inline(always)]
    pub fn add_multiple(&mut self, factor: &Int, other: &Self) {
        let (low, high) = if factor.is_negative() {
            (&other.high, &other.low)
        } else {
            (&other.low, &other.high)
        };
        self.low.add_product(factor, low);
        self.high.add_product(factor, high);
    }

    /// The values that reach this interval when some value of `rest` is added to them.
    pub fn before_adding(&self, rest: &Self) -> Self {
        Self::new(&self.low - &rest.high, &self.high - &rest.low)
    }

    /// The values that lie in this interval once multiplied by `factor`, which is not 0.
    #[inline]
    pub fn before_multiplying(&self, factor: &Int) -> Self {
        if factor.is_one() {
            return self.clone();
        }
        let size = factor.abs();
        let values = Self::new(self.low.div_ceil(&size), self.high.div_floor(&size));
        if factor.is_negative() {
            values.negated()
        } else {
            values
        }
    }

    /// Bounds on the product of a value of each.
    #[inline]
    pub fn times(&self, other: &Self) -> Self {
        let (low, high) = (&self.low * &other.low, &self.high * &other.high);
        if !self.low.is_negative() && !other.low.is_negative() {
            return Self::new(low, high);
        }
        let mut corners = [low, high, &self.low * &other.high, &self.high * &other.low];
        corners.sort();
        let [low, _, _, high] = corners;
        Self::new(low, high)
    }

    /// Bounds on the truncated quotient by any value of `divisor` but 0.
    #[inline]
    pub fn over(&self, divisor: &Self) -> Self {
        if divisor.low.is_negative() {
            let magnitude = self.magnitude();
            return Self::new(-&magnitude, magnitude);
        }
        let [least, most] = [&divisor.low, &divisor.high].map(|end| end.clone().max(Int::ONE));
        Self::new(
            &self.low
                / if self.low.is_negative() {
                    &least
                } else {
                    &most
                },
            &self.high
                / if self.high.is_negative() {
                    &most
                } else {
                    &least
                },
        )
    }
}
