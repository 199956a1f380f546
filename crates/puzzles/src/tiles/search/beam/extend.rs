//! Making the boards that moves lead to, and making them ready for the next cell.

use super::index::{BLOCK_PILES, toggle};
use super::lookahead::count_fits;
use super::moves::{Move, board_of, misses_of, pose_of};
use super::page::{Count, Head, Layout, MOST_BOARDS, OVERHANG, Page};
use super::scan::{Edge, Visit};
use super::step::Step;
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
pub fn extend<C: Count>(
    step: &Step,
    next: &Next,
    (parents, moves): (&Page<C>, &[Move]),
    children: &mut Page<C>,
) {
    let from = children.heads.len();
    assert!(from + moves.len() <= step.layout.boards);
    step.processor.run(
        #[inline(always)]
        || copy_boards(step, next, (parents, moves), children),
    );
    match step.patch.kinds.puzzle.shape() {
        Shape::Triangle => take_edges::<C, 3>(step, moves, children, from),
        Shape::Square => take_edges::<C, 4>(step, moves, children, from),
        Shape::Hexagon => take_edges::<C, 6>(step, moves, children, from),
    }
    note_edges(step, moves, children, from);
    if step.patch.has_copies {
        restore_copies(step, moves, children, from);
    }
    if let Some(weights) = next.weights {
        for (head, row) in boards(step, (&mut children.heads, &mut children.rows), from) {
            head.score += reweighed(step, weights, head, row);
        }
    }
    if let Some(visit) = next.visit {
        let weights = next.weights.unwrap_or(step.weights);
        prepare(
            &Step {
                visit,
                weights,
                ..*step
            },
            children,
            from,
        );
    }
}

/// The heads and rows of the boards from position `from` on.
#[inline(always)]
fn boards<'a, C>(
    step: &Step,
    (heads, rows): (&'a mut [Head], &'a mut [C]),
    from: usize,
) -> impl Iterator<Item = (&'a mut Head, &'a mut [C])> + use<'a, C> {
    let rows = rows[from * step.layout.row..].chunks_exact_mut(step.layout.row);
    heads[from..].iter_mut().zip(rows)
}

/// Copies the boards, with each move's pile taken and its mismatches paid for.
#[inline(always)]
fn copy_boards<C: Count>(
    step: &Step,
    next: &Next,
    (parents, moves): (&Page<C>, &[Move]),
    children: &mut Page<C>,
) {
    let (Layout { row, blocks, .. }, from) = (step.layout, children.heads.len());
    let (way_bits, rows) = (step.patch.way_bits, &parents.rows[..]);
    let pile_of = move |of| (pose_of(of) >> way_bits) as usize;
    let copies = &mut children.rows[from * row..];
    if row <= OVERHANG {
        // A copy of a constant length needs no call. What it spoils is written next.
        for (child, &of) in moves.iter().enumerate() {
            // SAFETY: see the module `beam`. The rows of a page are followed by the overhang.
            unsafe {
                let source = rows
                    .get_unchecked(board_of(of) * row..)
                    .get_unchecked(..OVERHANG);
                let target = copies
                    .get_unchecked_mut(child * row..)
                    .get_unchecked_mut(..OVERHANG);
                target.copy_from_slice(source);
            }
        }
    } else {
        for (copy, &of) in copies.chunks_exact_mut(row).zip(moves) {
            copy.copy_from_slice(&rows[board_of(of) * row..][..row]);
        }
    }
    let (free, copies) = (&parents.free[..], &mut children.free[from * blocks..]);
    if blocks == 1 {
        for (copy, &of) in copies.chunks_exact_mut(1).zip(moves) {
            copy[0] = free[board_of(of)];
            toggle(copy, pile_of(of) % BLOCK_PILES);
        }
    } else {
        for (copy, &of) in copies.chunks_exact_mut(blocks).zip(moves) {
            copy.copy_from_slice(&free[board_of(of) * blocks..][..blocks]);
            toggle(copy, pile_of(of));
        }
    }
    let (heads, favours, price) = (&parents.heads[..], step.favours, step.weights.mismatch);
    let (offset, pose_bits) = (next.offset, next.pose_bits);
    children.heads.resize(from + moves.len(), Head::default());
    for (copy, &of) in children.heads[from..].iter_mut().zip(moves) {
        let (head, misses) = (&heads[board_of(of)], misses_of(of));
        *copy = Head {
            trail: head.trail.then(pose_of(of), pose_bits),
            score: head.score + favours[pile_of(of)] - offset - price * misses.cast_signed(),
            mismatches: head.mismatches + misses,
        };
    }
}

/// Takes the edges of each move's tile from the supply, one after another.
#[inline(never)]
fn take_edges<C: Count, const SIDES: usize>(
    step: &Step,
    moves: &[Move],
    page: &mut Page<C>,
    from: usize,
) {
    let mut falls = [0; SIDES];
    for &(side, is_open) in &step.visit.takes {
        falls[side] = 1 + usize::from(is_open);
    }
    let (edges, accounts) = (&step.patch.edges[..], &step.outlook.accounts[..]);
    let (labels, left_falls) = (step.patch.labels(), &step.weights.left_falls[..]);
    let spare_falls = falls.map(|by| &step.weights.spare_falls[by / 2][..]);
    let boards = boards(step, (&mut page.heads, &mut page.rows), from);
    for (&of, (head, row)) in moves.iter().zip(boards) {
        let mut gain = 0;
        // SAFETY: see the module `beam`. An account is a label.
        unsafe {
            let edges = edges.get_unchecked(pose_of(of) as usize);
            for side in 0..SIDES {
                if falls[side] > 0 {
                    let label = usize::from(edges[side]);
                    let left = row.get_unchecked_mut(label);
                    gain += left_falls.get_unchecked(left.get());
                    *left = C::new(left.get().saturating_sub(1));
                    let account = usize::from(*accounts.get_unchecked(label));
                    let spare = row.get_unchecked_mut(labels + account);
                    gain += spare_falls[side].get_unchecked(spare.get());
                    *spare = C::new(spare.get().saturating_sub(falls[side]));
                }
            }
        }
        head.score += gain;
    }
}

/// Stores the open edges and the lookaheads of the moves, and judges the edges that touch their own
/// tile.
#[inline(never)]
fn note_edges<C: Count>(step: &Step, moves: &[Move], page: &mut Page<C>, from: usize) {
    let (patch, visit, price) = (step.patch, step.visit, step.weights.mismatch);
    let all_edges = &patch.edges[..];
    let edges = moves.iter().map(|&of| &all_edges[pose_of(of) as usize]);
    let (heads, rows) = (&mut page.heads[..], &mut page.rows[..]);
    for &Edge { side, slot } in &visit.opens {
        for (edges, (_, row)) in edges.clone().zip(boards(step, (heads, rows), from)) {
            row[slot] = C::new(edges[side % 8].into());
        }
    }
    for &(one, other) in &visit.loops {
        for (edges, (head, _)) in edges.clone().zip(boards(step, (heads, rows), from)) {
            let misses = !patch.meet(edges[one].into(), edges[other]);
            head.mismatches += u32::from(misses);
            head.score -= price * i32::from(misses);
        }
    }
    for lookahead in &visit.lookaheads {
        let Some(slot) = lookahead.slot else { continue };
        let mut counts = [0; MOST_BOARDS];
        let items = (from..from + moves.len()).zip(moves).zip(&mut counts);
        count_fits(step, lookahead, page, items, |own, count| *own = count);
        let boards = boards(step, (&mut page.heads, &mut page.rows), from);
        for (&count, (head, row)) in counts.iter().zip(boards) {
            row[slot] = C::new(count);
            head.score += step.weights.far[count];
        }
    }
}

/// Counts the copies that the moves take, and frees the piles again that are not used up.
fn restore_copies<C: Count>(step: &Step, moves: &[Move], page: &mut Page<C>, from: usize) {
    for (board, &of) in (from..).zip(moves) {
        let pile = (pose_of(of) >> step.patch.way_bits) as usize;
        page.heads[board].score -= step.favour_lost(pile, &page.rows[board * step.layout.row..]);
        let is_left = match step.scan.counters[pile] {
            Some(slot) => {
                let copies = &mut page.rows[board * step.layout.row + slot];
                *copies = C::new(copies.get() - 1);
                copies.get() > 0
            }
            None => step.patch.piles[pile].copies > 1,
        };
        if is_left {
            toggle(&mut page.free[board * step.layout.blocks..], pile);
        }
    }
}

/// By how much a board's score changes from the step's weights to `new` ones.
#[inline(always)]
pub fn reweighed<C: Count>(step: &Step, new: &Weights, head: &Head, row: &[C]) -> i32 {
    let (old, labels) = (step.weights, step.patch.labels());
    let change = |counts: &[C], old: &[i32], new: &[i32]| -> i32 {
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
pub fn prepare<C: Count>(step: &Step, page: &mut Page<C>, from: usize) {
    let (visit, labels) = (step.visit, step.patch.labels());
    let (accounts, spare_falls) = (&step.outlook.accounts[..], &step.weights.spare_falls[0][..]);
    let (heads, rows) = (&mut page.heads[..], &mut page.rows[..]);
    for &(slot, label) in &visit.fixed {
        boards(step, (heads, rows), from).for_each(|(_, row)| row[slot] = C::new(label.into()));
    }
    for &slot in &visit.expired {
        for (head, row) in boards(step, (heads, rows), from) {
            head.score -= step.weights.far[row[slot].get()];
        }
    }
    for &Edge { slot, .. } in &visit.closes {
        for (head, row) in boards(step, (heads, rows), from) {
            // SAFETY: see the module `beam`. An account is a label.
            let spare = unsafe {
                let account = accounts.get_unchecked(row.get_unchecked(slot).get());
                row.get_unchecked_mut(labels + usize::from(*account))
            };
            // A count that was held at 0 comes back too high.
            let more = (spare.get() + 1).min(spare_falls.len() - 1);
            *spare = C::new(more);
            head.score -= spare_falls[more];
        }
    }
}
