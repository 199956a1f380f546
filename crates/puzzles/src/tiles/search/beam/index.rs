//! The poses of a domain, listed by the labels that they meet on up to two sides.

use smallvec::SmallVec;

use super::patch::Patch;
use crate::cast::narrow;
use crate::tiles::compile::Pose;
use crate::tiles::tuning::beam::{
    KEYS_PER_POSE, LEAST_KEYS, MANY_DOMAINS, MOST_LISTED, SHORT_DOMAIN,
};

/// A set of 256 piles.
pub type Block = [u64; 4];
pub const BLOCK_PILES: usize = 256;

#[inline(always)]
pub fn contains(set: &[Block], pile: usize) -> bool {
    set[pile / BLOCK_PILES][pile / 64 % 4] >> (pile % 64) & 1 == 1
}

#[inline(always)]
pub fn toggle(set: &mut [Block], pile: usize) {
    set[pile / BLOCK_PILES][pile / 64 % 4] ^= 1 << (pile % 64);
}

/// Adds the piles of `other` to `set`.
#[inline(always)]
pub fn unite(set: &mut [Block], other: &[Block]) {
    let words = set.as_flattened_mut().iter_mut().zip(other.as_flattened());
    words.for_each(|(word, other)| *word |= other);
}

/// The poses that a vector holds. A list may be read this far past its end.
pub const LANES: usize = 16;
/// The labels that a vector holds.
pub const VECTOR_LABELS: usize = 32;

/// The key of the labels `a` and `b` is `a * labels + b`.
#[derive(Clone, Debug)]
pub struct Index {
    /// Where each key's list starts, and where the last ends.
    pub starts: Vec<u32>,
    pub poses: Vec<Pose>,
    /// The length of the longest list.
    pub longest: usize,
    /// For each of `poses`, its labels with two sides to a word, and its pile's favour. These are
    /// for vectors, and are empty unless the labels are few enough.
    pub pairs: [Vec<u32>; 3],
    pub favours: Vec<i32>,
}

impl Index {
    /// By how many sides a domain is worth looking up.
    pub fn most_sides(patch: &Patch, domain: usize, most_partners: usize) -> usize {
        let poses = patch.domains[domain].len();
        let affords = |&sides: &u32| {
            let keys = patch.labels().saturating_pow(sides);
            let listed = poses.saturating_mul(most_partners.saturating_pow(sides));
            keys <= LEAST_KEYS + KEYS_PER_POSE * poses && listed <= MOST_LISTED
        };
        // Each placed tile that may turn has a domain of its own.
        let is_one_of_many = poses <= SHORT_DOMAIN && patch.domains.len() > MANY_DOMAINS;
        let sides = (1..=2).take_while(affords).count();
        if is_one_of_many { 0 } else { sides }
    }

    pub fn new(patch: &Patch, domain: usize, sides: &[usize], favours: &[i32]) -> Self {
        let each_listing = |list: &mut dyn FnMut(usize, Pose)| {
            for &pose in &patch.domains[domain] {
                let partners = |nth: usize| match sides.get(nth) {
                    Some(&side) => &patch.partners[usize::from(patch.edges[pose as usize][side])],
                    None => &[0][..],
                };
                let scale = if sides.len() == 2 { patch.labels() } else { 1 };
                for &first in partners(0) {
                    for &second in partners(1) {
                        list(usize::from(first) * scale + usize::from(second), pose);
                    }
                }
            }
        };
        // A counting sort, which fills each list from its end.
        let mut starts = vec![0u32; patch.labels().pow(narrow(sides.len())) + 1];
        each_listing(&mut |key, _| starts[key] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut poses = vec![0; total as usize + LANES];
        each_listing(&mut |key, pose| {
            starts[key] -= 1;
            poses[starts[key] as usize] = pose;
        });

        Self::of_lists(starts, poses, patch, favours)
    }

    /// The same lists with only the poses of some `piles`.
    pub fn only(&self, piles: &[Block], patch: &Patch, favours: &[i32]) -> Self {
        let (mut poses, mut length) = (vec![0; self.poses.len()], 0);
        let mut starts = Vec::with_capacity(self.starts.len());
        for key in 0..self.starts.len() - 1 {
            starts.push(narrow(length));
            for &pose in self.list(key) {
                poses[length] = pose;
                length += usize::from(contains(piles, patch.pile_of(pose)));
            }
        }
        starts.push(narrow(length));
        poses.truncate(length + LANES);
        Self::of_lists(starts, poses, patch, favours)
    }

    fn of_lists(starts: Vec<u32>, poses: Vec<Pose>, patch: &Patch, favours: &[i32]) -> Self {
        let for_vectors = match patch.labels() <= VECTOR_LABELS {
            true => &poses[..],
            false => &[],
        };
        let pair = |first: usize| {
            let labels = for_vectors.iter().map(|&pose| &patch.edges[pose as usize]);
            let words = labels.map(|it| u32::from(it[first]) | u32::from(it[first + 1]) << 16);
            if first < patch.sides() {
                words.collect()
            } else {
                Vec::new()
            }
        };
        let favour = |&pose: &Pose| favours[patch.pile_of(pose)];
        let lengths = starts.windows(2).map(|ends| ends[1] - ends[0]);
        Self {
            longest: lengths.max().unwrap_or(0) as usize,
            pairs: [0, 2, 4].map(pair),
            favours: for_vectors.iter().map(favour).collect(),
            starts,
            poses,
        }
    }

    #[inline]
    pub fn list(&self, key: usize) -> &[Pose] {
        &self.poses[self.starts[key] as usize..self.starts[key + 1] as usize]
    }

    /// For each key, the piles of its list. The patch must have no more than a block of them.
    pub fn sets(&self, way_bits: u32) -> Vec<Block> {
        let set = |key| {
            let mut set = Block::default();
            for pile in self.list(key).iter().map(|pose| pose >> way_bits) {
                set[pile as usize / 64] |= 1 << (pile % 64);
            }
            set
        };
        (0..self.starts.len() - 1).map(set).collect()
    }

    pub fn bytes(&self) -> usize {
        let pairs: usize = self.pairs.iter().map(Vec::len).sum();
        size_of::<u32>() * (self.starts.len() + self.poses.len() + pairs + self.favours.len())
    }
}

/// The sides that an index is keyed by.
pub type Sides = SmallVec<[usize; 2]>;
