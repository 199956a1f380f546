//! A region with an order for its cells. A path is the poses laid so far in that order, and the
//! poses that can follow it are the intersection of a few bit sets.

use std::sync::Arc;

use smallvec::SmallVec;

use super::filling::Filling;
use super::index::{Pose, Wanted, poses_in};
use super::region::{Cell, Domain, Region};
use crate::tiles::model::{Label, Side};

/// An edge between a cell and an earlier one.
#[derive(Clone, Copy, Debug)]
pub struct Inlet {
    /// The earlier cell's position in the order.
    pub depth: usize,
    /// The earlier cell's side.
    pub theirs: Side,
    pub ours: Side,
}

/// A cell in its place in the order.
#[derive(Clone, Debug)]
pub struct Stage {
    /// Its position in the region's cells.
    pub cell: usize,
    pub domain: Domain,
    pub inputs: SmallVec<[Inlet; 4]>,
    /// Whether the rows of the index let through poses that do not fit.
    inexact: bool,
}

#[derive(Clone, Debug)]
pub struct Route<'p> {
    pub region: Arc<Region<'p>>,
    pub stages: Vec<Stage>,
    /// The depth of each cell of the case's core.
    core: SmallVec<[usize; 6]>,
}

impl<'p> Route<'p> {
    /// `order` has each cell of the region once, and its core first.
    pub fn new(region: Arc<Region<'p>>, order: &[usize]) -> Self {
        let mut depths = vec![usize::MAX; order.len()];
        let stages = order.iter().enumerate().map(|(depth, &cell)| {
            depths[cell] = depth;
            let mut inputs = SmallVec::new();
            for (ours, link) in region.puzzle.shape().sides().zip(&region.cells[cell].links) {
                if let Some(link) = link.filter(|link| depths[link.cell] < depth) {
                    inputs.push(Inlet {
                        depth: depths[link.cell],
                        theirs: link.side,
                        ours,
                    });
                }
            }
            Stage {
                cell,
                domain: region.cells[cell].domain.clone(),
                inexact: region.index.shared || inputs.len() > Wanted::ROWS,
                inputs,
            }
        });
        Self {
            stages: stages.collect(),
            // A region with a core is not folded, so its cells are numbered as on the board.
            core: (region.case.core.cells.iter().map(|&cell| depths[cell])).collect(),
            region,
        }
    }

    /// The length of a path that fills the region.
    pub fn cells(&self) -> usize {
        self.stages.len()
    }

    pub fn cell(&self, depth: usize) -> &Cell {
        &self.region.cells[self.stages[depth].cell]
    }

    /// The cells of the region, in order.
    pub fn order(&self) -> impl Iterator<Item = usize> {
        self.stages.iter().map(|stage| stage.cell)
    }

    /// Whether the cells of the core are laid before all others.
    pub fn starts_with_core(&self) -> bool {
        self.core.iter().all(|&depth| depth < self.core.len())
    }

    /// The steps that laying a tile and taking it back count as.
    pub fn steps_per_pose(&self) -> u64 {
        4 + self.region.words.min(64) as u64 / 2
    }

    /// The label that `path` shows at `input`.
    #[inline]
    pub fn label(&self, path: &[Pose], input: &Inlet) -> Label {
        self.region.look(path[input.depth]).edge(input.theirs)
    }

    /// The rows of the index that a pose must be in to follow `path`.
    #[inline(always)]
    pub fn wanted(&self, path: &[Pose]) -> Wanted {
        let mut wanted = Wanted::default();
        for (row, input) in (wanted.0.iter_mut()).zip(self.stages[path.len()].inputs.as_slice()) {
            *row = self.region.index.row(input.ours, self.label(path, input));
        }
        wanted
    }

    /// Those of one `word` of `free` poses that can follow `path`.
    #[inline(always)]
    pub fn fitting(&self, path: &[Pose], wanted: &Wanted, word: usize, free: u64) -> u64 {
        let (region, stage) = (&*self.region, &self.stages[path.len()]);
        let bits = free & region.allowed(&stage.domain, word) & region.index.in_all(wanted, word);
        if stage.inexact && bits != 0 {
            self.check_edges(path, word, bits)
        } else {
            bits
        }
    }

    #[inline(never)]
    fn check_edges(&self, path: &[Pose], word: usize, bits: u64) -> u64 {
        let region = &*self.region;
        let fits = |&pose: &Pose| {
            self.stages[path.len()].inputs.iter().all(|input| {
                let label = region.look(pose).edge(input.ours);
                region.labels.meet(label, self.label(path, input))
            })
        };
        let poses = poses_in(word, bits).filter(fits);
        poses.map(|pose| 1 << (pose % 64)).sum()
    }

    /// Whether the last pose of `path` fits, but breaks a rule that is not about edges: another image
    /// of the core comes first, or a pile is overdrawn or cannot be used up.
    #[inline]
    pub fn rejects(&self, path: &[Pose]) -> bool {
        (path.len() == self.core.len() && self.weight(path) == 0)
            || (!self.region.is_plain() && self.miscounts(path))
    }

    #[inline(never)]
    fn miscounts(&self, path: &[Pose]) -> bool {
        let region = &*self.region;
        let taken = |pile| -> usize {
            let depths = (0..path.len()).filter(|&depth| region.pile(path[depth]) == pile);
            depths.map(|depth| self.cell(depth).takes).sum()
        };
        let overdrawn = |&pose: &Pose| {
            let pile = region.pile(pose);
            region.is_uneven && taken(pile) > region.piles[pile].copies
        };
        let too_few_cells = |pile: usize| {
            let (rest, owed) = (path.len()..self.cells(), region.piles[pile].copies);
            let open = rest.map(|depth| self.cell(depth)).filter(|it| !it.pinned);
            let room: usize = open.take(owed).map(|cell| cell.takes).sum();
            room < owed && taken(pile) + room < owed
        };
        path.last().is_some_and(overdrawn) || region.blank_pile.is_some_and(too_few_cells)
    }

    /// How many boards each one that starts with `path` stands for. It must cover the core.
    pub fn weight(&self, path: &[Pose]) -> usize {
        (self.region.case).weight(|nth| *self.region.look(path[self.core[nth]]))
    }

    /// What each cell holds when `path` fills the whole board.
    pub fn filling(&self, path: &[Pose]) -> Filling {
        let region = &*self.region;
        let mut filling = Filling {
            kinds: vec![0; path.len()],
            picture: vec![*region.look(path[0]); path.len()],
        };
        for (stage, &pose) in self.stages.iter().zip(path) {
            filling.kinds[stage.cell] = region.piles[region.pile(pose)].kind;
            filling.picture[stage.cell] = *region.look(pose);
        }
        filling
    }
}
