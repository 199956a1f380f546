//! From a hit among residues to an expression in exact numbers.

use super::residues::{Operand, magnitude};
use super::store::{Branches, Builder, residue_of};
use crate::numbers::engine::problem::{Cost, Part, binary_cost, marks_cost};
use crate::numbers::engine::residue::{difference, inverse, product, sum};
use crate::numbers::engine::step::Found;
use crate::numbers::{Expression, Literal, Number};

/// A value that is left to make once a part has been used on the target, and how it is made.
pub(super) struct Hit {
    pub goal: (Part, Operand),
    pub centre: Node,
    pub cost: Cost,
}

/// The centre of a tree.
pub(super) enum Node {
    /// A step on the values of two parts, the larger first.
    Step([(Part, Operand); 2]),
    /// One literal with more than half of the numbers.
    Literal(Literal),
}

pub(super) struct Rebuilder<'r, 'a> {
    pub builder: Builder<'a>,
    pub values: &'r Branches<'a>,
    pub targets: &'r Branches<'a>,
}

/// An expression with its exact value, and with its residue and that one's sign.
struct Piece {
    found: Found,
    value: Number,
    residue: u64,
}

impl From<Literal> for Piece {
    fn from(literal: Literal) -> Self {
        let (value, cost) = (literal.value().clone(), marks_cost(&literal));
        let expression = Expression::literal(literal);
        Self {
            found: Found { expression, cost },
            residue: residue_of(&value),
            value,
        }
    }
}

impl Rebuilder<'_, '_> {
    /// The expression of a hit, if its value is `target`. The centre is joined first, and then each
    /// step on the way from there out to the target, of which only the last needs its sign.
    pub fn answer(&self, hit: &Hit, target: &Number) -> Option<Found> {
        let (mut part, mut goal) = hit.goal;
        let is_negative = |part: Part| part == 0 && target.is_negative();
        let mut piece = match &hit.centre {
            Node::Literal(literal) => literal.clone().into(),
            Node::Step(operands) => {
                let [larger, smaller] = operands.map(|(part, operand)| self.piece(part, operand));
                self.join(larger?, smaller?, goal, is_negative(part))?
            }
        };
        while part != 0 {
            let [next, (other, operand)] = self.operands_of(part, goal, true)?;
            (part, goal) = next;
            piece = self.join(piece, self.piece(other, operand)?, goal, is_negative(part))?;
        }
        (piece.value == *target).then_some(piece.found)
    }

    /// An expression from `part` for plus or minus `operand`.
    fn piece(&self, part: Part, operand: Operand) -> Option<Piece> {
        let Builder { parts, field, .. } = self.builder;
        let ended_at = field.spelling.each(parts, part, |literal| {
            let is_it = marks_cost(&literal) == operand.cost
                && magnitude(residue_of(literal.value())) == operand.value;
            if is_it { Err(literal) } else { Ok(()) }
        });
        if let Err(literal) = ended_at {
            return Some(literal.into());
        }
        let [larger, smaller] = self
            .operands_of(part, operand, false)?
            .map(|(part, operand)| self.piece(part, operand));
        self.join(larger?, smaller?, operand, false)
    }

    /// The two parts and their values that gave `made` its cost.
    fn operands_of(
        &self,
        part: Part,
        made: Operand,
        with_target: bool,
    ) -> Option<[(Part, Operand); 2]> {
        // A goal was made backward, so it is undone forward.
        let (branches, costs) = if with_target {
            (self.targets, self.builder.field.forward_costs())
        } else {
            (self.values, self.builder.field.backward_costs())
        };
        let sources = Branches::sources(self.builder.parts, part, with_target);
        sources.into_iter().find_map(|[own, other]| {
            self.values.get(other).operands().find_map(|b| {
                let mut needed = made.results(b).into_iter().zip(costs);
                let a = needed.find_map(|(a, step)| {
                    let step = step?;
                    branches
                        .get(own)
                        .get(a)
                        .filter(|a| a.cost + b.cost + step == made.cost)
                })?;
                Some([(own, a), (other, b)])
            })
        })
    }

    /// The step on two pieces that gives plus or minus `wanted`, with the sign asked for if one does.
    fn join(&self, a: Piece, b: Piece, wanted: Operand, negative: bool) -> Option<Piece> {
        let quotient = |a, b| product(a, inverse(b));
        let on_residues: [fn(u64, u64) -> u64; 4] = [sum, difference, product, quotient];
        let steps = self.builder.field.operations.into_iter().zip(on_residues);
        let orders = steps.flat_map(|step| [(step, &a, &b), (step, &b, &a)]);
        let pieces = orders.filter_map(|((operation, on_residues), left, right)| {
            let operation = operation?;
            let residue = Some(on_residues(left.residue, right.residue))
                .filter(|&made| magnitude(made) == wanted.value)?;
            let [of_left, of_right] = [left, right].map(|piece| piece.found.expression.clone());
            let found = Found {
                expression: Expression::binary(operation.clone(), of_left, of_right),
                cost: left.found.cost + right.found.cost + binary_cost(operation.spec()),
            };
            Some(Piece {
                found,
                value: operation.apply([&left.value, &right.value]).ok()?,
                residue,
            })
        });
        pieces.min_by_key(|piece| (piece.value.is_negative() != negative, piece.found.cost))
    }
}
