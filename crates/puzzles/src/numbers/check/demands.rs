//! What is asked of an answer, and the grading of one expression against it.

use super::grade::{Fault, Grade, Verdict};
use super::usage;
use crate::Search;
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
        targets: [Some(value), None],
        numbers: Some(numbers),
        rules: Some(rules),
    };
    match expression.regrouped() {
        Some(plainer) if demands.grade(&plainer, None).is_valid() => Ok(plainer),
        _ => match demands.grade(&expression, None).verdict {
            Verdict::Valid => Ok(expression),
            verdict => Err(verdict),
        },
    }
}

#[derive(Clone, Copy)]
pub(super) struct Demands<'a> {
    pub targets: [Option<&'a Number>; 2],
    pub numbers: Option<&'a [Number]>,
    pub rules: Option<&'a Rules>,
}

impl Demands<'_> {
    pub fn grade(self, expression: &Expression, cx: Option<&Search>) -> Grade {
        let mut broken_step = None;
        let value = evaluate(expression.terms(), |applied, result| match result {
            Ok(value) => {
                if broken_step.is_none()
                    && self.rules.is_some_and(|rules| !rules.allows_step(&value))
                {
                    broken_step = Some(Fault::NotWhole(
                        Expression::from_terms(applied.alone()),
                        value.clone(),
                    ));
                }
                // Only long numbers take time that a limit could notice.
                let lengths = applied
                    .operands
                    .iter()
                    .chain([&value])
                    .map(|n| n.size().bits());
                let words = lengths.max().unwrap_or(0) / 64;
                match cx.filter(|_| words > 0).map(|cx| cx.step(words * words)) {
                    Some(Err(_)) => Err(Verdict::Stopped),
                    _ => Ok(value),
                }
            }
            Err(Reject::Undefined) => Err(Verdict::Invalid(Fault::Undefined(
                Expression::from_terms(applied.alone()),
            ))),
            Err(reject) => Err(Verdict::Undecided(
                Expression::from_terms(applied.alone()),
                reject,
            )),
        });
        let wrong_value = || {
            let value = value.as_ref().ok()?;
            let target = self
                .targets
                .into_iter()
                .flatten()
                .find(|&target| target != value)?;
            Some(Fault::Value(value.clone(), target.clone()))
        };
        let fault = wrong_value()
            .or_else(|| usage::fault(expression, self.numbers, self.rules))
            .or_else(|| self.forbidden_operation(expression))
            .or(broken_step);
        let verdict = match (&value, fault) {
            (Err(undefined @ Verdict::Invalid(_)), _) => undefined.clone(),
            (_, Some(fault)) => Verdict::Invalid(fault),
            (Err(open), None) => open.clone(),
            (Ok(_), None) => Verdict::Valid,
        };
        let value = value.ok();
        Grade { value, verdict }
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
