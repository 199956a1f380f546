//! Rows of 256 bits in two vectors of WebAssembly. A module that has these instructions does not
//! load where they are missing, so there is nothing to detect.

use std::arch::wasm32::*;

use super::{Lanes, interleave_bytes};

/// Words 0 and 1, and words 2 and 3.
type Row = [v128; 2];

#[derive(Clone, Copy, Debug)]
pub struct Simd128;

/// For each set of four halves that are not zero, the order of bytes that packs them.
#[expect(clippy::cast_possible_truncation, reason = "a position is below 16")]
static PACKING: [[u8; 16]; 16] = {
    let (mut orders, mut entry) = ([[0; 16]; 16], 0);
    while entry < 16 * 16 {
        let (wanted, byte) = (entry / 16, entry % 16);
        if wanted >> (byte / 4) & 1 == 1 {
            let earlier = (wanted & ((1usize << (byte / 4)) - 1)).count_ones();
            orders[wanted][4 * earlier as usize + byte % 4] = byte as u8;
        }
        entry += 1;
    }
    orders
};

/// The integers that a vector is read from and written to. Any bits are a value of each.
trait Integer {}
impl Integer for u8 {}
impl Integer for u32 {}
impl Integer for u64 {}

#[inline(always)]
fn read<T: Integer>(items: &[T]) -> v128 {
    // SAFETY: the slice has 16 bytes, and the load needs no alignment.
    unsafe { v128_load(items[..16 / size_of::<T>()].as_ptr().cast()) }
}

#[inline(always)]
fn write<T: Integer>(vector: v128, items: &mut [T]) {
    // SAFETY: the slice has 16 bytes, which may have any value, and the store needs no alignment.
    unsafe { v128_store(items[..16 / size_of::<T>()].as_mut_ptr().cast(), vector) }
}

/// Methods of [`Lanes`] that are one instruction on each vector of two rows.
macro_rules! pairwise {
    ($($name:ident: $instruction:ident),*) => {$(
        #[inline(always)]
        fn $name(self, a: Row, b: Row) -> Row {
            [$instruction(a[0], b[0]), $instruction(a[1], b[1])]
        }
    )*};
}

/// Functions that are each one shuffle of two vectors.
macro_rules! shuffles {
    ($($name:ident: $shuffle:ident [$($lane:literal)*]),*) => {$(
        #[inline(always)]
        fn $name(a: v128, b: v128) -> v128 {
            $shuffle::<$($lane),*>(a, b)
        }
    )*};
}

shuffles! {
    low_8: u8x16_shuffle [0 16 1 17 2 18 3 19 4 20 5 21 6 22 7 23],
    high_8: u8x16_shuffle [8 24 9 25 10 26 11 27 12 28 13 29 14 30 15 31],
    low_16: u16x8_shuffle [0 8 1 9 2 10 3 11],
    high_16: u16x8_shuffle [4 12 5 13 6 14 7 15],
    low_32: u32x4_shuffle [0 4 1 5],
    high_32: u32x4_shuffle [2 6 3 7],
    low_64: u64x2_shuffle [0 2],
    high_64: u64x2_shuffle [1 3]
}

#[inline(always)]
fn split_lowest(vector: v128) -> (v128, v128) {
    let rest = v128_and(vector, i32x4_add(vector, i32x4_splat(-1)));
    // As a float, 2^n has the exponent n + 127, which is n - 1 in its last five bits.
    let float = f32x4_convert_i32x4(v128_xor(vector, rest));
    let position = i32x4_add(u32x4_shr(float, 23), i32x4_splat(1));
    (rest, v128_and(position, i32x4_splat(31)))
}

#[inline(always)]
fn keep(vector: v128, tags: v128, kept: &mut [u32], kept_tags: &mut [u32]) -> usize {
    let wanted = (i32x4_bitmask(i32x4_eq(vector, i32x4_splat(0))) & 15) ^ 15;
    let order = read(&PACKING[usize::from(wanted)]);
    write(u8x16_swizzle(vector, order), kept);
    write(u8x16_swizzle(tags, order), kept_tags);
    wanted.count_ones() as usize
}

#[inline(always)]
fn transpose_bytes(rows: &[Row; 8], vector: usize) -> [v128; 8] {
    let [a, b, c, d, e, f, g, h] = rows;
    interleave_bytes!(
        [a[vector], b[vector], c[vector], d[vector], e[vector], f[vector], g[vector], h[vector]],
        low_8 high_8, low_16 high_16, low_32 high_32, low_64 high_64
    )
}

impl Lanes for Simd128 {
    type Row = Row;
    const WORDS: usize = 4;

    #[inline(always)]
    fn row(self, word: impl Fn(usize) -> u64) -> Row {
        [u64x2(word(0), word(1)), u64x2(word(2), word(3))]
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Row {
        [read(words), read(&words[2..4])]
    }

    #[inline(always)]
    fn store(self, row: Row, words: &mut [u64]) {
        write(row[1], &mut words[2..4]);
        write(row[0], words);
    }

    #[inline(always)]
    fn load_halves(self, halves: &[u32]) -> Row {
        [read(halves), read(&halves[4..8])]
    }

    #[inline(always)]
    fn store_halves(self, row: Row, halves: &mut [u32]) {
        write(row[1], &mut halves[4..8]);
        write(row[0], halves);
    }

    pairwise!(and: v128_and, or: v128_or, xor: v128_xor, add: u64x2_add);

    #[inline(always)]
    fn shift_left(self, row: Row, bits: u32) -> Row {
        [u64x2_shl(row[0], bits), u64x2_shl(row[1], bits)]
    }

    #[inline(always)]
    fn shift_right(self, row: Row, bits: u32) -> Row {
        [u64x2_shr(row[0], bits), u64x2_shr(row[1], bits)]
    }

    #[inline(always)]
    fn scale(self, row: Row, factor: u16) -> Row {
        let factor = u16x8_splat(factor);
        [u16x8_mul(row[0], factor), u16x8_mul(row[1], factor)]
    }

    #[inline(always)]
    fn split_lowest(self, row: Row) -> (Row, Row) {
        let (low, high) = (split_lowest(row[0]), split_lowest(row[1]));
        ([low.0, high.0], [low.1, high.1])
    }

    #[inline(always)]
    fn keep(self, row: Row, tags: Row, kept: &mut [u32], kept_tags: &mut [u32]) -> usize {
        let (kept, kept_tags) = (&mut kept[..Self::HALVES], &mut kept_tags[..Self::HALVES]);
        let low = keep(row[0], tags[0], kept, kept_tags);
        low + keep(row[1], tags[1], &mut kept[low..], &mut kept_tags[low..])
    }

    #[inline(always)]
    fn transpose_bytes(self, mut rows: [Row; 8]) -> [Row; 8] {
        let (low, high) = (transpose_bytes(&rows, 0), transpose_bytes(&rows, 1));
        for (nth, row) in rows.iter_mut().enumerate() {
            *row = [low[nth], high[nth]];
        }
        rows
    }
}
