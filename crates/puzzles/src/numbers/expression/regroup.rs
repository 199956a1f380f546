//! Brackets that arithmetic does not need: `a + (b - c)` is `a + b - c`, `a * (b / c)` is
//! `a * b / c`, and `-(a * b)` is `-a * b`. The value stays, but the steps change, so the result
//! must be checked again.

use super::term::{Root, Term};
use crate::numbers::operation::Classic::{Add, Div, Mul, Neg, Sub};

/// The same literals in the same order with fewer brackets, if that is possible. This recurses,
/// so it is only for the answers of searches, which are short.
pub(super) fn regrouped(formula: &[Term]) -> Option<Vec<Term>> {
    let mut ends = 1..=formula.len();
    ends.any(|end| has_needless_brackets(&formula[..end]))
        .then(|| {
            let mut terms = Vec::with_capacity(formula.len());
            copy(formula, &mut terms);
            terms
        })
}

/// Whether the last operation of `terms` has brackets around its last operand that could go.
fn has_needless_brackets(terms: &[Term]) -> bool {
    let [.., Term::Binary(inner, _), outer] = terms else {
        return false;
    };
    let outer = match outer {
        Term::Leaf(_) => None,
        Term::Unary(operation) => operation.classic(),
        Term::Binary(operation, _) => operation.classic(),
    };
    matches!(
        (outer, inner.classic()),
        (Some(Add), Some(Add | Sub)) | (Some(Mul | Neg), Some(Mul | Div))
    )
}

/// Appends `terms` to `out`, regrouped.
fn copy(terms: &[Term], out: &mut Vec<Term>) {
    match Root::of(terms) {
        Root::Leaf(literal) => out.push(Term::Leaf(literal.clone())),
        Root::Unary(operation, a) => {
            copy(a, out);
            out.push(Term::Unary(operation.clone()));
        }
        Root::Binary(operation, a, b) => {
            copy(a, out);
            let start = out.len();
            copy(b, out);
            out.push(Term::Binary(operation.clone(), out.len() - start));
        }
    }
    sink(out);
}

/// Moves the last operation of `terms` down to the first operand of the chain that it is applied
/// to: `a b c - +` becomes `a b + c -`.
fn sink(mut terms: &mut [Term]) {
    while has_needless_brackets(terms) {
        let end = terms.len();
        let Term::Binary(_, right) = terms[end - 2] else {
            return;
        };
        let passed = right + 1;
        if let Term::Binary(_, length) = &mut terms[end - 1] {
            *length -= passed;
        }
        terms[end - 1 - passed..].rotate_right(1);
        terms = &mut terms[..end - passed];
    }
}
