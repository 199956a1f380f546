//! The rules as the meeting sees them: which of `+ - * /` there are, and how digits may be written.

use crate::numbers::engine::problem::{Cost, Spelling, binary_cost};
use crate::numbers::operation::Classic;
use crate::numbers::{Binary, Rules};

/// The cost of each of the five results of a pair, if an operation gives it.
pub(super) type ResultCosts = [Option<Cost>; 5];

#[derive(Clone, Copy)]
pub(in crate::numbers) struct Field<'a> {
    /// `+ - * /`.
    pub(super) operations: [Option<&'a Binary>; 4],
    pub(super) spelling: Spelling,
}

impl<'a> Field<'a> {
    /// Unless the rules have what residues up to sign cannot show: another operation than these four
    /// and `neg`, a sum without a difference, an order, or a demand on the steps.
    pub fn of(rules: &'a Rules, spelling: Spelling) -> Option<Self> {
        let (binary, unary) = (rules.operations().binary(), rules.operations().unary());
        let operations = [Classic::Add, Classic::Sub, Classic::Mul, Classic::Div].map(|classic| {
            binary
                .iter()
                .find(|operation| operation.classic() == Some(classic))
        });
        let suits = operations.iter().flatten().count() == binary.len()
            && unary
                .iter()
                .all(|operation| operation.classic() == Some(Classic::Neg))
            && operations[0].is_some() == operations[1].is_some()
            && !rules.is_natural()
            && !rules.is_in_order();
        suits.then_some(Self {
            operations,
            spelling,
        })
    }

    /// For two operands. Up to sign, `+` and `-` stand for each other.
    pub(super) fn forward_costs(&self) -> ResultCosts {
        let cost = |operation: Option<&Binary>| Some(binary_cost(operation?.spec()));
        let [add, sub, mul, div] = self.operations.map(cost);
        [add.min(sub), add.min(sub), mul, div, div]
    }

    /// For a goal and one operand, whose results are what the other operand would have to be.
    pub(super) fn backward_costs(&self) -> ResultCosts {
        let [sum, difference, mul, div, _] = self.forward_costs();
        [sum, difference, div, mul, div]
    }
}
