//! Making a child in one go. Its counts are those of its parent less a vector for each edge, and
//! its score gains the difference between the weights of the new counts and the old.

use std::any::Any;
use std::arch::x86_64::*;

use super::lookup::Lookup;
use crate::cast::narrow;
use crate::tiles::model::Shape;
use crate::tiles::search::beam::index::VECTOR_LABELS;
use crate::tiles::search::beam::moves::{Move, board_of, misses_of, pose_of};
use crate::tiles::search::beam::page::{Head, Number, Page};
use crate::tiles::search::beam::ply::Ply;
use crate::tiles::search::beam::tables::Tables;
use crate::tiles::search::beam::vectors::{load, store};

/// Does what the plain `copy_boards` does, unless the patch is too large. The heads of the children
/// must be there, from position `from` on.
#[inline(always)]
pub fn copy_boards<N: Number>(
    ply: &Ply,
    (offset, pose_bits): (i32, u32),
    (parents, moves): (&Page<N>, &[Move]),
    (children, from): (&mut Page<N>, usize),
) -> Option<()> {
    let parents: &Page<u8> = (parents as &dyn Any).downcast_ref()?;
    let children: &mut Page<u8> = (children as &mut dyn Any).downcast_mut()?;
    let copy = match ply.patch.kinds.puzzle.shape() {
        Shape::Triangle => copy_with::<3>,
        Shape::Square => copy_with::<4>,
        Shape::Hexagon => copy_with::<6>,
    };
    let tables = ply.tables?;
    // SAFETY: tables are made only for a processor on which the features were detected.
    unsafe {
        copy(
            ply,
            tables,
            (offset, pose_bits),
            (parents, moves),
            (children, from),
        )
    };
    Some(())
}

#[target_feature(enable = "avx512f,avx512bw,bmi2,popcnt")]
unsafe fn copy_with<const SIDES: usize>(
    ply: &Ply,
    tables: &Tables,
    (offset, pose_bits): (i32, u32),
    (parents, moves): (&Page<u8>, &[Move]),
    (children, from): (&mut Page<u8>, usize),
) {
    let (row, blocks, labels) = (
        ply.dimensions.row,
        ply.dimensions.blocks,
        ply.patch.labels(),
    );
    let left_worth = Lookup::new(&tables.left, ply.prospects.span);
    let spare_worth = Lookup::new(&tables.spare, ply.prospects.span);
    let taken = ply.visit.falls::<SIDES>().map(|fall| &tables.taken[fall]);
    let common = ply.weights.left_falls[0] * narrow::<i32, _>(ply.visit.takes.len()) - offset;
    let (price, opens, edges) = (
        ply.weights.mismatch,
        &ply.visit.opens[..],
        &ply.patch.edges[..],
    );
    let (favours, way_bits) = (ply.favours, ply.patch.way_bits);
    let (heads, free, rows) = (
        &parents.heads[..],
        parents.free.as_flattened(),
        &parents.rows[..],
    );
    let (new_free, new_rows) = (children.free.as_flattened_mut(), &mut children.rows[..]);
    let first_piles = _mm512_setr_epi64(0, 64, 128, 192, 256, 320, 384, 448);

    for ((child, &mv), new_head) in (from..).zip(moves).zip(&mut children.heads[from..]) {
        let (parent, pose, misses) = (board_of(mv), pose_of(mv), misses_of(mv));
        let (source, target, pile) = (parent * row, child * row, pose >> way_bits);
        // SAFETY: see the module `beam`. What a store spoils past the end of a row is the next row,
        // which is written later, or the overhang.
        unsafe {
            let edges = edges.get_unchecked(pose as usize);
            let old: [__m256i; 2] = [load(rows, source), load(rows, source + labels)];
            let mut new = old;
            for side in 0..SIDES {
                let [left, spare] = &taken[side][usize::from(edges[side]) % VECTOR_LABELS];
                new[0] = _mm256_subs_epu8(new[0], load(&left[..], 0));
                new[1] = _mm256_subs_epu8(new[1], load(&spare[..], 0));
            }
            let mut at = 0;
            while at < row {
                store(load::<__m512i, _>(rows, source + at), new_rows, target + at);
                at += 64;
            }
            store(new[0], new_rows, target);
            store(new[1], new_rows, target + labels);
            for edge in opens {
                *new_rows.get_unchecked_mut(target + edge.slot) =
                    u8::new(edges[edge.side % 8].into());
            }

            // A shift by 64 or more, or by less than nothing, leaves no bit.
            let shifts = _mm512_sub_epi64(_mm512_set1_epi64(pile.into()), first_piles);
            let bit = _mm512_sllv_epi64(_mm512_set1_epi64(1), shifts);
            if blocks == 1 {
                let rest = _mm256_xor_si256(load(free, 4 * parent), _mm512_castsi512_si256(bit));
                store(rest, new_free, 4 * child);
            } else {
                store(
                    _mm512_xor_si512(load(free, 8 * parent), bit),
                    new_free,
                    8 * child,
                );
            }

            let change = |worth: &Lookup, nth: usize| {
                let before = worth.of(_mm512_cvtepu8_epi16(old[nth]));
                _mm512_sub_epi16(worth.of(_mm512_cvtepu8_epi16(new[nth])), before)
            };
            let changes = _mm512_add_epi16(change(&left_worth, 0), change(&spare_worth, 1));
            let gain = _mm512_reduce_add_epi32(_mm512_madd_epi16(changes, _mm512_set1_epi16(1)));
            let (head, favour) = (
                heads.get_unchecked(parent),
                favours.get_unchecked(pile as usize),
            );
            *new_head = Head {
                trail: head.trail.then(pose, pose_bits),
                score: head.score + favour + gain + common - price * misses.cast_signed(),
                mismatches: head.mismatches + misses,
            };
        }
    }
}
