//! Powers, logarithms and factorials, where two machine words do not suffice.

use num_bigint::BigUint;

use super::natural::Natural;
use super::radical::Radical;
use super::reject::Reject;
use super::repr::Repr;
use super::size::SizeLimit;

/// The magnitude of `base` to a rational power other than 0.
pub(super) fn power(base: &Repr, exponent: &Repr, limit: &SizeLimit) -> Result<Repr, Reject> {
    fn raise<N: Natural>(
        base: Radical<N>,
        exponent: &Radical<u64>,
        limit: &SizeLimit,
    ) -> Result<Radical<N>, Reject> {
        let power = base.pow(exponent.numerator, exponent.denominator, limit)?;
        if exponent.negative {
            power.inverted()
        } else {
            Ok(power)
        }
    }
    let words = exponent
        .wide()
        .and_then(|wide| wide.convert(|&side| side.try_into().ok()));
    let exponent = &words.ok_or(Reject::TooLarge)?;
    let wide = base.wide().map(|base| raise(base, exponent, limit));
    Repr::widening(limit, wide, || raise(base.big(), exponent, limit))
}

/// The logarithm of `power` to `base`, which are both above 0 and not 1.
pub(super) fn logarithm(power: &Repr, base: &Repr, limit: &SizeLimit) -> Result<Repr, Reject> {
    match (power.wide(), base.wide()) {
        (Some(power), Some(base)) => log_of_radical(&power, &base),
        _ if limit.bits <= 128 => return Err(Reject::TooLarge),
        _ => log_of_radical(&power.big(), &base.big()),
    }
    .map(Repr::from_wide)
    .ok_or(Reject::Unrepresentable)
}

pub(super) fn factorial(n: u64, limit: &SizeLimit) -> Result<Repr, Reject> {
    // n! is above (n/e)^n.
    let least_bits = n.saturating_mul(u64::from((n / 3).max(1).ilog2()));
    if least_bits > limit.bits {
        return Err(Reject::TooLarge);
    }
    let wide = (2..=n).try_fold(1, |product, factor| {
        u128::checked_mul(product, factor.into())
    });
    let wide = wide.map(Radical::whole).ok_or(Reject::TooLarge);
    Repr::widening(limit, Some(wide), || Ok(Radical::whole(product(2, n))))
}

/// The product of `first` to `last`. Halving the range keeps the factors of each multiplication
/// alike in length, which is what makes long products quick.
fn product(first: u64, last: u64) -> BigUint {
    if last - first < 16 {
        return (first..=last).product();
    }
    let middle = first.midpoint(last);
    product(first, middle) * product(middle + 1, last)
}

/// The logarithm of `power` to `base`, if it is a fraction. Neither is 1.
fn log_of_radical<N: Natural>(power: &Radical<N>, base: &Radical<N>) -> Option<Radical<u128>> {
    let sides = |radical: &'_ Radical<N>| {
        let (p, q) = (radical.numerator.clone(), radical.denominator.clone());
        if p > q { (p, q, false) } else { (q, p, true) }
    };
    let (large, small, below_one) = sides(power);
    let (base_large, base_small, base_below_one) = sides(base);
    if small.is_one() != base_small.is_one() {
        return None;
    }
    let ratio = log_of_natural(large, base_large)?;
    let agrees = small.is_one() || log_of_natural(small, base_small) == Some(ratio);
    let top = u128::from(ratio.0) * u128::from(base.index);
    let bottom = u128::from(ratio.1) * u128::from(power.index);
    agrees.then(|| Radical::ratio(below_one != base_below_one, &top, &bottom))
}

/// The logarithm of `power` to `base`, both above 1, if they are powers of one integer. This is
/// Euclid's algorithm on their exponents, by dividing the larger number by the smaller.
fn log_of_natural<N: Natural>(power: N, base: N) -> Option<(u64, u64)> {
    // Each of the two given numbers is always a^i * b^j; these are its i and j.
    let (mut of_power, mut of_base) = ((1, 0), (0, 1));
    let (mut a, mut b) = (power, base);
    while a != b {
        if a < b {
            std::mem::swap(&mut a, &mut b);
            of_power = (of_power.1, of_power.0);
            of_base = (of_base.1, of_base.0);
        }
        let quotient = a.over(&b);
        if quotient.times(&b)? != a {
            return None;
        }
        a = quotient;
        of_power.1 += of_power.0;
        of_base.1 += of_base.0;
    }
    Some((of_power.0 + of_power.1, of_base.0 + of_base.1))
}
