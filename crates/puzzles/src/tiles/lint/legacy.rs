//! Old names, which go when their last user has moved.
#![allow(missing_docs, dead_code)]

use super::{Contradiction, Warning};
use crate::tiles::Puzzle;

pub type Obstacle = Contradiction;
pub type Problem = Warning;

impl Puzzle {
    pub fn obstacle(&self) -> Option<Contradiction> {
        Contradiction::find(self)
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
