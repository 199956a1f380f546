//! What is asked of an answer, and the grading of one expression against it.

use super::estimate::Estimate;
use super::grade::{Fault, Verdict};
use super::usage;
use super::work::WorkLimit;
use crate::numbers::expression::{Expression, Term, evaluate};
use crate::numbers::rules::Rules;
use crate::numbers::value::{Number, Reject};

/// A search's answer as it is handed out: with no needless brackets, and checked to be `value`
/// from `numbers` within `rules`. Brackets stay where the steps would break a rule without them.
pub(crate) fn certify(
    expression: Expression,
    value: &Number,
    numbers: &[Number],
    rules: &Rules,
) -> Result<Expression, Verdict> {
    let demands = Demands {
        target: Some(value),
        numbers: Some(numbers),
        rules: Some(rules),
    };
    let verdict = |expression: &Expression| demands.grade(expression, &mut WorkLimit::new(None)).1;
    match expression.regrouped() {
        Some(plainer) if verdict(&plainer) == Verdict::Valid => Ok(plainer),
        _ => match verdict(&expression) {
            Verdict::Valid => Ok(expression),
            verdict => Err(verdict),
        },
    }
}

/// What is known of the value of an expression.
pub(super) struct Evaluation {
    /// The value, or bounds on it.
    pub estimate: Option<Estimate>,
    /// Why there is no exact value.
    pub why_inexact: Option<Verdict>,
    /// The first step whose value the rules forbid.
    forbidden_step: Option<Fault>,
}

impl Evaluation {
    pub fn of(expression: &Expression, rules: Option<&Rules>, limit: &mut WorkLimit<'_>) -> Self {
        let mut forbidden_step = None;
        let exact = evaluate(expression.terms(), |applied, result| {
            let step = || Expression::from_terms(applied.alone());
            let value = result.map_err(|reject| match reject {
                Reject::Undefined => Verdict::Invalid(Fault::Undefined(step())),
                _ => Verdict::Undecided(step(), reject),
            })?;
            if forbidden_step.is_none() && rules.is_some_and(|rules| !rules.allows_step(&value)) {
                let (step, value) = (step(), value.clone());
                forbidden_step = Some(Fault::NotWhole { step, value });
            }
            limit
                .spend_on(applied.operation(), applied.operands, &value)
                .map(|()| value)
        });
        let (estimate, why_inexact) = match exact {
            Ok(value) => (Some(Estimate::Exact(value)), None),
            Err(inexact @ Verdict::Undecided(_, Reject::Unrepresentable)) => {
                match Estimate::of(expression.terms(), limit) {
                    Ok(exact @ Some(Estimate::Exact(_))) => (exact, None),
                    Ok(bounds) => (bounds, Some(inexact)),
                    Err(limit) => (None, Some(limit)),
                }
            }
            Err(why_inexact) => (None, Some(why_inexact)),
        };
        Self {
            estimate,
            why_inexact,
            forbidden_step,
        }
    }

    pub fn exact(&self) -> Option<&Number> {
        self.estimate.as_ref()?.exact()
    }
}

/// Whatever is `None` is not checked.
#[derive(Clone, Copy)]
pub(super) struct Demands<'a> {
    pub target: Option<&'a Number>,
    pub numbers: Option<&'a [Number]>,
    pub rules: Option<&'a Rules>,
}

impl Demands<'_> {
    /// The exact value of `expression`, if it has one, and the verdict.
    pub fn grade(
        self,
        expression: &Expression,
        limit: &mut WorkLimit<'_>,
    ) -> (Option<Number>, Verdict) {
        let evaluation = Evaluation::of(expression, self.rules, limit);
        let value = evaluation.exact().cloned();
        if let Some(undefined @ Verdict::Invalid(_)) = evaluation.why_inexact {
            return (value, undefined);
        }
        let fault = (evaluation.estimate.as_ref())
            .and_then(|estimate| self.wrong_value(estimate))
            .or_else(|| usage::fault(expression, self.numbers, self.rules))
            .or_else(|| self.forbidden_operation(expression))
            .or(evaluation.forbidden_step);
        let verdict = fault.map(Verdict::Invalid).or(evaluation.why_inexact);
        (value, verdict.unwrap_or(Verdict::Valid))
    }

    fn wrong_value(self, estimate: &Estimate) -> Option<Fault> {
        let target = self.target?;
        let wanted = Estimate::Exact(target.clone());
        estimate.differs_from(&wanted).then(|| Fault::Value {
            value: estimate.shown_beside(&wanted),
            target: target.clone(),
        })
    }

    fn forbidden_operation(self, expression: &Expression) -> Option<Fault> {
        let allowed = self.rules?.operations();
        let forbidden = expression.terms().iter().find(|term| match term {
            Term::Leaf(_) => false,
            Term::Unary(operation) => operation.version_in(allowed.unary()).is_none(),
            Term::Binary(operation, _) => operation.version_in(allowed.binary()).is_none(),
        });
        Some(Fault::Operation(forbidden?.spec()?.clone()))
    }
}
