//! How a formula is stored: a flat list of terms, with each operation after its operands. A sum of
//! any length is then evaluated, printed and dropped without recursion.
//!
//! `2 * (3 + 4)` is `2 3 4 + *`, where the `*` knows that its right operand has three terms.

use crate::numbers::literal::Literal;
use crate::numbers::operation::{Binary, Spec, Unary};

/// One entry of a formula. The leaves of a definition may also be its parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Term<Leaf = Literal> {
    Leaf(Leaf),
    Unary(Unary),
    /// With the number of terms in its right operand.
    Binary(Binary, usize),
}

impl<Leaf> Term<Leaf> {
    pub fn spec(&self) -> Option<&Spec> {
        match self {
            Self::Leaf(_) => None,
            Self::Unary(operation) => Some(operation.spec()),
            Self::Binary(operation, _) => Some(operation.spec()),
        }
    }

    pub fn leaf(&self) -> Option<&Leaf> {
        match self {
            Self::Leaf(leaf) => Some(leaf),
            _ => None,
        }
    }
}

/// The outermost term of a formula, with its operands.
pub(crate) enum Root<'a, Leaf = Literal> {
    Leaf(&'a Leaf),
    Unary(&'a Unary, &'a [Term<Leaf>]),
    Binary(&'a Binary, &'a [Term<Leaf>], &'a [Term<Leaf>]),
}

impl<'a, Leaf> Root<'a, Leaf> {
    #[inline]
    pub fn of(terms: &'a [Term<Leaf>]) -> Self {
        let (last, operands) = terms.split_last().expect("a formula is never empty");
        match last {
            Term::Leaf(leaf) => Self::Leaf(leaf),
            Term::Unary(operation) => Self::Unary(operation, operands),
            Term::Binary(operation, right) => {
                let (left, right) = operands.split_at(operands.len() - right);
                Self::Binary(operation, left, right)
            }
        }
    }
}
