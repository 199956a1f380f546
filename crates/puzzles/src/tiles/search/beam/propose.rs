//! Finding the moves of a page that reach the cutoff. Each stage is a short loop over all that the
//! stage before has left, with no branch that depends on a board.
//!
//! A move's score takes each edge as if the others had different labels. The board that it leads
//! to gets the exact one.

use super::index::contains;
use super::lookahead::count_fits;
use super::moves::{BOARD_SHIFT, MISSES_SHIFT, Moves, Span, TIE_BITS};
use super::moves::{board_of, misses_of, pose_of, rank};
use super::page::{Number, Page};
use super::ply::Ply;
use super::scan::{Lookahead, Tier};
use crate::cast::narrow;

/// Below every score, and above the least that a rank can hold.
pub const LOWEST: i32 = -(1 << 22);

/// Which moves are kept, and which are not even tried.
#[derive(Clone, Copy, Debug)]
pub struct Cutoff {
    /// The least rank, unless all moves are kept.
    pub rank: Option<i32>,
    /// No more than this is expected of a move, before its mismatches are paid for.
    pub gain: i32,
    /// The same for its lookaheads alone.
    pub lookaheads: i32,
}

impl Cutoff {
    pub fn score(self) -> i32 {
        self.rank.map_or(LOWEST, |rank| rank >> TIE_BITS)
    }
}

/// What proposing some moves took, and what it showed.
#[derive(Clone, Copy, Debug)]
pub struct Proposal {
    pub steps: u64,
    /// At least what the lookaheads of any of the moves added.
    pub lookaheads: Option<i32>,
}

/// Adds to `moves` those of one tier, with their ranks. It tries the boards that `moves` was started
/// on, but for those that could not afford an earlier tier. Meanwhile it fetches the page `ahead`.
pub fn propose<N: Number>(
    ply: &Ply,
    tier: &Tier,
    (page, ahead): (&Page<N>, &Page<N>),
    cutoff: Cutoff,
    moves: &mut Moves,
) -> Proposal {
    let from = moves.len;
    let listed = find_spans(ply, tier, page, cutoff, &mut moves.spans);
    moves.make_room(listed);
    let least = cutoff.score() - cutoff.lookaheads;
    #[cfg(target_arch = "x86_64")]
    let is_done = super::avx512::weigh(ply, tier, (page, ahead), least, moves);
    #[cfg(not(target_arch = "x86_64"))]
    let is_done = false;
    if !is_done {
        ply.processor.run(
            #[inline(always)]
            || weigh(ply, tier, (page, ahead), least, moves),
        );
    }
    let weighed = moves.len - from;
    if ply.patch.has_copies {
        moves.sift(from, |mv, score| {
            let pile = (pose_of(mv) >> ply.patch.way_bits) as usize;
            let score =
                score - ply.favour_lost(pile, &page.rows[board_of(mv) * ply.dimensions.row..]);
            (mv, score, score >= least)
        });
    }
    let lookaheads = look_ahead(ply, page, moves, from);
    let least = cutoff.rank.unwrap_or(i32::MIN);
    moves.sift(from, |mv, score| {
        (mv, rank(score, mv), rank(score, mv) >= least)
    });
    Proposal {
        steps: (1 + 2 * moves.spans.len() + listed / 4 + weighed) as u64,
        lookaheads: (weighed > 0).then_some(lookaheads),
    }
}

/// Looks up the list for each board that can afford the tier. Returns their total length.
#[inline(never)]
fn find_spans<N: Number>(
    ply: &Ply,
    tier: &Tier,
    page: &Page<N>,
    cutoff: Cutoff,
    spans: &mut Vec<Span>,
) -> usize {
    let misses: u32 = narrow(tier.missed.len());
    let least = match (misses, cutoff.rank) {
        (0, _) | (_, None) => i32::MIN,
        _ => cutoff.score() - cutoff.gain + misses.cast_signed() * ply.weights.mismatch,
    };
    let (mut kept, bound) = (0, ply.bound.saturating_sub(misses));
    let (heads, boards) = (&page.heads[..], &mut spans[..]);
    for at in 0..boards.len() {
        let board = boards[at].board;
        let head = &heads[board as usize];
        // SAFETY: `kept` is at most `at`.
        unsafe { boards.get_unchecked_mut(kept).board = board };
        kept += usize::from((head.score >= least) & (head.mismatches < bound));
    }
    spans.truncate(kept);

    let [(first, scale), (second, unit)] = match tier.keyed[..] {
        [first, second] => [(first.slot, ply.patch.labels()), (second.slot, 1)],
        [only] => [(only.slot, 1), (0, 0)],
        _ => [(0, 0); 2],
    };
    let (starts, mut listed) = (&ply.scan.indexes[tier.index].starts[..], 0);
    let (rows, row) = (&page.rows[..], ply.dimensions.row);
    for span in spans {
        let at = span.board as usize * row;
        // SAFETY: see the module `beam`. The index has a list for each key of labels.
        unsafe {
            let label = |slot: usize| rows.get_unchecked(at + slot).get();
            let key = label(first) * scale + label(second) * unit;
            (span.start, span.end) = (*starts.get_unchecked(key), *starts.get_unchecked(key + 1));
        }
        listed += (span.end - span.start) as usize;
    }
    listed
}

/// Adds the free poses of the spans that score at least `least` without their lookaheads.
#[inline(always)]
fn weigh<N: Number>(
    ply: &Ply,
    tier: &Tier,
    (page, ahead): (&Page<N>, &Page<N>),
    least: i32,
    moves: &mut Moves,
) {
    let (patch, weights, dimensions, from) = (ply.patch, ply.weights, ply.dimensions, moves.len);
    let (poses, mut len) = (&ply.scan.indexes[tier.index].poses[..], from);
    let (found, misses) = (&mut moves.moves[..], narrow::<u32, _>(tier.missed.len()));
    for span in &moves.spans {
        ahead.prefetch(dimensions, span.board as usize);
        let tag = span.board << BOARD_SHIFT | misses << MISSES_SHIFT;
        let free = &page.free[span.board as usize * dimensions.blocks..][..dimensions.blocks];
        for &pose in &poses[span.start as usize..span.end as usize] {
            found[len] = tag | pose;
            len += usize::from(contains(free, (pose >> patch.way_bits) as usize));
        }
    }
    moves.len = len;

    let row = |mv| &page.rows[board_of(mv) * dimensions.row..][..dimensions.row];
    let edges = |mv| &patch.edges[pose_of(mv) as usize];
    for edge in &tier.missed {
        let meets = |mv| patch.meet(row(mv)[edge.slot].get(), edges(mv)[edge.side % 8]);
        moves.sift(from, |mv, score| (mv, score, !meets(mv)));
    }
    let (accounts, labels) = (&ply.prospects.accounts[..], patch.labels());
    let (takes, unkeyed) = (&ply.visit.takes[..], &ply.visit.unkeyed[..]);
    moves.sift(
        from,
        #[inline(always)]
        |mut mv, _| {
            let (row, edges) = (row(mv), edges(mv));
            let favour = ply.favours[(pose_of(mv) >> patch.way_bits) as usize];
            let mut score = page.heads[board_of(mv)].score + favour;
            for &(side, is_open) in takes {
                let label = usize::from(edges[side % 8]);
                let spare = row[labels + usize::from(accounts[label])];
                score += weights.left_falls[row[label].get()];
                score += weights.spare_falls[usize::from(is_open)][spare.get()];
            }
            for edge in unkeyed {
                let meets = patch.meet(row[edge.slot].get(), edges[edge.side % 8]);
                mv += u32::from(!meets) << MISSES_SHIFT;
            }
            score -= weights.mismatch * misses_of(mv).cast_signed();
            (mv, score, score >= least)
        },
    );
}

/// Adds the lookaheads to the scores from position `from` on. Returns the most that they can have
/// added to any.
fn look_ahead<N: Number>(ply: &Ply, page: &Page<N>, moves: &mut Moves, from: usize) -> i32 {
    let Moves {
        moves, scores, len, ..
    } = moves;
    let (moves, scores) = (&moves[from..*len], &mut scores[from..*len]);
    let add = |lookahead: &Lookahead| {
        let worth = match lookahead.slot {
            None => &ply.weights.near,
            Some(_) => &ply.weights.far,
        };
        let (boards, mut most) = (moves.iter().map(|&mv| board_of(mv)), 0);
        let items = boards.zip(moves).zip(scores.iter_mut());
        count_fits(ply, lookahead, page, items, |score, count| {
            *score += worth[count];
            most = most.max(count);
        });
        worth[most]
    };
    ply.visit.lookaheads.iter().map(add).sum()
}
