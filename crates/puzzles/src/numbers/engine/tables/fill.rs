//! Filling a table from several threads. Each collects a few entries for a shard before it takes
//! that shard's lock.

use std::sync::{Mutex, PoisonError};

use super::entry::Entry;
use super::memory::Memory;
use super::shard::Shard;
use crate::Stopped;

/// The entries that a thread holds back for each shard before it takes the lock.
const BUFFER: usize = 48;

/// The shards of a table that is being filled.
pub(super) struct Filling<'a> {
    memory: &'a dyn Memory,
    shards: Vec<Mutex<Shard>>,
}

/// One thread's way into a [`Filling`]. Entries that the memory limit has no room for are lost,
/// and the search is stopped.
pub(super) struct Writer<'a> {
    filling: &'a Filling<'a>,
    buffers: Vec<Vec<(u64, Entry)>>,
}

impl<'a> Filling<'a> {
    /// The number of shards for a table that will be offered this many entries.
    pub fn shards_for(offers: f64) -> usize {
        let fits = |&shards: &usize| offers < shards as f64 * 32_768.0;
        [1, 16, 32, 64].into_iter().find(fits).unwrap_or(128)
    }

    pub fn new(memory: &'a dyn Memory, shards: usize) -> Self {
        Self::resume(memory, (0..shards).map(|_| Shard::default()))
    }

    pub fn resume(memory: &'a dyn Memory, shards: impl IntoIterator<Item = Shard>) -> Self {
        let shards = shards.into_iter().map(Mutex::new).collect();
        Self { memory, shards }
    }

    pub fn writer(&'a self) -> Writer<'a> {
        Writer {
            filling: self,
            buffers: vec![Vec::new(); self.shards.len()],
        }
    }

    /// Moves the `entries`, each with its hash, into one shard.
    pub fn insert_all(&self, shard: usize, entries: &mut Vec<(u64, Entry)>) -> Result<(), Stopped> {
        let mut shard = self.shards[shard]
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some((capacity, bytes)) = shard.growth(entries.len()) {
            self.memory.charge(bytes)?;
            shard.grow_to(capacity);
        }
        match shard.insert(entries) {
            0 => Ok(()),
            heap_bytes => self.memory.charge(heap_bytes),
        }
    }

    pub fn finish(self) -> Vec<Shard> {
        let unlock =
            |shard: Mutex<Shard>| shard.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.shards.into_iter().map(unlock).collect()
    }
}

impl Writer<'_> {
    #[inline(always)]
    pub fn push(&mut self, entry: Entry) {
        let hash = entry.value.quick_hash();
        let shard = Shard::of(hash, self.buffers.len());
        let buffer = &mut self.buffers[shard];
        buffer.push((hash, entry));
        if buffer.len() == BUFFER {
            self.flush(shard);
        }
    }

    #[inline(never)]
    fn flush(&mut self, shard: usize) {
        // A refusal has stopped the search, and the next tick says so.
        let _ = self.filling.insert_all(shard, &mut self.buffers[shard]);
        self.buffers[shard].clear();
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        for shard in 0..self.buffers.len() {
            self.flush(shard);
        }
    }
}
