//! `+ - * /` in floating point, which rules most cases out before exact arithmetic is spent on
//! them. The loops have no branches, so that the compiler uses vectors.

/// A million times the rounding error of one operation.
pub(super) const TOLERANCE: f64 = 1e-10;

/// Each result of one step on two numbers. These are also the values that make `a` in one step
/// with `b`, since the inverse of each step is another of them.
#[inline]
pub(super) fn results(a: f64, b: f64) -> [f64; 6] {
    [a + b, a * b, a - b, b - a, a / b, b / a]
}

/// Whether a step on one of `firsts` and `second` may give `target`. It is never wrongly false
/// while the relative errors of the operands are well below [`TOLERANCE`].
#[inline]
pub(super) fn may_make(firsts: &[f64], second: f64, target: f64) -> bool {
    // With a 0, any first operand may do.
    if second == 0.0 || target == 0.0 {
        return true;
    }
    let (needed, mut distances) = (results(target, second), [f64::INFINITY; 6]);
    for first in firsts {
        for (nearest, needed) in distances.iter_mut().zip(needed) {
            let distance = (first - needed).abs();
            *nearest = if distance < *nearest {
                distance
            } else {
                *nearest
            };
        }
    }
    let scale = second.abs() + target.abs();
    let is_near = |(distance, needed): (f64, f64)| distance <= TOLERANCE * (scale + needed.abs());
    distances
        .into_iter()
        .zip(needed)
        .fold(false, |any, it| any | is_near(it))
}
