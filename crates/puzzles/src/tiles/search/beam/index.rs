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

/// The poses that a vector holds. A list may be read this far past its end.
pub const LANES: usize = 16;
/// The bits of a label in [`Index::packed`].
pub const PACKED_BITS: usize = 5;

/// The key of the labels `a` and `b` is `a * labels + b`.
#[derive(Debug)]
pub struct Index {
    /// Where each key's list starts, and where the last ends.
    pub starts: Vec<u32>,
    pub poses: Vec<Pose>,
    /// For each of `poses`, all its labels in one word, and its pile's favour. These are empty
    /// unless the labels are few enough.
    pub packed: Vec<u32>,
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

        let packable = poses.iter().filter(|_| patch.labels() <= 1 << PACKED_BITS);
        let pack = |&pose: &Pose| {
            let labels = patch.edges[pose as usize][..patch.sides()].iter().rev();
            labels.fold(0, |word, &label| word << PACKED_BITS | u32::from(label))
        };
        let favour = |&pose: &Pose| favours[(pose >> patch.way_bits) as usize];
        Self {
            packed: packable.clone().map(pack).collect(),
            favours: packable.map(favour).collect(),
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
        size_of::<u32>() * (self.starts.len() + self.poses.len() + 2 * self.packed.len())
    }
}

/// The sides that an index is keyed by.
pub type Sides = SmallVec<[usize; 2]>;
