//! Making the boards that moves lead to, and making them ready for the next cell.

use super::index::{BLOCK_PILES, toggle};
use super::lookahead::count_fits;
use super::moves::{Move, board_of, misses_of, pose_of};
use super::page::{Dimensions, Head, MOST_BOARDS, Number, OVERHANG, Page};
use super::ply::Ply;
use super::scan::{SideSlot, Visit};
use super::weights::Weights;
use crate::tiles::model::Shape;

/// What follows a step.
#[derive(Clone, Copy, Debug)]
pub struct Next<'a> {
    pub visit: Option<&'a Visit>,
    /// The weights from now on, if they change.
    pub weights: Option<&'a Weights>,
    /// What is taken off every score, which keeps the scores small.
    pub offset: i32,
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
    ply.processor.run(
        #[inline(always)]
        || copy_boards(ply, next, (parents, moves), children),
    );
    match ply.patch.kinds.puzzle.shape() {
        Shape::Triangle => take_edges::<N, 3>(ply, moves, children, from),
        Shape::Square => take_edges::<N, 4>(ply, moves, children, from),
        Shape::Hexagon => take_edges::<N, 6>(ply, moves, children, from),
    }
    note_edges(ply, moves, children, from);
    if ply.patch.has_copies {
        restore_copies(ply, moves, children, from);
    }
    if let Some(weights) = next.weights {
        for (head, row) in boards(ply, (&mut children.heads, &mut children.rows), from) {
            head.score += reweighed(ply, weights, head, row);
        }
    }
    if let Some(visit) = next.visit {
        let weights = next.weights.unwrap_or(ply.weights);
        prepare(
            &Ply {
                visit,
                weights,
                ..*ply
            },
            children,
            from,
        );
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

/// Copies the boards, with each move's pile taken and its mismatches paid for.
#[inline(always)]
fn copy_boards<N: Number>(
    ply: &Ply,
    next: &Next,
    (parents, moves): (&Page<N>, &[Move]),
    children: &mut Page<N>,
) {
    let (Dimensions { row, blocks, .. }, from) = (ply.dimensions, children.heads.len());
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
    children.heads.resize(from + moves.len(), Head::default());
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
    let mut falls = [0; SIDES];
    for &(side, is_open) in &ply.visit.takes {
        falls[side] = 1 + usize::from(is_open);
    }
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

/// Stores the open edges and the lookaheads of the moves, and judges the edges that touch their own
/// tile.
#[inline(never)]
fn note_edges<N: Number>(ply: &Ply, moves: &[Move], page: &mut Page<N>, from: usize) {
    let (patch, visit, price) = (ply.patch, ply.visit, ply.weights.mismatch);
    let all_edges = &patch.edges[..];
    let edges = moves.iter().map(|&mv| &all_edges[pose_of(mv) as usize]);
    let (heads, rows) = (&mut page.heads[..], &mut page.rows[..]);
    for &SideSlot { side, slot } in &visit.opens {
        for (edges, (_, row)) in edges.clone().zip(boards(ply, (heads, rows), from)) {
            row[slot] = N::new(edges[side % 8].into());
        }
    }
    for &(one, other) in &visit.loops {
        for (edges, (head, _)) in edges.clone().zip(boards(ply, (heads, rows), from)) {
            let misses = !patch.meet(edges[one].into(), edges[other]);
            head.mismatches += u32::from(misses);
            head.score -= price * i32::from(misses);
        }
    }
    for lookahead in &visit.lookaheads {
        let Some(slot) = lookahead.slot else { continue };
        let mut counts = [0; MOST_BOARDS];
        let items = (from..from + moves.len()).zip(moves).zip(&mut counts);
        count_fits(ply, lookahead, page, items, |own, count| *own = count);
        let boards = boards(ply, (&mut page.heads, &mut page.rows), from);
        for (&count, (head, row)) in counts.iter().zip(boards) {
            row[slot] = N::new(count);
            head.score += ply.weights.far[count];
        }
    }
}

/// Counts the copies that the moves take, and frees the piles again that are not used up.
fn restore_copies<N: Number>(ply: &Ply, moves: &[Move], page: &mut Page<N>, from: usize) {
    for (board, &mv) in (from..).zip(moves) {
        let pile = (pose_of(mv) >> ply.patch.way_bits) as usize;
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

/// By how much a board's score changes from the step's weights to `new` ones.
#[inline(always)]
pub fn reweighed<N: Number>(ply: &Ply, new: &Weights, head: &Head, row: &[N]) -> i32 {
    let (old, labels) = (ply.weights, ply.patch.labels());
    let change = |counts: &[N], old: &[i32], new: &[i32]| -> i32 {
        let old = &old[..new.len()];
        counts.iter().map(|it| new[it.get()] - old[it.get()]).sum()
    };
    change(&row[..labels], &old.left, &new.left)
        + change(&row[labels..2 * labels], &old.spare, &new.spare)
        - (new.mismatch - old.mismatch) * head.mismatches.cast_signed()
}

/// Does what all moves of the step have in common, to the boards from position `from` on: the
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
