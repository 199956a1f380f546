//! The values of one part, each with its cheapest form.
//!
//! A form is a few indices into the tables of smaller parts, so the tables are one shared graph
//! of expressions. Of two forms the lesser always wins, so a table is the same in whatever order
//! its values arrive, and threads may fill it together.

use std::sync::{Arc, OnceLock};

use hashbrown::HashTable;

use super::Cost;
use super::chains::Chain;
use super::express::Found;
use super::filter::Filter;
use super::moves::Moves;
use super::skipped::Skipped;
use crate::numbers::{Expression, Literal, Number};

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub value: Number,
    pub form: Form,
}

/// A literal, or a step on two operands; then a chain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Form {
    pub cost: Cost,
    pub chain: Chain,
    /// A place in [`Moves::steps`], or [`Self::LITERAL`].
    pub step: u8,
    pub roots: u8,
    /// A place in [`Sources::splits`].
    pub split: u16,
    /// A place among the operands of the smaller part, or among the literals.
    pub smaller: u32,
    pub larger: u32,
}

impl Form {
    pub const LITERAL: u8 = u8::MAX;
}

/// What the forms of one part refer to.
#[derive(Debug, Default)]
pub(super) struct Sources {
    pub literals: Vec<Literal>,
    /// The tables of the smaller part and of the larger.
    pub splits: Vec<[Arc<Table>; 2]>,
}

#[derive(Debug)]
pub(super) struct Table {
    /// A power of two of them.
    pub shards: Vec<Shard>,
    pub filter: Filter,
    pub sources: Sources,
    pub skipped: Skipped,
    /// The entries that are worth combining, the cheapest first. The largest tables are only
    /// looked into, and never need this.
    pub operands: OnceLock<Vec<Entry>>,
}

/// The entries with some bits of their hash in common.
#[derive(Debug, Default)]
pub(super) struct Shard {
    pub entries: Vec<Entry>,
    places: HashTable<u32>,
    /// The bytes that long values hold on the heap.
    heap_bytes: usize,
}

impl Table {
    #[inline(always)]
    pub fn get(&self, value: &Number) -> Option<&Entry> {
        let hash = value.quick_hash();
        if !self.filter.may_hold(hash) {
            return None;
        }
        self.look_up(hash, value)
    }

    #[inline(never)]
    fn look_up(&self, hash: u64, value: &Number) -> Option<&Entry> {
        let shard = &self.shards[Shard::of(hash, self.shards.len())];
        Some(&shard.entries[shard.place(hash, value)?])
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.entries.len()).sum()
    }

    pub fn bytes(&self) -> usize {
        self.shards.iter().map(Shard::bytes).sum::<usize>() + self.filter.bytes()
    }
}

impl Sources {
    pub fn found(&self, form: Form, moves: &Moves) -> Found {
        Found {
            expression: self.express(form, moves),
            cost: form.cost,
        }
    }

    fn express(&self, form: Form, moves: &Moves) -> Expression {
        let base = if form.step == Form::LITERAL {
            moves.leaf(&self.literals[form.smaller as usize])
        } else {
            let operand = |table: &Table, place: u32| {
                let operands = table
                    .operands
                    .get()
                    .expect("operands are listed before their use");
                table.sources.express(operands[place as usize].form, moves)
            };
            let [smaller, larger] = &self.splits[usize::from(form.split)];
            let (smaller, larger) = (operand(smaller, form.smaller), operand(larger, form.larger));
            moves.join(
                &moves.steps[usize::from(form.step)],
                form.roots,
                smaller,
                larger,
            )
        };
        moves.wrap(form.chain, base)
    }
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

    /// The capacity that the shard must grow to before `more` entries arrive, if it must.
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
            .insert_unique(hash, entries.len() as u32, rehash);
        self.entries.push(entry);
        self.heap_bytes += heap_bytes;
        heap_bytes
    }
}
