//! Which piece each board of a beam laid last, and on which board of the step before. All steps
//! share one buffer, because a vector for each, shrunk later, would riddle the heap with holes.

use std::ops::Range;

/// Most boards leave no descendant for long, so the dead are dropped after this many steps.
const PRUNE_EVERY: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    /// A position among the links of the step before.
    pub parent: u32,
    pub piece: u16,
}

#[derive(Debug)]
pub(super) struct History {
    links: Vec<Link>,
    steps: Vec<Range<usize>>,
    renumbered: Vec<u32>,
}

impl History {
    /// The bytes that it usually takes for each board of the beam's width.
    pub const BYTES: usize = 4 * PRUNE_EVERY * size_of::<Link>();

    pub fn new(width: usize) -> Self {
        let links = Vec::with_capacity(width * Self::BYTES / size_of::<Link>());
        Self {
            links,
            steps: Vec::new(),
            renumbered: Vec::new(),
        }
    }

    pub fn push(&mut self, links: impl Iterator<Item = Link>) {
        let start = self.links.len();
        self.links.extend(links);
        self.steps.push(start..self.links.len());
        if self.steps.len().is_multiple_of(PRUNE_EVERY) {
            self.prune();
        }
    }

    /// The bytes that are in use.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.links[..]) + size_of_val(&self.renumbered[..])
    }

    /// The pieces of one of the latest boards, from the last to the first.
    pub fn pieces(&self, mut board: usize) -> impl Iterator<Item = u16> {
        self.steps.iter().rev().map(move |step| {
            let link = self.links[step.start + board];
            board = link.parent as usize;
            link.piece
        })
    }

    fn prune(&mut self) {
        let mut oldest = self.steps.len() - 1;
        // Where a step that was pruned before loses nothing, neither do those before it.
        while oldest > 0
            && (self.drop_childless(oldest - 1) || oldest + PRUNE_EVERY >= self.steps.len())
        {
            oldest -= 1;
        }
        let mut end = self.steps[oldest].start;
        for step in &mut self.steps[oldest..] {
            self.links.copy_within(step.clone(), end);
            *step = end..end + step.len();
            end = step.end;
        }
        self.links.truncate(end);
    }

    /// Shortens a step to the boards that have a child in the next, and says if any had none.
    fn drop_childless(&mut self, step: usize) -> bool {
        let ranges = [self.steps[step].clone(), self.steps[step + 1].clone()];
        let [parents, children] = self
            .links
            .get_disjoint_mut(ranges)
            .expect("steps do not overlap");
        self.renumbered.clear();
        self.renumbered.resize(parents.len(), 0);
        children
            .iter()
            .for_each(|child| self.renumbered[child.parent as usize] = 1);
        let mut kept = 0;
        for (at, number) in self.renumbered.iter_mut().enumerate() {
            parents[kept] = parents[at];
            kept += std::mem::replace(number, kept as u32) as usize;
        }
        children
            .iter_mut()
            .for_each(|child| child.parent = self.renumbered[child.parent as usize]);
        self.steps[step].end = self.steps[step].start + kept;
        kept < parents.len()
    }
}
