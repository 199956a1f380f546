//! The operations of the four fours, on the same trait as a user's.

use std::sync::LazyLock;

use super::{Binary, Known, Notation, Operands, Operation, Precedence, Signs, Spec, Unary};
use crate::numbers::{Number, Reject};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Classic {
    Add,
    Sub,
    Mul,
    Div,
    Pow,
    Sqrt,
    Factorial,
    Percent,
    Neg,
}

macro_rules! constructors {
    ($handle:ty { $($(#[$doc:meta])* $name:ident: $operation:ident,)* }) => {
        impl $handle {$(
            $(#[$doc])*
            pub fn $name() -> Self {
                static SHARED: LazyLock<$handle> =
                    LazyLock::new(|| <$handle>::new($operation).known_as(Classic::$operation));
                SHARED.clone()
            }
        )*}
    };
}

constructors!(Binary {
    /// `a + b`, named `add`.
    add: Add,
    /// `a - b`, named `sub`.
    sub: Sub,
    /// `a * b`, named `mul`.
    mul: Mul,
    /// `a / b`, named `div`.
    div: Div,
    /// `a^b`, named `pow`.
    pow: Pow,
});

constructors!(Unary {
    /// `sqrt(a)`.
    sqrt: Sqrt,
    /// `a!`, named `fact`.
    factorial: Factorial,
    /// `a%`, which is `a / 100`, named `percent`.
    percent: Percent,
    /// `-a`, named `neg`.
    neg: Neg,
});

fn infix(name: &str, symbol: &str, precedence: Precedence, cost: u8) -> Spec {
    Spec::new(name, Notation::Infix(symbol.into(), precedence)).with_cost(cost)
}

fn any_if(holds: bool) -> Result<Operands, Reject> {
    Ok(if holds { Operands::Any } else { Operands::None })
}

struct Add;

impl Operation<2> for Add {
    fn spec(&self) -> Spec {
        let spec = infix("add", "+", Precedence::Sum, 1).commutative();
        spec.with_signs(Signs::CoveredBy("sub".into()))
    }

    #[inline]
    fn apply(&self, [a, b]: [&Number; 2]) -> Result<Number, Reject> {
        a.add(b)
    }

    #[inline]
    fn invert(&self, sum: &Number, known: Known<'_>) -> Result<Operands, Reject> {
        match known {
            Known::Left(term) | Known::Right(term) => sum.sub(term).map(Operands::One),
            Known::Nothing => Ok(Operands::Unknown),
        }
    }
}

struct Sub;

impl Operation<2> for Sub {
    fn spec(&self) -> Spec {
        infix("sub", "-", Precedence::Sum, 1).with_signs(Signs::CoveredBy("add".into()))
    }

    #[inline]
    fn apply(&self, [a, b]: [&Number; 2]) -> Result<Number, Reject> {
        a.sub(b)
    }

    #[inline]
    fn invert(&self, difference: &Number, known: Known<'_>) -> Result<Operands, Reject> {
        match known {
            Known::Left(a) => a.sub(difference).map(Operands::One),
            Known::Right(b) => difference.add(b).map(Operands::One),
            Known::Nothing => Ok(Operands::Unknown),
        }
    }
}

struct Mul;

impl Operation<2> for Mul {
    fn spec(&self) -> Spec {
        let spec = infix("mul", "*", Precedence::Product, 2).commutative();
        spec.with_signs(Signs::Ignored)
    }

    #[inline]
    fn apply(&self, [a, b]: [&Number; 2]) -> Result<Number, Reject> {
        a.mul(b)
    }

    #[inline]
    fn invert(&self, product: &Number, known: Known<'_>) -> Result<Operands, Reject> {
        match known {
            Known::Left(factor) | Known::Right(factor) if factor.is_zero() => {
                any_if(product.is_zero())
            }
            Known::Left(factor) | Known::Right(factor) => product.div(factor).map(Operands::One),
            Known::Nothing => Ok(Operands::Unknown),
        }
    }
}

struct Div;

impl Operation<2> for Div {
    fn spec(&self) -> Spec {
        infix("div", "/", Precedence::Product, 2).with_signs(Signs::Ignored)
    }

    #[inline]
    fn apply(&self, [a, b]: [&Number; 2]) -> Result<Number, Reject> {
        a.div(b)
    }

    #[inline]
    fn invert(&self, quotient: &Number, known: Known<'_>) -> Result<Operands, Reject> {
        match known {
            Known::Left(a) if a.is_zero() => any_if(quotient.is_zero()),
            Known::Left(a) => a.div(quotient).map(Operands::One),
            Known::Right(b) if b.is_zero() => Ok(Operands::None),
            Known::Right(b) => quotient.mul(b).map(Operands::One),
            Known::Nothing => Ok(Operands::Unknown),
        }
    }
}

struct Pow;

impl Operation<2> for Pow {
    fn spec(&self) -> Spec {
        infix("pow", "^", Precedence::Power, 5).with_signs(Signs::RightMatters)
    }

    #[inline]
    fn apply(&self, [base, exponent]: [&Number; 2]) -> Result<Number, Reject> {
        base.pow(exponent)
    }

    #[inline]
    fn invert(&self, power: &Number, known: Known<'_>) -> Result<Operands, Reject> {
        match known {
            Known::Left(base) => exponents(power, base),
            Known::Right(exponent) => bases(power, exponent),
            Known::Nothing => Ok(Operands::Unknown),
        }
    }
}

fn exponents(power: &Number, base: &Number) -> Result<Operands, Reject> {
    if base.is_zero() {
        return any_if(power.is_zero());
    }
    if base.abs() == Number::ONE {
        return any_if(power == base || *power == Number::ONE);
    }
    if base.is_positive() {
        return power.log(base).map(Operands::One);
    }
    let exponent = power.abs().log(base.abs())?;
    Ok((base.pow(&exponent)? == *power).then_some(exponent).into())
}

fn bases(power: &Number, exponent: &Number) -> Result<Operands, Reject> {
    if exponent.is_zero() {
        return any_if(*power == Number::ONE);
    }
    let root = power.abs().pow(Number::ONE.div(exponent)?)?;
    let even = exponent.is_integer() && exponent.is_multiple_of(2);
    Ok(match power.is_negative() {
        false if even && !root.is_zero() => [root.neg(), root].into(),
        false => root.into(),
        true => (exponent.is_integer() && !even).then(|| root.neg()).into(),
    })
}

struct Sqrt;

impl Operation<1> for Sqrt {
    fn spec(&self) -> Spec {
        Spec::function("sqrt")
            .with_cost(4)
            .with_signs(Signs::Ignored)
    }

    fn apply(&self, [a]: [&Number; 1]) -> Result<Number, Reject> {
        a.sqrt()
    }

    fn invert(&self, root: &Number, _: Known<'_>) -> Result<Operands, Reject> {
        if root.is_negative() {
            return Ok(Operands::None);
        }
        root.pow(2).map(Operands::One)
    }
}

struct Factorial;

impl Operation<1> for Factorial {
    fn spec(&self) -> Spec {
        let spec = Spec::new("fact", Notation::Postfix("!".into()));
        spec.with_cost(4).with_signs(Signs::Ignored)
    }

    fn apply(&self, [a]: [&Number; 1]) -> Result<Number, Reject> {
        a.factorial()
    }

    fn invert(&self, factorial: &Number, _: Known<'_>) -> Result<Operands, Reject> {
        if *factorial == Number::ONE {
            return Ok([Number::ZERO, Number::ONE].into());
        }
        let (mut rest, mut n) = (factorial.clone(), 1);
        while rest.is_integer() && rest.is_positive() && rest.is_multiple_of(n + 1) {
            n += 1;
            rest = rest.div(n)?;
        }
        Ok((rest == Number::ONE).then(|| n.into()).into())
    }
}

struct Percent;

impl Operation<1> for Percent {
    fn spec(&self) -> Spec {
        let spec = Spec::new("percent", Notation::Postfix("%".into()));
        spec.with_cost(6).with_signs(Signs::Ignored)
    }

    fn apply(&self, [a]: [&Number; 1]) -> Result<Number, Reject> {
        a.div(100)
    }

    fn invert(&self, share: &Number, _: Known<'_>) -> Result<Operands, Reject> {
        share.mul(100).map(Operands::One)
    }
}

struct Neg;

impl Operation<1> for Neg {
    fn spec(&self) -> Spec {
        let spec = Spec::new("neg", Notation::Prefix("-".into()));
        spec.with_cost(3).with_signs(Signs::Ignored)
    }

    fn apply(&self, [a]: [&Number; 1]) -> Result<Number, Reject> {
        Ok(a.neg())
    }

    fn invert(&self, negated: &Number, _: Known<'_>) -> Result<Operands, Reject> {
        Ok(negated.neg().into())
    }
}
