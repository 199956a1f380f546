//! Looking up the weights of 32 counts at once.

use std::arch::x86_64::*;

use crate::tiles::search::beam::tables::{SPAN, Table};
use crate::tiles::search::beam::vectors::load;

/// A [`Table`] in registers.
#[derive(Clone, Copy)]
pub struct Lookup {
    quarters: [__m512i; 4],
    /// Whether any count reaches its second half.
    is_long: bool,
}

impl Lookup {
    /// For counts below `span`.
    #[inline(always)]
    pub fn new(table: &Table, span: usize) -> Self {
        Self {
            // SAFETY: a table is four vectors long.
            quarters: [0, 32, 64, 96].map(|at| unsafe { load(&table[..], at) }),
            is_long: span > SPAN / 2,
        }
    }

    /// The entries for 32 counts of 16 bits.
    #[inline]
    #[target_feature(enable = "avx512f,avx512bw")]
    pub fn of(&self, counts: __m512i) -> __m512i {
        let low = _mm512_permutex2var_epi16(self.quarters[0], counts, self.quarters[1]);
        if !self.is_long {
            return low;
        }
        let is_high = _mm512_test_epi16_mask(counts, _mm512_set1_epi16(64));
        let high = _mm512_permutex2var_epi16(self.quarters[2], counts, self.quarters[3]);
        _mm512_mask_blend_epi16(is_high, low, high)
    }
}
