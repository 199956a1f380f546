//! Arithmetic modulo the prime 2^61 - 1. A fraction has one residue however it is written, so
//! residues compare and divide with no greatest common divisor.

pub(super) const PRIME: u64 = (1 << 61) - 1;

#[inline]
pub(super) fn sum(a: u64, b: u64) -> u64 {
    reduced(a + b)
}

#[inline]
pub(super) fn difference(a: u64, b: u64) -> u64 {
    reduced(a + PRIME - b)
}

#[inline]
#[expect(
    clippy::cast_possible_truncation,
    reason = "the product is split at bit 61, and has at most 122"
)]
pub(super) fn product(a: u64, b: u64) -> u64 {
    let wide = u128::from(a) * u128::from(b);
    reduced((wide as u64 & PRIME) + (wide >> 61) as u64)
}

/// By the extended Euclidean algorithm. The inverse of 0 comes out as 0.
pub(super) fn inverse(a: u64) -> u64 {
    let (mut rests, mut factors) = ((PRIME, a), (0_i64, 1_i64));
    while let Some(quotient) = rests.0.checked_div(rests.1) {
        rests = (rests.1, rests.0 % rests.1);
        factors = (factors.1, factors.0 - quotient.cast_signed() * factors.1);
    }
    of_integer(factors.0)
}

/// The inverses of residues other than 0, for the price of one and three products each.
pub(super) fn inverses(residues: &[u64]) -> Vec<u64> {
    let mut all = 1;
    let before_each = |&residue: &u64| {
        let before = all;
        all = product(all, residue);
        before
    };
    let mut inverses: Vec<u64> = residues.iter().map(before_each).collect();
    let mut inverse_so_far = inverse(all);
    for (before, &residue) in inverses.iter_mut().zip(residues).rev() {
        *before = product(*before, inverse_so_far);
        inverse_so_far = product(inverse_so_far, residue);
    }
    inverses
}

pub(super) fn of_integer(integer: i64) -> u64 {
    integer.rem_euclid(PRIME.cast_signed()).cast_unsigned()
}

/// For a value below twice the prime.
#[inline]
fn reduced(value: u64) -> u64 {
    value.min(value.wrapping_sub(PRIME))
}
