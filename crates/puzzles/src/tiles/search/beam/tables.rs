//! The weights and labels of a small patch, in the form that vector instructions take.

#![cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]

use super::index::{BLOCK_PILES, PACKED_BITS};
use super::patch::Patch;
use super::processor::Processor;
use super::weights::{Prospects, Weights};
use crate::cast::narrow;

/// The most labels, and the most values of a count.
pub const LABELS: usize = 1 << PACKED_BITS;
pub const SPAN: usize = 128;

/// A value exists only for a processor that has AVX-512.
#[derive(Clone, Debug)]
pub struct Tables {
    pub left_falls: [i16; SPAN],
    pub spare_falls: [[i16; SPAN]; 2],
    pub accounts: [i16; LABELS],
    /// For each label, a bit for each that it meets.
    pub partners: [u32; LABELS],
}

impl Tables {
    /// The tables, if the patch is small enough and the processor can use them.
    pub fn new(
        patch: &Patch,
        prospects: &Prospects,
        weights: &Weights,
        processor: Processor,
    ) -> Option<Self> {
        let fits = patch.labels() <= LABELS && prospects.span <= SPAN;
        if !(fits && patch.piles.len() <= 2 * BLOCK_PILES && processor.has_avx512()) {
            return None;
        }
        let bits = |label: usize| {
            let partners = patch.partners.get(label).into_iter().flatten();
            partners.fold(0, |bits, other| bits | 1 << other)
        };
        Some(Self {
            left_falls: padded(&weights.left_falls),
            spare_falls: [0, 1].map(|by| padded(&weights.spare_falls[by])),
            accounts: padded(&prospects.accounts),
            partners: std::array::from_fn(bits),
        })
    }
}

fn padded<T: Copy, const N: usize>(items: &[T]) -> [i16; N]
where
    i16: TryFrom<T>,
{
    std::array::from_fn(|nth| items.get(nth).map_or(0, |&item| narrow(item)))
}
