//! A hash table of entries, or one of the shards that a large table is cut into.
//!
//! Filling a large table is a matter of waiting for memory. So the entries lie in the slots
//! themselves, and a batch touches its slots before it inserts, which lets those waits overlap.

use super::entry::{Entry, Form};
use crate::numbers::Number;
use crate::numbers::engine::problem::Cost;

/// Open addressing with linear probing. At most two slots in three are taken.
#[derive(Debug, Default)]
pub(super) struct Shard {
    slots: Vec<Entry>,
    len: usize,
    /// The bytes that long values hold on the heap.
    heap_bytes: usize,
}

/// The cost that marks a free slot. No search takes an expression that costs so much.
const FREE: Cost = Cost::MAX;

impl Shard {
    /// Which of a power of two of `shards` has the value with this hash.
    #[inline]
    pub fn of(hash: u64, shards: usize) -> usize {
        usize::from(hash.to_le_bytes()[0]) & (shards - 1)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.slots) + self.heap_bytes
    }

    /// In no particular order.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.slots.iter().filter(|entry| entry.form.cost != FREE)
    }

    /// The same in runs of about 64.
    pub fn runs(&self) -> impl Iterator<Item = impl Iterator<Item = &Entry> + Clone> {
        self.slots
            .chunks(128)
            .map(|run| run.iter().filter(|entry| entry.form.cost != FREE))
    }

    #[inline]
    pub fn get(&self, hash: u64, value: &Number) -> Option<&Entry> {
        let entry = (self.len > 0).then(|| &self.slots[self.slot(hash, value)])?;
        (entry.form.cost != FREE).then_some(entry)
    }

    /// The slots that it must grow to before `more` entries arrive, if it must, and the bytes that
    /// this adds.
    pub fn growth(&self, more: usize) -> Option<(usize, usize)> {
        let (needed, slots) = ((self.len + more) * 3 / 2 + 1, self.slots.len());
        let grown = needed.max(slots * 7 / 4);
        (more > 0 && needed > slots).then(|| (grown, (grown - slots) * size_of::<Entry>()))
    }

    pub fn grow_to(&mut self, slots: usize) {
        let free = || Entry {
            value: Number::ZERO,
            form: Form {
                cost: FREE,
                ..Form::default()
            },
        };
        let old = std::mem::replace(
            &mut self.slots,
            std::iter::repeat_with(free).take(slots).collect(),
        );
        for entry in old.into_iter().filter(|entry| entry.form.cost != FREE) {
            let slot = self.slot(entry.value.quick_hash(), &entry.value);
            self.slots[slot] = entry;
        }
    }

    /// Empties `batch`, for which there must be room, and keeps each entry that is new or better.
    /// Returns the bytes that this adds on the heap.
    pub fn insert(&mut self, batch: &mut Vec<(u64, Entry)>) -> usize {
        let touched = batch
            .iter()
            .map(|&(hash, _)| self.slots[self.home(hash)].form.cost);
        std::hint::black_box(touched.fold(0, Cost::wrapping_add));
        let before = self.heap_bytes;
        for (hash, entry) in batch.drain(..).filter(|(_, entry)| entry.form.cost != FREE) {
            let slot = self.slot(hash, &entry.value);
            let held = &mut self.slots[slot];
            if held.form.cost == FREE {
                self.len += 1;
                self.heap_bytes += entry.value.heap_bytes();
                *held = entry;
            } else if entry.form < held.form {
                held.form = entry.form;
            }
        }
        self.heap_bytes - before
    }

    /// The slot that holds `value`, or else the free one where it belongs.
    #[inline]
    fn slot(&self, hash: u64, value: &Number) -> usize {
        let mut slot = self.home(hash);
        while self.slots[slot].form.cost != FREE && self.slots[slot].value != *value {
            slot = if slot + 1 == self.slots.len() {
                0
            } else {
                slot + 1
            };
        }
        slot
    }

    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "the result is below the count of slots"
    )]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }
}
