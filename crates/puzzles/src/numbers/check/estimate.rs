//! The value of a formula that has a step which cannot be held exactly. Such a step gets bounds, and
//! so does all that depends on it, until a `floor` or a `ceil` makes the value exact again.

use num_rational::BigRational;

use super::grade::{Value, Verdict};
use super::interval::Interval;
use super::work::WorkLimit;
use crate::numbers::expression::Term;
use crate::numbers::operation::{Binary, Classic, Operator, Unary};
use crate::numbers::value::{Number, Reject};

/// What an operation on bounds is charged, for the exact comparisons that test them.
const STEPS: u64 = 10_000;

#[derive(Clone, Debug)]
pub(super) enum Estimate {
    Exact(Number),
    Between(Interval),
}

impl Estimate {
    /// `None` where a step has no bounds either.
    pub fn of(formula: &[Term], limit: &mut WorkLimit<'_>) -> Result<Option<Self>, Verdict> {
        let mut stack = Vec::new();
        for term in formula {
            let mut operand = || stack.pop().expect("an operation follows its operands");
            let result = match term {
                Term::Leaf(literal) => Some(Self::Exact(literal.value().clone())),
                Term::Unary(operation) => Self::apply(term, operation, [operand()], unary, limit)?,
                Term::Binary(operation, _) => {
                    let (b, a) = (operand(), operand());
                    Self::apply(term, operation, [a, b], binary, limit)?
                }
            };
            let Some(result) = result else {
                return Ok(None);
            };
            stack.push(result);
        }
        Ok(stack.pop())
    }

    fn apply<const N: usize>(
        term: &Term,
        operation: &Operator<N>,
        operands: [Self; N],
        on_bounds: fn(&Operator<N>, [Interval; N]) -> Option<Self>,
        limit: &mut WorkLimit<'_>,
    ) -> Result<Option<Self>, Verdict> {
        let exact = Vec::from_iter(operands.iter().filter_map(Self::exact).cloned());
        if let Ok(exact) = <&[Number; N]>::try_from(&*exact) {
            match operation.apply(exact.each_ref()) {
                Ok(value) => {
                    return limit
                        .spend_on(term, exact, &value)
                        .map(|()| Some(Self::Exact(value)));
                }
                Err(Reject::Unrepresentable) => {}
                Err(_) => return Ok(None),
            }
        }
        limit.spend(STEPS)?;
        limit.spend_on(term, &exact, &Number::ONE)?;
        let bounds = Vec::from_iter(operands.iter().filter_map(Self::bounds));
        Ok((bounds.try_into().ok()).and_then(|bounds| on_bounds(operation, bounds)))
    }

    pub fn exact(&self) -> Option<&Number> {
        match self {
            Self::Exact(value) => Some(value),
            Self::Between(_) => None,
        }
    }

    fn bounds(&self) -> Option<Interval> {
        match self {
            Self::Exact(value) => Interval::of(value),
            Self::Between(bounds) => Some(*bounds),
        }
    }

    /// Whether the two are proved to differ.
    pub fn differs_from(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => a != b,
            _ => (self.bounds().zip(other.bounds())).is_some_and(|(a, b)| !a.meets(b)),
        }
    }

    /// The value for a message, with as few places as show that it is not `other`.
    pub fn shown_beside(&self, other: &Self) -> Value {
        let middle = |it: &Self| it.bounds().map_or(f64::NAN, |it| it.low.midpoint(it.high));
        let decimals = |places: usize| [self, other].map(|it| format!("{:.places$}", middle(it)));
        match self {
            Self::Exact(value) => Value::Exact(value.clone()),
            Self::Between(_) => {
                let distinct = (3..15).map(decimals).find(|[own, other]| own != other);
                let [own, _] = distinct.unwrap_or_else(|| decimals(15));
                Value::About(own)
            }
        }
    }
}

fn unary(operation: &Unary, [a]: [Interval; 1]) -> Option<Estimate> {
    let rounded = |round: fn(f64) -> f64| {
        let whole = Some(round(a.low)).filter(|&low| low == round(a.high))?;
        Some(Estimate::Exact(
            BigRational::from_float(whole)?.try_into().ok()?,
        ))
    };
    let bounds = match operation.classic() {
        Some(Classic::Neg) => Some(a.neg()),
        Some(Classic::Sqrt) => a.sqrt(),
        Some(Classic::Percent) => a.div(Interval::of(&100.into())?),
        _ if operation.is_version_of(&Unary::floor()) => return rounded(f64::floor),
        _ if operation.is_version_of(&Unary::ceil()) => return rounded(f64::ceil),
        _ => None,
    };
    bounds.map(Estimate::Between)
}

fn binary(operation: &Binary, [a, b]: [Interval; 2]) -> Option<Estimate> {
    let bounds = match operation.classic() {
        Some(Classic::Add) => a.add(b),
        Some(Classic::Sub) => a.add(b.neg()),
        Some(Classic::Mul) => a.mul(b),
        Some(Classic::Div) => a.div(b),
        Some(Classic::Pow) => a.pow(b),
        _ if operation.is_version_of(&Binary::root()) => b.pow(Interval::of(&Number::ONE)?.div(a)?),
        _ => None,
    };
    bounds.map(Estimate::Between)
}
