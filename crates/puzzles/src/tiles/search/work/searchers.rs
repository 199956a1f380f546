//! The threads that search the tree below some prefixes: kernels, or else backtrackers.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::batch::Batch;
use super::batch_size::BatchSize;
use super::setup::Setup;
use super::threads::{on_each, share_among};
use crate::tiles::compile::{Pose, Route};
use crate::tiles::search::backtrack::{Advance, Backtracker};
use crate::tiles::search::kernel::{Findings, Kernel};
use crate::tiles::tuning::listing::SIFTED_BYTES;
use crate::{Meter, Search, Stopped};

/// Each method gives every thread a fork of its `meter`.
pub struct Searchers<'a> {
    route: &'a Route<'a>,
    sift_again: &'a [usize],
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
            sift_again: &setup.sift_again,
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
                self.backtrack(batch, meter, 0, |paths, _, _| {
                    *paths += 1;
                    Ok(())
                })
            } else {
                let (findings, end) = self.run_kernels(batch, meter);
                (findings.iter().map(|found| found.solutions).collect(), end)
            };
            *boards += paths.into_iter().sum::<BigUint>() * weight;
            end?;
        }
        Ok(())
    }

    /// Prefixes, in order, that lead to the same full paths as those of `batch`, and to few dead
    /// ends. A kernel knows only which prefixes have a solution, and a backtracker is some forty
    /// times slower. So the prefixes that have one are made longer, and sifted again.
    pub fn fruitful(&mut self, batch: &Batch, meter: &Meter) -> Result<Batch, Stopped> {
        if self.kernels.is_empty() {
            return Ok(batch.clone());
        }
        let mut fruitful = self.sift(batch, meter)?;
        for &depth in self.sift_again {
            match self.lengthen_and_sift(&fruitful, depth, meter)? {
                Some(longer) => fruitful = longer,
                None => break,
            }
        }
        Ok(fruitful)
    }

    /// The paths of length `depth` below `batch` that have a solution, unless they are too many.
    fn lengthen_and_sift(
        &mut self,
        batch: &Batch,
        depth: usize,
        meter: &Meter,
    ) -> Result<Option<Batch>, Stopped> {
        let (route, cx, own) = (self.route, meter.search(), &mut meter.fork());
        let room = SIFTED_BYTES.min(cx.memory_left() / 16);
        let Some(_memory) = cx.try_reserve(4 * room).filter(|_| batch.count() > 0) else {
            return Ok(None);
        };
        let mut search = Backtracker::new(route, depth);
        let (mut longer, mut fruitful) = (Batch::default(), Batch::default());
        for prefix in batch.units() {
            search.restart(route, prefix);
            while search.advance(route, &mut { u64::MAX }, own)? == Advance::Found {
                longer.push(search.path());
                if longer.bytes() >= room || longer.count() == BatchSize::MAX_UNITS {
                    let sifted = self.sift(&std::mem::take(&mut longer), meter)?;
                    sifted.units().for_each(|path| fruitful.push(path));
                    if fruitful.bytes() >= room / 2 {
                        return Ok(None);
                    }
                }
            }
        }
        self.sift(&longer, meter)?
            .units()
            .for_each(|path| fruitful.push(path));
        Ok(Some(fruitful))
    }

    /// The prefixes of `batch` that have a solution.
    fn sift(&mut self, batch: &Batch, meter: &Meter) -> Result<Batch, Stopped> {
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
        visit: impl Fn(&mut S, &[Pose], &mut Meter) -> Result<(), Stopped> + Sync,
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
        visit: impl Fn(&mut S, &[Pose], &mut Meter) -> Result<(), Stopped> + Sync,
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
                        visit(&mut state, search.path(), meter)?;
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
