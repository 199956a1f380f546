//! A value in a table, with the way in which it was made.
//!
//! A form is a few indices into the tables of smaller parts, so the tables are one shared graph
//! of expressions. Of two forms the lesser always wins, so a table is the same in whatever order
//! its values arrive, and threads may fill it together.

use crate::numbers::Number;
use crate::numbers::engine::problem::Cost;
use crate::numbers::engine::step::{Chain, ChainEnd};

#[derive(Clone, Debug)]
pub(in crate::numbers) struct Entry {
    pub value: Number,
    pub form: Form,
}

impl Entry {
    /// The entry for what a chain makes of this one.
    pub fn with_chain(&self, end: &ChainEnd) -> Self {
        let form = Form {
            cost: end.cost,
            chain: end.chain,
            ..self.form
        };
        Self {
            value: end.value.clone(),
            form,
        }
    }
}

/// A literal, or a step on two operands; then a chain. The order of the fields breaks ties in cost,
/// and the backward search can try its branches in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::numbers) struct Form {
    pub cost: Cost,
    pub chain: Chain,
    /// 0 for a literal, and else 1 more than a place in the splits of the table's sources.
    pub split: u16,
    /// A place among the operands of the smaller part, or among the literals.
    pub smaller: u32,
    /// A place in the steps of the moves.
    pub step: u8,
    /// The square roots that a fused step takes.
    pub roots: u8,
    pub larger: u32,
}
