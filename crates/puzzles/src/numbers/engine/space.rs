//! The tables of one hand under one set of bounds, stored layer by layer from the smallest parts.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use smallvec::{SmallVec, smallvec};

use super::account::Account;
use super::bounds::{Bounds, Limits, Style};
use super::hand::{Hand, Part};
use super::moves::Moves;
use super::shelf::Shelf;
use super::sieve::Sieve;
use super::skipped::Skipped;
use super::table::{Entry, Shard, Table};
use crate::{Search, Stopped};

/// Fewer steps than this are not worth waking a second thread for.
const SHARED_WORK: usize = 40_000;

/// Fewer steps than this are over before anyone could follow their progress.
const LONG_WORK: usize = 10_000_000;

pub(super) struct Space<'a> {
    pub cx: &'a Search,
    pub hand: &'a Hand,
    pub moves: &'a Moves,
    pub bounds: Bounds,
    /// For each size of part, from 1.
    limits: SmallVec<[Limits; 6]>,
    shelf: Option<&'a Shelf>,
    tables: Vec<Option<Arc<Table>>>,
    /// Every part of up to this size has its table.
    stored_size: usize,
    /// For as long as these tables last.
    pub memory: Box<dyn Account + 'a>,
}

impl<'a> Space<'a> {
    pub fn new(
        cx: &'a Search,
        hand: &'a Hand,
        moves: &'a Moves,
        bounds: Bounds,
        shelf: Option<&'a Shelf>,
    ) -> Self {
        Self {
            cx,
            hand,
            moves,
            bounds,
            limits: (1..=hand.len()).map(|size| bounds.limits(size)).collect(),
            shelf,
            tables: vec![None; hand.whole() + 1],
            stored_size: 0,
            memory: Box::new(Mutex::new(cx.reservation())),
        }
    }

    pub fn stored_size(&self) -> usize {
        self.stored_size
    }

    #[inline]
    pub fn table(&self, part: Part) -> Option<&Arc<Table>> {
        self.tables[part].as_ref()
    }

    #[inline]
    pub fn stored(&self, part: Part) -> &Arc<Table> {
        self.table(part)
            .expect("the smaller parts are stored first")
    }

    #[inline]
    pub fn limits(&self, size: usize) -> &Limits {
        &self.limits[size - 1]
    }

    /// What the stored tables of up to this size lack.
    pub fn skipped(&self, size: usize) -> Skipped {
        let largest = self.hand.layer(size.min(self.stored_size));
        largest.fold(Skipped::NOTHING, |all, part| {
            all | self.stored(part).skipped
        })
    }

    pub fn sieve(&self, size: usize) -> Sieve<'a> {
        Sieve::new(self.moves, *self.limits(size))
    }

    /// Stores the tables of the next size, which takes about `work` steps.
    pub fn store_layer(&mut self, work: usize) -> Result<(), Stopped> {
        let layer = self.hand.layer(self.stored_size + 1);
        let mut absent: SmallVec<[Part; 16]> = SmallVec::new();
        for part in layer {
            match self
                .shelf
                .and_then(|shelf| shelf.get(&self.bounds, self.hand, part))
            {
                Some(table) => {
                    self.memory.charge(table.bytes())?;
                    self.tables[part] = Some(table);
                }
                None => absent.push(part),
            }
        }
        let build = |place: usize| self.build(absent[place]);
        let built = if work < SHARED_WORK {
            (0..absent.len()).map(build).collect()
        } else {
            self.cx.map(absent.len(), build)
        };
        for (part, table) in absent.into_iter().zip(built) {
            let table = Arc::new(table?);
            if let Some(shelf) = self.shelf {
                shelf.put(&self.bounds, self.hand, part, &table, self.cx);
            }
            self.tables[part] = Some(table);
        }
        self.stored_size += 1;
        Ok(())
    }

    /// The entries of a stored part that are worth combining, the cheapest first.
    #[inline]
    pub fn operands(&self, part: Part) -> Result<&[Entry], Stopped> {
        let operands = &self.stored(part).operands;
        if let Some(listed) = operands.get() {
            return Ok(listed);
        }
        let listed = self.list(part)?;
        Ok(operands.get_or_init(|| listed))
    }

    fn list(&self, part: Part) -> Result<Vec<Entry>, Stopped> {
        let table = self.stored(part);
        let bytes = table.len() * size_of::<Entry>();
        self.memory.charge(bytes)?;
        // An answer with the fewest copies never uses a value that fewer copies make.
        let fewer = if matches!(self.bounds.style, Style::Records { .. }) {
            1..part
        } else {
            0..0
        };
        let is_new = |entry: &&Entry| {
            fewer
                .clone()
                .all(|part| self.stored(part).get(&entry.value).is_none())
        };
        let sorted = |shard: &Shard| {
            let mut entries: Vec<_> = shard.entries.iter().filter(is_new).cloned().collect();
            entries
                .sort_unstable_by_key(|entry| (entry.form.cost, entry.value.shape(), entry.form));
            entries
        };
        if let [shard] = &table.shards[..] {
            return Ok(sorted(shard));
        }
        // Sorting each shard and merging by cost alone can be shared out and interrupted.
        let _scratch = self.cx.reserve(bytes)?;
        let shards = self.cx.map(table.shards.len(), |shard| {
            let shard = &table.shards[shard];
            self.cx
                .step(shard.entries.len() as u64)
                .map(|()| sorted(shard).into_iter())
        });
        let mut shards = shards.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut listed = Vec::with_capacity(table.len());
        while let Some(cost) = shards
            .iter()
            .filter_map(|rest| Some(rest.as_slice().first()?.form.cost))
            .min()
        {
            for rest in &mut shards {
                let count = rest
                    .as_slice()
                    .partition_point(|entry| entry.form.cost == cost);
                self.cx.step(count as u64)?;
                listed.extend(rest.by_ref().take(count));
            }
        }
        Ok(listed)
    }

    /// Does the jobs from 0 to `jobs`, about `work` steps in all, until the search is stopped.
    /// They make values from `size` numbers. Each thread has a state
    /// from `open`, and a job returns its number of steps.
    pub fn share<S: Send>(
        &self,
        size: usize,
        jobs: usize,
        work: usize,
        open: impl Fn() -> S + Sync,
        run: impl Fn(&mut S, usize) -> usize + Sync,
    ) -> SmallVec<[S; 1]> {
        let next = AtomicUsize::new(0);
        let between_reports = if work < LONG_WORK {
            usize::MAX
        } else {
            jobs.div_ceil(200)
        };
        let worker = |_| {
            let (mut state, mut meter) = (open(), self.cx.meter());
            let _ = size;
            {
                loop {
                    let job = next.fetch_add(1, Ordering::Relaxed);
                    if job >= jobs || meter.tick(run(&mut state, job) as u64).is_err() {
                        break;
                    }
                    if (job + 1).is_multiple_of(between_reports) {
                        self.cx.progress(job as f64 / jobs as f64);
                    }
                }
            }
            state
        };
        if jobs > 1 && work >= SHARED_WORK {
            self.cx.workers(worker).into()
        } else {
            smallvec![worker(0)]
        }
    }
}
