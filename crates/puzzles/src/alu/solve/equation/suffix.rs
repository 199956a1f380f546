//! The sums that the last digits can make. Nearly every sum that the walk asks for is not among
//! them, and a filter of a few bits for each says so without a search through memory.

use super::residues::{Addend, Modulus, Residues};
use crate::alu::digits::Digits;
use crate::alu::effort::{Effort, Result};
use crate::alu::tuning::SUMS_PER_FILTER_WORD;

#[derive(Debug)]
pub struct Suffix {
    /// Each sum, with the values of the first of these digits that lead to it.
    list: Residues<Digits>,
    filter: Vec<u64>,
}

impl Suffix {
    pub const ENTRY_BYTES: usize =
        Residues::<Digits>::ENTRY_BYTES + size_of::<u64>() / SUMS_PER_FILTER_WORD;

    /// The suffix of no digits, which is never searched.
    pub fn empty() -> Self {
        Self {
            list: Residues::only(0, Digits::NONE),
            filter: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.list.sums.len()
    }

    pub fn length_with(&self, addend: &Addend, modulus: Modulus) -> usize {
        self.list.length_with(addend, modulus)
    }

    /// The suffix with one more digit in front.
    pub fn with(&self, addend: &Addend, modulus: Modulus, effort: &mut Effort) -> Result<Self> {
        let list = self.list.with(addend, modulus, effort)?;
        let mut filter = vec![0; list.sums.len().div_ceil(SUMS_PER_FILTER_WORD)];
        for &sum in &list.sums {
            effort.tick(1)?;
            let (word, bits) = mark(sum, filter.len());
            filter[word] |= bits;
        }
        Ok(Self { list, filter })
    }

    /// The first digits with which the suffix can add up to `sum`.
    #[inline]
    pub fn starts_of(&self, sum: u64) -> Digits {
        let (word, bits) = mark(sum, self.filter.len());
        if self.filter[word] & bits != bits {
            return Digits::NONE;
        }
        self.list
            .sums
            .binary_search(&sum)
            .map_or(Digits::NONE, |found| self.list.payloads[found])
    }

    /// Whether the suffix can add up to `sum`, or fall short of it by at most `slack`.
    pub fn comes_near(&self, sum: u64, slack: u64, modulus: Modulus) -> bool {
        let sums = &self.list.sums;
        let nearest = sums.partition_point(|&other| other <= sum).checked_sub(1);
        modulus.subtract(sum, sums[nearest.unwrap_or(sums.len() - 1)]) <= slack
    }
}

/// The word of the filter for `sum`, and its bits there.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "it is below `words`")]
fn mark(sum: u64, words: usize) -> (usize, u64) {
    let hash = sum.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = (u128::from(hash) * words as u128) >> 64;
    (
        word as usize,
        1 << (hash >> 20 & 63) | 1 << (hash >> 26 & 63),
    )
}
