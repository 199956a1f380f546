//! The evaluator: each operation applied in turn, with no shortcut. It shares only numbers and
//! operations with the searches, and every answer of theirs passes through it.

use std::fmt;

use smallvec::SmallVec;

use super::{Expression, Term};
use crate::numbers::{Number, Reject};

/// One operation of an expression, on the values of its operands. It prints as `7 * 8 = 56`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The operation on its operands.
    pub sum: Expression,
    /// What that comes to.
    pub value: Number,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.sum, self.value)
    }
}

/// An operation that has just been applied.
#[derive(Clone, Copy)]
pub(crate) struct Applied<'a> {
    /// The terms up to and with the operation.
    terms: &'a [Term],
    operands: &'a [Number],
}

impl Applied<'_> {
    /// The length of the longest operand.
    pub fn bits(self) -> u64 {
        let lengths = self.operands.iter().map(|operand| operand.size().bits());
        lengths.max().unwrap_or(0)
    }

    /// The operation alone: on literals as they were written, and on the values of the rest.
    pub fn sum(self) -> Expression {
        let (operation, before) = self.terms.split_last().expect("it holds the operation");
        let operand = |index: usize, distance: usize| match &before[before.len() - 1 - distance] {
            Term::Leaf(literal) => Expression::literal(literal.clone()),
            _ => Expression::literal(self.operands[index].clone().into()),
        };
        match operation {
            Term::Leaf(_) => unreachable!("a literal is not applied"),
            Term::Unary(operation) => Expression::unary(operation.clone(), operand(0, 0)),
            Term::Binary(operation, right) => {
                Expression::binary(operation.clone(), operand(0, *right), operand(1, 0))
            }
        }
    }
}

impl Expression {
    /// The exact value.
    pub fn evaluate(&self) -> Result<Number, Reject> {
        self.walk(|_, result| result)
    }

    /// The working, an operation at a time, as it is read out on Countdown.
    ///
    /// ```
    /// let expression: puzzles::numbers::Expression = "(100 + 6) * 3".parse()?;
    /// let steps: Vec<_> = expression.steps()?.iter().map(ToString::to_string).collect();
    /// assert_eq!(steps, ["100 + 6 = 106", "106 * 3 = 318"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&self) -> Result<Vec<Step>, Reject> {
        let mut steps = Vec::new();
        self.walk(|applied, result| {
            let (sum, value) = (applied.sum(), result.clone()?);
            steps.push(Step { sum, value });
            result
        })?;
        Ok(steps)
    }

    /// Evaluates, and lets `judge` pass on or refuse the result of each operation.
    pub(crate) fn walk<E>(
        &self,
        mut judge: impl FnMut(Applied<'_>, Result<Number, Reject>) -> Result<Number, E>,
    ) -> Result<Number, E> {
        let mut values = SmallVec::<[Number; 8]>::new();
        for (index, term) in self.0.iter().enumerate() {
            let (count, result) = match (term, values.as_slice()) {
                (Term::Leaf(literal), _) => {
                    values.push(literal.value().clone());
                    continue;
                }
                (Term::Unary(operation), [.., a]) => (1, operation.apply([a])),
                (Term::Binary(operation, _), [.., a, b]) => (2, operation.apply([a, b])),
                _ => unreachable!("an operation follows its operands"),
            };
            let first = values.len() - count;
            let (terms, operands) = (&self.0[..=index], &values[first..]);
            let value = judge(Applied { terms, operands }, result)?;
            values.truncate(first);
            values.push(value);
        }
        Ok(values.pop().expect("a formula has one value"))
    }
}
