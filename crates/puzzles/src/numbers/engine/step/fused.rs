//! Steps that fuse several built-in operations, because the value between them is too large to
//! keep: `sqrt(sqrt(sqrt(4)))^4!` and `a! / b!`. Each is used where its parts are allowed.

use std::ops::RangeInclusive;

use super::screen::Screen;
use crate::cast::narrow;
use crate::numbers::engine::problem::{Cost, Limits, binary_cost};
use crate::numbers::operation::Classic;
use crate::numbers::value::SizeLimit;
use crate::numbers::{Binary, Expression, Known, Number, Rules, Unary};

/// Factorials up to this one are kept as they are.
const KEPT_FACTORIAL: i64 = 16;

/// The factorials in an answer must be short enough for its check.
const LARGEST_FACTORIAL: i64 = 5040;

/// A ratio of factorials that fits a word has at most this many factors.
pub(super) const MOST_FACTORS: f32 = 20.0;

/// A known base is tried under this many more square roots than its logarithm needs.
const SPARE_ROOTS: u64 = 12;

#[derive(Clone, Debug)]
pub(in crate::numbers) enum Fused {
    /// The left operand under some square roots, to the power of the right one.
    RootedPower { sqrt: Unary, pow: Binary },
    /// The factorial of the left operand over that of the right one.
    FactorialRatio { factorial: Unary, div: Binary },
}

impl Fused {
    pub fn allowed(rules: &Rules) -> impl Iterator<Item = Self> + use<> {
        let operations = rules.operations();
        let parts = |unary: Classic, binary: Classic| {
            let unary = operations
                .unary()
                .iter()
                .find(|op| op.classic() == Some(unary))?;
            let binary = operations
                .binary()
                .iter()
                .find(|op| op.classic() == Some(binary))?;
            Some((unary.clone(), binary.clone()))
        };
        let power = parts(Classic::Sqrt, Classic::Pow).filter(|_| !rules.is_natural());
        let power = power.map(|(sqrt, pow)| Self::RootedPower { sqrt, pow });
        let ratio = parts(Classic::Factorial, Classic::Div);
        power
            .into_iter()
            .chain(ratio.map(|(factorial, div)| Self::FactorialRatio { factorial, div }))
    }

    pub fn takes_negative_right(&self) -> bool {
        matches!(self, Self::RootedPower { .. })
    }

    /// The cost without the square roots.
    pub fn cost(&self) -> Cost {
        match self {
            Self::RootedPower { pow, .. } => binary_cost(pow.spec()),
            Self::FactorialRatio { factorial, div } => {
                2 * Cost::from(factorial.spec().cost()) + binary_cost(div.spec())
            }
        }
    }

    pub fn cost_of_roots(&self, roots: u8) -> Cost {
        match self {
            Self::RootedPower { sqrt, .. } => Cost::from(roots) * Cost::from(sqrt.spec().cost()),
            Self::FactorialRatio { .. } => 0,
        }
    }

    /// What passes the known operands that it can be inverted with.
    pub fn screen(&self, known_is_left: bool, negated: bool) -> Screen {
        match self {
            Self::RootedPower { .. } if known_is_left => Screen::DyadicLog,
            Self::RootedPower { .. } => Screen::RootedBase { inverse: negated },
            Self::FactorialRatio { .. } => Screen::Factor,
        }
    }

    /// Whether it is of any use with this operand.
    #[inline]
    pub fn takes(&self, known: Known<'_>) -> bool {
        match (self, known) {
            (Self::RootedPower { .. }, Known::Left(base)) => {
                base.is_positive() && *base != Number::ONE
            }
            (Self::RootedPower { .. }, Known::Right(exponent)) => {
                exponent.to_i64().is_some_and(|exponent| exponent != 0)
            }
            (_, Known::Left(n) | Known::Right(n)) => {
                n.to_i64().is_some_and(|n| n <= LARGEST_FACTORIAL)
            }
            (_, Known::Nothing) => false,
        }
    }

    /// Whether it is of any use for this result.
    #[inline]
    pub fn may_give(&self, result: &Number) -> bool {
        let is_suited = matches!(self, Self::RootedPower { .. }) || result.is_integer();
        is_suited && result.is_positive() && *result != Number::ONE
    }

    /// The result and its number of square roots, which is `least_roots` or more.
    #[inline]
    pub fn apply(
        &self,
        [a, b]: [&Number; 2],
        least_roots: u8,
        limits: &Limits,
    ) -> Option<(Number, u8)> {
        let b = b.to_i64()?;
        match self {
            Self::RootedPower { .. } if b == 0 || !a.is_positive() || *a == Number::ONE => None,
            Self::RootedPower { .. } => {
                let most = if limits.every_root {
                    u8::MAX
                } else {
                    narrow(b.trailing_zeros())
                };
                rooted_power(a, b, least_roots.max(1)..=most, limits)
            }
            Self::FactorialRatio { .. } => Some((factorial_ratio(a.to_i64()?, b)?.into(), 0)),
        }
    }

    /// Calls `visit` with the operands that give `result`, and their numbers of square roots.
    #[inline]
    pub fn invert(
        &self,
        result: &Number,
        known: Known<'_>,
        limit: &SizeLimit,
        visit: impl FnMut(Number, u8),
    ) {
        if !self.takes(known) || !self.may_give(result) {
            return;
        }
        let _ = match (self, known) {
            (Self::RootedPower { .. }, Known::Left(base)) => exponents(result, base, limit, visit),
            (Self::RootedPower { .. }, Known::Right(exponent)) => {
                bases(result, exponent, limit, visit)
            }
            (Self::FactorialRatio { .. }, _) => factorials(result, known, visit),
            (_, Known::Nothing) => None,
        };
    }

    pub fn express(&self, [left, right]: [Expression; 2], roots: u8) -> Expression {
        match self {
            Self::RootedPower { sqrt, pow } => {
                let base = (0..roots).fold(left, |base, _| Expression::unary(sqrt.clone(), base));
                Expression::binary(pow.clone(), base, right)
            }
            Self::FactorialRatio { factorial, div } => {
                let [top, bottom] = [left, right].map(|n| Expression::unary(factorial.clone(), n));
                Expression::binary(div.clone(), top, bottom)
            }
        }
    }
}

/// The power under the first count of square `roots` that brings it within the limits.
fn rooted_power(
    base: &Number,
    mut exponent: i64,
    roots: RangeInclusive<u8>,
    limits: &Limits,
) -> Option<(Number, u8)> {
    let (mut base, size) = (base.clone(), base.size());
    // The least that each unit of the exponent adds. A root may cancel some of its coefficient.
    let mut bits = match size.index {
        1 => size.total_bits() - 1,
        _ => size
            .numerator_bits
            .abs_diff(size.denominator_bits)
            .saturating_sub(8),
    };
    for count in 0..=*roots.end() {
        let may_fit = bits.saturating_mul(exponent.unsigned_abs()) <= limits.integer_bits;
        if may_fit
            && roots.contains(&count)
            && let Ok(power) = base.pow_within(&exponent.into(), &limits.size)
            && limits.admit(&power)
        {
            return Some((power, count));
        }
        // A square root halves the exponent for as long as that is even.
        if exponent % 2 == 0 {
            exponent /= 2;
        } else if count < *roots.end() {
            base = base
                .sqrt_within(&limits.size)
                .ok()
                .filter(|root| limits.admit(root))?;
            bits /= 2;
        }
    }
    None
}

fn exponents(
    power: &Number,
    base: &Number,
    limit: &SizeLimit,
    mut visit: impl FnMut(Number, u8),
) -> Option<()> {
    let mut exponent = power.log_within(base, limit).ok()?;
    for roots in 1..=exponent.size().denominator_bits.min(64) + SPARE_ROOTS {
        exponent = exponent.mul(2).ok()?;
        if exponent.is_integer() {
            visit(exponent.clone(), narrow(roots));
        }
    }
    Some(())
}

fn bases(
    power: &Number,
    exponent: &Number,
    limit: &SizeLimit,
    mut visit: impl FnMut(Number, u8),
) -> Option<()> {
    let exponent = exponent.to_i64()?;
    let twos = exponent.trailing_zeros();
    let mut base = power
        .pow_within(&Number::ONE.div(exponent >> twos).ok()?, limit)
        .ok()?;
    // Deeper roots of the base are not kept.
    for roots in (1..=twos).rev().take(Screen::ROOTS_OF_A_BASE) {
        visit(base.clone(), narrow(roots));
        base = base.sqrt_within(limit).ok()?;
    }
    Some(())
}

fn factorial_ratio(top: i64, bottom: i64) -> Option<i64> {
    // With one factor the ratio is just `top`.
    let useful = KEPT_FACTORIAL < top && top <= LARGEST_FACTORIAL && (0..top - 1).contains(&bottom);
    useful.then(|| (bottom + 1..=top).try_fold(1, i64::checked_mul))?
}

fn factorials(ratio: &Number, known: Known<'_>, mut visit: impl FnMut(Number, u8)) -> Option<()> {
    let ratio = ratio.to_i64()?;
    let (mut top, mut bottom, rising) = match known {
        Known::Left(top) => (top.to_i64()?, top.to_i64()?, false),
        Known::Right(bottom) => (bottom.to_i64()?, bottom.to_i64()?, true),
        Known::Nothing => return None,
    };
    let mut product: i64 = 1;
    while product < ratio && (1..=LARGEST_FACTORIAL).contains(&bottom) {
        if rising {
            top += 1;
            product = product.checked_mul(top)?;
        } else {
            product = product.checked_mul(bottom)?;
            bottom -= 1;
        }
    }
    if product == ratio && factorial_ratio(top, bottom).is_some() {
        visit(Number::from(if rising { top } else { bottom }), 0);
    }
    Some(())
}
