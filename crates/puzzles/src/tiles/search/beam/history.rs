//! Which pose each board of a beam laid last, and on which board of the step before. All steps
//! share one buffer, because a vector for each, shrunk later, would riddle the heap with holes.

use std::ops::Range;

use crate::cast::narrow;
use crate::tiles::compile::Pose;
use crate::tiles::tuning::beam::PRUNE_EVERY;

#[derive(Clone, Copy, Debug)]
pub(super) struct Laid {
    /// A position among the moves of the step before.
    pub parent: u32,
    pub pose: Pose,
}

#[derive(Debug)]
pub(super) struct History {
    moves: Vec<Laid>,
    steps: Vec<Range<usize>>,
    renumbered: Vec<u32>,
}

impl History {
    /// The bytes that it usually takes for each board of the beam's width.
    pub const BYTES: usize = 4 * PRUNE_EVERY * size_of::<Laid>();

    pub fn new(width: usize) -> Self {
        let moves = Vec::with_capacity(width * Self::BYTES / size_of::<Laid>());
        Self {
            moves,
            steps: Vec::new(),
            renumbered: Vec::new(),
        }
    }

    pub fn push(&mut self, moves: impl Iterator<Item = Laid>) {
        let start = self.moves.len();
        self.moves.extend(moves);
        self.steps.push(start..self.moves.len());
        if self.steps.len().is_multiple_of(PRUNE_EVERY) {
            self.prune();
        }
    }

    /// The bytes that are in use.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.moves[..]) + size_of_val(&self.renumbered[..])
    }

    /// The poses of one of the latest boards, from the last to the first.
    pub fn poses(&self, mut board: usize) -> impl Iterator<Item = Pose> {
        self.steps.iter().rev().map(move |step| {
            let laid = self.moves[step.start + board];
            board = laid.parent as usize;
            laid.pose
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
            self.moves.copy_within(step.clone(), end);
            *step = end..end + step.len();
            end = step.end;
        }
        self.moves.truncate(end);
    }

    /// Shortens a step to the boards that have a child in the next, and says if any had none.
    fn drop_childless(&mut self, step: usize) -> bool {
        let ranges = [self.steps[step].clone(), self.steps[step + 1].clone()];
        let [parents, children] = self
            .moves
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
            kept += std::mem::replace(number, narrow(kept)) as usize;
        }
        children
            .iter_mut()
            .for_each(|child| child.parent = self.renumbered[child.parent as usize]);
        self.steps[step].end = self.steps[step].start + kept;
        kept < parents.len()
    }
}
