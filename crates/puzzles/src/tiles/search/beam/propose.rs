//! Finding the moves of a page that reach the cutoff. Each stage is a short loop over all that the
//! stage before has left, with no branch that depends on a board.

#[cfg(target_arch = "x86_64")]
use super::avx512;
use super::index::Index;
use super::lookahead::count_fits;
use super::moves::{Moves, TIE_BITS, board_of, misses_of, rank};
use super::page::{Number, Page};
use super::ply::Ply;
use super::scan::{Lookahead, Tier};
use super::weigh::weigh;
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
    (tier, index): (&Tier, &Index),
    (page, ahead): (&Page<N>, &Page<N>),
    cutoff: Cutoff,
    moves: &mut Moves,
) -> Proposal {
    if !tier.missed.is_empty() {
        keep_affording(ply, tier, page, cutoff, &mut moves.boards);
    }
    let (from, least) = (moves.len, cutoff.score() - cutoff.lookaheads);
    let listed = weigh(ply, (tier, index), (page, ahead), least, moves);
    let weighed = moves.len - from;
    if !ply.visit.unkeyed.is_empty() {
        moves.sift(from, |mv, score| {
            let mismatches = page.heads[board_of(mv)].mismatches + misses_of(mv);
            (mv, score, mismatches < ply.bound)
        });
    }
    if ply.patch.has_copies {
        moves.sift(from, |mv, score| {
            let row = &page.rows[board_of(mv) * ply.dimensions.row..];
            let score = score - ply.favour_lost(ply.pile_of(mv), row);
            (mv, score, score >= least)
        });
    }
    let lookaheads = look_ahead(ply, page, moves, from);
    keep_ranked(ply, moves, from, cutoff.rank.unwrap_or(i32::MIN));
    Proposal {
        steps: (1 + 2 * moves.boards.len() + listed / 4 + weighed) as u64,
        lookaheads: (weighed > 0).then_some(lookaheads),
    }
}

/// Keeps the `boards` that could pay for the mismatches of a tier, and still reach the cutoff.
#[inline(never)]
fn keep_affording<N>(
    ply: &Ply,
    tier: &Tier,
    page: &Page<N>,
    cutoff: Cutoff,
    boards: &mut Vec<u32>,
) {
    let misses: u32 = narrow(tier.missed.len());
    let least = match cutoff.rank {
        None => i32::MIN,
        Some(_) => cutoff.score() - cutoff.gain + misses.cast_signed() * ply.weights.mismatch,
    };
    let (mut kept, bound) = (0, ply.bound.saturating_sub(misses));
    let (heads, list) = (&page.heads[..], &mut boards[..]);
    for at in 0..list.len() {
        let board = list[at];
        let head = &heads[board as usize];
        // SAFETY: `kept` is at most `at`.
        unsafe { *list.get_unchecked_mut(kept) = board };
        kept += usize::from((head.score >= least) & (head.mismatches < bound));
    }
    boards.truncate(kept);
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
        let items = moves.iter().zip(scores.iter_mut());
        worth[count_fits(ply, lookahead, page, items, |score, count| {
            *score += worth[count]
        })]
    };
    ply.visit.lookaheads.iter().map(add).sum()
}

/// Turns the scores from position `from` on into ranks, and keeps the moves with at least `least`.
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn keep_ranked(ply: &Ply, moves: &mut Moves, from: usize, least: i32) {
    #[cfg(target_arch = "x86_64")]
    if let Some(tables) = ply.tables {
        return avx512::keep_ranked(tables, moves, from, least);
    }
    moves.sift(from, |mv, score| {
        (mv, rank(score, mv), rank(score, mv) >= least)
    });
}
