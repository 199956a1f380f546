//! The checker. It grades what people and programs offer as answers, and every answer of a search
//! passes it too.

mod given;
mod grade;
mod read;
mod usage;

pub use grade::{Fault, Grade, Verdict};

use super::expression::Term;
use super::{Expression, Number, Operator, Reject, Rules};
use crate::{Budget, Search, Solver};

/// An answer, and what it must do. Whatever is not asked for is not checked.
///
/// ```
/// use puzzles::numbers::{Check, Rules};
///
/// let check = Check::new("4 * 6".parse()?).equals(24).rules(Rules::basic());
/// assert!(check.grade().is_valid());
///
/// let grade = check.using([4, 3, 4, 6]).grade();
/// assert_eq!(grade.verdict().to_string(), "it leaves 3, 4 unused");
/// # Ok::<(), puzzles::numbers::ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Check {
    expression: Expression,
    /// What the answer itself says that it equals, as in `4 * 6 = 24`.
    claim: Option<Number>,
    target: Option<Number>,
    numbers: Option<Vec<Number>>,
    rules: Option<Rules>,
}

impl Check {
    /// Checks that `expression` has a value.
    pub fn new(expression: Expression) -> Self {
        Self {
            expression,
            claim: None,
            target: None,
            numbers: None,
            rules: None,
        }
    }

    /// Its value must be this.
    pub fn equals(self, target: impl Into<Number>) -> Self {
        let target = Some(target.into());
        Self { target, ..self }
    }

    /// It must be made of these numbers: all of them, unless the rules allow a subset.
    pub fn using(self, numbers: impl IntoIterator<Item = impl Into<Number>>) -> Self {
        let numbers = Some(numbers.into_iter().map(Into::into).collect());
        Self { numbers, ..self }
    }

    /// It must keep these rules. Without them every operation and every literal is allowed.
    pub fn rules(self, rules: Rules) -> Self {
        let rules = Some(rules);
        Self { rules, ..self }
    }

    /// The expression that is checked.
    pub fn expression(&self) -> &Expression {
        &self.expression
    }

    /// The grade, with no limit on time. [`Solver::solve`] takes one.
    pub fn grade(&self) -> Grade {
        self.solve(&Budget::default()).found
    }
}

impl Solver for Check {
    type Output = Grade;

    fn search(&self, cx: &Search) -> Grade {
        let task = Task {
            targets: [self.target.as_ref(), self.claim.as_ref()],
            numbers: self.numbers.as_deref(),
            rules: self.rules.as_ref(),
        };
        let is_plain = |number: &Number| number.is_integer() && !number.is_negative();
        let Some(numbers) = task.numbers.filter(|numbers| !numbers.iter().all(is_plain)) else {
            return task.grade(&self.expression, Some(cx));
        };
        let mut grades = given::readings(&self.expression, numbers)
            .map(|reading| task.grade(&reading, Some(cx)));
        let first = grades.next().expect("there is always one reading");
        match first.verdict {
            // No reading changes the value.
            Verdict::Invalid(Fault::Value(..) | Fault::Undefined(_)) => first,
            Verdict::Invalid(_) => grades
                .find(|grade| !matches!(grade.verdict, Verdict::Invalid(_)))
                .unwrap_or(first),
            _ => first,
        }
    }
}

impl Expression {
    /// A search's answer as it is handed out: with no needless brackets, and checked to be `value`
    /// from `numbers` within `rules`. Brackets stay where the steps would break a rule without.
    pub(crate) fn certified(
        self,
        value: &Number,
        numbers: &[Number],
        rules: &Rules,
    ) -> Result<Self, Verdict> {
        let task = Task {
            targets: [Some(value), None],
            numbers: Some(numbers),
            rules: Some(rules),
        };
        match self.regrouped() {
            Some(plainer) if task.grade(&plainer, None).is_valid() => Ok(plainer),
            _ => match task.grade(&self, None).verdict {
                Verdict::Valid => Ok(self),
                verdict => Err(verdict),
            },
        }
    }
}

#[derive(Clone, Copy)]
struct Task<'a> {
    targets: [Option<&'a Number>; 2],
    numbers: Option<&'a [Number]>,
    rules: Option<&'a Rules>,
}

impl Task<'_> {
    fn grade(self, expression: &Expression, cx: Option<&Search>) -> Grade {
        let mut broken_step = None;
        let value = expression.walk(|applied, result| match result {
            Ok(value) => {
                if broken_step.is_none()
                    && self.rules.is_some_and(|rules| !rules.allows_step(&value))
                {
                    broken_step = Some(Fault::NotWhole(applied.sum(), value.clone()));
                }
                // Only long numbers take time that a limit could notice.
                let words = applied.bits().max(value.size().bits()) / 64;
                match cx.filter(|_| words > 0).map(|cx| cx.step(words * words)) {
                    Some(Err(_)) => Err(Verdict::Stopped),
                    _ => Ok(value),
                }
            }
            Err(Reject::Undefined) => Err(Verdict::Invalid(Fault::Undefined(applied.sum()))),
            Err(reject) => Err(Verdict::Undecided(applied.sum(), reject)),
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
            Term::Unary(operation) => !is_among(operation, allowed.unary()),
            Term::Binary(operation, _) => !is_among(operation, allowed.binary()),
        });
        Some(Fault::Operation(forbidden?.spec()?.clone()))
    }
}

/// A user's namesake of a built-in operation is another operation.
fn is_among<const N: usize>(operation: &Operator<N>, allowed: &[Operator<N>]) -> bool {
    allowed
        .iter()
        .any(|other| other.classic() == operation.classic() && other == operation)
}
