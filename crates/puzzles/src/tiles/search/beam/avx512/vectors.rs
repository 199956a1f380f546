//! Loads, stores and look-ups. Each load or store is of a whole vector from position `at` on, and
//! is safe only if the slice reaches that far. A debug build checks that.

use std::arch::x86_64::*;

use crate::tiles::search::beam::tables::{SPAN, Table};

/// A type without padding, of which every pattern of bits is a value.
pub trait Integer: Copy {}
impl Integer for u8 {}
impl Integer for i16 {}
impl Integer for u32 {}
impl Integer for i32 {}
impl Integer for u64 {}

/// A vector register.
pub trait Vector: Copy {}
impl Vector for __m256i {}
impl Vector for __m512i {}

#[inline(always)]
pub unsafe fn load<V: Vector, T: Integer>(items: &[T], at: usize) -> V {
    debug_assert!(at + size_of::<V>() / size_of::<T>() <= items.len());
    // SAFETY: the caller vouches for the length, and any bits are a vector.
    unsafe { items.as_ptr().add(at).cast::<V>().read_unaligned() }
}

#[inline(always)]
pub unsafe fn store<V: Vector, T: Integer>(vector: V, items: &mut [T], at: usize) {
    debug_assert!(at + size_of::<V>() / size_of::<T>() <= items.len());
    // SAFETY: the caller vouches for the length, and any bits are integers.
    unsafe {
        items
            .as_mut_ptr()
            .add(at)
            .cast::<V>()
            .write_unaligned(vector)
    }
}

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
