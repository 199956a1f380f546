//! The size of a search tree, from a sample. It is grown a level at a time, and wherever a level
//! is too large, evenly spaced paths stand in for the rest (Chen's heuristic sampling).

use rand::Rng;

use crate::random::seeded;
use crate::tiles::exact::region::{Pose, poses_in};
use crate::tiles::exact::route::Route;
use crate::{Meter, Stopped};

/// Estimates stop growing here, so that sums and products of them stay finite.
pub const VAST: f64 = 1e200;

/// The bits after the point in a position among the paths of a level.
const FRACTION: u32 = 16;

/// Some paths of one length.
#[derive(Debug)]
struct Level {
    /// Each has room to fill the route.
    paths: Vec<Pose>,
    /// For each path, the poses of the kinds that it has not used up.
    free: Vec<u64>,
    count: usize,
}

/// About how many nanoseconds each path of a sample takes.
pub fn nanoseconds_per_path(route: &Route) -> f64 {
    (route.cells() * (20 + 2 * route.region.words + route.cells() / 32)) as f64
}

/// The estimated number of paths of each length up to `longest`, from `most` paths a level.
pub fn sizes(
    route: &Route,
    longest: usize,
    most: usize,
    meter: &mut Meter,
) -> Result<Vec<f64>, Stopped> {
    let (region, words) = (&*route.region, route.region.words);
    let level = || Level {
        paths: vec![0; most * longest],
        free: vec![!0; most * words],
        count: 1,
    };
    let (mut parents, mut children) = (level(), level());
    let mut fitting = vec![0; most * words];
    let mut random = seeded(most as u64);
    let (mut sizes, mut weight) = (vec![1.0], 1.0);
    for depth in 0..longest {
        meter.tick((parents.count * (4 + words)) as u64)?;
        let range = route.stages[depth].domain.words.clone();
        let mut total = 0;
        for parent in 0..parents.count {
            let path = &parents.paths[parent * longest..][..depth];
            let demands = route.demands(path);
            for word in range.clone() {
                let at = parent * words + word;
                fitting[at] = route.fitting(path, &demands, word, parents.free[at]);
                total += u64::from(fitting[at].count_ones());
            }
        }
        sizes.push(VAST.min(weight * total as f64));
        let spacing = (total << FRACTION).div_ceil(most as u64).max(1 << FRACTION);
        weight = VAST.min(weight * spacing as f64 / f64::from(1 << FRACTION));

        let mut ahead = random.random_range(0..spacing);
        children.count = 0;
        for parent in 0..parents.count {
            for word in range.clone() {
                for pose in poses_in(word, fitting[parent * words + word]) {
                    if ahead < 1 << FRACTION {
                        ahead += spacing;
                        let path = &mut children.paths[children.count * longest..][..=depth];
                        path[..depth].copy_from_slice(&parents.paths[parent * longest..][..depth]);
                        path[depth] = pose;
                        let free = &mut children.free[children.count * words..][..words];
                        free.copy_from_slice(&parents.free[parent * words..][..words]);
                        let (kind, (_, siblings)) = (region.kind(pose), region.siblings(pose));
                        let copies = usize::from(region.copies[kind]);
                        if copies == 1
                            || path
                                .iter()
                                .filter(|&&laid| region.kind(laid) == kind)
                                .count()
                                == copies
                        {
                            free[word] &= !siblings;
                        }
                        children.count += usize::from(!route.is_skipped(path));
                    }
                    ahead -= 1 << FRACTION;
                }
            }
        }
        std::mem::swap(&mut parents, &mut children);
    }
    Ok(sizes)
}
