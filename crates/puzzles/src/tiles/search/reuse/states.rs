//! A table from states of the frontier to numbers of boards. Keys and numbers have one length
//! throughout, and lie in two flat arrays, so adding to a number allocates nothing.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use crate::cast::narrow;
use crate::{Reservation, Search, Stopped};

pub struct States<'a> {
    /// The words in a key, and the limbs in a number, of which the least comes first.
    words: usize,
    limbs: usize,
    keys: Vec<u64>,
    numbers: Vec<u64>,
    index: HashTable<u32>,
    memory: Reservation<'a>,
}

impl<'a> States<'a> {
    pub fn new(words: usize, cx: &'a Search) -> Self {
        Self {
            words,
            limbs: 1,
            keys: Vec::new(),
            numbers: Vec::new(),
            index: HashTable::new(),
            memory: cx.reservation(),
        }
    }

    /// Empties it, for sums of multiples of the numbers in `earlier`. The multiples in one sum
    /// add up to less than 2^64, so one limb more than those use is enough.
    pub fn follow(&mut self, earlier: &Self) {
        let full = earlier
            .iter()
            .any(|(_, number)| number[earlier.limbs - 1] != 0);
        self.limbs = earlier.limbs + usize::from(full);
        self.keys.clear();
        self.numbers.clear();
        self.index.clear();
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[u64], &[u64])> {
        (self.keys.chunks_exact(self.words)).zip(self.numbers.chunks_exact(self.limbs))
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// Adds `times` times `number` to that of `key`.
    #[inline]
    pub fn add(&mut self, key: &[u64], number: &[u64], times: u32) -> Result<(), Stopped> {
        let (words, hash) = (self.words, FxBuildHasher.hash_one(key));
        let key_of =
            |keys: &'_ Vec<u64>, nth: u32| keys[nth as usize * words..][..words].iter().eq(key);
        let nth = match self.index.find(hash, |&nth| key_of(&self.keys, nth)) {
            Some(&nth) => nth as usize,
            None => self.insert(hash, key)?,
        };
        let mut carry = 0;
        let addends = number.iter().chain(std::iter::repeat(&0));
        for (limb, &addend) in self.numbers[nth * self.limbs..][..self.limbs]
            .iter_mut()
            .zip(addends)
        {
            (*limb, carry) = addend.carrying_mul_add(times.into(), *limb, carry);
        }
        Ok(())
    }

    #[inline]
    fn insert(&mut self, hash: u64, key: &[u64]) -> Result<usize, Stopped> {
        let (nth, words) = (self.index.len(), self.words);
        // The arrays and the index double as they grow. Past 2^32 states, no memory is enough.
        let bytes = (nth + 1).saturating_mul(2 * (8 * (words + self.limbs) + 6));
        if bytes > self.memory.bytes() {
            let fits = u32::try_from(nth + nth / 8 + 1).is_ok();
            self.memory.resize(if fits {
                bytes.saturating_add(bytes / 8)
            } else {
                usize::MAX
            })?;
        }
        self.keys.extend_from_slice(key);
        self.numbers.resize((nth + 1) * self.limbs, 0);
        let rehash =
            |&nth: &u32| FxBuildHasher.hash_one(&self.keys[nth as usize * words..][..words]);
        self.index.insert_unique(hash, narrow(nth), rehash);
        Ok(nth)
    }
}

pub fn big(number: &[u64]) -> BigUint {
    BigUint::from_bytes_le(&Vec::from_iter(
        number.iter().flat_map(|limb| limb.to_le_bytes()),
    ))
}
