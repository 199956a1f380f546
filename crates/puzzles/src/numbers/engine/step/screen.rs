//! Screening in floating point. For the built-in operations, the value that would be looked up is
//! first estimated in one or two instructions, and tested against a [`Filter`]. Only the few
//! operands that pass go on to exact arithmetic, with its greatest common divisors and roots.
//!
//! A screen never turns away a value that the filter holds. An operand is within 2^-50 of its
//! number, so a product or a quotient is within 2^-48. A sum is trusted unless it cancels by more
//! than 12 bits, and is then within 2^-37. A logarithm is trusted from 2^-8 up, where it is within
//! 2^-42, and so a power within the filter's range is within 2^-32. The filter allows 2^-29.
//! Whatever is not trusted is NaN, which always passes.

use std::iter::successors;

use super::filter::Filter;
use crate::numbers::Number;
use crate::numbers::floats::ROUNDER;

/// A number in floating point, with the logarithm of its magnitude.
#[derive(Clone, Copy, Debug)]
pub(in crate::numbers) struct Approx {
    value: f64,
    log: f64,
}

impl Approx {
    /// The logarithm is computed only if there are `powers` to screen.
    #[inline]
    pub fn of(number: &Number, powers: bool) -> Self {
        let value = number.close_f64().unwrap_or(f64::NAN);
        let log = if powers { value.abs().ln() } else { f64::NAN };
        let is_trusted = log.abs() >= 1.0 / 256.0 || log == 0.0 && number.is_integer();
        Self {
            value,
            log: if is_trusted { log } else { f64::NAN },
        }
    }
}

/// How to estimate a magnitude from a fixed number `k` and each operand `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::numbers) enum Screen {
    /// `k + x`
    Sum,
    /// `k - x`
    Difference,
    /// `k * x`
    Product,
    /// `k / x`
    Quotient,
    /// `x / k`
    ReversedQuotient,
    /// `k^x`, or its reciprocal.
    Power { inverse: bool },
    /// `x^k`, or its reciprocal.
    ReversedPower { inverse: bool },
    /// `k^(1/x)`, or its reciprocal.
    Root { inverse: bool },
    /// The logarithm of `k` to the base `x`.
    Log,
    /// Passes `x` if that logarithm is a multiple of 2^-12, whatever the filter holds.
    DyadicLog,
    /// The base that gives `k` under some square roots and to the even power `x`, or its reciprocal.
    RootedBase { inverse: bool },
    /// Passes `x` if it is an integer that a falling or rising product up to `k` could start from.
    Factor,
}

impl Screen {
    /// The most operands in a run.
    pub const RUN: usize = u64::BITS as usize;

    /// How many bases [`Self::RootedBase`] tries, each the square root of the one before.
    pub const ROOTS_OF_A_BASE: usize = 4;

    pub fn sum(subtracts: bool) -> Self {
        if subtracts {
            Self::Difference
        } else {
            Self::Sum
        }
    }

    /// A bit for each operand of `run` that is `among` those set and may give a value of `filter`.
    pub fn passing(self, k: Approx, run: &[Approx], among: u64, filter: &Filter) -> u64 {
        let (passes, sum_passes) = (filter.test(0.0), filter.test(k.value.abs() / 4096.0));
        let sign = |inverse| if inverse { -1.0 } else { 1.0 };
        // No value of a filter has a logarithm past 600, unless it is 0 or the filter is open.
        let power_passes =
            |log: f64| log.is_nan() || log.abs() < 600.0 && passes(log.exp()) || log.is_infinite();
        match self {
            Self::DyadicLog => keep(run, among, |x| may_be_integer(4096.0 * k.log / x.log)),
            Self::Factor => keep(run, among, |x| {
                may_be_integer(x.value) && x.value * (x.value - 1.0) <= 2.0 * k.value
            }),
            Self::RootedBase { .. } if filter.is_open() => {
                keep(run, among, |x| odd_part(x.value).is_some())
            }
            _ if filter.is_open() => among,
            Self::Sum => keep(run, among, |x| sum_passes(k.value + x.value)),
            Self::Difference => keep(run, among, |x| sum_passes(k.value - x.value)),
            Self::Product => keep(run, among, |x| passes(k.value * x.value)),
            Self::Quotient => keep(run, among, |x| passes(k.value / x.value)),
            Self::ReversedQuotient => keep(run, among, |x| passes(x.value / k.value)),
            Self::Power { inverse } => keep(run, among, |x| {
                power_passes(sign(inverse) * k.log * x.value)
            }),
            Self::ReversedPower { inverse } => keep(run, among, |x| {
                power_passes(sign(inverse) * k.value * x.log)
            }),
            Self::Root { inverse } => keep(run, among, |x| {
                power_passes(sign(inverse) * k.log / x.value)
            }),
            Self::RootedBase { inverse } => keep(run, among, |x| {
                odd_part(x.value).is_some_and(|odd| {
                    let base = (sign(inverse) * k.log / odd).exp();
                    successors(Some(base), |base| Some(base.sqrt()))
                        .take(Self::ROOTS_OF_A_BASE)
                        .any(passes)
                })
            }),
            Self::Log => keep(run, among, |x| passes(k.log / x.log)),
        }
    }
}

/// The odd part of an even integer, unless it is so large that no such root of a value is kept.
#[inline]
#[expect(
    clippy::cast_possible_truncation,
    reason = "the cast is compared with the float"
)]
fn odd_part(estimate: f64) -> Option<f64> {
    let integer = estimate as i64;
    let odd = integer.checked_shr(integer.trailing_zeros())?;
    (integer as f64 == estimate && odd != integer && odd <= 512).then_some(odd as f64)
}

#[inline]
fn may_be_integer(estimate: f64) -> bool {
    let is_off = (estimate + ROUNDER - ROUNDER - estimate).abs() > estimate.abs() * 1e-10;
    !is_off
}

/// A bit for each item of `run` that `passes`, from the lowest.
#[inline(always)]
pub(in crate::numbers) fn mask<T>(run: &[T], passes: impl Fn(&T) -> bool) -> u64 {
    let mut mask = 0;
    for item in run.iter().rev() {
        mask = mask << 1 | u64::from(passes(item));
    }
    mask
}

/// Those of the bits `among` whose item of `run` passes.
#[inline(always)]
fn keep<T>(run: &[T], among: u64, passes: impl Fn(&T) -> bool) -> u64 {
    if among == all_bits(run.len()) {
        return mask(run, passes);
    }
    let mut kept = 0;
    for place in set_bits(among) {
        kept |= u64::from(passes(&run[place])) << place;
    }
    kept
}

/// A mask with the lowest `count` bits set, from 1 to 64.
#[inline]
pub(in crate::numbers) fn all_bits(count: usize) -> u64 {
    u64::MAX >> (Screen::RUN - count)
}

/// The places of the bits that are set, from the lowest.
#[inline]
pub(in crate::numbers) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(place)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numbers::Reject;

    /// Fractions and roots, some so near to 1 or to each other that an estimate loses its bits.
    fn samples() -> Vec<Number> {
        let texts = "0 1 -1 2 -3 24 1/3 -5/7 257/256 1023/1024 4097/4096 4000000001/4000000000 \
                     4000000003/2000000000 4503599627370497 4503599627370496 9223372036854775807";
        let fractions = texts
            .split_whitespace()
            .map(|text| text.parse::<Number>().unwrap());
        let roots = ["2", "3/2", "71", "1001/1000", "210"]
            .into_iter()
            .flat_map(|text| {
                let root = |number: &Number| number.sqrt().ok();
                std::iter::successors(text.parse().ok(), root)
                    .skip(1)
                    .take(3)
            });
        fractions.chain(roots).collect()
    }

    #[test]
    fn no_screen_turns_away_the_exact_result() {
        type Exact = fn(&Number, &Number) -> Result<Number, Reject>;
        let screens: [(Screen, Exact); 9] = [
            (Screen::Sum, |k, x| k.add(x)),
            (Screen::Difference, |k, x| k.sub(x)),
            (Screen::Product, |k, x| k.mul(x)),
            (Screen::Quotient, |k, x| k.div(x)),
            (Screen::ReversedQuotient, |k, x| x.div(k)),
            (Screen::Power { inverse: true }, |k, x| k.pow(x.neg())),
            (Screen::ReversedPower { inverse: false }, |k, x| x.pow(k)),
            (Screen::Root { inverse: false }, |k, x| {
                k.pow(Number::ONE.div(x)?)
            }),
            (Screen::Log, |k, x| k.log(x)),
        ];
        let (samples, mut passed, mut refused) = (samples(), 0, 0);
        for (screen, exact) in screens {
            for (k, x) in samples
                .iter()
                .flat_map(|k| samples.iter().map(move |x| (k, x)))
            {
                let passes = |filter: &Filter| {
                    screen.passing(Approx::of(k, true), &[Approx::of(x, true)], 1, filter) == 1
                };
                let mut filter = Filter::new(1);
                refused += usize::from(!passes(&filter));
                if let Ok(result) = exact(k, x) {
                    filter.add(&result);
                    assert!(passes(&filter), "{screen:?} of {k} and {x}");
                    passed += 1;
                }
            }
        }
        assert!(passed > 4000 && refused > 4000, "{passed} {refused}");
    }
}
