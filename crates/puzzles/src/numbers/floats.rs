//! `+ - * /` in floating point, which rules most cases out before exact arithmetic is spent on
//! them. The loops have no branches, so that the compiler uses vectors.

/// A million times the rounding error of one operation.
pub(super) const TOLERANCE: f64 = 1e-10;

/// Adding this and taking it away again rounds to an integer, with no call into the C library.
pub(super) const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// Each result of one step on two numbers. These are also the values that make `a` in one step
/// with `b`, since the inverse of each step is another of them.
#[inline]
pub(super) fn results(a: f64, b: f64) -> [f64; 6] {
    [a + b, a * b, a - b, b - a, a / b, b / a]
}

/// Whether a step on one of `firsts` and `second` may give `target`. It is never wrongly false
/// while the relative errors of the operands are well below [`TOLERANCE`].
#[inline]
#[expect(
    clippy::cast_possible_truncation,
    reason = "the margin allows for the rounding"
)]
pub(super) fn may_make<const N: usize>(firsts: &[f64; N], second: f64, target: f64) -> bool {
    // With a 0, any first operand may do.
    if second == 0.0 || target == 0.0 {
        return true;
    }
    // A vector holds twice as many in single precision, which rounds by less than 1e-7.
    let firsts: [f32; N] = std::array::from_fn(|index| firsts[index] as f32);
    let mut near = 0;
    // A sum or a difference keeps the errors of its operands, however small it comes out.
    let carried = TOLERANCE * (second.abs() + target.abs());
    for (needed, carried) in results(target, second)
        .into_iter()
        .zip([carried, 0.0, carried, carried, 0.0, 0.0])
    {
        let (needed, margin) = (needed as f32, (carried + 1e-6 * needed.abs()) as f32);
        near += firsts
            .iter()
            .map(|first| u32::from((first - needed).abs() <= margin))
            .sum::<u32>();
    }
    near > 0
}
