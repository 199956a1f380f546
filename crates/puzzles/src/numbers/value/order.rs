//! The order of numbers. Fractions are compared by their cross products, and roots by their
//! logarithms where those are clearly apart.

use std::cmp::Ordering;

use num_bigint::BigUint;

use super::number::Number;
use super::radical::Radical;

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Some((a, b)), Some((c, d))) = (self.fraction(), other.fraction()) {
            return (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)));
        }
        let sign = |number: &Self| i8::from(number.is_positive()) - i8::from(number.is_negative());
        match (sign(self), sign(other)) {
            (1, 1) => compare_magnitudes(self, other),
            (-1, -1) => compare_magnitudes(other, self),
            (mine, theirs) => mine.cmp(&theirs),
        }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

fn compare_magnitudes(a: &Number, b: &Number) -> Ordering {
    if let Some((a, b)) = a.0.wide().zip(b.0.wide())
        && let Ok(order) = a.compare(b)
    {
        return order;
    }
    let (a, b) = (a.0.big(), b.0.big());
    // Each logarithm is right to about 2^-52 of the length of its fraction.
    let doubt = |radical: &Radical<BigUint>| radical.bits() as f64 / radical.index as f64 * 1e-13;
    let gap = a.log2() - b.log2();
    let by_logarithm = gap.total_cmp(&0.0);
    if gap.abs() > doubt(&a) + doubt(&b) {
        return by_logarithm;
    }
    // Roots that agree to 13 digits, and whose common power is too long to compute, are still
    // kept apart by their indexes.
    let by_index = a.index.cmp(&b.index);
    a.compare(b).unwrap_or(by_logarithm.then(by_index))
}
