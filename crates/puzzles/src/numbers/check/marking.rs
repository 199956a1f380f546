//! Marking an answer with its working: first each equals sign, then the answer that the steps
//! add up to.

use super::demands::{Demands, Evaluation};
use super::estimate::Estimate;
use super::grade::{Fault, Grade, Verdict};
use super::reading::{TrueStep, is_compound, leading_numbers, readings};
use super::usage;
use super::work::WorkLimit;
use crate::numbers::expression::{Expression, Term};
use crate::numbers::language::Equation;
use crate::numbers::value::Number;

/// What one more reading is charged for each of its terms.
const STEPS_PER_TERM: u64 = 100;

pub(super) fn mark(
    equations: &[Equation],
    demands: Demands<'_>,
    limit: &mut WorkLimit<'_>,
) -> Grade {
    // Why some equals sign could not be tested.
    let mut untested = None;
    let mut steps = Vec::with_capacity(equations.len());
    for equation in equations {
        let is_alone = equations.len() == 1;
        match test(equation, is_alone, demands, &mut untested, limit) {
            Ok(step) => steps.push(step),
            Err(grade) => return *grade,
        }
    }
    let mut grade = best_reading(&steps, demands, limit);
    if let Some(untested) = untested.filter(|_| grade.is_valid()) {
        grade.verdict = untested;
    }
    grade
}

/// Tests that all sides of `equation` are equal.
fn test<'a>(
    equation: &'a Equation,
    is_alone: bool,
    demands: Demands<'_>,
    untested: &mut Option<Verdict>,
    limit: &mut WorkLimit<'_>,
) -> Result<TrueStep<'a>, Box<Grade>> {
    let working = working_side(equation);
    let mut step = TrueStep {
        work: &equation[working],
        result: &equation[equation.len() - 1],
        value: None,
    };
    if is_alone && equation.len() == 1 {
        return Ok(step);
    }
    let fail = |step: &TrueStep<'_>, verdict| {
        let (expression, value) = (step.work.clone(), step.value.clone());
        Box::new(Grade {
            expression,
            value,
            verdict,
        })
    };
    let mut estimate = |side: &Expression, step: &TrueStep<'_>| {
        let evaluation = Evaluation::of(side, None, limit);
        match evaluation.why_inexact {
            Some(undefined @ Verdict::Invalid(_)) => return Err(fail(step, undefined)),
            Some(open) => *untested = untested.take().or(Some(open)),
            None => {}
        }
        Ok(evaluation.estimate)
    };
    let Some(value) = estimate(step.work, &step)? else {
        return Ok(step);
    };
    step.value = value.exact().cloned();
    for (_, claim) in equation.iter().enumerate().filter(|side| side.0 != working) {
        let claimed = estimate(claim, &step)?;
        let Some(claimed) = claimed.filter(|claimed| claimed.differs_from(&value)) else {
            continue;
        };
        let value = value.shown_beside(&claimed);
        // An answer that ends with the target and misses it has a wrong value, not a wrong step.
        let is_target = |number: &Number| demands.target.is_none_or(|target| target == number);
        let fault = match claimed {
            Estimate::Exact(target) if is_alone && is_number(claim) && is_target(&target) => {
                Fault::Value { value, target }
            }
            _ => {
                let (work, claim) = (step.work.clone(), claim.clone());
                Fault::Step { work, value, claim }
            }
        };
        return Err(fail(&step, Verdict::Invalid(fault)));
    }
    Ok(step)
}

/// The first side that is more than a number. If none is, as in `8/3 = 8/3`, the first of the longest.
fn working_side(equation: &Equation) -> usize {
    if equation.len() == 1 {
        return 0;
    }
    let longest = || {
        (0..equation.len())
            .rev()
            .max_by_key(|&side| equation[side].terms().len())
    };
    let working = equation.iter().position(|side| !is_number(side));
    working.or_else(longest).expect("an equation has a side")
}

/// Whether `side` is written as a value is: `24`, `-5`, or a fraction in lowest terms.
fn is_number(side: &Expression) -> bool {
    let terms = side.terms();
    let longest = leading_numbers(terms).next();
    let Some((number, _)) = longest.filter(|(_, length)| *length == terms.len()) else {
        return false;
    };
    match terms {
        [.., Term::Leaf(bottom), Term::Binary(..)] => {
            let fraction = number.to_rational();
            fraction.map(|it| it.denom().clone()) == bottom.value().to_integer()
        }
        _ => true,
    }
}

/// The grade of a reading that holds, or else of the first.
fn best_reading(steps: &[TrueStep<'_>], demands: Demands<'_>, limit: &mut WorkLimit<'_>) -> Grade {
    let numbers = demands.numbers.unwrap_or_default();
    if let [step] = steps
        && !numbers.iter().any(is_compound)
    {
        let (expression, (value, verdict)) = (step.work.clone(), demands.grade(step.work, limit));
        return Grade {
            expression,
            value,
            verdict,
        };
    }
    let terms: usize = steps.iter().map(|step| step.work.terms().len()).sum();
    // Each term is compared with the earlier results and with the given numbers.
    let cost = terms as u64 * (STEPS_PER_TERM + 4 * (steps.len() + numbers.len()) as u64);
    let mut readings = readings(steps, numbers);
    let mut first: Option<Grade> = None;
    loop {
        if (first.is_some() || steps.len() > 1)
            && let Err(verdict) = limit.spend(cost)
        {
            let (expression, value) = (steps[steps.len() - 1].work.clone(), None);
            return Grade {
                expression,
                value,
                verdict,
            };
        }
        let Some(reading) = readings.next() else {
            return first.expect("there is always one reading");
        };
        let (value, mut verdict) = demands.grade(&reading.answer, limit);
        if verdict == Verdict::Valid && !reading.unused_steps.is_empty() {
            let used = reading.unused_steps.iter().chain([&reading.answer]);
            let literals = used.flat_map(Expression::literals);
            let extra = demands
                .numbers
                .map(|it| usage::take_all(literals, it, demands.rules));
            if let Some(Err(fault)) = extra {
                verdict = Verdict::Invalid(fault);
            }
        }
        let expression = reading.answer;
        let grade = Grade {
            expression,
            value,
            verdict,
        };
        match grade.verdict {
            // No reading changes the value.
            Verdict::Invalid(Fault::Value { .. } | Fault::Undefined(_)) => return grade,
            Verdict::Invalid(_) => first = first.or(Some(grade)),
            _ => return grade,
        }
    }
}
