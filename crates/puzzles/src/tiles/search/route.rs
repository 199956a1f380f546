//! A region with an order for its cells. A path is the poses laid so far in that order, and the
//! poses that can follow it are the intersection of a few bit sets.

use std::sync::Arc;

use smallvec::SmallVec;

use super::labels::Demands;
use super::region::{Domain, Pose, Region, poses_in};
use crate::tiles::{Label, Side, Tile};

/// An edge between a cell and an earlier one.
#[derive(Clone, Copy, Debug)]
pub struct Input {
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
    pub inputs: SmallVec<[Input; 4]>,
}

#[derive(Clone, Debug)]
pub struct Route<'p> {
    pub region: Arc<Region<'p>>,
    pub stages: Vec<Stage>,
}

impl<'p> Route<'p> {
    /// `order` has each cell of the region once, and its core first.
    pub fn new(region: Arc<Region<'p>>, order: &[usize]) -> Self {
        let mut depths = vec![usize::MAX; order.len()];
        let stages = order.iter().enumerate().map(|(depth, &cell)| {
            depths[cell] = depth;
            let links = Side::ALL.into_iter().zip(region.cells[cell].links);
            let inputs = links.filter_map(|(ours, link)| {
                link.map(|link| Input {
                    depth: depths[link.cell],
                    theirs: link.side,
                    ours,
                })
            });
            Stage {
                cell,
                domain: region.cells[cell].domain.clone(),
                inputs: inputs.filter(|input| input.depth < depth).collect(),
            }
        });
        Self {
            stages: stages.collect(),
            region,
        }
    }

    /// The length of a path that fills the region.
    pub fn cells(&self) -> usize {
        self.stages.len()
    }

    /// The steps that laying a tile and taking it back count as.
    pub fn steps_per_pose(&self) -> u64 {
        4 + self.region.words.min(64) as u64 / 2
    }

    /// The cells of the region, in order.
    pub fn order(&self) -> impl Iterator<Item = usize> {
        self.stages.iter().map(|stage| stage.cell)
    }

    /// The number on the board of the cell at `depth`.
    pub fn place(&self, depth: usize) -> usize {
        self.region.cells[self.stages[depth].cell].place
    }

    /// The label that `path` shows at `input`.
    #[inline]
    pub fn label(&self, path: &[Pose], input: &Input) -> Label {
        self.region.shown(path[input.depth]).edge(input.theirs)
    }

    #[inline(always)]
    pub fn demands(&self, path: &[Pose]) -> Demands {
        let mut rows = [0; 4];
        for input in self.stages[path.len()].inputs.as_slice() {
            rows[input.ours.index()] = self.region.index.row(input.ours, self.label(path, input));
        }
        Demands(rows)
    }

    /// Those of one `word` of `free` poses that can follow `path`, which makes these `demands`.
    #[inline(always)]
    pub fn fitting(&self, path: &[Pose], demands: &Demands, word: usize, free: u64) -> u64 {
        let region = &*self.region;
        let allowed = free & region.allowed(&self.stages[path.len()].domain, word);
        let bits = allowed & region.index.meeting(demands, word);
        if bits != 0 && region.index.shared {
            self.sift(path, word, bits)
        } else {
            bits
        }
    }

    /// Drops the poses that were only in a row by sharing it with another label.
    #[inline(never)]
    fn sift(&self, path: &[Pose], word: usize, bits: u64) -> u64 {
        let region = &*self.region;
        let fits = |&pose: &Pose| {
            self.stages[path.len()].inputs.iter().all(|input| {
                let label = region.shown(pose).edge(input.ours);
                region.puzzle.meets(label, self.label(path, input))
            })
        };
        let poses = poses_in(word, bits).filter(fits);
        poses.map(|pose| 1 << (pose % 64)).sum()
    }

    /// Whether `path` has just filled the core in a turn that is not searched.
    #[inline]
    pub fn is_skipped(&self, path: &[Pose]) -> bool {
        path.len() == self.region.case.core.len() && self.weight(path) == 0
    }

    /// How many boards each one that starts with `path` stands for. It must cover the core.
    pub fn weight(&self, path: &[Pose]) -> u8 {
        let shown = |place| {
            let depth = (0..path.len()).find(|&depth| self.place(depth) == place);
            self.region
                .shown(path[depth.expect("the core comes first")])
        };
        self.region.case.weight(self.region.puzzle.size(), shown)
    }

    /// What each cell shows when `path` fills the whole board.
    pub fn picture(&self, path: &[Pose]) -> Vec<Tile> {
        let mut picture = vec![self.region.shown(path[0]); path.len()];
        for (depth, &pose) in path.iter().enumerate() {
            picture[self.place(depth)] = self.region.shown(pose);
        }
        picture
    }
}
