//! The buckets of one run, and the loop that puts states in them.

use std::ops::Range;

use super::hits::{Pair, unpack};
use super::lanes::Lanes;
use super::layout::Run;
use super::moves::Moves;
use super::rows::Aligned;
use super::state::{MAX_WORDS, State};
use crate::cast::narrow;
use crate::tiles::compile::Field;
use crate::{Reservation, Search, Stopped};

#[derive(Clone, Debug)]
pub struct Bucket {
    pub key: usize,
    pub moves: Range<usize>,
}

/// A bucket fills from its last slot to its first. Bucket 0 is not real: a key that has no bucket
/// yet has its cursor there, on the first slot, so that one test finds both a new key and a full
/// bucket.
#[derive(Debug)]
pub struct Buckets<'a> {
    /// For each key, the next slot to fill. All are slots of `states`.
    cursors: Vec<u32>,
    states: Aligned,
    /// From bucket 1 on.
    list: Vec<Bucket>,
    pub moves: Moves<'a>,
    words: usize,
    capacity: usize,
}

/// A bucket whose states are being moved on to the next run.
#[derive(Clone, Copy, Debug)]
pub struct Emptying<'a> {
    /// Its states, with at least [`MAX_WORDS`] words after them.
    pub states: &'a [u64],
    /// Those of the moves in the chunk.
    pub changes: &'a [u64],
    /// The bits of a state that the next run keeps.
    pub kept: &'a State,
    /// The lower digits of the next key.
    pub waiting: Field,
}

impl<'a> Buckets<'a> {
    pub fn new(run: &Run, capacity: usize, cx: &'a Search) -> Self {
        Self {
            cursors: vec![0; run.key_range],
            states: Aligned::new((run.room + 1) * capacity * run.words + MAX_WORDS),
            list: Vec::new(),
            moves: Moves::new(cx),
            words: run.words,
            capacity,
        }
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// Makes room for one more bucket. Unless it was there from the start, the room grows as keys
    /// turn up, since most runs of a large board never meet most of theirs.
    pub fn reserve_one(&mut self, memory: &mut Reservation) -> Result<(), Stopped> {
        let bucket_words = self.words * self.capacity;
        let words = (self.list.len() + 2) * bucket_words + MAX_WORDS;
        if words <= self.states.length() {
            return memory.grow(8 * bucket_words + size_of::<Bucket>());
        } else if words > self.states.capacity() {
            let more = 1 + self.list.len() / 4;
            memory.grow(more * (8 * bucket_words + size_of::<Bucket>()))?;
            self.states.reserve(words + (more - 1) * bucket_words);
        }
        self.states.lengthen(words);
        Ok(())
    }

    pub fn bucket(&self, number: usize) -> &Bucket {
        &self.list[number - 1]
    }

    /// The states from a bucket's first slot on.
    #[inline(always)]
    pub fn states(&self, number: usize) -> &[u64] {
        &self.states.words()[number * self.capacity * self.words..]
    }

    /// The number of a key's bucket, or 0.
    pub fn find(&self, key: usize) -> usize {
        self.cursors[key] as usize >> self.capacity.trailing_zeros()
    }

    /// Stores one state. Returns true if its bucket is now full, or was not there.
    pub fn put(&mut self, key: usize, state: &[u64]) -> bool {
        let slot = self.cursors[key] as usize;
        self.states.words_mut()[slot * self.words..][..self.words]
            .copy_from_slice(&state[..self.words]);
        let ended = slot.is_multiple_of(self.capacity);
        self.cursors[key] -= u32::from(!ended);
        ended
    }

    /// Makes the bucket for a new key, and moves the state that asked for it there. There must be
    /// room for it.
    pub fn create(&mut self, bucket: Bucket) {
        let last = (self.list.len() + 2) * self.capacity - 1;
        self.states
            .words_mut()
            .copy_within(..self.words, last * self.words);
        self.cursors[bucket.key] = narrow(last - 1);
        self.list.push(bucket);
    }

    /// Marks a bucket as empty, and returns the slot that was next to be filled.
    pub fn reset(&mut self, number: usize) -> usize {
        let (key, last) = (self.bucket(number).key, (number + 1) * self.capacity - 1);
        std::mem::replace(&mut self.cursors[key], narrow(last)) as usize & (self.capacity - 1)
    }

    /// Stores the result of each pair, as states of `W` words. It ends early, with the number of
    /// pairs done and the last key, where [`Self::put`] would return true.
    ///
    /// # Safety
    ///
    /// `W` is this run's, every pair names a state and a move that `source` has, and each of
    /// those gives a key of this run.
    #[inline(always)]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "a key has 22 bits, and a slot is a cursor"
    )]
    pub unsafe fn scatter<L: Lanes, const W: usize, const WAITS: bool>(
        &mut self,
        lanes: L,
        source: Emptying,
        pairs: &[Pair],
    ) -> Option<(usize, usize)> {
        let (kept, Field { word, shift, bits }) = (*source.kept, source.waiting);
        let (states, cursors) = (
            self.states.words_mut().as_mut_ptr(),
            self.cursors.as_mut_ptr(),
        );
        let digits = source.states[word..].as_ptr();
        let mut rest = pairs.iter();
        while let Some(pair) = rest.next() {
            let (state, change) = unpack(pair);
            debug_assert!(state + MAX_WORDS <= source.states.len());
            debug_assert!(change + W < source.changes.len());
            // SAFETY: the caller vouches for the state, the move and the key, and every cursor is
            // a slot of `states`. This loop is half of the whole search, so it has no checks.
            unsafe {
                let waiting = if WAITS {
                    *digits.add(state) >> shift & ((1 << bits) - 1)
                } else {
                    0
                };
                let state = source.states.as_ptr().add(state);
                let change = source.changes.as_ptr().add(change);
                let key = (waiting + *change) as usize;
                debug_assert!(key < self.cursors.len());
                let slot = *cursors.add(key) as usize;
                let mut next = [0; W];
                for word in 0..W {
                    next[word] =
                        (*state.add(word) & kept[word]).wrapping_add(*change.add(word + 1));
                }
                let target = states.add(slot * W);
                *target.cast() = next;
                lanes.prefetch(target.wrapping_sub(8));
                if slot.is_multiple_of(L::STATES) {
                    return Some((pairs.len() - rest.len(), key));
                }
                *cursors.add(key) = slot as u32 - 1;
            }
        }
        None
    }
}
