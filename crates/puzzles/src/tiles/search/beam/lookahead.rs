//! Counting what could still lie in a neighbour of the cell, once two of its edges are known.

use super::index::contains;
use super::moves::{Move, board_of, pose_of};
use super::page::{Number, Page};
use super::ply::Ply;
use super::scan::Lookahead;
use super::weights::MOST_COUNTED;

/// Each of `items` is a move of `page`, and something that `take` is given with that move's count.
/// Returns the highest count.
#[inline(always)]
pub fn count_fits<'a, N: Number, T>(
    ply: &Ply,
    lookahead: &Lookahead,
    page: &Page<N>,
    items: impl Iterator<Item = (&'a Move, T)>,
    take: impl Fn(T, usize),
) -> usize {
    let (row, blocks, labels) = (
        ply.dimensions.row,
        ply.dimensions.blocks,
        ply.patch.labels(),
    );
    let (others, edges) = (&page.rows[lookahead.other..], &ply.patch.edges[..]);
    let (free, side, mut most) = (&page.free[..], lookahead.side % 8, 0);
    let key = move |mv: Move| {
        // SAFETY: see the module `beam`.
        let (other, edges) = unsafe {
            let edges = edges.get_unchecked(pose_of(mv) as usize);
            (others.get_unchecked(board_of(mv) * row), edges)
        };
        other.get() * labels + usize::from(edges[side])
    };
    let sets = &ply.scan.sets[lookahead.index][..];
    if sets.is_empty() {
        let index = &ply.scan.indexes[lookahead.index];
        for (&mv, item) in items {
            let piles = index.list(key(mv)).iter().map(|&pose| ply.pile_of(pose));
            let fitting = piles.filter(|&pile| contains(&free[board_of(mv) * blocks..], pile));
            let count = fitting.count().min(MOST_COUNTED);
            take(item, count);
            most = most.max(count);
        }
        return most;
    }
    ply.processor.run(
        #[inline(always)]
        move || {
            let mut most = 0;
            for (&mv, item) in items {
                // SAFETY: see the module `beam`. There is a set for each key of labels, and where
                // there are sets, a board has one block.
                let (set, free) = unsafe {
                    (
                        sets.get_unchecked(key(mv)),
                        free.get_unchecked(board_of(mv)),
                    )
                };
                let words = (0..4).map(|word| (set[word] & free[word]).count_ones());
                let count = (words.sum::<u32>() as usize).min(MOST_COUNTED);
                take(item, count);
                most = most.max(count);
            }
            most
        },
    )
}
