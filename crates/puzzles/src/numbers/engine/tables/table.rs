//! The values of one part, each with its cheapest form.
//!
//! A form is a few indices into the tables of smaller parts, so the tables are one shared graph
//! of expressions. Of two forms the lesser always wins, so a table is the same in whatever order
//! its values arrive, and threads may fill it together.

use std::sync::{Arc, OnceLock};

use hashbrown::HashTable;

use crate::cast::narrow;
use crate::numbers::engine::problem::{Cost, Skipped};
use crate::numbers::engine::step::{Approx, Chain, ChainEnd, Filter, Found, Moves};
use crate::numbers::{Expression, Literal, Number};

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
    /// 0 for a literal, and else 1 more than a place in [`Sources::splits`].
    pub split: u16,
    /// A place among the operands of the smaller part, or among the literals.
    pub smaller: u32,
    /// A place in [`Moves::steps`].
    pub step: u8,
    /// The square roots that a fused step takes.
    pub roots: u8,
    pub larger: u32,
}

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
        let estimate = value.close_f64().unwrap_or(f64::NAN);
        self.filter.test(0.0)(estimate).then(|| self.look_up(value))?
    }

    #[inline(never)]
    fn look_up(&self, value: &Number) -> Option<&Entry> {
        let hash = value.quick_hash();
        let shard = &self.shards[Shard::of(hash, self.shards.len())];
        Some(&shard.entries[shard.place(hash, value)?])
    }

    /// In no particular order.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.shards.iter().flat_map(|shard| &shard.entries)
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.entries.len()).sum()
    }

    pub fn bytes(&self) -> usize {
        self.shards.iter().map(Shard::bytes).sum::<usize>() + self.filter.bytes()
    }
}

/// The entries with some bits of their hash in common.
#[derive(Debug, Default)]
pub(super) struct Shard {
    pub entries: Vec<Entry>,
    places: HashTable<u32>,
    /// The bytes that long values hold on the heap.
    heap_bytes: usize,
}

impl Shard {
    /// The bytes of an entry and, at worst, of its place in the index.
    const ENTRY_BYTES: usize = size_of::<Entry>() + 12;

    /// The index takes its bits from both ends of the hash, so these come from the middle.
    #[inline]
    pub fn of(hash: u64, shards: usize) -> usize {
        (hash >> 40) as usize & (shards - 1)
    }

    #[inline]
    fn place(&self, hash: u64, value: &Number) -> Option<usize> {
        let place = self
            .places
            .find(hash, |&place| self.entries[place as usize].value == *value);
        place.map(|&place| place as usize)
    }

    pub fn bytes(&self) -> usize {
        self.entries.capacity() * Self::ENTRY_BYTES + self.heap_bytes
    }

    /// The capacity that the shard must grow to before `more` entries arrive, if it must, and the
    /// bytes that this adds.
    pub fn growth(&self, more: usize) -> Option<(usize, usize)> {
        let (needed, capacity) = (self.entries.len() + more, self.entries.capacity());
        let grown = needed.max(capacity + capacity / 2);
        (needed > capacity).then_some((grown, (grown - capacity) * Self::ENTRY_BYTES))
    }

    pub fn grow_to(&mut self, capacity: usize) {
        let (entries, more) = (&self.entries, capacity - self.entries.len());
        self.places
            .reserve(more, |&place| entries[place as usize].value.quick_hash());
        self.entries.reserve_exact(more);
    }

    /// Keeps the entry if it is new or better, and returns the bytes that this adds on the heap.
    #[inline]
    pub fn insert(&mut self, hash: u64, entry: Entry) -> usize {
        if let Some(place) = self.place(hash, &entry.value) {
            let form = &mut self.entries[place].form;
            *form = entry.form.min(*form);
            return 0;
        }
        let (entries, heap_bytes) = (&self.entries, entry.value.heap_bytes());
        let rehash = |&place: &u32| entries[place as usize].value.quick_hash();
        self.places
            .insert_unique(hash, narrow(entries.len()), rehash);
        self.entries.push(entry);
        self.heap_bytes += heap_bytes;
        heap_bytes
    }
}
