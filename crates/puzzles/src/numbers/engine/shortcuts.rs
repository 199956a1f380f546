//! Steps that fuse several built-in operations, because the value between them is too large to
//! keep: `sqrt(sqrt(sqrt(4)))^4!` and `a! / b!`. Each is used where its parts are allowed.

use super::Cost;
use super::bounds::Limits;
use crate::numbers::operation::Classic;
use crate::numbers::{Binary, Expression, Known, Number, Rules, Unary};

/// Factorials up to this one are kept as they are.
const KEPT_FACTORIAL: i64 = 16;

/// The factorials in an answer must be short enough for its check.
const LARGEST_FACTORIAL: i64 = 5040;

/// A known base is tried under this many more square roots than its logarithm needs.
const SPARE_ROOTS: u32 = 12;

#[derive(Clone, Debug)]
pub(super) enum Shortcut {
    /// The left operand under some square roots, to the power of the right one.
    RootedPower { sqrt: Unary, pow: Binary },
    /// The factorial of the left operand over that of the right one.
    FactorialRatio { factorial: Unary, div: Binary },
}

impl Shortcut {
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
            Self::RootedPower { pow, .. } => pow.spec().cost().into(),
            Self::FactorialRatio { factorial, div } => {
                2 * Cost::from(factorial.spec().cost()) + Cost::from(div.spec().cost())
            }
        }
    }

    pub fn cost_of_roots(&self, roots: u8) -> Cost {
        match self {
            Self::RootedPower { sqrt, .. } => Cost::from(roots) * Cost::from(sqrt.spec().cost()),
            Self::FactorialRatio { .. } => 0,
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
                exponent.to_i64().is_some_and(is_even)
            }
            (_, Known::Left(n) | Known::Right(n)) => {
                n.to_i64().is_some_and(|n| n <= LARGEST_FACTORIAL)
            }
            (_, Known::Nothing) => false,
        }
    }

    /// The result and its number of square roots, where the plain operations would miss it.
    #[inline]
    pub fn apply(&self, [a, b]: [&Number; 2], limits: &Limits) -> Option<(Number, u8)> {
        let b = b.to_i64()?;
        match self {
            Self::RootedPower { .. } if is_even(b) && a.is_positive() => rooted_power(a, b, limits),
            Self::RootedPower { .. } => None,
            Self::FactorialRatio { .. } => Some((factorial_ratio(a.to_i64()?, b)?.into(), 0)),
        }
    }

    /// Calls `visit` with the operands that give `result`, and their numbers of square roots.
    #[inline]
    pub fn invert(&self, result: &Number, known: Known<'_>, visit: impl FnMut(Number, u8)) {
        if !self.takes(known) || !result.is_positive() || *result == Number::ONE {
            return;
        }
        let _ = match (self, known) {
            (Self::RootedPower { .. }, Known::Left(base)) => exponents(result, base, visit),
            (Self::RootedPower { .. }, Known::Right(exponent)) => bases(result, exponent, visit),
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

/// Whether square roots can cancel against this exponent.
fn is_even(exponent: i64) -> bool {
    exponent % 2 == 0 && exponent != 0
}

/// The power with the fewest square roots that bring it within the limits. The chains of unary
/// operations add any further ones.
fn rooted_power(base: &Number, exponent: i64, limits: &Limits) -> Option<(Number, u8)> {
    let size = base.size();
    let bits = size
        .numerator_bits
        .abs_diff(size.denominator_bits)
        .saturating_sub(8 * u64::from(size.index > 1));
    // Spares the trials that are certainly too long.
    let may_fit = |&roots: &u32| {
        let exponent = (exponent >> roots).unsigned_abs();
        bits.saturating_mul(exponent) <= limits.most_bits()
    };
    (0..=exponent.trailing_zeros())
        .filter(may_fit)
        .find_map(|roots| {
            let power = base
                .pow_within(&(exponent >> roots).into(), &limits.room)
                .ok()?;
            limits.admit(&power).then_some((power, roots as u8))
        })
        .filter(|&(_, roots)| roots > 0)
}

fn exponents(power: &Number, base: &Number, mut visit: impl FnMut(Number, u8)) -> Option<()> {
    let mut exponent = power.log(base).ok()?;
    for roots in 1..=exponent.size().denominator_bits as u32 + SPARE_ROOTS {
        exponent = exponent.mul(2).ok()?;
        if exponent.is_integer() {
            visit(exponent.clone(), roots as u8);
        }
    }
    Some(())
}

fn bases(power: &Number, exponent: &Number, mut visit: impl FnMut(Number, u8)) -> Option<()> {
    let exponent = exponent.to_i64()?;
    let twos = exponent.trailing_zeros();
    let mut base = power.pow(Number::ONE.div(exponent >> twos).ok()?).ok()?;
    // Deeper roots of the base are not kept.
    for roots in (1..=twos).rev().take(4) {
        visit(base.clone(), roots as u8);
        base = base.sqrt().ok()?;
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
