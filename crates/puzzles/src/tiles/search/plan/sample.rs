//! The size of a search tree, from a sample. It is grown a level at a time, and wherever a level
//! is too large, evenly spaced paths stand in for the rest.

use rand::Rng;

use crate::random::seeded;
use crate::tiles::compile::{Pose, Route, poses_in};
use crate::tiles::model::Shape;
use crate::tiles::search::rounding::whole;
use crate::tiles::tuning::plan::{PRIOR_PATHS, SAMPLE_POSES};
use crate::{Meter, Stopped};

/// Estimates stop growing here, so that sums and products of them stay finite.
pub const VAST: f64 = 1e200;

/// One path, in the fixed-point numbers that measure the spacing of a sample.
const PATH: u64 = 1 << 16;

/// Some paths of one length.
#[derive(Debug)]
struct Paths {
    /// Each takes `room` places.
    paths: Vec<Pose>,
    room: usize,
    /// For each path, the poses of the piles that it has not used up.
    free: Vec<u64>,
    /// For each path, the poses that can follow it.
    fitting: Vec<u64>,
    count: usize,
    depth: usize,
}

impl Paths {
    fn root(room: usize, words: usize, most: usize) -> Self {
        Self {
            paths: vec![0; most * room],
            room,
            free: vec![!0; most * words],
            fitting: vec![0; most * words],
            count: 1,
            depth: 0,
        }
    }

    fn path(&self, nth: usize) -> &[Pose] {
        &self.paths[nth * self.room..][..self.depth]
    }

    /// Finds the poses that can follow each path, and returns how many there are in all.
    fn branch(&mut self, route: &Route) -> u64 {
        let mut total = 0;
        for nth in 0..self.count {
            let wanted = route.wanted(self.path(nth));
            for word in route.stages[self.depth].domain.words.clone() {
                let at = nth * route.region.words + word;
                self.fitting[at] = route.fitting(self.path(nth), &wanted, word, self.free[at]);
                total += u64::from(self.fitting[at].count_ones());
            }
        }
        total
    }

    /// Becomes the children of `parents` that lie `spacing` apart, from `ahead` on.
    fn descend(&mut self, parents: &Self, route: &Route, mut ahead: u64, spacing: u64) {
        (self.count, self.depth) = (0, parents.depth + 1);
        for parent in 0..parents.count {
            for word in route.stages[parents.depth].domain.words.clone() {
                for pose in poses_in(word, parents.fitting[parent * route.region.words + word]) {
                    if ahead < PATH {
                        ahead += spacing;
                        self.add(parents, parent, pose, route);
                    }
                    ahead -= PATH;
                }
            }
        }
    }

    #[inline]
    fn add(&mut self, parents: &Self, parent: usize, pose: Pose, route: &Route) {
        let (region, words) = (&*route.region, route.region.words);
        let path = &mut self.paths[self.count * self.room..][..self.depth];
        path[..parents.depth].copy_from_slice(parents.path(parent));
        path[parents.depth] = pose;
        let free = &mut self.free[self.count * words..][..words];
        free.copy_from_slice(&parents.free[parent * words..][..words]);
        let (pile, (word, siblings)) = (region.pile(pose), region.siblings(pose));
        let laid = || {
            path.iter()
                .filter(|&&laid| region.pile(laid) == pile)
                .count()
        };
        let copies = region.piles[pile].copies;
        if copies == 1 || laid() == copies {
            free[word] &= !siblings;
        }
        self.count += usize::from(!route.rejects(path));
    }
}

/// About how many nanoseconds each path of a sample takes.
pub fn nanoseconds_per_path(route: &Route) -> f64 {
    route.cells() as f64 * (10 + 2 * route.region.words + route.cells() / 32) as f64
}

/// How many paths a level a sample may have that goes to `depth` in about this many `nanoseconds`.
pub fn paths_in(nanoseconds: f64, route: &Route, depth: usize) -> usize {
    let each = nanoseconds_per_path(route) * depth as f64 / route.cells() as f64;
    whole::<usize>(nanoseconds / each)
        .clamp(4, (SAMPLE_POSES / (depth + 4 * route.region.words)).max(4))
}

/// The estimated number of paths of each length up to `longest`, from `most` paths a level.
pub fn sizes(
    route: &Route,
    longest: usize,
    most: usize,
    meter: &mut Meter,
) -> Result<Vec<f64>, Stopped> {
    Ok(draw(route, longest, most, meter)?.0)
}

/// The same, with the paths of the last level, end to end.
pub fn draw(
    route: &Route,
    longest: usize,
    most: usize,
    meter: &mut Meter,
) -> Result<(Vec<f64>, Vec<Pose>), Stopped> {
    let region = &*route.region;
    let [mut parents, mut children] = [(); 2].map(|()| Paths::root(longest, region.words, most));
    let mut random = seeded(most as u64);
    // By a cell's links and inputs: the children so far, and their parents times the tiles left.
    let mut priors = [[(0.0, 0.0); Shape::MAX_EDGES + 1]; Shape::MAX_EDGES + 1];
    let (mut sizes, mut size, mut exact) = (vec![1.0], 1.0, true);
    for (depth, stage) in route.stages[..longest].iter().enumerate() {
        meter.tick((parents.count * (4 + region.words)) as u64)?;
        let total = parents.branch(route);
        let (cell, left) = (&region.cells[stage.cell], (route.cells() - depth) as f64);
        let (found, tried) = &mut priors[cell.links.iter().flatten().count()][stage.inputs.len()];
        let (weight, expected) = match (exact, cell.pinned || *tried == 0.0) {
            (false, false) => (PRIOR_PATHS, left * *found / *tried),
            _ if parents.count == 0 => (1.0, 1.0),
            _ => (0.0, 0.0),
        };
        size =
            VAST.min(size * (total as f64 + weight * expected) / (parents.count as f64 + weight));
        if !cell.pinned {
            (*found, *tried) = (*found + total as f64, *tried + parents.count as f64 * left);
        }
        let spacing = (total * PATH).div_ceil(most as u64).max(PATH);
        exact &= spacing == PATH;
        children.descend(&parents, route, random.random_range(0..spacing), spacing);
        if depth + 1 == region.case.core.cells.len() {
            size = size.min(((children.count as u64).max(1) * spacing) as f64 / PATH as f64);
        }
        sizes.push(size);
        std::mem::swap(&mut parents, &mut children);
    }
    parents.paths.truncate(parents.count * longest);
    Ok((sizes, parents.paths))
}
