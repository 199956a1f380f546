//! One way to search a whole term, with an estimate of its time that each further sample refines.

use std::sync::Arc;

use super::cover::Cover;
use super::sample;
use crate::tiles::compile::{Breaking, Encoding, Pattern, Route};
use crate::tiles::model::Shape;
use crate::tiles::search::kernel;
use crate::tiles::search::rounding::whole;
use crate::tiles::tuning::plan::{
    BACKTRACKER_NANOSECONDS, CREDIBLE_SAMPLE, CUTTING_NANOSECONDS, ENCODING_NANOSECONDS,
    FIRST_SAMPLE, KERNEL_NANOSECONDS, LARGEST_SAMPLE, LONGEST_CREDIBLE_SAMPLE,
    LONGEST_FIRST_SAMPLE, LONGEST_RACE, RACE_SHARE, SAMPLE_ERROR, SAMPLES_IN_RACE,
};
use crate::{Meter, Stopped};

/// The tree of one case.
#[derive(Clone, Debug)]
pub struct SampledTree<'p> {
    pub case: usize,
    pub route: Route<'p>,
    /// The estimated paths of each length.
    pub sizes: Vec<f64>,
    pub nanoseconds: f64,
}

impl SampledTree<'_> {
    /// The estimated paths of all lengths.
    pub fn paths(&self) -> f64 {
        self.sizes.iter().sum()
    }
}

/// Trees that cover a term.
#[derive(Clone, Debug)]
pub struct Candidate<'p> {
    pub breaking: Breaking,
    pub trees: Vec<SampledTree<'p>>,
    /// How many samples it has had, and the paths a level in them all.
    pub samples: usize,
    pub sampled: usize,
    /// The nanoseconds that those took.
    pub spent: f64,
    /// The next sample of each tree, if a spare thread has drawn it.
    pub drawn: Option<Vec<Vec<f64>>>,
}

impl<'p> Candidate<'p> {
    pub fn new(cover: &Cover<'p>, pattern: Pattern, view: usize) -> Self {
        let trees = cover.regions.iter().map(|(case, region)| {
            let order = pattern.order(region, Cover::views(region)[view]);
            SampledTree {
                case: *case,
                route: Route::new(Arc::clone(region), &order),
                sizes: vec![0.0; order.len() + 1],
                nanoseconds: 0.0,
            }
        });
        Self {
            breaking: cover.breaking,
            trees: trees.collect(),
            samples: 0,
            sampled: 0,
            spent: 0.0,
            drawn: None,
        }
    }

    pub fn nanoseconds(&self) -> f64 {
        self.trees.iter().map(|tree| tree.nanoseconds).sum()
    }

    pub fn solutions(&self) -> f64 {
        self.trees
            .iter()
            .map(|tree| tree.sizes[tree.route.cells()])
            .sum()
    }

    /// The least time that it might well take.
    pub fn optimistic_nanoseconds(&self) -> f64 {
        self.nanoseconds() / (1.0 + SAMPLE_ERROR / (self.sampled as f64).sqrt())
    }

    /// Whether its sample is large enough to be believed. Among triangles and hexagons, the cells
    /// differ so much in their choices that a small sample often dies out long before the tree does.
    pub fn is_credible(&self) -> bool {
        self.trees.iter().all(|SampledTree { route, .. }| {
            let affordable = LONGEST_CREDIBLE_SAMPLE / sample::nanoseconds_per_path(route);
            route.region.puzzle.shape() == Shape::Square
                || self.sampled as f64 >= CREDIBLE_SAMPLE.min(affordable)
        })
    }

    /// The paths a level in its next sample.
    pub fn next_paths(&self) -> usize {
        let first = self
            .trees
            .first()
            .map_or(1, |tree| affordable(&tree.route, 0.0));
        first.max(2 * self.sampled)
    }

    /// The sizes that the next sample gives for each tree.
    pub fn draw(&self, meter: &mut Meter) -> Result<Vec<Vec<f64>>, Stopped> {
        let (routes, paths) = (self.trees.iter().map(|tree| &tree.route), self.next_paths());
        routes
            .map(|route| sample::sizes(route, route.cells(), paths, meter))
            .collect()
    }

    /// Trebles its sample. From the second on, it also works out how well the kernel would do.
    pub fn refine(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        let paths = self.next_paths();
        let drawn = self.drawn.take().map_or_else(|| self.draw(meter), Ok)?;
        self.samples += 1;
        self.sampled += paths;
        for (tree, sizes) in self.trees.iter_mut().zip(drawn) {
            let route = &tree.route;
            for (mean, size) in tree.sizes.iter_mut().zip(sizes) {
                *mean += (size - *mean) * (paths as f64 / self.sampled as f64);
            }
            self.spent += paths as f64 * sample::nanoseconds_per_path(route);
            let total = tree.paths();
            tree.nanoseconds = KERNEL_NANOSECONDS * total;
            if self.samples > 1 {
                let encoding = Encoding::new(route);
                let fits = encoding
                    .iter()
                    .flat_map(|encoding| &encoding.tables)
                    .map(|table| table.fits.len());
                let spent = CUTTING_NANOSECONDS * route.cells() as f64
                    + ENCODING_NANOSECONDS * fits.sum::<usize>() as f64;
                let kernel =
                    encoding.and_then(|encoding| kernel::nanoseconds(&encoding, &tree.sizes));
                tree.nanoseconds = kernel
                    .unwrap_or(f64::MAX)
                    .min(BACKTRACKER_NANOSECONDS * total);
                self.spent += spent;
                meter.tick(whole::<u64>(spent) / 4)?;
            }
        }
        Ok(())
    }
}

/// The nanoseconds that the race may take before a search of this many.
pub fn allowance(search: f64) -> f64 {
    (RACE_SHARE * search).min(LONGEST_RACE)
}

/// The size of a sample of `route` that is worth taking before a search of this many nanoseconds.
pub fn affordable(route: &Route, search: f64) -> usize {
    let paths =
        |nanoseconds: f64| whole::<usize>(nanoseconds / sample::nanoseconds_per_path(route));
    let least = paths(LONGEST_FIRST_SAMPLE).clamp(4, FIRST_SAMPLE);
    paths(allowance(search) / SAMPLES_IN_RACE).clamp(least, LARGEST_SAMPLE)
}
