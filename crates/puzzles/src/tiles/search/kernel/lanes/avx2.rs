//! Rows of 256 bits in AVX2.

use std::arch::x86_64::*;

use super::{Lanes, interleave_bytes, intrinsics};
use crate::tiles::search::packing::packing;

type Row = __m256i;

#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }
}

impl Lanes for Avx2 {
    type Row = Row;
    const WORDS: usize = 4;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists only where these features were detected.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn row(self, word: impl Fn(usize) -> u64) -> Row {
        self.load(&[word(0), word(1), word(2), word(3)])
    }

    intrinsics! {
        fn load(words: &[u64]) -> Row { _mm256_loadu_si256(words[..4].as_ptr().cast()) }
        fn store(row: Row, words: &mut [u64]) { _mm256_storeu_si256(words[..4].as_mut_ptr().cast(), row) }
        fn load_halves(halves: &[u32]) -> Row { _mm256_loadu_si256(halves[..8].as_ptr().cast()) }
        fn store_halves(row: Row, halves: &mut [u32]) {
            _mm256_storeu_si256(halves[..8].as_mut_ptr().cast(), row)
        }
        fn and(a: Row, b: Row) -> Row { _mm256_and_si256(a, b) }
        fn or(a: Row, b: Row) -> Row { _mm256_or_si256(a, b) }
        fn xor(a: Row, b: Row) -> Row { _mm256_xor_si256(a, b) }
        fn add(a: Row, b: Row) -> Row { _mm256_add_epi64(a, b) }
        fn shift_left(row: Row, bits: u32) -> Row { _mm256_sll_epi64(row, _mm_cvtsi32_si128(bits as i32)) }
        fn shift_right(row: Row, bits: u32) -> Row { _mm256_srl_epi64(row, _mm_cvtsi32_si128(bits as i32)) }
        fn scale(row: Row, factor: u16) -> Row { _mm256_mullo_epi16(row, _mm256_set1_epi16(factor as i16)) }
        fn prefetch(word: *const u64) { _mm_prefetch::<_MM_HINT_T0>(word.cast()) }

        fn split_lowest(row: Row) -> (Row, Row) {
            let rest = _mm256_and_si256(row, _mm256_add_epi32(row, _mm256_set1_epi32(-1)));
            // As a float, 2^n has the exponent n + 127, which is n - 1 in its last five bits.
            let float = _mm256_castps_si256(_mm256_cvtepi32_ps(_mm256_xor_si256(row, rest)));
            let position = _mm256_add_epi32(_mm256_srli_epi32::<23>(float), _mm256_set1_epi32(1));
            (rest, _mm256_and_si256(position, _mm256_set1_epi32(31)))
        }

        fn keep(row: Row, tags: Row, kept: &mut [u32], kept_tags: &mut [u32]) -> usize {
            let (order, count) = packing(_mm256_cmpeq_epi32(row, _mm256_setzero_si256()));
            _mm256_storeu_si256(kept[..8].as_mut_ptr().cast(), _mm256_permutevar8x32_epi32(row, order));
            _mm256_storeu_si256(kept_tags[..8].as_mut_ptr().cast(), _mm256_permutevar8x32_epi32(tags, order));
            count
        }

        fn transpose_bytes(rows: [Row; 8]) -> [Row; 8] {
            interleave_bytes!(
                rows,
                _mm256_unpacklo_epi8 _mm256_unpackhi_epi8,
                _mm256_unpacklo_epi16 _mm256_unpackhi_epi16,
                _mm256_unpacklo_epi32 _mm256_unpackhi_epi32,
                _mm256_unpacklo_epi64 _mm256_unpackhi_epi64
            )
        }
    }
}
