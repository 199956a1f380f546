//! How each board of a beam came about. A board carries its latest poses with it, and only when
//! they no longer fit are they written down. Most boards have no descendant by then.

use std::ops::Range;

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
    /// They share one vector, because many that each shrink would leave the heap full of holes.
    trails: Vec<Trail>,
    /// Where those of each such depth are.
    generations: Vec<Range<usize>>,
    /// While a generation is shortened: a mark for each that has a child, and then its new number.
    numbers: Vec<u32>,
}

impl History {
    /// About the most bytes that it takes for each board of the beam.
    pub const BYTES: usize = 3 * size_of::<Trail>();

    pub fn new(poses: usize) -> Self {
        Self {
            pose_bits: poses.next_power_of_two().ilog2().max(1),
            trails: Vec::new(),
            generations: Vec::new(),
            numbers: Vec::new(),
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
        let start = self.trails.len();
        self.trails.reserve(count);
        for (number, trail) in (0..).zip(trails) {
            self.trails
                .push(std::mem::replace(trail, Trail::root(number)));
        }
        self.generations.push(start..self.trails.len());
        // Where a generation loses no board, neither do those before it.
        let mut earlier = (0..self.generations.len() - 1).rev();
        earlier.all(|generation| self.drop_childless(generation));
        let mut end = 0;
        for generation in &mut self.generations {
            self.trails.copy_within(generation.clone(), end);
            *generation = end..end + generation.len();
            end = generation.end;
        }
        self.trails.truncate(end);
    }

    /// Shortens a generation to the boards that have a child in the next. Says if any had none.
    fn drop_childless(&mut self, generation: usize) -> bool {
        let shift = self.pose_bits as usize * self.period();
        let places = [generation, generation + 1].map(|nth| self.generations[nth].clone());
        let (earlier, later) = self.trails.split_at_mut(places[1].start);
        let (parents, children) = (
            &mut earlier[places[0].clone()],
            &mut later[..places[1].len()],
        );
        let numbers = &mut self.numbers;
        numbers.clear();
        numbers.resize(parents.len(), 0);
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
        self.generations[generation].end = places[0].start + kept as usize;
        (kept as usize) < numbers.len()
    }

    /// The bytes that it takes while it records `count` more trails.
    pub fn bytes_with(&self, count: usize) -> usize {
        let renumbered = self.generations.last().map_or(0, Range::len);
        size_of::<Trail>() * (self.trails.len() + count) + size_of::<u32>() * renumbered
    }

    /// The root of a board that has `depth` poses, and those poses from the first.
    pub fn poses(&self, trail: Trail, depth: usize) -> (usize, Vec<Pose>) {
        let (mut poses, mut bits) = (vec![0; depth], trail.bits());
        for depth in (0..depth).rev() {
            if (depth + 1).is_multiple_of(self.period())
                && let Some(generation) = self.generations.get(depth / self.period())
            {
                bits = self.trails[generation.start + ancestor(bits)].bits();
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
