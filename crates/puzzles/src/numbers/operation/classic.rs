//! The operations of the four fours.

use super::custom::Operands;
use super::operator::{Binary, EITHER, LEFT, ONLY, RIGHT, Unary};
use super::spec::{Notation, Precedence, Signs, Spec};
use crate::numbers::value::{Basic, Number, Reject, SizeLimit};

fn infix(name: &str, symbol: &str, precedence: Precedence, cost: u8) -> Spec {
    Spec::new(name, Notation::Infix(symbol.into(), precedence)).with_cost(cost)
}

fn any_if(holds: bool) -> Result<Operands, Reject> {
    Ok(if holds { Operands::Any } else { Operands::None })
}

pub(super) fn add() -> Binary {
    let spec = infix("add", "+", Precedence::Sum, 1).commutative();
    Binary::limited(spec, |[a, b], limit| a.combine(Basic::Add, b, limit))
        .with_signs(Signs::CoveredBy("sub".into()))
        .solving(EITHER, |sum, term, limit| {
            sum.combine(Basic::Sub, term, limit)
        })
}

pub(super) fn sub() -> Binary {
    let spec = infix("sub", "-", Precedence::Sum, 1);
    Binary::limited(spec, |[a, b], limit| a.combine(Basic::Sub, b, limit))
        .with_signs(Signs::CoveredBy("add".into()))
        .solving(LEFT, |result, b, limit| {
            result.combine(Basic::Add, b, limit)
        })
        .solving(RIGHT, |result, a, limit| {
            a.combine(Basic::Sub, result, limit)
        })
}

pub(super) fn mul() -> Binary {
    let spec = infix("mul", "*", Precedence::Product, 2).commutative();
    Binary::limited(spec, |[a, b], limit| a.combine(Basic::Mul, b, limit))
        .with_signs(Signs::Ignored)
        .solving(EITHER, |product, factor, limit| match factor.is_zero() {
            true => any_if(product.is_zero()),
            false => product
                .combine(Basic::Div, factor, limit)
                .map(Operands::One),
        })
}

pub(super) fn div() -> Binary {
    let spec = infix("div", "/", Precedence::Product, 2);
    Binary::limited(spec, |[a, b], limit| a.combine(Basic::Div, b, limit))
        .with_signs(Signs::Ignored)
        .solving(LEFT, |quotient, b, limit| match b.is_zero() {
            true => Ok(Operands::None),
            false => quotient.combine(Basic::Mul, b, limit).map(Operands::One),
        })
        .solving(RIGHT, |quotient, a, limit| match a.is_zero() {
            true => any_if(quotient.is_zero()),
            false => a.combine(Basic::Div, quotient, limit).map(Operands::One),
        })
}

fn power_spec() -> Spec {
    infix("pow", "^", Precedence::Power, 5).with_signs(Signs::RightMatters)
}

pub(super) fn pow() -> Binary {
    Binary::limited(power_spec(), |[a, b], limit| a.pow_within(b, limit))
        .solving(LEFT, bases)
        .solving(RIGHT, exponents)
}

pub(super) fn pow_with_zero_to_the_zero() -> Binary {
    let apply = |[a, b]: [&Number; 2], limit: &SizeLimit| match b.is_zero() {
        true => Ok(Number::ONE),
        false => a.pow_within(b, limit),
    };
    Binary::limited(power_spec(), apply)
        .solving(LEFT, bases)
        .solving(RIGHT, |power, base, limit| {
            if base.is_zero() && *power == Number::ONE {
                return Ok(Number::ZERO.into());
            }
            exponents(power, base, limit)
        })
}

fn exponents(power: &Number, base: &Number, limit: &SizeLimit) -> Result<Operands, Reject> {
    if base.is_zero() {
        return any_if(power.is_zero());
    }
    if base.abs() == Number::ONE {
        return any_if(power == base || *power == Number::ONE);
    }
    if base.is_positive() {
        return power.log_within(base, limit).map(Operands::One);
    }
    let exponent = power.abs().log_within(&base.abs(), limit)?;
    let has_the_sign = base.pow_within(&exponent, limit)? == *power;
    Ok(has_the_sign.then_some(exponent).into())
}

fn bases(power: &Number, exponent: &Number, limit: &SizeLimit) -> Result<Operands, Reject> {
    if exponent.is_zero() {
        return any_if(*power == Number::ONE);
    }
    let reciprocal = Number::ONE.combine(Basic::Div, exponent, limit)?;
    let root = power.abs().pow_within(&reciprocal, limit)?;
    let even = exponent.is_integer() && exponent.is_multiple_of(2);
    Ok(match power.is_negative() {
        false if even && !root.is_zero() => [root.neg(), root].into(),
        false => root.into(),
        true => (exponent.is_integer() && !even).then(|| root.neg()).into(),
    })
}

pub(super) fn sqrt() -> Unary {
    let spec = Spec::function("sqrt").with_cost(4);
    Unary::limited(spec, |[a], limit| a.sqrt_within(limit))
        .with_signs(Signs::Ignored)
        .solving(ONLY, |root, _, limit| match root.is_negative() {
            true => Ok(Operands::None),
            false => root.pow_within(&2.into(), limit).map(Operands::One),
        })
}

pub(super) fn factorial() -> Unary {
    let spec = Spec::new("fact", Notation::Postfix("!".into())).with_cost(4);
    Unary::limited(spec, |[a], limit| a.factorial_within(limit))
        .with_signs(Signs::Ignored)
        .inverse(|factorial| {
            if *factorial == Number::ONE {
                return Ok(Operands::from([Number::ZERO, Number::ONE]));
            }
            let (mut rest, mut n) = (factorial.clone(), 1);
            while rest.is_integer() && rest.is_positive() && rest.is_multiple_of(n + 1) {
                n += 1;
                rest = rest.div(n)?;
            }
            Ok((rest == Number::ONE).then(|| n.into()).into())
        })
}

pub(super) fn percent() -> Unary {
    let spec = Spec::new("percent", Notation::Postfix("%".into())).with_cost(6);
    Unary::limited(spec, |[a], limit| a.combine(Basic::Div, &100.into(), limit))
        .with_signs(Signs::Ignored)
        .solving(ONLY, |share, _, limit| {
            share.combine(Basic::Mul, &100.into(), limit)
        })
}

pub(super) fn neg() -> Unary {
    let spec = Spec::new("neg", Notation::Prefix("-".into())).with_cost(3);
    Unary::from_closure(spec, |[a]| Ok(a.neg()))
        .with_signs(Signs::Ignored)
        .inverse(|negated| Ok(negated.neg()))
}
