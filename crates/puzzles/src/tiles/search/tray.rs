//! A path, with the tiles that are not on it.

use super::region::{Pose, Region};

#[derive(Clone, Debug)]
pub struct Tray {
    path: Vec<Pose>,
    /// For each kind, the copies that are not on the path.
    left: Vec<u16>,
    /// The poses of the kinds that have a copy left.
    free: Vec<u64>,
}

impl Tray {
    pub fn new(region: &Region) -> Self {
        Self {
            path: Vec::with_capacity(region.cells.len()),
            left: region.copies.clone(),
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
    pub fn left(&self, kind: usize) -> u16 {
        self.left[kind]
    }

    #[inline]
    pub fn lay(&mut self, region: &Region, pose: Pose) {
        let left = &mut self.left[region.kind(pose)];
        *left -= 1;
        let (word, siblings) = region.siblings(pose);
        self.free[word] &= if *left == 0 { !siblings } else { !0 };
        self.path.push(pose);
    }

    /// Shortens the path to at most `depth`.
    #[inline]
    pub fn take_back(&mut self, region: &Region, depth: usize) {
        while self.path.len() > depth
            && let Some(pose) = self.path.pop()
        {
            self.left[region.kind(pose)] += 1;
            let (word, siblings) = region.siblings(pose);
            self.free[word] |= siblings;
        }
    }
}
