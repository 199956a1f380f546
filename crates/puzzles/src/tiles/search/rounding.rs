//! Turning an estimate into a count.

use num_traits::AsPrimitive;

/// The whole part of an estimate, or the most that the type holds.
pub fn whole<T: Copy + 'static>(estimate: f64) -> T
where
    f64: AsPrimitive<T>,
{
    estimate.as_()
}
