//! Expressions as trees, and their evaluation, which shares nothing with the searches.

use std::fmt;
use std::sync::Arc;

use super::{Binary, Literal, Notation, Number, Reject, Unary};

/// A formula over literals. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression(Arc<Node>);

#[derive(Debug, PartialEq, Eq)]
enum Node {
    Literal(Literal),
    Unary(Unary, Expression),
    Binary(Binary, Expression, Expression),
}

impl Expression {
    /// A literal on its own.
    pub fn literal(literal: Literal) -> Self {
        Self(Arc::new(Node::Literal(literal)))
    }

    /// An operation on one operand.
    pub fn unary(operation: Unary, operand: Self) -> Self {
        Self(Arc::new(Node::Unary(operation, operand)))
    }

    /// An operation on two operands.
    pub fn binary(operation: Binary, left: Self, right: Self) -> Self {
        Self(Arc::new(Node::Binary(operation, left, right)))
    }

    /// The exact value.
    pub fn evaluate(&self) -> Result<Number, Reject> {
        match &*self.0 {
            Node::Literal(literal) => Ok(literal.value().clone()),
            Node::Unary(operation, a) => operation.apply([&a.evaluate()?]),
            Node::Binary(operation, a, b) => operation.apply([&a.evaluate()?, &b.evaluate()?]),
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Node::Literal(literal) => literal.fmt(f),
            Node::Unary(operation, a) => match operation.spec().notation() {
                Notation::Postfix(symbol) => write!(f, "({a}){symbol}"),
                _ => write!(f, "({}({a}))", operation.spec().symbol()),
            },
            Node::Binary(operation, a, b) => match operation.spec().notation() {
                Notation::Infix(symbol, _) => write!(f, "({a} {symbol} {b})"),
                _ => write!(f, "{}({a}, {b})", operation.spec().name()),
            },
        }
    }
}
