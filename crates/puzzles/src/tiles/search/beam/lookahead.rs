//! Counting what could still lie in a neighbour of the cell, once two of its edges are known.

use super::index::contains;
use super::moves::{Move, pose_of};
use super::page::{Number, Page};
use super::ply::Ply;
use super::scan::Lookahead;
use super::weights::MOST_COUNTED;

/// Each of `items` is a board of `page`, a move with the pose for the cell, and something that
/// `take` is given with the count.
#[inline(always)]
pub fn count_fits<'a, N: Number, T>(
    ply: &Ply,
    lookahead: &Lookahead,
    page: &Page<N>,
    items: impl Iterator<Item = ((usize, &'a Move), T)>,
    mut take: impl FnMut(T, usize),
) {
    let (row, blocks, labels) = (
        ply.dimensions.row,
        ply.dimensions.blocks,
        ply.patch.labels(),
    );
    let (others, edges) = (&page.rows[lookahead.other..], &ply.patch.edges[..]);
    let (free, side) = (&page.free[..], lookahead.side % 8);
    let key = move |board: usize, mv: Move| {
        // SAFETY: see the module `beam`.
        let (other, edges) = unsafe {
            let edges = edges.get_unchecked(pose_of(mv) as usize);
            (others.get_unchecked(board * row), edges)
        };
        other.get() * labels + usize::from(edges[side])
    };
    let sets = &ply.scan.sets[lookahead.index][..];
    if sets.is_empty() {
        let index = &ply.scan.indexes[lookahead.index];
        for ((board, &mv), item) in items {
            let piles = index.list(key(board, mv)).iter();
            let piles = piles.map(|pose| (pose >> ply.patch.way_bits) as usize);
            let count = piles.filter(|&pile| contains(&free[board * blocks..], pile));
            take(item, count.count().min(MOST_COUNTED));
        }
        return;
    }
    ply.processor.run(
        #[inline(always)]
        move || {
            for ((board, &mv), item) in items {
                // SAFETY: see the module `beam`. There is a set for each key of labels, and where
                // there are sets, a board has one block.
                let (set, free) = unsafe {
                    (
                        sets.get_unchecked(key(board, mv)),
                        free.get_unchecked(board),
                    )
                };
                let count: u32 = (0..4)
                    .map(|word| (set[word] & free[word]).count_ones())
                    .sum();
                take(item, (count as usize).min(MOST_COUNTED));
            }
        },
    );
}
