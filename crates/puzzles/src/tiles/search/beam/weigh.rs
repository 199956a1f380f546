//! Listing the poses that each board has free, and scoring them without their lookaheads.
//!
//! A move's score takes each edge as if the others had different labels. The board that it leads
//! to gets the exact one.

use super::index::{Index, contains};
use super::moves::{MISSES_SHIFT, Moves, board_of, misses_of, pose_of, tag};
use super::page::{Number, Page};
use super::ply::Ply;
use super::scan::Tier;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use crate::cast::narrow;
use crate::tiles::model::Shape;

/// Adds each board's free poses that score at least `least`. Returns the total length of the lists
/// that it has read.
pub fn weigh<N: Number>(
    ply: &Ply,
    (tier, index): (&Tier, &Index),
    (page, ahead): (&Page<N>, &Page<N>),
    least: i32,
    moves: &mut Moves,
) -> usize {
    moves.make_room(moves.boards.len() * index.longest);
    #[cfg(target_arch = "x86_64")]
    if let Some(listed) = avx512::weigh(ply, (tier, index), (page, ahead), least, moves) {
        return listed;
    }
    let from = moves.len;
    let listed = list_free(ply, (tier, index), (page, ahead), moves);
    let (patch, row) = (ply.patch, ply.dimensions.row);
    let meets = |mv, side: usize, slot: usize| {
        let label = patch.edges[pose_of(mv) as usize][side % 8];
        patch.meet(page.rows[board_of(mv) * row + slot].get(), label)
    };
    for edge in &tier.missed {
        moves.sift(from, |mv, _| (mv, 0, !meets(mv, edge.side, edge.slot)));
    }
    for edge in &ply.visit.unkeyed {
        for mv in &mut moves.moves[from..moves.len] {
            *mv += u32::from(!meets(*mv, edge.side, edge.slot)) << MISSES_SHIFT;
        }
    }
    match patch.kinds.puzzle.shape() {
        Shape::Triangle => keep_scoring::<N, 3>(ply, page, moves, from, least),
        Shape::Square => keep_scoring::<N, 4>(ply, page, moves, from, least),
        Shape::Hexagon => keep_scoring::<N, 6>(ply, page, moves, from, least),
    }
    listed
}

/// Adds a move for each free pose in each board's list, and returns the total length of those lists.
fn list_free<N: Number>(
    ply: &Ply,
    (tier, index): (&Tier, &Index),
    (page, ahead): (&Page<N>, &Page<N>),
    moves: &mut Moves,
) -> usize {
    #[cfg(target_arch = "x86_64")]
    if let Some(listed) = avx2::list_free(ply, (tier, index), (page, ahead), moves) {
        return listed;
    }
    let (dimensions, way_bits) = (ply.dimensions, ply.patch.way_bits);
    let (found, misses) = (&mut moves.moves[..], narrow(tier.missed.len()));
    let (mut len, mut listed) = (moves.len, 0);
    for &board in &moves.boards {
        let (tag, board) = (tag(board, misses), board as usize);
        ahead.prefetch(dimensions, board);
        let free = &page.free[board * dimensions.blocks..][..dimensions.blocks];
        let poses = index.list(tier.key(|slot| page.rows[board * dimensions.row + slot].get()));
        for &pose in poses {
            found[len] = tag | pose;
            len += usize::from(contains(free, (pose >> way_bits) as usize));
        }
        listed += poses.len();
    }
    moves.len = len;
    listed
}

/// Scores the moves from position `from` on, and keeps those with at least `least`.
fn keep_scoring<N: Number, const SIDES: usize>(
    ply: &Ply,
    page: &Page<N>,
    moves: &mut Moves,
    from: usize,
    least: i32,
) {
    let falls = ply.visit.falls::<SIDES>();
    let (edges, accounts) = (&ply.patch.edges[..], &ply.prospects.accounts[..]);
    let (labels, left_falls) = (ply.patch.labels(), &ply.weights.left_falls[..]);
    let spare_falls = falls.map(|by| &ply.weights.spare_falls[by / 2][..]);
    let (heads, rows, row) = (&page.heads[..], &page.rows[..], ply.dimensions.row);
    let (favours, way_bits, price) = (ply.favours, ply.patch.way_bits, ply.weights.mismatch);
    ply.processor.run(
        #[inline(always)]
        move || {
            // SAFETY: see the module `beam`. An account is a label.
            moves.sift(from, |mv, _| unsafe {
                let (board, pose) = (board_of(mv), pose_of(mv) as usize);
                let (row, edges) = (rows.get_unchecked(board * row..), edges.get_unchecked(pose));
                let mut score = heads.get_unchecked(board).score
                    + favours.get_unchecked(pose >> way_bits)
                    - price * misses_of(mv).cast_signed();
                for side in 0..SIDES {
                    if falls[side] > 0 {
                        let label = usize::from(edges[side]);
                        let account = usize::from(*accounts.get_unchecked(label));
                        score += left_falls.get_unchecked(row.get_unchecked(label).get());
                        score += spare_falls[side]
                            .get_unchecked(row.get_unchecked(labels + account).get());
                    }
                }
                (mv, score, score >= least)
            })
        },
    )
}
