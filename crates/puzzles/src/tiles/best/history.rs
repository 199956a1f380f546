//! Which piece each board of a beam laid last, and on which board of the step before.

/// Most boards leave no descendant for long, so the dead are dropped after this many steps.
const PRUNE_EVERY: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub parent: u32,
    pub piece: u16,
}

#[derive(Debug, Default)]
pub(super) struct History {
    steps: Vec<Vec<Link>>,
}

impl History {
    pub fn push(&mut self, links: Vec<Link>) {
        self.steps.push(links);
        if self.steps.len().is_multiple_of(PRUNE_EVERY) {
            self.prune();
        }
    }

    pub fn bytes(&self) -> usize {
        self.steps
            .iter()
            .map(|links| links.capacity() * size_of::<Link>())
            .sum()
    }

    /// The pieces of one of the latest boards, from the last to the first.
    pub fn pieces(&self, mut board: usize) -> impl Iterator<Item = u16> {
        self.steps.iter().rev().map(move |links| {
            let link = links[board];
            board = link.parent as usize;
            link.piece
        })
    }

    fn prune(&mut self) {
        for step in (1..self.steps.len()).rev() {
            let [parents, children] = &mut self.steps[step - 1..=step] else {
                unreachable!()
            };
            let mut renumbered = vec![0u32; parents.len()];
            children
                .iter()
                .for_each(|child| renumbered[child.parent as usize] = 1);
            let mut kept = 0;
            for (at, number) in renumbered.iter_mut().enumerate() {
                parents[kept] = parents[at];
                kept += std::mem::replace(number, kept as u32) as usize;
            }
            children
                .iter_mut()
                .for_each(|child| child.parent = renumbered[child.parent as usize]);
            let settled = kept == parents.len() && step + PRUNE_EVERY < self.steps.len();
            self.steps[step - 1].truncate(kept);
            self.steps[step - 1].shrink_to_fit();
            if settled {
                break;
            }
        }
    }
}
