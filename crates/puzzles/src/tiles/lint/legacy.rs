//! Old names, which go when their last user has moved.
#![allow(missing_docs, dead_code)]

use super::{Contradiction, Warning};
use crate::tiles::{Puzzle, Reading, Setting};

pub type Obstacle = Contradiction;
pub type Problem = Warning;

impl Puzzle {
    pub fn obstacle(&self) -> Option<Contradiction> {
        Contradiction::find(self)
    }
}

impl Reading {
    pub fn problems(&self) -> Vec<Warning> {
        let puzzle = self.puzzle();
        let guessed = |setting| self.assumed().contains(&setting);
        let frame = match self.framing_order() {
            Some((order, label)) => Some(Warning::OtherOrder {
                order: order.to_string(),
                in_words: order.in_words().to_string(),
                label: puzzle.name(label).into(),
            }),
            None => guessed(Setting::Border).then(|| Warning::near_frame(puzzle)).flatten(),
        };
        let halves = guessed(Setting::Match).then(|| Warning::like_halves(puzzle)).flatten();
        frame.into_iter().chain(halves).chain(Warning::find(puzzle)).collect()
    }
}

impl Puzzle {
    pub(crate) fn unpaired_edges(&self) -> usize {
        2 * super::fewest_mismatches(self)
    }

    pub(crate) fn room_outside(&self) -> usize {
        0
    }
}
