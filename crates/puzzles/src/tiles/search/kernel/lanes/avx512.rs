//! Rows of 512 bits in AVX-512.

use std::arch::x86_64::*;

use super::{Lanes, interleave_bytes, intrinsics};

type Row = __m512i;

#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }
}

impl Lanes for Avx512 {
    type Row = Row;
    const WORDS: usize = 8;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists only where these features were detected.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn row(self, word: impl Fn(usize) -> u64) -> Row {
        self.load(&[
            word(0),
            word(1),
            word(2),
            word(3),
            word(4),
            word(5),
            word(6),
            word(7),
        ])
    }

    intrinsics! {
        fn load(words: &[u64]) -> Row { _mm512_loadu_si512(words[..8].as_ptr().cast()) }
        fn store(row: Row, words: &mut [u64]) { _mm512_storeu_si512(words[..8].as_mut_ptr().cast(), row) }
        fn load_halves(halves: &[u32]) -> Row { _mm512_loadu_si512(halves[..16].as_ptr().cast()) }
        fn store_halves(row: Row, halves: &mut [u32]) {
            _mm512_storeu_si512(halves[..16].as_mut_ptr().cast(), row)
        }
        fn and(a: Row, b: Row) -> Row { _mm512_and_si512(a, b) }
        fn or(a: Row, b: Row) -> Row { _mm512_or_si512(a, b) }
        fn xor(a: Row, b: Row) -> Row { _mm512_xor_si512(a, b) }
        fn add(a: Row, b: Row) -> Row { _mm512_add_epi64(a, b) }
        fn shift_left(row: Row, bits: u32) -> Row { _mm512_sll_epi64(row, _mm_cvtsi32_si128(bits as i32)) }
        fn shift_right(row: Row, bits: u32) -> Row { _mm512_srl_epi64(row, _mm_cvtsi32_si128(bits as i32)) }
        fn scale(row: Row, factor: u16) -> Row { _mm512_mullo_epi16(row, _mm512_set1_epi16(factor as i16)) }
        fn prefetch(word: *const u64) { _mm_prefetch::<_MM_HINT_T0>(word.cast()) }

        fn split_lowest(row: Row) -> (Row, Row) {
            let rest = _mm512_and_si512(row, _mm512_add_epi32(row, _mm512_set1_epi32(-1)));
            let above = _mm512_lzcnt_epi32(_mm512_xor_si512(row, rest));
            (rest, _mm512_andnot_si512(above, _mm512_set1_epi32(31)))
        }

        fn keep(row: Row, tags: Row, kept: &mut [u32], kept_tags: &mut [u32]) -> usize {
            let wanted = _mm512_test_epi32_mask(row, row);
            // Compressing straight to memory is many times slower on some processors.
            _mm512_storeu_si512(kept[..16].as_mut_ptr().cast(), _mm512_maskz_compress_epi32(wanted, row));
            _mm512_storeu_si512(kept_tags[..16].as_mut_ptr().cast(), _mm512_maskz_compress_epi32(wanted, tags));
            wanted.count_ones() as usize
        }

        fn transpose_bytes(rows: [Row; 8]) -> [Row; 8] {
            interleave_bytes!(
                rows,
                _mm512_unpacklo_epi8 _mm512_unpackhi_epi8,
                _mm512_unpacklo_epi16 _mm512_unpackhi_epi16,
                _mm512_unpacklo_epi32 _mm512_unpackhi_epi32,
                _mm512_unpacklo_epi64 _mm512_unpackhi_epi64
            )
        }
    }
}
