//! Lists of moves, kept in columns so that vectors can be stored into them.

use super::index::LANES;

use crate::tiles::compile::Pose;

/// From the highest bits: a board of a page, the mismatches that the move makes, and a pose.
pub type Move = u32;

const BOARD_SHIFT: u32 = 24;
pub const MISSES_SHIFT: u32 = 20;

/// A move without its pose.
#[inline]
pub fn tag(board: u32, misses: u32) -> Move {
    board << BOARD_SHIFT | misses << MISSES_SHIFT
}

#[inline]
pub fn board_of(mv: Move) -> usize {
    (mv >> BOARD_SHIFT) as usize
}

#[inline]
pub fn pose_of(mv: Move) -> Pose {
    mv % (1 << MISSES_SHIFT)
}

#[inline]
pub fn misses_of(mv: Move) -> u32 {
    (mv % (1 << BOARD_SHIFT)) >> MISSES_SHIFT
}

/// The bits of a rank that break ties between equal scores.
pub const TIE_BITS: u32 = 8;

/// An odd number that mixes the bits of a move.
pub const TIE_FACTOR: u32 = 0x9e37_79b1;

/// A move's score, followed by bits that look random. Without them a cutoff would keep all or none
/// of the many equal boards of a puzzle with few labels.
#[inline]
pub fn rank(score: i32, mv: Move) -> i32 {
    score << TIE_BITS | (mv.wrapping_mul(TIE_FACTOR) >> (32 - TIE_BITS)).cast_signed()
}

/// One thread's buffers. The columns only grow, and `len` says how much of them is in use.
#[derive(Debug, Default)]
pub struct Moves {
    pub moves: Vec<Move>,
    /// Scores while the moves are weighed, and then ranks.
    pub scores: Vec<i32>,
    pub len: usize,
    /// The boards of the page whose moves are being found.
    pub boards: Vec<u32>,
}

impl Moves {
    /// Makes room for `more` moves, and for a whole vector after the last.
    #[inline]
    pub fn make_room(&mut self, more: usize) {
        let wanted = self.len + more + LANES;
        if self.moves.len() < wanted {
            self.moves.resize(wanted, 0);
            self.scores.resize(wanted, 0);
        }
    }

    pub fn push(&mut self, mv: Move) {
        self.make_room(1);
        self.moves[self.len] = mv;
        self.len += 1;
    }

    /// Starts afresh, on these boards of a page.
    #[inline(always)]
    pub fn start(&mut self, boards: impl Iterator<Item = usize>) {
        self.len = 0;
        self.boards.clear();
        #[expect(
            clippy::cast_possible_truncation,
            reason = "a page has at most 256 boards"
        )]
        self.boards.extend(boards.map(|board| board as u32));
    }

    /// Replaces each move from position `from` on, and its score, with what `judge` returns, and
    /// keeps those of which it says so. It has no branch on that, which could not be predicted.
    #[inline(always)]
    pub fn sift(&mut self, from: usize, judge: impl Fn(Move, i32) -> (Move, i32, bool)) {
        let (moves, scores) = (&mut self.moves[..self.len], &mut self.scores[..self.len]);
        let mut kept = from;
        for at in from..moves.len() {
            let (mv, score, keep) = judge(moves[at], scores[at]);
            // SAFETY: `kept` is at most `at`, and the columns have one length.
            unsafe {
                (
                    *moves.get_unchecked_mut(kept),
                    *scores.get_unchecked_mut(kept),
                ) = (mv, score)
            };
            kept += usize::from(keep);
        }
        self.len = kept;
    }
}
