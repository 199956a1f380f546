//! Filling a table from several threads. Each collects a few entries for a shard before it takes
//! that shard's lock.

use std::sync::{Mutex, PoisonError};

use super::space::Space;
use super::table::{Entry, Shard};
use crate::Stopped;

/// The entries that a thread holds back for each shard.
const PARCEL: usize = 48;

/// The shards of a table that is being filled.
pub(super) struct Filling<'a> {
    space: &'a Space<'a>,
    shards: Vec<Mutex<Shard>>,
}

/// One thread's way into a [`Filling`]. Entries that the memory limit has no room for are lost,
/// and the search is stopped.
pub(super) struct Feed<'a> {
    filling: &'a Filling<'a>,
    parcels: Vec<Vec<(u64, Entry)>>,
}

impl<'a> Filling<'a> {
    /// The number of shards for a table that will be offered this many entries.
    pub fn shards_for(offers: usize) -> usize {
        match offers >> 15 {
            0 => 1,
            many => many.next_power_of_two().clamp(16, 128),
        }
    }

    pub fn new(space: &'a Space<'a>, shards: usize) -> Self {
        Self::resume(space, (0..shards).map(|_| Shard::default()))
    }

    pub fn resume(space: &'a Space<'a>, shards: impl IntoIterator<Item = Shard>) -> Self {
        let shards = shards.into_iter().map(Mutex::new).collect();
        Self { space, shards }
    }

    pub fn feed(&'a self) -> Feed<'a> {
        Feed {
            filling: self,
            parcels: vec![Vec::new(); self.shards.len()],
        }
    }

    /// Moves the entries of `parcel`, each with its hash, into one shard.
    pub fn deliver(
        &self,
        shard: usize,
        parcel: impl ExactSizeIterator<Item = (u64, Entry)>,
    ) -> Result<(), Stopped> {
        let mut shard = self.shards[shard]
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some((capacity, bytes)) = shard.growth(parcel.len()) {
            self.space.memory.charge(bytes)?;
            shard.grow_to(capacity);
        }
        match parcel.map(|(hash, entry)| shard.insert(hash, entry)).sum() {
            0 => Ok(()),
            heap_bytes => self.space.memory.charge(heap_bytes),
        }
    }

    pub fn finish(self) -> Vec<Shard> {
        let unlock =
            |shard: Mutex<Shard>| shard.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.shards.into_iter().map(unlock).collect()
    }
}

impl Feed<'_> {
    #[inline]
    pub fn push(&mut self, entry: Entry) {
        let hash = entry.value.quick_hash();
        let shard = Shard::of(hash, self.parcels.len());
        self.parcels[shard].push((hash, entry));
        if self.parcels[shard].len() == PARCEL {
            self.send(shard);
        }
    }

    #[inline(never)]
    fn send(&mut self, shard: usize) {
        // A refusal has stopped the search, and the next tick says so.
        let _ = self.filling.deliver(shard, self.parcels[shard].drain(..));
    }
}

impl Drop for Feed<'_> {
    fn drop(&mut self) {
        for shard in 0..self.parcels.len() {
            self.send(shard);
        }
    }
}
