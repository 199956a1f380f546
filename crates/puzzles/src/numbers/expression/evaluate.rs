//! The evaluator: each operation applied in turn, with no shortcut. It shares only numbers and
//! operations with the searches, and every answer of theirs passes through it.

use smallvec::SmallVec;

use super::term::Term;
use crate::numbers::value::{Number, Reject};

/// An operation that has just been applied.
#[derive(Clone, Copy)]
pub(crate) struct Applied<'a> {
    /// The terms up to and with the operation.
    terms: &'a [Term],
    pub operands: &'a [Number],
}

impl<'a> Applied<'a> {
    pub fn operation(self) -> &'a Term {
        self.terms.last().expect("it holds the operation")
    }

    /// The operation alone: on literals as they were written, and on the values of the rest.
    pub fn alone(self) -> Vec<Term> {
        let (operation, before) = self.terms.split_last().expect("it holds the operation");
        let operand = |index: usize, distance: usize| match &before[before.len() - 1 - distance] {
            literal @ Term::Leaf(_) => literal.clone(),
            _ => Term::Leaf(self.operands[index].clone().into()),
        };
        match operation {
            Term::Binary(operation, right) => {
                let operation = Term::Binary(operation.clone(), 1);
                vec![operand(0, *right), operand(1, 0), operation]
            }
            unary => vec![operand(0, 0), unary.clone()],
        }
    }
}

/// The value of a formula. `judge` sees the result of each operation, and passes it on or ends
/// the evaluation.
pub(crate) fn evaluate<E>(
    formula: &[Term],
    mut judge: impl FnMut(Applied<'_>, Result<Number, Reject>) -> Result<Number, E>,
) -> Result<Number, E> {
    let mut values = SmallVec::<[Number; 8]>::new();
    for (index, term) in formula.iter().enumerate() {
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
        let (terms, operands) = (&formula[..=index], &values[first..]);
        let value = judge(Applied { terms, operands }, result)?;
        values.truncate(first);
        values.push(value);
    }
    Ok(values.pop().expect("a formula has one value"))
}
