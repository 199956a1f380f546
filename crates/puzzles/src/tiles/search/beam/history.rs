//! How each board of a beam came about. A board carries its latest poses with it, and only when
//! they no longer fit are they written down. Most boards have no descendant by then.

use crate::tiles::compile::Pose;

/// The number of an ancestor in the history, followed by the poses that were laid since.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trail([u64; 2]);

/// The bits of a trail that are for poses.
const POSE_BITS: u32 = 96;

impl Trail {
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "it takes the two halves")]
    fn new(bits: u128) -> Self {
        Self([bits as u64, (bits >> 64) as u64])
    }

    #[inline]
    fn bits(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }

    /// The trail of the ancestor with this number.
    #[inline]
    pub fn root(number: usize) -> Self {
        Self::new(number as u128)
    }

    /// The trail after one more pose of `bits` bits.
    #[inline]
    pub fn then(self, pose: Pose, bits: u32) -> Self {
        Self::new(self.bits() << (bits % 64) | u128::from(pose))
    }
}

#[derive(Debug)]
pub struct History {
    pub pose_bits: u32,
    /// The trails of the boards that have descendants, at each depth where they were full.
    generations: Vec<Vec<Trail>>,
}

impl History {
    /// About the most bytes that it takes for each board of the beam.
    pub const BYTES: usize = 3 * size_of::<Trail>();

    pub fn new(poses: usize) -> Self {
        Self {
            pose_bits: poses.next_power_of_two().ilog2().max(1),
            generations: Vec::new(),
        }
    }

    /// How many poses a trail holds.
    fn period(&self) -> usize {
        (POSE_BITS / self.pose_bits) as usize
    }

    /// Whether the trails are full after this many cells.
    pub fn is_due(&self, depth: usize) -> bool {
        depth == (self.generations.len() + 1) * self.period()
    }

    /// Takes over the full trails of `count` boards, and starts new ones.
    pub fn record<'a>(&mut self, count: usize, trails: impl Iterator<Item = &'a mut Trail>) {
        let mut generation = Vec::with_capacity(count);
        for (number, trail) in (0..).zip(trails) {
            generation.push(std::mem::replace(trail, Trail::root(number)));
        }
        self.generations.push(generation);
        // Where a generation loses no board, neither do those before it.
        let mut earlier = (0..self.generations.len() - 1).rev();
        earlier.all(|generation| self.drop_childless(generation));
    }

    /// Shortens a generation to the boards that have a child in the next. Says if any had none.
    fn drop_childless(&mut self, generation: usize) -> bool {
        let shift = self.pose_bits as usize * self.period();
        let [parents, children, ..] = &mut self.generations[generation..] else {
            return false;
        };
        // First a mark for each parent that has a child, and then its new number.
        let mut numbers = vec![0u32; parents.len()];
        for child in children.iter() {
            numbers[ancestor(child.bits() >> shift)] = 1;
        }
        let mut kept = 0;
        for (old, number) in numbers.iter_mut().enumerate() {
            parents[kept as usize] = parents[old];
            kept += std::mem::replace(number, kept);
        }
        for child in children {
            let number = numbers[ancestor(child.bits() >> shift)];
            *child = Trail::new((child.bits() % (1 << shift)) | (u128::from(number) << shift));
        }
        parents.truncate(kept as usize);
        parents.shrink_to_fit();
        parents.len() < numbers.len()
    }

    /// The bytes that it takes while it records `count` more trails.
    pub fn bytes_with(&self, count: usize) -> usize {
        let kept: usize = self.generations.iter().map(Vec::len).sum();
        let renumbered = self.generations.last().map_or(0, Vec::len);
        size_of::<Trail>() * (kept + count) + size_of::<u32>() * renumbered
    }

    /// The root of a board that has `depth` poses, and those poses from the first.
    pub fn poses(&self, trail: Trail, depth: usize) -> (usize, Vec<Pose>) {
        let (mut poses, mut bits) = (vec![0; depth], trail.bits());
        for depth in (0..depth).rev() {
            if (depth + 1).is_multiple_of(self.period())
                && let Some(generation) = self.generations.get(depth / self.period())
            {
                bits = generation[ancestor(bits)].bits();
            }
            poses[depth] = crate::cast::narrow(bits % (1 << self.pose_bits));
            bits >>= self.pose_bits;
        }
        (ancestor(bits), poses)
    }
}

#[inline]
fn ancestor(bits: u128) -> usize {
    crate::cast::narrow(bits)
}
