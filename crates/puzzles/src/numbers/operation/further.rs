//! The further operations that players use, which are off unless they are named.

use super::classic;
use super::custom::{Known, Operands};
use super::operator::{Binary, LEFT, ONLY, RIGHT, Unary};
use super::spec::{Notation, Signs, Spec};
use crate::numbers::value::{Number, Reject, SizeLimit};

/// No term of these sequences past this one fits in a [`Number`].
const LAST_TERM: i64 = 20_000;

pub(super) fn double_factorial() -> Unary {
    let spec = Spec::new("dfact", Notation::Postfix("!!".into()));
    sequence(spec, [1, 1], |n, before, _| before.mul(n))
}

pub(super) fn subfactorial() -> Unary {
    let next = |n, before: &Number, last: &Number| before.add(last)?.mul(n - 1);
    sequence(Spec::function("subfact"), [1, 0], next)
}

pub(super) fn gamma() -> Unary {
    let factorial = classic::factorial();
    Unary::limited(Spec::function("gamma"), |[a], limit| {
        whole(a)?.sub(1)?.factorial_within(limit)
    })
    .with_signs(Signs::Ignored)
    .inverse(move |result| {
        let below = factorial.invert(result, Known::Nothing)?;
        let below = below.listed().unwrap_or_default().iter();
        below.map(|n| n.add(1)).collect::<Result<Vec<_>, _>>()
    })
}

pub(super) fn floor() -> Unary {
    rounding("floor", Number::floor)
}

pub(super) fn ceil() -> Unary {
    rounding("ceil", |a| a.neg().floor().neg())
}

/// Endlessly many operands round to an integer, and none to anything else.
fn rounding(name: &str, round: fn(&Number) -> Number) -> Unary {
    Unary::function(name, move |a| Ok(round(a))).inverse(|result| match result.is_integer() {
        true => Ok(Operands::Unknown),
        false => Ok(Operands::None),
    })
}

pub(super) fn root() -> Binary {
    let (for_base, for_exponent) = (classic::pow(), classic::pow());
    let reciprocal = |n: &Number| Number::ONE.div(n);
    Binary::limited(Spec::function("root"), move |[n, x], limit| {
        x.pow_within(&reciprocal(n)?, limit)
    })
    .solving(RIGHT, move |result, n, limit| {
        for_base.invert_within(result, Known::Right(&reciprocal(n)?), limit)
    })
    .solving(LEFT, move |result, x, limit| {
        match for_exponent.invert_within(result, Known::Left(x), limit)? {
            Operands::One(exponent) => Ok(reciprocal(&exponent)?.into()),
            none_or_any => Ok(none_or_any),
        }
    })
}

pub(super) fn choose() -> Binary {
    Binary::limited(Spec::function("choose"), |[n, k], limit| {
        let rest = whole(n)?.sub(whole(k)?)?;
        if rest.is_negative() {
            return Ok(Number::ZERO);
        }
        let (fewer, more) = (k.min(&rest), k.max(&rest));
        // Each factor is at least 2, so a long product is soon refused as too large.
        let factors = fewer.to_i64().filter(|&count| count <= LAST_TERM);
        (1..=factors.ok_or(Reject::TooLarge)?).try_fold(Number::ONE, |ways, i| {
            within(ways.mul(more.add(i)?)?.div(i)?, limit)
        })
    })
    .with_signs(Signs::Ignored)
}

pub(super) fn modulo() -> Binary {
    Binary::function("mod", |a, b| a.sub(a.div(b)?.floor().mul(b)?))
}

pub(super) fn join() -> Binary {
    Binary::function("join", |a, b| {
        whole(a)?;
        a.mul(power_of_ten_above(whole(b)?)?)?.add(b)
    })
    .with_signs(Signs::Ignored)
    .left_inverse(|joined, b| {
        let a = whole(joined)?.sub(whole(b)?)?.div(power_of_ten_above(b)?)?;
        whole(&a).cloned()
    })
    .right_inverse(|joined, a| {
        if whole(a)?.is_zero() {
            return Ok(Some(whole(joined)?.clone()));
        }
        let shift = power_of_ten_above(whole(joined)?)?.div(power_of_ten_above(a)?)?;
        let b = joined.sub(a.mul(&shift)?)?;
        Ok((power_of_ten_above(whole(&b)?)? == shift).then_some(b))
    })
}

fn whole(n: &Number) -> Result<&Number, Reject> {
    let is_whole = n.is_integer() && !n.is_negative();
    is_whole.then_some(n).ok_or(Reject::Undefined)
}

/// A value of a rising sequence, unless it has passed the limit.
fn within(value: Number, limit: &SizeLimit) -> Result<Number, Reject> {
    (value.size().bits() <= limit.bits)
        .then_some(value)
        .ok_or(Reject::TooLarge)
}

/// The least of 10, 100, 1000, ... that is above `n`.
fn power_of_ten_above(n: &Number) -> Result<Number, Reject> {
    // A little under log10(2) digits a bit, so that only a step or two is left.
    let digits = (n.size().bits() * 30_102 / 100_000).max(1);
    let mut power = Number::from(10).pow(digits)?;
    while power <= *n {
        power = power.mul(10)?;
    }
    Ok(power)
}

/// The operation that gives term n of a sequence from its terms 0 and 1, and a rule for term n
/// from the two before it. The terms must never fall from term 1 on.
fn sequence(
    spec: Spec,
    first: [u8; 2],
    next: fn(i64, &Number, &Number) -> Result<Number, Reject>,
) -> Unary {
    let terms = move || {
        let mut pair = first.map(Number::from);
        let later = (2..).map(move |n| {
            pair = [pair[1].clone(), next(n, &pair[0], &pair[1])?];
            Ok(pair[1].clone())
        });
        first.map(|term| Ok(term.into())).into_iter().chain(later)
    };
    Unary::limited(spec.with_signs(Signs::Ignored), move |[n], limit| {
        // From term 4 on, each term has more bits than half its index.
        let fits = |&n: &i64| n <= LAST_TERM && n.unsigned_abs() / 2 <= limit.bits;
        let n = whole(n)?.to_i64().filter(fits).ok_or(Reject::TooLarge)?;
        (0..=n)
            .zip(terms())
            .try_fold(Number::ZERO, |_, (_, term)| within(term?, limit))
    })
    .solving(ONLY, move |result, _, _| {
        let mut found = Vec::new();
        whole(result)?;
        for (n, term) in terms().enumerate() {
            let term = term?;
            if term == *result {
                found.push(n.into());
            } else if n > 0 && term > *result {
                break;
            }
        }
        Ok(found)
    })
}
