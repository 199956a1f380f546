//! From a hit among residues to an expression in exact numbers.

use super::residues::{Operand, magnitude};
use super::store::{Branches, Builder, residue_of};
use crate::numbers::engine::problem::{Cost, Part, binary_cost};
use crate::numbers::engine::residue::{difference, inverse, product, sum};
use crate::numbers::engine::step::Found;
use crate::numbers::{Binary, Expression, Number};

/// Three branches that meet. The first has the target.
pub(super) struct Hit {
    pub parts: [Part; 3],
    pub operands: [Operand; 3],
    pub cost: Cost,
}

pub(super) struct Rebuilder<'r, 'a> {
    pub builder: Builder<'a>,
    /// `+ - * /`.
    pub operations: [&'a Binary; 4],
    pub values: &'r Branches<'a>,
    pub targets: &'r Branches<'a>,
}

/// An expression with its exact value, and with its residue and that one's sign.
struct Piece {
    found: Found,
    value: Number,
    residue: u64,
}

impl Rebuilder<'_, '_> {
    /// The expression of a hit, if its value is `target`. The centre is joined first, and then each
    /// step on the way from there out to the target.
    pub fn answer(&self, hit: &Hit, target: &Number) -> Option<Found> {
        let ([mut part, smaller, larger], [mut goal, of_smaller, of_larger]) =
            (hit.parts, hit.operands);
        let (mut piece, mut other) = (
            self.piece(larger, of_larger)?,
            self.piece(smaller, of_smaller)?,
        );
        while part != 0 {
            piece = self.join(piece, other, goal, false)?;
            let [(rest, next_goal), (value_part, operand)] = self.operands_of(part, goal, true)?;
            (part, goal, other) = (rest, next_goal, self.piece(value_part, operand)?);
        }
        let answer = self.join(piece, other, goal, target.is_negative())?;
        (answer.value == *target).then_some(answer.found)
    }

    /// An expression from `part` for plus or minus `operand`.
    fn piece(&self, part: Part, operand: Operand) -> Option<Piece> {
        let parts = self.builder.parts;
        if parts.size(part) == 1 {
            let value = parts.numbers_of(part).next()?.clone();
            let found = Found {
                expression: Expression::literal(value.clone().into()),
                cost: 0,
            };
            return Some(Piece {
                found,
                residue: residue_of(&value),
                value,
            });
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
        let branches = if with_target {
            self.targets
        } else {
            self.values
        };
        let sources = Branches::sources(self.builder.parts, part, with_target);
        sources.into_iter().find_map(|[own, other]| {
            self.values.get(other).operands().find_map(|b| {
                let mut needed = made.results(b).into_iter().zip(self.builder.costs);
                let a = needed.find_map(|(a, step)| {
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
        let steps = self.operations.into_iter().zip(on_residues);
        let orders = steps.flat_map(|step| [(step, &a, &b), (step, &b, &a)]);
        let pieces = orders.filter_map(|((operation, on_residues), left, right)| {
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
