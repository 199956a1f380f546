//! The best few of a stream of moves, kept in the order in which they came, so that the boards
//! that they extend are later read in order too.

use crate::tiles::compile::Pose;

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub score: f32,
    pub parent: u32,
    pub pose: Pose,
    pub mismatches: u32,
}

#[derive(Debug, Default)]
pub(super) struct Shortlist {
    width: usize,
    /// A move must score more than this to have a chance.
    floor: f32,
    moves: Vec<Move>,
    scores: Vec<f32>,
}

impl Shortlist {
    /// The bytes that it takes for each move that it keeps.
    pub const BYTES: usize = 2 * (size_of::<Move>() + size_of::<f32>());

    pub fn restart(&mut self, width: usize) {
        (self.width, self.floor) = (width, f32::NEG_INFINITY);
        self.moves.clear();
        self.moves.reserve_exact(2 * width);
    }

    #[inline]
    pub fn floor(&self) -> f32 {
        self.floor
    }

    #[inline]
    pub fn offer(&mut self, candidate: Move) {
        if candidate.score > self.floor {
            self.moves.push(candidate);
            if self.moves.len() == 2 * self.width {
                self.best();
            }
        }
    }

    /// Drops all but the best, and raises the floor to the worst of those.
    pub fn best(&mut self) -> &[Move] {
        if let Some(excess) = self
            .moves
            .len()
            .checked_sub(self.width)
            .filter(|&excess| excess > 0)
        {
            self.scores.clear();
            self.scores.extend(self.moves.iter().map(|it| it.score));
            let (_, &mut floor, above) = self.scores.select_nth_unstable_by(excess, f32::total_cmp);
            let mut ties = 1 + above.iter().filter(|&&score| score == floor).count();
            let mut kept = 0;
            for at in 0..self.moves.len() {
                let candidate = self.moves[at];
                let tied = candidate.score == floor && ties > 0;
                ties -= usize::from(tied);
                self.moves[kept] = candidate;
                kept += usize::from(candidate.score > floor || tied);
            }
            self.moves.truncate(kept);
            self.floor = floor;
        }
        &self.moves
    }
}
