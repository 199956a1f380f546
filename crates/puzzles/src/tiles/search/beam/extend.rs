//! Making the boards that moves lead to, and making them ready for the next cell.

#[cfg(target_arch = "x86_64")]
use super::avx512;
use super::index::{BLOCK_PILES, toggle};
use super::lookahead::count_fits;
use super::moves::{Move, board_of, misses_of, pose_of};
use super::page::{Dimensions, Head, Number, OVERHANG, Page};
use super::ply::Ply;
use super::scan::{SideSlot, Visit};
use super::weights::Reweighing;
use crate::tiles::model::Shape;

/// What follows a ply.
#[derive(Clone, Copy, Debug)]
pub struct Next<'a> {
    pub visit: Option<&'a Visit>,
    /// The change of weights, if there is one.
    pub reweighing: Option<&'a Reweighing>,
    /// What is taken off every score, which keeps the scores small.
    pub offset: i32,
    /// The bits of a pose in a trail.
    pub pose_bits: u32,
}

/// Adds to `children` the boards that `moves` make of `parents`. It must have room for them.
pub fn extend<N: Number>(
    ply: &Ply,
    next: &Next,
    (parents, moves): (&Page<N>, &[Move]),
    children: &mut Page<N>,
) {
    let from = children.heads.len();
    assert!(from + moves.len() <= ply.dimensions.boards);
    children.heads.resize(from + moves.len(), Head::default());
    copy_boards(ply, next, (parents, moves), (children, from));
    judge_loops(ply, moves, children, from);
    keep_lookaheads(ply, (parents, moves), children, from);
    if ply.patch.has_copies {
        restore_copies(ply, moves, children, from);
    }
    children.note_free_piles(from);
    if let Some(reweighing) = next.reweighing {
        let counts = 2 * ply.patch.labels();
        for (head, row) in boards(ply, (&mut children.heads, &mut children.rows), from) {
            head.score += reweighing.change(head.mismatches, &row[..counts]);
        }
    }
    if let Some(visit) = next.visit {
        let weights = next.reweighing.map_or(ply.weights, |it| &it.weights);
        let following = Ply {
            visit,
            weights,
            ..*ply
        };
        prepare(&following, children, from);
    }
}

/// The heads and rows of the boards from position `from` on.
#[inline(always)]
fn boards<'a, N>(
    ply: &Ply,
    (heads, rows): (&'a mut [Head], &'a mut [N]),
    from: usize,
) -> impl Iterator<Item = (&'a mut Head, &'a mut [N])> + use<'a, N> {
    let rows = rows[from * ply.dimensions.row..].chunks_exact_mut(ply.dimensions.row);
    heads[from..].iter_mut().zip(rows)
}

/// Copies the boards to position `from` on, with each move's tile laid and its mismatches paid for.
fn copy_boards<N: Number>(
    ply: &Ply,
    next: &Next,
    (parents, moves): (&Page<N>, &[Move]),
    (children, from): (&mut Page<N>, usize),
) {
    #[cfg(target_arch = "x86_64")]
    if avx512::copy_boards(
        ply,
        (next.offset, next.pose_bits),
        (parents, moves),
        (children, from),
    )
    .is_some()
    {
        return;
    }
    ply.processor.run(
        #[inline(always)]
        || copy_and_take_piles(ply, next, (parents, moves), (children, from)),
    );
    match ply.patch.kinds.puzzle.shape() {
        Shape::Triangle => take_edges::<N, 3>(ply, moves, children, from),
        Shape::Square => take_edges::<N, 4>(ply, moves, children, from),
        Shape::Hexagon => take_edges::<N, 6>(ply, moves, children, from),
    }
    for &SideSlot { side, slot } in &ply.visit.opens {
        let boards = boards(ply, (&mut children.heads, &mut children.rows), from);
        for (&mv, (_, row)) in moves.iter().zip(boards) {
            row[slot] = N::new(ply.patch.edges[pose_of(mv) as usize][side % 8].into());
        }
    }
}

#[inline(always)]
fn copy_and_take_piles<N: Number>(
    ply: &Ply,
    next: &Next,
    (parents, moves): (&Page<N>, &[Move]),
    (children, from): (&mut Page<N>, usize),
) {
    let Dimensions { row, blocks, .. } = ply.dimensions;
    let (way_bits, rows) = (ply.patch.way_bits, &parents.rows[..]);
    let pile_of = move |mv| (pose_of(mv) >> way_bits) as usize;
    let copies = &mut children.rows[from * row..];
    if row <= OVERHANG {
        // A copy of a constant length needs no call. What it spoils is written next.
        for (child, &mv) in moves.iter().enumerate() {
            // SAFETY: see the module `beam`. The rows of a page are followed by the overhang.
            unsafe {
                let source = rows
                    .get_unchecked(board_of(mv) * row..)
                    .get_unchecked(..OVERHANG);
                let target = copies
                    .get_unchecked_mut(child * row..)
                    .get_unchecked_mut(..OVERHANG);
                target.copy_from_slice(source);
            }
        }
    } else {
        for (copy, &mv) in copies.chunks_exact_mut(row).zip(moves) {
            copy.copy_from_slice(&rows[board_of(mv) * row..][..row]);
        }
    }
    let (free, copies) = (&parents.free[..], &mut children.free[from * blocks..]);
    if blocks == 1 {
        for (copy, &mv) in copies.chunks_exact_mut(1).zip(moves) {
            copy[0] = free[board_of(mv)];
            toggle(copy, pile_of(mv) % BLOCK_PILES);
        }
    } else {
        for (copy, &mv) in copies.chunks_exact_mut(blocks).zip(moves) {
            copy.copy_from_slice(&free[board_of(mv) * blocks..][..blocks]);
            toggle(copy, pile_of(mv));
        }
    }
    let (heads, favours, price) = (&parents.heads[..], ply.favours, ply.weights.mismatch);
    let (offset, pose_bits) = (next.offset, next.pose_bits);
    for (copy, &mv) in children.heads[from..].iter_mut().zip(moves) {
        let (head, misses) = (&heads[board_of(mv)], misses_of(mv));
        *copy = Head {
            trail: head.trail.then(pose_of(mv), pose_bits),
            score: head.score + favours[pile_of(mv)] - offset - price * misses.cast_signed(),
            mismatches: head.mismatches + misses,
        };
    }
}

/// Takes the edges of each move's tile from the supply, one after another.
#[inline(never)]
fn take_edges<N: Number, const SIDES: usize>(
    ply: &Ply,
    moves: &[Move],
    page: &mut Page<N>,
    from: usize,
) {
    let falls = ply.visit.falls::<SIDES>();
    let (edges, accounts) = (&ply.patch.edges[..], &ply.prospects.accounts[..]);
    let (labels, left_falls) = (ply.patch.labels(), &ply.weights.left_falls[..]);
    let spare_falls = falls.map(|by| &ply.weights.spare_falls[by / 2][..]);
    let boards = boards(ply, (&mut page.heads, &mut page.rows), from);
    for (&mv, (head, row)) in moves.iter().zip(boards) {
        let mut gain = 0;
        // SAFETY: see the module `beam`. An account is a label.
        unsafe {
            let edges = edges.get_unchecked(pose_of(mv) as usize);
            for side in 0..SIDES {
                if falls[side] > 0 {
                    let label = usize::from(edges[side]);
                    let left = row.get_unchecked_mut(label);
                    gain += left_falls.get_unchecked(left.get());
                    *left = N::new(left.get().saturating_sub(1));
                    let account = usize::from(*accounts.get_unchecked(label));
                    let spare = row.get_unchecked_mut(labels + account);
                    gain += spare_falls[side].get_unchecked(spare.get());
                    *spare = N::new(spare.get().saturating_sub(falls[side]));
                }
            }
        }
        head.score += gain;
    }
}

/// Judges the edges that touch their own tile.
fn judge_loops<N: Number>(ply: &Ply, moves: &[Move], page: &mut Page<N>, from: usize) {
    for &(one, other) in &ply.visit.loops {
        for (&mv, head) in moves.iter().zip(&mut page.heads[from..]) {
            let edges = &ply.patch.edges[pose_of(mv) as usize];
            let misses = !ply.patch.meet(edges[one].into(), edges[other]);
            head.mismatches += u32::from(misses);
            head.score -= ply.weights.mismatch * i32::from(misses);
        }
    }
}

/// Stores the counts of the lookaheads to later cells, which stay in the score until their turn.
fn keep_lookaheads<N: Number>(
    ply: &Ply,
    (parents, moves): (&Page<N>, &[Move]),
    children: &mut Page<N>,
    from: usize,
) {
    for lookahead in &ply.visit.lookaheads {
        let Some(slot) = lookahead.slot else { continue };
        let boards = boards(ply, (&mut children.heads, &mut children.rows), from);
        count_fits(
            ply,
            lookahead,
            parents,
            moves.iter().zip(boards),
            |(head, row), count| {
                row[slot] = N::new(count);
                head.score += ply.weights.far[count];
            },
        );
    }
}

/// Counts the copies that the moves take, and frees the piles again that are not used up.
fn restore_copies<N: Number>(ply: &Ply, moves: &[Move], page: &mut Page<N>, from: usize) {
    for (board, &mv) in (from..).zip(moves) {
        let pile = ply.pile_of(mv);
        page.heads[board].score -= ply.favour_lost(pile, &page.rows[board * ply.dimensions.row..]);
        let is_left = match ply.scan.counters[pile] {
            Some(slot) => {
                let copies = &mut page.rows[board * ply.dimensions.row + slot];
                *copies = N::new(copies.get() - 1);
                copies.get() > 0
            }
            None => ply.patch.piles[pile].copies > 1,
        };
        if is_left {
            toggle(&mut page.free[board * ply.dimensions.blocks..], pile);
        }
    }
}

/// Does what all moves of the ply have in common, to the boards from position `from` on: the
/// edges around its cell are no longer wanted, and the lookaheads for it have had their use.
#[inline(never)]
pub fn prepare<N: Number>(ply: &Ply, page: &mut Page<N>, from: usize) {
    let (visit, labels) = (ply.visit, ply.patch.labels());
    let (accounts, spare_falls) = (&ply.prospects.accounts[..], &ply.weights.spare_falls[0][..]);
    let (heads, rows) = (&mut page.heads[..], &mut page.rows[..]);
    for &(slot, label) in &visit.fixed {
        boards(ply, (heads, rows), from).for_each(|(_, row)| row[slot] = N::new(label.into()));
    }
    for &slot in &visit.expired {
        for (head, row) in boards(ply, (heads, rows), from) {
            head.score -= ply.weights.far[row[slot].get()];
        }
    }
    for &SideSlot { slot, .. } in &visit.closes {
        for (head, row) in boards(ply, (heads, rows), from) {
            // SAFETY: see the module `beam`. An account is a label.
            let spare = unsafe {
                let account = accounts.get_unchecked(row.get_unchecked(slot).get());
                row.get_unchecked_mut(labels + usize::from(*account))
            };
            // A count that was held at 0 comes back too high.
            let more = (spare.get() + 1).min(spare_falls.len() - 1);
            *spare = N::new(more);
            head.score -= spare_falls[more];
        }
    }
}
