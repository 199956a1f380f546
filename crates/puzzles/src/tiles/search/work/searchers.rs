//! The threads that search the tree below some prefixes: kernels, or else backtrackers.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::batch::Batch;
use super::batch_size::BatchSize;
use super::threads::{on_each, share_among, threads};
use crate::tiles::compile::{Encoding, Pose, Route};
use crate::tiles::search::backtrack::{Advance, Backtracker};
use crate::tiles::search::kernel::{Blueprint, Findings, Kernel, Purpose};
use crate::tiles::search::method::Method;
use crate::tiles::search::plan::Part;
use crate::tiles::tuning::kernel::{DENSE, WORTH_KERNEL};
use crate::{Meter, Search, Stopped};

/// What searchers are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// [`Searchers::count`].
    Count,
    /// [`Searchers::fruitful`] and [`Searchers::visit`].
    Visit,
}

/// What the searchers of one part share.
#[derive(Debug)]
pub struct Setup<'a> {
    route: &'a Route<'a>,
    threads: usize,
    /// The kernel, with how many threads have room for one.
    kernel: Option<(Blueprint, usize)>,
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
        let (route, depth, threads) = (&part.route, part.spec.strategy.length(), threads(part, cx));
        let wanted = if method.searches_the_tree() {
            method != Method::Backtrack
        } else {
            // A kernel that drops no prefix costs little, and the estimate of the solutions is the
            // roughest of all, so it is left out only where they are very many.
            let dense = aim == Aim::Visit && sizes[route.cells()] > DENSE * sizes[depth];
            sizes.iter().sum::<f64>() > WORTH_KERNEL && !dense
        };
        let possible = wanted && depth < route.cells() && !part.is_vast();
        let encoding = possible.then(|| Encoding::new(route)).flatten();
        let kernel_for = |threads: usize| {
            let purpose = Purpose {
                sizes,
                depth,
                share: (units / part.spec.units).min(1.0) / threads as f64,
                tag_bits: match aim {
                    Aim::Count => 0,
                    Aim::Visit => BatchSize::MAX_UNITS.ilog2(),
                },
                // The estimate of a kernel's memory is rough, and the batches need some too.
                bytes: cx.memory_left() / 3 * 2 / threads,
            };
            Some((
                Blueprint::new(encoding.as_ref()?, method.vectors(), purpose)?,
                threads,
            ))
        };
        // Where memory is short, kernels on an eighth of the threads still beat backtrackers.
        let mut shares = [1, 2, 4, 8].into_iter().filter(|&share| share <= threads);
        Self {
            route,
            threads,
            kernel: shares.find_map(|share| kernel_for(threads / share)),
        }
    }

    /// The search that will run.
    pub fn method(&self) -> Method {
        let kernel = self.kernel.as_ref();
        kernel.map_or(Method::Backtrack, |(kernel, _)| {
            Method::of_kernel(kernel.vectors)
        })
    }
}

/// Each method gives every thread a fork of its `meter`.
pub struct Searchers<'a> {
    route: &'a Route<'a>,
    /// There are none if the backtrackers do all the work.
    kernels: Vec<Box<dyn Kernel + 'a>>,
    backtrackers: Vec<Backtracker>,
}

impl<'a> Searchers<'a> {
    pub fn new(setup: &'a Setup, cx: &'a Search) -> Result<Self, Stopped> {
        let route = setup.route;
        let kernels = (setup.kernel.iter())
            .flat_map(|(blueprint, threads)| (0..*threads).map(|_| blueprint.build(route, cx)));
        Ok(Self {
            route,
            kernels: kernels.collect::<Result<_, _>>()?,
            backtrackers: vec![Backtracker::new(route, route.cells()); setup.threads],
        })
    }

    /// Adds the boards that `batch` stands for to `boards`: all of them, unless it is stopped.
    pub fn count(
        &mut self,
        batch: &Batch,
        meter: &Meter,
        boards: &mut BigUint,
    ) -> Result<(), Stopped> {
        // A state does not know the weight of its prefix, so each weight is a search of its own.
        let mut by_weight = BTreeMap::<usize, Batch>::new();
        for prefix in batch.units() {
            by_weight
                .entry(self.route.weight(prefix))
                .or_default()
                .push(prefix);
        }
        for (&weight, batch) in &by_weight {
            let (paths, end): (Vec<u64>, _) = if self.kernels.is_empty() {
                self.backtrack(batch, meter, 0, |paths, _| *paths += 1)
            } else {
                let (findings, end) = self.run_kernels(batch, meter);
                (findings.iter().map(|found| found.solutions).collect(), end)
            };
            *boards += paths.into_iter().sum::<BigUint>() * weight;
            end?;
        }
        Ok(())
    }

    /// The prefixes of `batch` that may have a solution.
    pub fn fruitful(&mut self, batch: &Batch, meter: &Meter) -> Result<Batch, Stopped> {
        if self.kernels.is_empty() {
            return Ok(batch.clone());
        }
        let (findings, end) = self.run_kernels(batch, meter);
        let is_fruitful = |&nth: &usize| {
            let found = &findings[nth % findings.len()];
            found.fruitful.get(nth) == Some(&true)
        };
        end.map(|()| batch.select((0..batch.count()).filter(is_fruitful)))
    }

    /// Calls `visit` with each full path below the prefixes of `batch`, in no order. Each thread
    /// has a copy of `state`, and those are returned even after a stop.
    pub fn visit<S: Clone + Send + Sync>(
        &mut self,
        batch: &Batch,
        meter: &Meter,
        state: S,
        visit: impl Fn(&mut S, &[Pose]) + Sync,
    ) -> (Vec<S>, Result<(), Stopped>) {
        match self.fruitful(batch, meter) {
            Ok(fruitful) => self.backtrack(&fruitful, meter, state, visit),
            Err(stopped) => (Vec::new(), Err(stopped)),
        }
    }

    /// A kernel takes in prefixes long before it works on them, so it cannot tell when it has
    /// enough. They are dealt out in turn, and even out by their number.
    fn run_kernels(
        &mut self,
        batch: &Batch,
        meter: &Meter,
    ) -> (Vec<Findings>, Result<(), Stopped>) {
        let threads = self.kernels.len();
        gather(on_each(
            meter.search(),
            &mut self.kernels,
            |thread, kernel| {
                let meter = &mut meter.fork();
                let mut share = (thread..batch.count()).step_by(threads);
                let fed = share.try_for_each(|nth| kernel.feed(batch.unit(nth), nth, meter));
                let end = fed.and_then(|()| kernel.flush(meter));
                (kernel.take(), end)
            },
        ))
    }

    fn backtrack<S: Clone + Send + Sync>(
        &mut self,
        batch: &Batch,
        meter: &Meter,
        state: S,
        visit: impl Fn(&mut S, &[Pose]) + Sync,
    ) -> (Vec<S>, Result<(), Stopped>) {
        let (route, searches) = (self.route, &mut self.backtrackers);
        gather(share_among(
            meter.search(),
            searches,
            batch.count(),
            |search, jobs| {
                let (meter, mut state) = (&mut meter.fork(), state.clone());
                let end = jobs.map(|nth| batch.unit(nth)).try_for_each(|prefix| {
                    search.restart(route, prefix);
                    meter.tick(prefix.len() as u64)?;
                    while search.advance(route, &mut { u64::MAX }, meter)? == Advance::Found {
                        visit(&mut state, search.path());
                    }
                    Ok(())
                });
                (state, end)
            },
        ))
    }
}

fn gather<T>(results: Vec<(T, Result<(), Stopped>)>) -> (Vec<T>, Result<(), Stopped>) {
    let end = results.iter().try_for_each(|(_, end)| *end);
    (results.into_iter().map(|(found, _)| found).collect(), end)
}
