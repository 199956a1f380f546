//! Listing eight poses at a time, for a patch of any size. Most lists are shorter than that, so a
//! board takes no branch on the length of its own.

use std::arch::x86_64::*;

use super::index::{Index, LANES};
use super::moves::{Moves, tag};
use super::page::{Number, Page};
use super::ply::Ply;
use super::scan::Tier;
use super::vectors::{load, store};
use crate::cast::narrow;
use crate::tiles::search::packing::packing;

/// Does what the plain `list_free` does, if the processor can. `moves` must have room for the longest
/// list of `index` on each of its boards.
#[inline(always)]
pub fn list_free<N: Number>(
    ply: &Ply,
    (tier, index): (&Tier, &Index),
    pages: (&Page<N>, &Page<N>),
    moves: &mut Moves,
) -> Option<usize> {
    assert!(moves.len + moves.boards.len() * index.longest + LANES <= moves.moves.len());
    let list = match ply.dimensions.blocks {
        1 => list_with::<N, true>,
        _ => list_with::<N, false>,
    };
    // SAFETY: the features were detected.
    (ply.processor.has_avx2()).then(|| unsafe { list(ply, (tier, index), pages, moves) })
}

/// With `ONE_BLOCK`, a board's free piles fit a vector.
#[target_feature(enable = "avx2,bmi2,popcnt")]
unsafe fn list_with<N: Number, const ONE_BLOCK: bool>(
    ply: &Ply,
    (tier, index): (&Tier, &Index),
    (page, ahead): (&Page<N>, &Page<N>),
    moves: &mut Moves,
) -> usize {
    let (dimensions, misses) = (ply.dimensions, narrow(tier.missed.len()));
    let way_bits = _mm256_set1_epi32(ply.patch.way_bits.cast_signed());
    let (free, rows) = (page.free.as_flattened(), &page.rows[..]);
    let (starts, poses) = (&index.starts[..], &index.poses[..]);
    let (found, keyed, mut len, mut listed) = (&mut moves.moves[..], tier.keyed, moves.len, 0);

    // SAFETY: see the module `beam`. The poses of an index are followed by a vector of poses, and
    // `list_free` has checked the room in `moves`.
    unsafe {
        for &board in &moves.boards {
            let tag = _mm256_set1_epi32(tag(board, misses).cast_signed());
            let (board, row) = (board as usize, board as usize * dimensions.row);
            if misses == 0 {
                ahead.prefetch(dimensions, board);
            }
            let in_slot = |slot: usize| rows.get_unchecked(row + slot).get();
            let key = in_slot(keyed[0].0) * keyed[0].1 + in_slot(keyed[1].0) * keyed[1].1;
            let (start, end) = (*starts.get_unchecked(key), *starts.get_unchecked(key + 1));
            listed += (end - start) as usize;
            // It is negative in the lanes that are past the end of the list.
            let mut remaining = _mm256_sub_epi32(
                _mm256_set1_epi32((end - start).cast_signed()),
                _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8),
            );
            let mut at = start as usize;
            loop {
                let pose = load(poses, at);
                let pile = _mm256_srlv_epi32(pose, way_bits);
                let nth = _mm256_srli_epi32::<5>(pile);
                let word = match ONE_BLOCK {
                    true => _mm256_permutevar8x32_epi32(load(free, 4 * board), nth),
                    false => {
                        let set = free.as_ptr().add(4 * dimensions.blocks * board);
                        _mm256_i32gather_epi32::<4>(set.cast(), nth)
                    }
                };
                // This shift brings the pile's bit to the sign.
                let shift = _mm256_andnot_si256(pile, _mm256_set1_epi32(31));
                let used = _mm256_xor_si256(word, _mm256_set1_epi32(-1));
                let dropped = _mm256_or_si256(_mm256_sllv_epi32(used, shift), remaining);
                let (order, count) = packing(dropped);
                let kept = _mm256_permutevar8x32_epi32(_mm256_or_si256(pose, tag), order);
                store(kept, found, len);
                len += count;
                at += 8;
                if at >= end as usize {
                    break;
                }
                remaining = _mm256_sub_epi32(remaining, _mm256_set1_epi32(8));
            }
        }
    }
    moves.len = len;
    listed
}
