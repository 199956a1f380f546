//! Turning the searches' records into expressions.

use super::Cost;
use super::chains::Chain;
use super::moves::{Action, Moves, Step, arrange};
use crate::numbers::expression::{Root, Term};
use crate::numbers::operation::Classic;
use crate::numbers::{Expression, Literal};

/// An expression for a value as it is stored, which may be a magnitude.
#[derive(Clone, Debug)]
pub(super) struct Found {
    pub expression: Expression,
    pub cost: Cost,
}

impl Moves {
    pub(super) fn leaf(&self, literal: &Literal) -> Expression {
        let negative = literal.value().is_negative();
        self.negated_if(negative, Expression::literal(literal.clone()))
    }

    pub(super) fn join(
        &self,
        step: &Step,
        roots: u8,
        smaller: Expression,
        larger: Expression,
    ) -> Expression {
        let [left, right] = arrange(step.smaller_left, smaller, larger);
        let left = self.negated_if(step.negated[0], left);
        let right = self.negated_if(step.negated[1], right);
        let joined = match &step.action {
            Action::Apply(binary) => Expression::binary(binary.clone(), left, right),
            Action::Shortcut(shortcut) => shortcut.express([left, right], roots),
        };
        self.magnitude(step.flips, joined)
    }

    pub(super) fn wrap(&self, chain: Chain, base: Expression) -> Expression {
        self.links_of(chain).fold(base, |operand, link| {
            let operand = self.negated_if(link.negated, operand);
            self.magnitude(
                link.flips,
                Expression::unary(link.operation.clone(), operand),
            )
        })
    }

    /// Does nothing unless only magnitudes are stored.
    pub(super) fn negated_if(&self, negated: bool, expression: Expression) -> Expression {
        let Some(neg) = self.neg.as_ref().filter(|_| negated) else {
            return expression;
        };
        let whole = |terms: &[Term]| Expression::from_terms(terms.to_vec());
        match Root::of(expression.terms()) {
            Root::Unary(operation, operand) if operation == neg => whole(operand),
            Root::Binary(sub, left, right)
                if sub.classic() == Some(Classic::Sub) && !self.rules.is_in_order() =>
            {
                Expression::binary(sub.clone(), whole(right), whole(left))
            }
            _ => Expression::unary(neg.clone(), expression),
        }
    }

    fn magnitude(&self, flips: bool, expression: Expression) -> Expression {
        let is_negative = || expression.evaluate().is_ok_and(|value| value.is_negative());
        self.negated_if(flips && is_negative(), expression)
    }
}
