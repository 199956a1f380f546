//! A path, with the tiles that remain.

use crate::tiles::compile::{Pose, Region};

#[derive(Clone, Debug)]
pub struct PartialBoard {
    path: Vec<Pose>,
    /// For each pile, the copies that are not on the path.
    remaining: Vec<usize>,
    /// The poses of the piles that have a copy remaining.
    free: Vec<u64>,
}

impl PartialBoard {
    pub fn new(region: &Region) -> Self {
        Self {
            path: Vec::with_capacity(region.cells.len()),
            remaining: region.piles.iter().map(|pile| pile.copies).collect(),
            free: vec![!0; region.words],
        }
    }

    #[inline]
    pub fn path(&self) -> &[Pose] {
        &self.path
    }

    /// The length of the path.
    #[inline]
    pub fn depth(&self) -> usize {
        self.path.len()
    }

    /// One word of the set of poses that can still be laid.
    #[inline]
    pub fn free(&self, word: usize) -> u64 {
        self.free[word]
    }

    #[inline]
    pub fn remaining(&self, pile: usize) -> usize {
        self.remaining[pile]
    }

    #[inline]
    pub fn lay(&mut self, region: &Region, pose: Pose) {
        let remaining = &mut self.remaining[region.pile(pose)];
        *remaining -= 1;
        let (word, siblings) = region.siblings(pose);
        self.free[word] &= if *remaining == 0 { !siblings } else { !0 };
        self.path.push(pose);
    }

    /// Shortens the path to at most `depth`.
    #[inline]
    pub fn take_back(&mut self, region: &Region, depth: usize) {
        while self.path.len() > depth
            && let Some(pose) = self.path.pop()
        {
            self.remaining[region.pile(pose)] += 1;
            let (word, siblings) = region.siblings(pose);
            self.free[word] |= siblings;
        }
    }
}
