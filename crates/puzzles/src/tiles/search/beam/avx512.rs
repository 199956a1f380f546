//! Weighing sixteen poses at a time, for patches with at most 32 labels and 512 piles.
//!
//! What an edge of each label would gain on a board fits one vector, so looking it up for sixteen
//! poses is one permutation. So is finding their piles in the board's set.
//!
//! ```text
//!   gains    32 x 16 bits   | label 0 | label 1 | label 2 | ...
//!   packed   16 x 32 bits   | pose 0: 5 bits for each side | pose 1 ...
//! ```

use std::arch::x86_64::*;

use super::index::{LANES, PACKED_BITS};
use super::moves::{BOARD_SHIFT, MISSES_SHIFT, Moves};
use super::page::{Head, Number, Page};
use super::ply::Ply;
use super::scan::{SideSlot, Tier};
use super::tables::{LABELS, SPAN, Tables};
use crate::cast::narrow;
use crate::tiles::model::Shape;

/// Does what the plain `weigh` does and returns true, or does nothing if the patch is too large.
#[inline(always)]
pub fn weigh<N: Number>(
    ply: &Ply,
    tier: &Tier,
    (page, ahead): (&Page<N>, &Page<N>),
    least: i32,
    moves: &mut Moves,
) -> bool {
    let (Some(tables), Some(rows)) = (ply.tables, N::as_bytes(&page.rows)) else {
        return false;
    };
    let boards = (&page.heads[..], page.free.as_flattened(), rows, ahead);
    // SAFETY: tables are made only for a processor on which these features were detected.
    unsafe {
        match ply.patch.kinds.puzzle.shape() {
            Shape::Triangle => weigh_with::<N, 3>(ply, tables, tier, boards, least, moves),
            Shape::Square => weigh_with::<N, 4>(ply, tables, tier, boards, least, moves),
            Shape::Hexagon => weigh_with::<N, 6>(ply, tables, tier, boards, least, moves),
        }
    }
    true
}

#[target_feature(enable = "avx512f,avx512bw,bmi2,popcnt")]
fn weigh_with<N, const SIDES: usize>(
    ply: &Ply,
    tables: &Tables,
    tier: &Tier,
    (heads, free, rows, ahead): (&[Head], &[u64], &[u8], &Page<N>),
    least: i32,
    moves: &mut Moves,
) {
    let (dimensions, labels, index) = (
        ply.dimensions,
        ply.patch.labels(),
        &ply.scan.indexes[tier.index],
    );
    let quarters = |table: &[i16; SPAN]| [0, 1, 2, 3].map(|nth| load(&table[32 * nth..]));
    let left_falls = quarters(&tables.left_falls);
    let spare_falls = [0, 1].map(|by| quarters(&tables.spare_falls[by]));
    let accounts = load(&tables.accounts);
    // For each side, all lanes or none: whether it takes an edge, and whether that is left open.
    let (mut taken, mut open) = ([0; SIDES], [0; SIDES]);
    for &(side, is_open) in &ply.visit.takes {
        (taken[side], open[side]) = (u32::MAX, if is_open { u32::MAX } else { 0 });
    }
    let (missed, unkeyed) = (&tier.missed[..], &ply.visit.unkeyed[..]);
    let (misses, one_miss) = (
        narrow::<u32, _>(missed.len()),
        _mm512_set1_epi32(1 << MISSES_SHIFT),
    );
    let (paid, is_long) = (
        ply.weights.mismatch * misses.cast_signed(),
        ply.prospects.span > SPAN / 2,
    );
    let (mismatch, least) = (
        _mm512_set1_epi32(ply.weights.mismatch),
        _mm512_set1_epi32(least),
    );
    let (way_bits, one) = (
        _mm512_set1_epi32(ply.patch.way_bits.cast_signed()),
        _mm512_set1_epi32(1),
    );
    let listed = index.poses.len();
    let (poses, packed, favours) = (
        &index.poses[..],
        &index.packed[..listed],
        &index.favours[..listed],
    );
    let found = &mut moves.moves[..];
    let (scores, mut len) = (&mut moves.scores[..found.len()], moves.len);

    for span in &moves.spans {
        let board = span.board as usize;
        ahead.prefetch(dimensions, board);
        let row = &rows[board * dimensions.row..];
        let spare = _mm512_permutexvar_epi16(accounts, widen(&row[labels..]));
        let left = look_up(&left_falls, widen(row), is_long);
        let if_closed = _mm512_add_epi16(left, look_up(&spare_falls[0], spare, is_long));
        let if_open = _mm512_add_epi16(left, look_up(&spare_falls[1], spare, is_long));
        let free = match dimensions.blocks {
            1 => _mm512_castsi256_si512(load_half(&free[4 * board..])),
            _ => load(&free[8 * board..]),
        };
        let base = _mm512_set1_epi32(heads[board].score - paid);
        let tag =
            _mm512_set1_epi32((span.board << BOARD_SHIFT | misses << MISSES_SHIFT).cast_signed());
        let mut at = span.start as usize;
        loop {
            let (pose, packed) = (load(&poses[at..]), load(&packed[at..]));
            let label_on = |side: usize| {
                _mm512_srlv_epi32(packed, _mm512_set1_epi32(narrow(PACKED_BITS * side)))
            };
            let meeting = |edge: &SideSlot| {
                let partners = tables.partners[usize::from(row[edge.slot]) % LABELS];
                let partners = _mm512_set1_epi32(partners.cast_signed());
                _mm512_test_epi32_mask(_mm512_rorv_epi32(partners, label_on(edge.side)), one)
            };
            let pile = _mm512_srlv_epi32(pose, way_bits);
            let word = _mm512_permutexvar_epi32(_mm512_srli_epi32::<5>(pile), free);
            let lanes = narrow((1u32 << (span.end as usize - at).min(LANES)) - 1);
            let mut kept = _mm512_mask_test_epi32_mask(lanes, _mm512_rorv_epi32(word, pile), one);
            missed.iter().for_each(|edge| kept &= !meeting(edge));

            // Only the lower half of each lane means anything. Six falls fit in it.
            let mut gain = _mm512_setzero_si512();
            for side in 0..SIDES {
                let gains = _mm512_mask_blend_epi16(open[side], if_closed, if_open);
                let own = _mm512_maskz_permutexvar_epi16(taken[side], label_on(side), gains);
                gain = _mm512_add_epi16(gain, own);
            }
            let gain = _mm512_madd_epi16(gain, one);
            let mut score = _mm512_add_epi32(_mm512_add_epi32(base, load(&favours[at..])), gain);
            let mut tagged = _mm512_or_si512(pose, tag);
            for edge in unkeyed {
                let missing = !meeting(edge);
                score = _mm512_mask_sub_epi32(score, missing, score, mismatch);
                tagged = _mm512_mask_add_epi32(tagged, missing, tagged, one_miss);
            }
            let kept = _mm512_mask_cmpge_epi32_mask(kept, score, least);
            // The form that zeroes the other lanes waits for an unrelated register on AMD.
            store(
                _mm512_mask_compress_epi32(tagged, kept, tagged),
                &mut found[len..],
            );
            store(
                _mm512_mask_compress_epi32(score, kept, score),
                &mut scores[len..],
            );
            len += kept.count_ones() as usize;
            at += LANES;
            if at >= span.end as usize {
                break;
            }
        }
    }
    moves.len = len;
}

/// For each of 32 counts, its entry in a table of 64, or of 128 if it `is_long`.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn look_up(table: &[__m512i; 4], counts: __m512i, is_long: bool) -> __m512i {
    let low = _mm512_permutex2var_epi16(table[0], counts, table[1]);
    if !is_long {
        return low;
    }
    let is_high = _mm512_test_epi16_mask(counts, _mm512_set1_epi16(64));
    let high = _mm512_permutex2var_epi16(table[2], counts, table[3]);
    _mm512_mask_blend_epi16(is_high, low, high)
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn widen(bytes: &[u8]) -> __m512i {
    _mm512_cvtepu8_epi16(load_half(bytes))
}

/// A type without padding, of which every pattern of bits is a value.
trait Integer: Copy {}
impl Integer for u8 {}
impl Integer for i16 {}
impl Integer for u32 {}
impl Integer for i32 {}
impl Integer for u64 {}

#[inline]
#[target_feature(enable = "avx512f")]
fn load<T: Integer>(items: &[T]) -> __m512i {
    // SAFETY: the slice has been cut to the 64 bytes that are read.
    unsafe { _mm512_loadu_si512(items[..64 / size_of::<T>()].as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn load_half<T: Integer>(items: &[T]) -> __m256i {
    // SAFETY: the slice has been cut to the 32 bytes that are read.
    unsafe { _mm256_loadu_si256(items[..32 / size_of::<T>()].as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn store<T: Integer>(vector: __m512i, items: &mut [T]) {
    // SAFETY: the slice has been cut to the 64 bytes that are written, and any bits are integers.
    unsafe { _mm512_storeu_si512(items[..64 / size_of::<T>()].as_mut_ptr().cast(), vector) }
}
