//! Counting what could still lie in a neighbour of the cell, once two of its edges are known.

use super::index::contains;
use super::moves::{Move, pose_of};
use super::page::{Count, Page};
use super::scan::Lookahead;
use super::step::Step;
use super::weights::MOST_COUNTED;

/// Each of `items` is a board of `page`, a move with the pose for the cell, and something that
/// `take` is given with the count.
#[inline(always)]
pub fn count_fits<'a, C: Count, T>(
    step: &Step,
    lookahead: &Lookahead,
    page: &Page<C>,
    items: impl Iterator<Item = ((usize, &'a Move), T)>,
    mut take: impl FnMut(T, usize),
) {
    let (row, blocks, labels) = (step.layout.row, step.layout.blocks, step.patch.labels());
    let (others, edges) = (&page.rows[lookahead.other..], &step.patch.edges[..]);
    let (free, side) = (&page.free[..], lookahead.side % 8);
    let key = move |board: usize, of: Move| {
        // SAFETY: see the module `beam`.
        let (other, edges) = unsafe {
            let edges = edges.get_unchecked(pose_of(of) as usize);
            (others.get_unchecked(board * row), edges)
        };
        other.get() * labels + usize::from(edges[side])
    };
    let sets = &step.scan.sets[lookahead.index][..];
    if sets.is_empty() {
        let index = &step.scan.indexes[lookahead.index];
        for ((board, &of), item) in items {
            let piles = index.list(key(board, of)).iter();
            let piles = piles.map(|pose| (pose >> step.patch.way_bits) as usize);
            let count = piles.filter(|&pile| contains(&free[board * blocks..], pile));
            take(item, count.count().min(MOST_COUNTED));
        }
        return;
    }
    step.processor.run(
        #[inline(always)]
        move || {
            for ((board, &of), item) in items {
                // SAFETY: see the module `beam`. There is a set for each key of labels, and where
                // there are sets, a board has one block.
                let (set, free) = unsafe {
                    (
                        sets.get_unchecked(key(board, of)),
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
