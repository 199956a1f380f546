//! The threads that search the tree below some prefixes: kernels, or else backtrackers.

use std::sync::atomic::{AtomicUsize, Ordering};

use num_bigint::BigUint;

use super::{Batch, Sizing, together};
use crate::tiles::search::Method;
use crate::tiles::search::backtrack::{Backtracker, Rest};
use crate::tiles::search::kernel::{Blueprint, Demand, Findings, Kernel, Vectors};
use crate::tiles::search::pace::Pace;
use crate::tiles::search::plan::Part;
use crate::tiles::search::route::Route;
use crate::tiles::search::wiring::Wiring;
use crate::{Search, Stopped};

/// A tree with fewer paths is done by the backtracker before a kernel is ready.
const WORTH_KERNEL: f64 = 3e4;

/// With this many solutions for each prefix, sifting would drop none.
const DENSE: f64 = 100.0;

/// What searchers are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// [`Searchers::count`].
    Count,
    /// [`Searchers::sift`].
    Sift,
}

/// What the searchers of one part share.
#[derive(Debug)]
pub struct Setup<'a> {
    route: &'a Route<'a>,
    threads: usize,
    blueprint: Option<Blueprint>,
}

impl<'a> Setup<'a> {
    /// For batches of about `units` prefixes of a tree with these `sizes`.
    pub fn new(
        part: &'a Part,
        sizes: &[f64],
        units: f64,
        aim: Aim,
        method: Method,
        cx: &Search,
    ) -> Self {
        let (route, depth) = (&part.route, part.choice.way.length());
        let all_threads = super::threads(part, cx);
        let wanted = match method {
            Method::Backtrack => false,
            Method::Auto | Method::Join => {
                // Sifting costs little, and the estimate of the solutions is the roughest of all.
                let dense = aim == Aim::Sift && sizes[route.cells()] > DENSE * sizes[depth];
                sizes.iter().sum::<f64>() > WORTH_KERNEL && !dense
            }
            _ => true,
        };
        let possible = wanted && depth < route.cells() && !part.is_vast();
        let wiring = possible.then(|| Wiring::new(route)).flatten();
        let with_kernels = |threads: usize| {
            let demand = Demand {
                sizes,
                depth,
                share: (units / part.choice.units).min(1.0) / threads as f64,
                tag_bits: match aim {
                    Aim::Count => 0,
                    Aim::Sift => Sizing::MAX_UNITS.ilog2(),
                },
                // The estimate of a kernel's memory is rough, and the batches need some too.
                bytes: cx.memory_left() / 3 * 2 / threads,
            };
            let blueprint = Some(Blueprint::new(
                wiring.as_ref()?,
                Vectors::best(method),
                demand,
            )?);
            Some(Self {
                route,
                threads,
                blueprint,
            })
        };
        // Where memory is short, kernels on an eighth of the threads still beat backtrackers.
        let mut crews = [1, 2, 4, 8]
            .into_iter()
            .filter(|&share| share <= all_threads);
        let kernels = crews.find_map(|share| with_kernels(all_threads / share));
        kernels.unwrap_or(Self {
            route,
            threads: all_threads,
            blueprint: None,
        })
    }
}

pub struct Searchers<'a> {
    route: &'a Route<'a>,
    cx: &'a Search,
    crew: Crew<'a>,
}

enum Crew<'a> {
    Kernels(Vec<Box<dyn Kernel + 'a>>),
    Backtrackers(Vec<Backtracker>),
}

impl<'a> Searchers<'a> {
    pub fn new(setup: &'a Setup, cx: &'a Search) -> Result<Self, Stopped> {
        let Setup { route, threads, .. } = *setup;
        let crew = match &setup.blueprint {
            Some(blueprint) => Crew::Kernels(
                (0..threads)
                    .map(|_| blueprint.build(route, cx))
                    .collect::<Result<_, _>>()?,
            ),
            None => Crew::Backtrackers(vec![Backtracker::new(route, route.cells()); threads]),
        };
        Ok(Self { route, cx, crew })
    }

    /// Adds the boards that `batch` stands for to `boards`: all of them, unless it is stopped.
    pub fn count(
        &mut self,
        batch: &Batch,
        grace: u64,
        boards: &mut BigUint,
    ) -> Result<(), Stopped> {
        // A state does not know the weight of its prefix, so each weight is a search of its own.
        let mut by_weight: [Batch; 5] = Default::default();
        for prefix in batch.units() {
            by_weight[usize::from(self.route.weight(prefix))].push(prefix);
        }
        let batches = (0..).zip(&by_weight).filter(|(_, batch)| batch.count() > 0);
        for (weight, batch) in batches {
            let results = match &mut self.crew {
                Crew::Kernels(kernels) => run_kernels(kernels, batch, grace, self.cx),
                Crew::Backtrackers(searches) => {
                    run_backtrackers(searches, self.route, batch, grace, self.cx)
                }
            };
            *boards += results
                .iter()
                .map(|(found, _)| weight * u128::from(found.solutions))
                .sum::<u128>();
            results.into_iter().try_for_each(|(_, end)| end)?;
        }
        Ok(())
    }

    /// The prefixes of `batch` that may have a solution.
    pub fn sift(&mut self, batch: Batch) -> Result<Batch, Stopped> {
        let Crew::Kernels(kernels) = &mut self.crew else {
            return Ok(batch);
        };
        let mut fruitful = Vec::new();
        for (found, end) in run_kernels(kernels, &batch, 0, self.cx) {
            end?;
            fruitful.extend(
                (0..)
                    .zip(found.fruitful)
                    .filter_map(|(nth, is)| is.then_some(nth)),
            );
        }
        fruitful.sort_unstable();
        let mut sifted = Batch::default();
        fruitful
            .into_iter()
            .for_each(|nth| sifted.push(batch.unit(nth)));
        Ok(sifted)
    }
}

type Results = Vec<(Findings, Result<(), Stopped>)>;

/// A kernel takes in prefixes long before it works on them, so it cannot tell when it has enough.
/// They are dealt out in turn, and even out by their number.
fn run_kernels(
    kernels: &mut [Box<dyn Kernel + '_>],
    batch: &Batch,
    grace: u64,
    cx: &Search,
) -> Results {
    let threads = kernels.len();
    together(cx, kernels, |thread, kernel| {
        let pace = &mut Pace::new(cx, grace);
        let mut share = (thread..batch.count()).step_by(threads);
        let fed = share.try_for_each(|nth| kernel.feed(batch.unit(nth), nth, pace));
        let end = fed.and_then(|()| kernel.flush(pace));
        (kernel.take(), end)
    })
}

fn run_backtrackers(
    searches: &mut [Backtracker],
    route: &Route,
    batch: &Batch,
    grace: u64,
    cx: &Search,
) -> Results {
    let next = AtomicUsize::new(0);
    let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&nth| nth < batch.count());
    together(cx, searches, |_, search| {
        let (pace, mut found) = (&mut Pace::new(cx, grace), Findings::default());
        let end = std::iter::from_fn(claim).try_for_each(|nth| {
            search.restart(route, batch.unit(nth));
            pace.tick(batch.unit(nth).len() as u64)?;
            while search.advance(route, &mut { u64::MAX }, pace)? == Rest::Found {
                found.solutions += 1;
            }
            Ok(())
        });
        (found, end)
    })
}
