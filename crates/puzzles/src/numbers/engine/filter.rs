//! A Bloom filter in front of a table. Nearly every look-up of the backward search misses, and
//! this says so from one word that is likely to be in the cache.

use smallvec::{SmallVec, smallvec};

use crate::numbers::Number;

/// With three bits for each value, about one miss in a hundred gets through.
const VALUES_IN_A_WORD: usize = 4;

#[derive(Debug)]
pub(super) struct Filter(SmallVec<[u64; 2]>);

impl Filter {
    /// An empty filter with room for `values`.
    pub fn new(values: usize) -> Self {
        Self(smallvec![0; values / VALUES_IN_A_WORD + 1])
    }

    pub fn of<'a>(values: impl ExactSizeIterator<Item = &'a Number>) -> Self {
        let mut filter = Self::new(values.len());
        values.for_each(|value| filter.add(value.quick_hash()));
        filter
    }

    /// A filter that lets everything through.
    pub fn open() -> Self {
        Self(smallvec![u64::MAX])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    #[inline]
    pub fn add(&mut self, hash: u64) {
        let (word, bits) = self.place(hash);
        self.0[word] |= bits;
    }

    #[inline]
    pub fn may_hold(&self, hash: u64) -> bool {
        let (word, bits) = self.place(hash);
        self.0[word] & bits == bits
    }

    #[inline]
    fn place(&self, hash: u64) -> (usize, u64) {
        let word = ((hash >> 32) * self.0.len() as u64) >> 32;
        let bit = |shift: u32| 1 << (hash >> shift & 63);
        (word as usize, bit(0) | bit(6) | bit(12))
    }
}
