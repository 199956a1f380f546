//! Weighing sixteen poses at a time.
//!
//! What an edge of each label would gain on a board fits one vector if the edge is closed, and
//! another if it is left open. One permutation of the two looks up two sides of sixteen poses.
//!
//! ```text
//!   gains   2 x 32 x 16 bits   | closed: label 0, label 1 ... | open: label 0, label 1 ...
//!   a pair  16 x 2 x 16 bits   | pose 0: one side, the next | pose 1 ...
//! ```

use std::any::Any;
use std::arch::x86_64::*;

use super::lookup::Lookup;
use crate::cast::narrow;
use crate::tiles::search::beam::index::{Index, LANES, VECTOR_LABELS};
use crate::tiles::search::beam::moves::{MISSES_SHIFT, Moves, TIE_BITS, TIE_FACTOR, tag};
use crate::tiles::search::beam::page::{Number, Page};
use crate::tiles::search::beam::ply::Ply;
use crate::tiles::search::beam::scan::{SideSlot, Tier};
use crate::tiles::search::beam::tables::Tables;
use crate::tiles::search::beam::vectors::{load, store};

/// Does what the plain `weigh` does, unless the patch is too large. `moves` must have room for the
/// longest list of `index` on each of its boards.
#[inline(always)]
pub fn weigh<N: Number>(
    ply: &Ply,
    (tier, index): (&Tier, &Index),
    (page, ahead): (&Page<N>, &Page<N>),
    least: i32,
    moves: &mut Moves,
) -> Option<usize> {
    let page: &Page<u8> = (page as &dyn Any).downcast_ref()?;
    let ahead: &Page<u8> = (ahead as &dyn Any).downcast_ref()?;
    assert!(moves.len + moves.boards.len() * index.longest + LANES <= moves.moves.len());
    let all_meet = tier.missed.is_empty() && ply.visit.unkeyed.is_empty();
    let weigh = match (ply.patch.sides(), all_meet) {
        (..=4, true) => weigh_with::<2, true>,
        (..=4, false) => weigh_with::<2, false>,
        (_, true) => weigh_with::<3, true>,
        (_, false) => weigh_with::<3, false>,
    };
    // SAFETY: tables are made only for a processor on which the features were detected.
    Some(unsafe { weigh(ply, ply.tables?, (tier, index), (page, ahead), least, moves) })
}

/// For tiles with this many `PAIRS` of sides. With `ALL_MEET`, no listed pose has a mismatch.
#[target_feature(enable = "avx512f,avx512bw,bmi2,popcnt")]
unsafe fn weigh_with<const PAIRS: usize, const ALL_MEET: bool>(
    ply: &Ply,
    tables: &Tables,
    (tier, index): (&Tier, &Index),
    (page, ahead): (&Page<u8>, &Page<u8>),
    least: i32,
    moves: &mut Moves,
) -> usize {
    let (dimensions, labels, span) = (ply.dimensions, ply.patch.labels(), ply.prospects.span);
    let left_falls = Lookup::new(&tables.left_falls, span);
    let closed_falls = Lookup::new(&tables.spare_falls[0], span);
    let open_falls = Lookup::new(&tables.spare_falls[1], span);
    // For each pair: the lanes whose side takes an edge, and what leads an open one to its gains.
    let (mut taken, mut open) = ([0u32; PAIRS], [0i32; PAIRS]);
    for &(side, is_open) in &ply.visit.takes {
        taken[side / 2] |= 0x5555_5555 << (side % 2);
        open[side / 2] |= (32 * i32::from(is_open)) << (16 * (side % 2));
    }
    let (missed, unkeyed) = (&tier.missed[..], &ply.visit.unkeyed[..]);
    let misses: u32 = narrow(missed.len());
    let paid = ply.weights.mismatch * misses.cast_signed();
    let mismatch = _mm512_set1_epi32(ply.weights.mismatch);
    let one_miss = _mm512_set1_epi32(1 << MISSES_SHIFT);
    let way_bits = _mm512_set1_epi32(ply.patch.way_bits.cast_signed());
    let (least, one) = (_mm512_set1_epi32(least), _mm512_set1_epi32(1));
    let (heads, free, rows) = (&page.heads[..], page.free.as_flattened(), &page.rows[..]);
    let (starts, poses, favours) = (&index.starts[..], &index.poses[..], &index.favours[..]);
    let pairs = index.pairs.each_ref().map(Vec::as_slice);
    let (found, scores) = (&mut moves.moves[..], &mut moves.scores[..]);
    let (keyed, mut len, mut listed) = (tier.keyed, moves.len, 0);

    // SAFETY: see the module `beam`. A row is followed by the overhang, and the columns of an index
    // by a vector. `weigh` has checked the room in `moves`.
    unsafe {
        let accounts = load(&tables.accounts[..], 0);
        for &board in &moves.boards {
            let tag = _mm512_set1_epi32(tag(board, misses).cast_signed());
            let (board, row) = (board as usize, board as usize * dimensions.row);
            if misses == 0 {
                ahead.prefetch(dimensions, board);
            }
            let in_slot = |slot: usize| usize::from(*rows.get_unchecked(row + slot));
            let key = in_slot(keyed[0].0) * keyed[0].1 + in_slot(keyed[1].0) * keyed[1].1;
            let mut at = *starts.get_unchecked(key) as usize;
            let end = *starts.get_unchecked(key + 1) as usize;
            listed += end - at;

            let left = left_falls.of(_mm512_cvtepu8_epi16(load(rows, row)));
            let spare = _mm512_cvtepu8_epi16(load(rows, row + labels));
            let spare = _mm512_permutexvar_epi16(accounts, spare);
            let if_closed = _mm512_add_epi16(left, closed_falls.of(spare));
            let if_open = _mm512_add_epi16(left, open_falls.of(spare));
            let free = match dimensions.blocks {
                1 => _mm512_castsi256_si512(load(free, 4 * board)),
                _ => load(free, 8 * board),
            };
            let base = _mm512_set1_epi32(heads.get_unchecked(board).score - paid);
            loop {
                let pose = load(poses, at);
                let pile = _mm512_srlv_epi32(pose, way_bits);
                let word = _mm512_permutexvar_epi32(_mm512_srli_epi32::<5>(pile), free);
                #[expect(clippy::cast_possible_truncation, reason = "there are 16 lanes")]
                let lanes = _bzhi_u32(!0, (end - at).min(LANES) as u32) as u16;
                let mut kept =
                    _mm512_mask_test_epi32_mask(lanes, _mm512_rorv_epi32(word, pile), one);

                // Three falls fit in 16 bits.
                let mut gain = _mm512_setzero_si512();
                for pair in 0..PAIRS {
                    let sides =
                        _mm512_or_si512(load(pairs[pair], at), _mm512_set1_epi32(open[pair]));
                    let own =
                        _mm512_maskz_permutex2var_epi16(taken[pair], if_closed, sides, if_open);
                    gain = _mm512_add_epi16(gain, own);
                }
                let gain = _mm512_madd_epi16(gain, _mm512_set1_epi16(1));
                let mut score = _mm512_add_epi32(_mm512_add_epi32(base, load(favours, at)), gain);
                let mut tagged = _mm512_or_si512(pose, tag);
                if !ALL_MEET {
                    let differing = |edge: &SideSlot| {
                        let partners = tables.partners[in_slot(edge.slot) % VECTOR_LABELS];
                        let partners = _mm512_set1_epi32(partners.cast_signed());
                        let shift =
                            _mm512_set1_epi32(if edge.side.is_multiple_of(2) { 0 } else { 16 });
                        let label = _mm512_srlv_epi32(load(pairs[edge.side / 2], at), shift);
                        _mm512_testn_epi32_mask(_mm512_rorv_epi32(partners, label), one)
                    };
                    for edge in missed {
                        kept &= differing(edge);
                    }
                    for edge in unkeyed {
                        let missing = differing(edge);
                        score = _mm512_mask_sub_epi32(score, missing, score, mismatch);
                        tagged = _mm512_mask_add_epi32(tagged, missing, tagged, one_miss);
                    }
                }
                let kept = _mm512_mask_cmpge_epi32_mask(kept, score, least);
                store(compress(kept, tagged), found, len);
                store(compress(kept, score), scores, len);
                len += kept.count_ones() as usize;
                at += LANES;
                if at >= end {
                    break;
                }
            }
        }
    }
    moves.len = len;
    listed
}

/// Does what the plain `keep_ranked` does. The tables show that the processor can.
pub fn keep_ranked(_: &Tables, moves: &mut Moves, from: usize, least: i32) {
    #[target_feature(enable = "avx512f,bmi2,popcnt")]
    fn keep(moves: &mut Moves, from: usize, least: i32) {
        let (end, mut len) = (moves.len, from);
        let (found, scores) = (
            &mut moves.moves[..end + LANES],
            &mut moves.scores[..end + LANES],
        );
        let (factor, least) = (
            _mm512_set1_epi32(TIE_FACTOR.cast_signed()),
            _mm512_set1_epi32(least),
        );
        for at in (from..end).step_by(LANES) {
            let lanes = narrow(_bzhi_u32(!0, narrow((end - at).min(LANES))));
            // SAFETY: `len` is at most `at`, and the columns reach a vector past `end`.
            unsafe {
                let (mv, score) = (load(found, at), load(scores, at));
                let tie = _mm512_srli_epi32::<{ 32 - TIE_BITS }>(_mm512_mullo_epi32(mv, factor));
                let rank = _mm512_or_si512(_mm512_slli_epi32::<TIE_BITS>(score), tie);
                let kept = _mm512_mask_cmpge_epi32_mask(lanes, rank, least);
                store(compress(kept, mv), found, len);
                store(compress(kept, rank), scores, len);
                len += kept.count_ones() as usize;
            }
        }
        moves.len = len;
    }
    // SAFETY: tables are made only for a processor on which the features were detected.
    unsafe { keep(moves, from, least) }
}

/// The `kept` lanes, moved to the front. The form that zeroes the other lanes waits for an unrelated
/// register on AMD.
#[inline]
#[target_feature(enable = "avx512f")]
fn compress(kept: u16, vector: __m512i) -> __m512i {
    _mm512_mask_compress_epi32(vector, kept, vector)
}
