//! The best way to search a whole tree, by a race: every entrant gets a small sample, and the
//! best few go on to larger ones. The race takes a few percent of the time that it expects the
//! search to take.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::order::{self, Pattern};
use super::{Cover, cover, sample};
use crate::tiles::Size;
use crate::tiles::exact::kernel::cuts::{self, knob};
use crate::tiles::exact::route::Route;
use crate::tiles::exact::stock::Stock;
use crate::tiles::exact::symmetry::{Breaking, Term};
use crate::tiles::exact::wiring::Wiring;
use crate::{Meter, Stopped};

/// What the backtracker takes for each path, and about what the kernel does.
const BACKTRACKER_NANOSECONDS: f64 = 15.0;
const KERNEL_NANOSECONDS: f64 = 0.4;

/// The share of the expected time that one round may take, and the most nanoseconds.
const ROUND_SHARE: f64 = 0.015;
const LONGEST_ROUND: f64 = 5e7;

/// One entrant in this many goes on to the next round.
const SELECTIVITY: usize = 4;

/// The paths in a level of a sample.
const SAMPLES: std::ops::RangeInclusive<usize> = 24..=8192;

/// The tree of one case.
#[derive(Clone, Debug)]
pub struct Tree<'p> {
    pub case: usize,
    pub route: Route<'p>,
    /// The estimated paths of each length.
    pub sizes: Vec<f64>,
    pub nanoseconds: f64,
}

/// Trees that cover a term.
#[derive(Clone, Debug)]
pub struct Entrant<'p> {
    pub breaking: Breaking,
    pub trees: Vec<Tree<'p>>,
    /// The paths a level in all its samples so far.
    sampled: usize,
}

impl<'p> Entrant<'p> {
    fn new(cover: &Cover<'p>, pattern: Pattern, view: usize) -> Self {
        let trees = cover.regions.iter().map(|(case, region)| {
            let order = pattern.order(region, order::views(region)[view]);
            Tree {
                case: *case,
                route: Route::new(Arc::clone(region), &order),
                sizes: vec![0.0; order.len() + 1],
                nanoseconds: 0.0,
            }
        });
        Self {
            breaking: cover.breaking,
            trees: trees.collect(),
            sampled: 0,
        }
    }

    pub fn nanoseconds(&self) -> f64 {
        self.trees.iter().map(|tree| tree.nanoseconds).sum()
    }

    fn nanoseconds_per_path(&self) -> f64 {
        let routes = self.trees.iter().map(|tree| &tree.route);
        routes
            .map(sample::nanoseconds_per_path)
            .sum::<f64>()
            .max(1.0)
    }

    /// Refines the estimates. A `thorough` one also works out how well the kernel would do.
    fn sample(&mut self, paths: usize, thorough: bool, meter: &mut Meter) -> Result<(), Stopped> {
        self.sampled += paths;
        let share = paths as f64 / self.sampled as f64;
        for tree in &mut self.trees {
            let sizes = sample::sizes(&tree.route, tree.route.cells(), paths, meter)?;
            for (mean, size) in tree.sizes.iter_mut().zip(sizes) {
                *mean += share * (size - *mean);
            }
            let total: f64 = tree.sizes.iter().sum();
            tree.nanoseconds = KERNEL_NANOSECONDS * total;
            if thorough {
                let kernel = Wiring::new(&tree.route)
                    .and_then(|wiring| cuts::nanoseconds(&wiring, &tree.sizes));
                tree.nanoseconds = kernel
                    .unwrap_or(f64::MAX)
                    .min(BACKTRACKER_NANOSECONDS * total);
                meter.tick(1024 * tree.route.cells() as u64)?;
            }
        }
        Ok(())
    }
}

/// The patterns and views worth trying for a breaking, from the likeliest.
fn variants(size: Size, breaking: Breaking) -> Vec<(Pattern, usize)> {
    let (short, long) = (size.columns.min(size.rows), size.columns.max(size.rows));
    let views = match breaking {
        Breaking::Core => return (0..8).map(|view| (Pattern::Spiral, view)).collect(),
        Breaking::Corner(_) => 1 + usize::from(short == long),
        Breaking::None if long <= short + 1 => 8,
        Breaking::None => 4,
    };
    let mut patterns = vec![(0, 0), (short, 0), (0, short.saturating_sub(1))];
    patterns.extend((2..short.min(8)).flat_map(|side| [(0, side), (side, 0)]));
    let mut patterns: Vec<_> = patterns
        .into_iter()
        .map(|(head, tail)| Pattern::Rows { head, tail })
        .collect();
    patterns.insert(2, Pattern::Spiral);
    if knob("PH", -1.0) >= 0.0 {
        patterns = vec![Pattern::Rows {
            head: knob("PH", 0.0) as usize,
            tail: knob("PT", 0.0) as usize,
        }];
    }
    let with_views = |pattern| (0..views).map(move |view| (pattern, view));
    patterns.into_iter().flat_map(with_views).collect()
}

/// The entrant that is expected to be the fastest.
pub fn run<'p>(stock: &Stock<'p>, term: &Term, meter: &mut Meter) -> Result<Entrant<'p>, Stopped> {
    let mut breakings = term.breakings(stock);
    if matches!(breakings[0], Breaking::Corner(_)) {
        breakings.retain(|breaking| *breaking != Breaking::None);
    }
    let covers: Vec<_> = breakings
        .iter()
        .map(|&breaking| cover(stock, term, breaking))
        .collect();
    let mut wishes = Vec::new();
    for cover in &covers {
        let variants = variants(stock.puzzle.size(), cover.breaking).into_iter();
        wishes.extend(
            variants
                .enumerate()
                .map(|(rank, (pattern, view))| (rank, cover, pattern, view)),
        );
    }
    wishes.sort_by_key(|&(rank, ..)| rank);

    let mut orders = FxHashSet::default();
    let mut entrants: Vec<Entrant> = Vec::new();
    let (mut spent, mut best) = (0.0, f64::MAX);
    for (_, cover, pattern, view) in wishes {
        if spent > 2.0 * allowance(best) && entrants.len() >= covers.len() {
            break;
        }
        let mut entrant = Entrant::new(cover, pattern, view);
        let order = entrant.trees.iter().flat_map(|tree| tree.route.order());
        if orders.insert((cover.breaking, order.collect::<Vec<_>>())) {
            let paths = paths(
                &entrant,
                if entrants.is_empty() {
                    0.0
                } else {
                    allowance(best) / 32.0
                },
            );
            entrant.sample(paths, false, meter)?;
            spent += paths as f64 * entrant.nanoseconds_per_path();
            best = best.min(entrant.nanoseconds());
            entrants.push(entrant);
        }
    }
    let mut round = 0;
    loop {
        entrants.sort_by(|a, b| a.nanoseconds().total_cmp(&b.nanoseconds()));
        if knob("V", 0.0) > 1.0 {
            for e in &entrants {
                eprintln!(
                    "r{round} {:?} K={} {:.1} ms {:.2e} {:?}",
                    e.breaking,
                    e.sampled,
                    e.nanoseconds() / 1e6,
                    e.trees[0].sizes.iter().sum::<f64>(),
                    e.trees[0].route.order().collect::<Vec<_>>()
                );
            }
        }
        if round > 0 && entrants.len() <= 2 {
            return Ok(entrants.swap_remove(0));
        }
        entrants.truncate(entrants.len().div_ceil(SELECTIVITY).max(2) + usize::from(round == 0));
        let each = allowance(entrants[0].nanoseconds()) / entrants.len() as f64;
        for entrant in &mut entrants {
            entrant.sample(paths(entrant, each), true, meter)?;
        }
        round += 1;
    }
}

/// The nanoseconds for one round, before a search of this many.
fn allowance(search: f64) -> f64 {
    (knob("RS", ROUND_SHARE) * search).min(LONGEST_ROUND)
}

/// The size of a sample of `route` that is worth taking before a search of this many nanoseconds.
pub fn affordable(route: &Route, search: f64) -> usize {
    let paths = (allowance(search) / sample::nanoseconds_per_path(route)) as usize;
    paths.clamp(*SAMPLES.start(), *SAMPLES.end())
}

/// The size of a sample that takes about this long.
fn paths(entrant: &Entrant, nanoseconds: f64) -> usize {
    let paths = (nanoseconds / entrant.nanoseconds_per_path()) as usize;
    paths.clamp(*SAMPLES.start(), *SAMPLES.end())
}
