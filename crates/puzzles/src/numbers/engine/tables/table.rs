//! The values of one part, each with its cheapest form.

use std::sync::{Arc, OnceLock};

use super::entry::{Entry, Form};
use super::shard::Shard;
use crate::numbers::engine::problem::Skipped;
use crate::numbers::engine::step::{Approx, Filter, Found, Moves, Outline};
use crate::numbers::{Expression, Literal, Number};

/// What the forms of one part refer to.
#[derive(Debug, Default)]
pub(in crate::numbers) struct Sources {
    pub literals: Vec<Literal>,
    /// The tables of the smaller part and of the larger.
    pub splits: Vec<[Arc<Table>; 2]>,
}

impl Sources {
    pub fn found(&self, form: Form, moves: &Moves) -> Found {
        Found {
            expression: self.express(form, moves),
            cost: form.cost,
        }
    }

    fn express(&self, form: Form, moves: &Moves) -> Expression {
        let operand = |table: &Table, place: u32| {
            let operands = table
                .operands
                .get()
                .expect("operands are listed before their use");
            table
                .sources
                .express(operands.entries[place as usize].form, moves)
        };
        let base = match form.split.checked_sub(1) {
            None => moves.leaf(&self.literals[form.smaller as usize]),
            Some(split) => {
                let [smaller, larger] = &self.splits[usize::from(split)];
                let (smaller, larger) =
                    (operand(smaller, form.smaller), operand(larger, form.larger));
                moves.join(
                    &moves.steps[usize::from(form.step)],
                    form.roots,
                    smaller,
                    larger,
                )
            }
        };
        moves.wrap(form.chain, base)
    }
}

/// The entries of a table that are worth combining, the cheapest first, each with its estimate.
#[derive(Debug)]
pub(in crate::numbers) struct OperandList {
    pub entries: Vec<Entry>,
    pub approx: Vec<Approx>,
    /// Empty unless there are chains, which make most pairs useless.
    pub outlines: Vec<Outline>,
}

#[derive(Debug)]
pub(in crate::numbers) struct Table {
    /// A power of two of them.
    pub(super) shards: Vec<Shard>,
    pub filter: Filter,
    pub sources: Sources,
    pub skipped: Skipped,
    /// The largest tables are only looked into, and never need this.
    pub(super) operands: OnceLock<OperandList>,
}

impl Table {
    #[inline(always)]
    pub fn get(&self, value: &Number) -> Option<&Entry> {
        self.filter.may_hold(value).then(|| self.look_up(value))?
    }

    #[inline(never)]
    fn look_up(&self, value: &Number) -> Option<&Entry> {
        let hash = value.quick_hash();
        let shard = &self.shards[Shard::of(hash, self.shards.len())];
        shard.get(hash, value)
    }

    /// In no particular order.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.shards.iter().flat_map(Shard::entries)
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(Shard::len).sum()
    }

    pub fn bytes(&self) -> usize {
        self.shards.iter().map(Shard::bytes).sum::<usize>() + self.filter.bytes()
    }
}
