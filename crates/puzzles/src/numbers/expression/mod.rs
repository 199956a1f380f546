//! Expressions, apart from any search. One is a flat list with each operation after its operands,
//! so that a sum of any length is evaluated, printed and dropped without recursion.

mod evaluate;
mod latex;
mod print;
mod regroup;

pub use evaluate::Step;
pub(crate) use latex::escape as escape_latex;
pub(crate) use print::Binding;

use super::{Binary, Literal, Spec, Unary};

/// A formula over literals. It prints in ASCII, with the brackets that its grouping needs.
///
/// ```
/// use puzzles::numbers::Expression;
///
/// let expression: Expression = "[4! × √4] ÷ (4 − .4)".parse()?;
/// assert_eq!(expression.to_string(), "4! * sqrt(4) / (4 - .4)");
/// assert_eq!(expression.evaluate()?.to_string(), "40/3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Expression(Vec<Term>);

/// One entry of a formula. The leaves of a definition may also be its parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Term<Leaf = Literal> {
    Leaf(Leaf),
    Unary(Unary),
    /// With the number of terms in its right operand.
    Binary(Binary, usize),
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

impl<Leaf> Term<Leaf> {
    pub fn spec(&self) -> Option<&Spec> {
        match self {
            Self::Leaf(_) => None,
            Self::Unary(operation) => Some(operation.spec()),
            Self::Binary(operation, _) => Some(operation.spec()),
        }
    }
}

impl Expression {
    /// A literal on its own.
    pub fn literal(literal: Literal) -> Self {
        Self(vec![Term::Leaf(literal)])
    }

    /// An operation on one operand.
    pub fn unary(operation: Unary, Self(mut terms): Self) -> Self {
        terms.push(Term::Unary(operation));
        Self(terms)
    }

    /// An operation on two operands.
    pub fn binary(operation: Binary, Self(mut terms): Self, Self(right): Self) -> Self {
        let length = right.len();
        terms.extend(right.into_iter().chain([Term::Binary(operation, length)]));
        Self(terms)
    }

    /// The literals, from left to right.
    pub fn literals(&self) -> impl Iterator<Item = &Literal> {
        self.0.iter().filter_map(|term| match term {
            Term::Leaf(literal) => Some(literal),
            _ => None,
        })
    }

    /// Each use of an operation, in the order in which they are worked out.
    pub fn operations(&self) -> impl Iterator<Item = &Spec> {
        self.0.iter().filter_map(Term::spec)
    }

    /// Whether it is one literal, with no operation.
    pub fn is_literal(&self) -> bool {
        self.0.len() == 1
    }

    /// `terms` must be one whole formula.
    pub(crate) fn from_terms(terms: Vec<Term>) -> Self {
        Self(terms)
    }

    pub(crate) fn terms(&self) -> &[Term] {
        &self.0
    }

    /// The bytes that it holds on the heap.
    pub(crate) fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<Term>()
    }
}
