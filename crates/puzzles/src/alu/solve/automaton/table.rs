//! A hash table of states whose keys and values are rows of words, of widths known only at run
//! time. One flat array makes its memory exact, a lookup one cache miss and dropping it instant,
//! and it grows under the meter, where a library table would pause for seconds.

use crate::alu::effort::{Effort, Memory, Result};
use crate::alu::tuning::CACHED_WORDS;

/// Set in the first word of every key, so that a row of zeros is free.
pub const TAKEN: u64 = 1;

#[derive(Debug)]
pub struct Table<'a> {
    words: Vec<u64>,
    key_width: usize,
    row_width: usize,
    rows: usize,
    len: usize,
    /// How many keys there can be. With that many rows, a key is its own place, and near keys share
    /// a cache line.
    possible_keys: usize,
    /// Each table has its own. With one hash, keys copied from another table would arrive in
    /// clusters.
    seed: u64,
    memory: Memory<'a>,
}

impl<'a> Table<'a> {
    pub fn new(key_bits: usize, value_width: usize, seed: usize, effort: &Effort<'a>) -> Self {
        let key_width = key_bits.div_ceil(64);
        Self {
            words: Vec::new(),
            key_width,
            row_width: key_width + value_width,
            rows: 0,
            len: 0,
            possible_keys: (u32::try_from(key_bits - 1).ok())
                .and_then(|bits| 1usize.checked_shl(bits))
                .unwrap_or(usize::MAX),
            seed: scramble(seed as u64 + 1),
            memory: effort.memory(),
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn key_width(&self) -> usize {
        self.key_width
    }

    pub fn bytes(&self) -> usize {
        self.memory.bytes()
    }

    pub fn clear(&mut self) {
        (self.words, self.rows, self.len) = (Vec::new(), 0, 0);
        self.memory.release();
    }

    /// Each key with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&[u64], &[u64])> {
        let rows = self
            .words
            .chunks_exact(self.row_width)
            .filter(|row| row[0] != 0);
        rows.map(|row| row.split_at(self.key_width))
    }

    #[inline]
    pub fn get(&self, key: &[u64]) -> Option<&[u64]> {
        let row = &self.words[self.find(key)..][..self.row_width];
        (row[0] != 0).then(|| &row[self.key_width..])
    }

    /// The value of `key`, which is all zeros if it is new.
    #[inline(always)]
    pub fn entry(&mut self, key: &[u64], effort: &mut Effort) -> Result<&mut [u64]> {
        if 8 * self.len >= 5 * self.rows && self.rows < self.possible_keys {
            let rows = (2 * self.rows).max(16);
            self.resize(
                if self.possible_keys / 4 <= rows {
                    self.possible_keys
                } else {
                    rows
                },
                effort,
            )?;
        }
        let start = self.find(key);
        let (stored, value) = self.words[start..][..self.row_width].split_at_mut(self.key_width);
        if stored[0] == 0 {
            stored
                .iter_mut()
                .zip(key)
                .for_each(|(stored, word)| *stored = *word);
            self.len += 1;
        }
        Ok(value)
    }

    /// Brings the rows of `keys` into the cache. Nothing here waits for a load, so many are under
    /// way at once.
    pub fn prefetch(&self, keys: &[u64]) {
        if self.words.len() > CACHED_WORDS {
            let firsts = keys
                .chunks_exact(self.key_width)
                .map(|key| self.words[self.home(key)]);
            std::hint::black_box(firsts.fold(0, |all, word| all ^ word));
        }
    }

    /// Where the search for `key` starts.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "both are below `rows`")]
    fn home(&self, key: &[u64]) -> usize {
        if self.rows == self.possible_keys {
            return (key[0] >> 1) as usize * self.row_width;
        }
        let hash = key
            .iter()
            .fold(self.seed, |hash, word| scramble(hash ^ word));
        // The top bits pick the row, so that growing keeps the rows in order.
        ((u128::from(hash) * self.rows as u128) >> 64) as usize * self.row_width
    }

    /// Where the row of `key` starts, or the free row that it would get. There must be rows.
    #[inline(always)]
    fn find(&self, key: &[u64]) -> usize {
        let mut start = self.home(key);
        loop {
            let first = self.words[start];
            let rest_matches = || {
                key[1..]
                    .iter()
                    .eq(&self.words[start + 1..start + key.len()])
            };
            if first == 0 || first == key[0] && rest_matches() {
                return start;
            }
            start += self.row_width;
            if start == self.words.len() {
                start = 0;
            }
        }
    }

    #[cold]
    fn resize(&mut self, rows: usize, effort: &mut Effort) -> Result {
        let new_bytes = rows.saturating_mul(8 * self.row_width);
        self.memory
            .resize(new_bytes.saturating_add(size_of_val(&self.words[..])))?;
        let old = std::mem::replace(&mut self.words, vec![0; rows * self.row_width]);
        self.rows = rows;
        // A meter of its own is in no trial, whose end would leave the table half moved.
        let mut meter = effort.search().meter();
        for row in old.chunks_exact(self.row_width).filter(|row| row[0] != 0) {
            meter.tick(self.row_width as u64)?;
            let start = self.find(&row[..self.key_width]);
            self.words[start..][..self.row_width].copy_from_slice(row);
        }
        self.memory.resize(new_bytes)
    }
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "it folds the two halves")]
fn scramble(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)
}
