//! The tables of one hand under one set of bounds, stored layer by layer from the smallest parts.

use std::sync::{Arc, Mutex, OnceLock};

use smallvec::SmallVec;

use super::cache::Cache;
use super::entry::{Entry, Form};
use super::fill::{Filling, Writer};
use super::memory::Memory;
use super::pairs::Pairs;
use super::shard::Shard;
use super::table::{OperandList, Sources, Table};
use crate::cast::narrow;
use crate::numbers::Number;
use crate::numbers::engine::problem::{
    Bounds, Cost, Limits, Part, Parts, Skipped, Split, Style, marks_cost,
};
use crate::numbers::engine::share;
use crate::numbers::engine::step::{Approx, Evaluator, Filter, Moves, Outline};
use crate::{Meter, Search, Stopped};

/// By the scope of [`SharedTables`], whether repeats are dropped, the bounds, and the key of a part.
pub(in crate::numbers) type TableCache = Cache<(usize, bool, Bounds, u128), Table>;

/// Where the tables of a batch are kept, and a number that stands for one set of moves in it.
#[derive(Clone, Copy)]
pub(in crate::numbers) struct SharedTables<'a> {
    pub cache: &'a TableCache,
    pub scope: usize,
}

pub(in crate::numbers) struct Tables<'a> {
    pub cx: &'a Search,
    pub parts: &'a Parts,
    pub moves: &'a Moves,
    pub bounds: Bounds,
    /// Whether no part can make a fraction or a root, so that such a goal is not worth seeking.
    pub makes_only_integers: bool,
    /// For each size of part, from 1.
    limits: SmallVec<[Limits; 6]>,
    shared: Option<SharedTables<'a>>,
    drops_repeats: bool,
    tables: Vec<Option<Arc<Table>>>,
    /// Every part of up to this size has its table.
    height: usize,
    /// For as long as these tables last.
    memory: Box<dyn Memory + 'a>,
}

/// The values of a part on their way to one of several sinks.
pub(in crate::numbers) struct Swept<S> {
    pub sinks: Vec<S>,
    pub sources: Sources,
    pub skipped: Skipped,
}

impl<'a> Tables<'a> {
    pub fn new(
        cx: &'a Search,
        parts: &'a Parts,
        moves: &'a Moves,
        bounds: Bounds,
        shared: Option<SharedTables<'a>>,
    ) -> Self {
        Self {
            cx,
            parts,
            moves,
            bounds,
            makes_only_integers: moves.keeps_integers()
                && parts.numbers().iter().all(Number::is_integer),
            limits: (1..=parts.numbers().len())
                .map(|size| bounds.limits(size))
                .collect(),
            shared,
            drops_repeats: false,
            tables: vec![None; parts.full() + 1],
            height: 0,
            memory: Box::new(Mutex::new(cx.reservation())),
        }
    }

    /// Sets whether a value is no operand if fewer of a part's numbers make it. An answer with the
    /// fewest numbers has no use for it.
    pub fn dropping_repeats(self, drops_repeats: bool) -> Self {
        Self {
            drops_repeats,
            ..self
        }
    }

    /// The same tables as they were when only `height` layers were stored.
    pub fn lowered(&self, height: usize) -> Self {
        let mut lowered = Self::new(self.cx, self.parts, self.moves, self.bounds, self.shared);
        for part in (1..=height).flat_map(|size| self.parts.layer(size)) {
            lowered.tables[part].clone_from(&self.tables[part]);
        }
        lowered.height = height;
        lowered.dropping_repeats(self.drops_repeats)
    }

    /// The size of the largest parts that are stored.
    pub fn height(&self) -> usize {
        self.height
    }

    #[inline]
    pub fn table(&self, part: Part) -> Option<&Table> {
        self.tables[part].as_deref()
    }

    #[inline]
    pub fn stored(&self, part: Part) -> &Arc<Table> {
        self.tables[part]
            .as_ref()
            .expect("the smaller parts are stored first")
    }

    #[inline]
    pub fn limits(&self, size: usize) -> &Limits {
        &self.limits[size - 1]
    }

    pub fn evaluator(&self, size: usize) -> Evaluator<'_> {
        Evaluator::new(self.moves, self.limits(size))
    }

    /// What the stored tables of up to this size lack.
    pub fn skipped(&self, size: usize) -> Skipped {
        self.parts
            .layer(size.min(self.height))
            .map(|part| self.stored(part).skipped)
            .collect()
    }

    /// Stores the tables of the next size, which takes about `work` ticks.
    pub fn store_layer(&mut self, work: f64) -> Result<(), Stopped> {
        let (parts, bounds, drops_repeats) = (self.parts, self.bounds, self.drops_repeats);
        let shared = self.shared;
        let place = |part| {
            let SharedTables { cache, scope } = shared?;
            Some((cache, (scope, drops_repeats, bounds, parts.key(part)?)))
        };
        let (mut absent, mut borrowed) = (SmallVec::<[Part; 16]>::new(), 0);
        for part in parts.layer(self.height + 1) {
            self.tables[part] = place(part).and_then(|(cache, key)| cache.get(&key));
            match &self.tables[part] {
                Some(table) => borrowed += table.bytes(),
                None => absent.push(part),
            }
        }
        self.memory.charge(borrowed)?;
        let built = share::map(self.cx, &absent, work, |&part| {
            self.build(part).map(Arc::new)
        })?;
        for (part, table) in absent.into_iter().zip(built) {
            if let Some((cache, key)) = place(part) {
                // The list of operands may follow, and is about as large again.
                cache.put(key, &table, 2 * table.bytes(), self.cx);
            }
            self.tables[part] = Some(table);
        }
        self.height += 1;
        Ok(())
    }

    /// The values of `part` that pass `is_wanted`. After a stop, these are some of them. A filter of
    /// `origins` must hold each value that a chain, or no chain, turns into one that is wanted.
    pub fn sweep(
        &self,
        part: Part,
        origins: Option<&Filter>,
        is_wanted: impl Fn(&Number, Cost) -> bool + Sync,
    ) -> Result<Table, Stopped> {
        let pairs = |split: Split| {
            self.stored(split.smaller).len() as f64 * self.stored(split.larger).len() as f64
        };
        let offers = self.parts.splits(part).map(pairs).sum();
        let filling = Filling::new(&*self.memory, Filling::shards_for(offers));
        let take = |writer: &mut Writer<'_>, entry: Entry| {
            if is_wanted(&entry.value, entry.form.cost) {
                writer.push(entry);
            }
        };
        let Swept {
            sinks,
            sources,
            skipped,
        } = self.each_value(part, origins, || filling.writer(), take)?;
        drop(sinks);
        Ok(Table {
            shards: filling.finish(),
            filter: Filter::open(),
            sources,
            skipped,
            operands: OnceLock::new(),
        })
    }

    /// Hands each value of `part`, with repeats, to one of the sinks that `open` makes. All smaller
    /// parts must be stored.
    pub fn each_value<S: Send>(
        &self,
        part: Part,
        origins: Option<&Filter>,
        open: impl Fn() -> S + Sync,
        take: impl Fn(&mut S, Entry) + Sync,
    ) -> Result<Swept<S>, Stopped> {
        let (pairs, sources) = self.pairs(part)?;
        let with_chains = |sink: &mut S, evaluator: &mut Evaluator<'_>, base: Entry| {
            evaluator.images(&base.value, base.form.cost, &mut |end| {
                take(sink, base.with_chain(end))
            });
            take(sink, base);
        };
        Ok(self.each_base(part, &pairs, sources, origins, open, with_chains))
    }

    /// The entries of a stored part that are worth combining.
    #[inline]
    pub fn operands(&self, part: Part) -> Result<&OperandList, Stopped> {
        let operands = &self.stored(part).operands;
        if let Some(listed) = operands.get() {
            return Ok(listed);
        }
        let listed = self.list_operands(part)?;
        Ok(operands.get_or_init(|| listed))
    }

    fn build(&self, part: Part) -> Result<Table, Stopped> {
        let (pairs, sources) = self.pairs(part)?;
        let offers = self.offers(&pairs) + sources.literals.len() as f64;
        let filling = Filling::new(&*self.memory, Filling::shards_for(offers));
        let open = || filling.writer();
        let Swept {
            sinks,
            sources,
            mut skipped,
        } = self.each_base(part, &pairs, sources, None, open, |writer, _, entry| {
            writer.push(entry)
        });
        drop(sinks);
        let mut shards = filling.finish();
        if !self.moves.links.is_empty() {
            shards = self.add_chains(shards, self.parts.size(part), &mut skipped);
        }
        let mut filter = Filter::new(shards.iter().map(Shard::len).sum());
        self.memory.charge(filter.bytes())?;
        for shard in &shards {
            self.cx.step(shard.len() as u64 / 4)?;
            shard.entries().for_each(|entry| filter.add(&entry.value));
        }
        Ok(Table {
            shards,
            filter,
            sources,
            skipped,
            operands: OnceLock::new(),
        })
    }

    /// The pairs of `part`, and its literals with the tables that those pairs come from.
    fn pairs(&self, part: Part) -> Result<(Pairs<'_>, Sources), Stopped> {
        let (mut pairs, mut sources, mut meter) =
            (Pairs::default(), Sources::default(), self.cx.meter());
        self.moves.spelling.each(self.parts, part, |literal| {
            sources.literals.push(literal);
            if sources.literals.len().is_multiple_of(1024) {
                self.memory.charge(1024 * 128)?;
            }
            meter.tick(16)
        })?;
        for split in self.parts.ranked_splits(part) {
            pairs.push(
                self.operands(split.smaller)?,
                self.operands(split.larger)?,
                split.side,
            );
            sources
                .splits
                .push([split.smaller, split.larger].map(|part| Arc::clone(self.stored(part))));
        }
        Ok((pairs, sources))
    }

    /// About how many values `pairs` give, with repeats.
    fn offers(&self, pairs: &Pairs<'_>) -> f64 {
        pairs.count() as f64 * (self.moves.steps.len() / 2) as f64
    }

    /// Hands each literal of `part` and each value of its `pairs` to a sink, before any chain.
    fn each_base<S: Send>(
        &self,
        part: Part,
        pairs: &Pairs<'_>,
        sources: Sources,
        wanted: Option<&Filter>,
        open: impl Fn() -> S + Sync,
        take: impl Fn(&mut S, &mut Evaluator<'_>, Entry) + Sync,
    ) -> Swept<S> {
        let open = || (open(), self.evaluator(self.parts.size(part)));
        let run =
            |(sink, evaluator): &mut (S, Evaluator<'_>), meter: &mut Meter<'_>, job: usize| {
                if let Some(job) = job.checked_sub(1) {
                    return pairs.run(job, wanted, evaluator, meter, |evaluator, entry| {
                        take(sink, evaluator, entry)
                    });
                }
                for (place, literal) in sources.literals.iter().enumerate() {
                    let form = Form {
                        cost: marks_cost(literal),
                        smaller: narrow(place),
                        ..Form::default()
                    };
                    let value = self.moves.stored(literal.value());
                    take(sink, evaluator, Entry { value, form });
                    meter.tick(1)?;
                }
                Ok(())
            };
        // The literals are the first job.
        let jobs = pairs.jobs().saturating_add(1);
        let shares = share::share(self.cx, jobs, self.offers(pairs), open, run);
        let inherited = sources.splits.iter().flatten().map(|table| table.skipped);
        let skipped = inherited
            .chain(shares.iter().map(|(_, evaluator)| evaluator.skipped))
            .collect();
        let sinks = shares.into_iter().map(|(sink, _)| sink).collect();
        Swept {
            sinks,
            sources,
            skipped,
        }
    }

    /// Adds what the chains of unary operations make. Their results are kept apart until the end,
    /// so that no chain starts from another.
    fn add_chains(&self, bases: Vec<Shard>, size: usize, skipped: &mut Skipped) -> Vec<Shard> {
        if self.limits(size).chain == 0 {
            *skipped |= Skipped::CHAINS.costing(self.moves.least_link_cost);
            return bases;
        }
        let runs: Vec<_> = bases.iter().flat_map(Shard::runs).collect();
        let links = self.moves.links.len();
        let work = (runs.len() * 64) as f64 * links as f64;
        let images = Filling::new(&*self.memory, bases.len());
        let open = || (images.writer(), self.evaluator(size));
        let shares = share::share(
            self.cx,
            runs.len(),
            work,
            open,
            |(writer, evaluator), meter, run| {
                runs[run].clone().try_for_each(|base| {
                    let mut values = 1;
                    evaluator.images(&base.value, base.form.cost, &mut |end| {
                        values += 1;
                        writer.push(base.with_chain(end));
                    });
                    meter.tick(values * links as u64)
                })
            },
        );
        *skipped |= shares
            .into_iter()
            .map(|(_, evaluator)| evaluator.skipped)
            .collect();
        drop(runs);
        let (images, merged) = (images.finish(), Filling::resume(&*self.memory, bases));
        share::share(
            self.cx,
            images.len(),
            work,
            || (),
            |(), meter, shard| {
                let hashed = |entry: &Entry| (entry.value.quick_hash(), entry.clone());
                merged.insert_all(shard, &mut images[shard].entries().map(hashed).collect())?;
                meter.tick(images[shard].len() as u64)
            },
        );
        self.memory.refund(images.iter().map(Shard::bytes).sum());
        merged.finish()
    }

    fn list_operands(&self, part: Part) -> Result<OperandList, Stopped> {
        let table = self.stored(part);
        let has_chains = self.bounds.style != Style::Open;
        let outline_bytes = if has_chains { size_of::<Outline>() } else { 0 };
        let bytes = size_of::<Entry>() + size_of::<Approx>() + outline_bytes;
        self.memory.charge(table.len() * bytes)?;
        let fewer = self
            .parts
            .within(part)
            .skip(1)
            .filter(|_| self.drops_repeats);
        let fewer: SmallVec<[&Table; 16]> = fewer.filter_map(|part| self.table(part)).collect();
        let is_new = |entry: &&Entry| fewer.iter().all(|table| table.get(&entry.value).is_none());
        let sorted = |shard: &Shard| {
            self.cx.step(shard.len() as u64)?;
            let mut entries: Vec<_> = shard.entries().filter(is_new).cloned().collect();
            // Values of one shape take the same branches in arithmetic, which matters most with roots.
            entries.sort_unstable_by_key(|entry| {
                (
                    entry.form.cost,
                    has_chains.then(|| entry.value.shape()),
                    entry.form,
                )
            });
            Ok(entries)
        };
        let entries = match &table.shards[..] {
            [shard] => sorted(shard)?,
            shards => {
                // Sorting each shard and merging by cost alone can be shared out and interrupted.
                let _scratch = self.cx.reserve(table.len() * size_of::<Entry>())?;
                merge_by_cost(
                    share::map(self.cx, shards, table.len() as f64, sorted)?,
                    self.cx,
                )?
            }
        };
        let (mut approx, mut outlines) = (Vec::with_capacity(entries.len()), Vec::new());
        outlines.reserve_exact(if has_chains { entries.len() } else { 0 });
        let mut meter = self.cx.meter();
        for Entry { value, .. } in &entries {
            approx.push(Approx::of(value, self.moves.has_powers));
            if has_chains {
                outlines.push(Outline::of(value));
                meter.tick(8)?;
            }
        }
        Ok(OperandList {
            entries,
            approx,
            outlines,
        })
    }
}

fn merge_by_cost(lists: Vec<Vec<Entry>>, cx: &Search) -> Result<Vec<Entry>, Stopped> {
    let mut merged = Vec::with_capacity(lists.iter().map(Vec::len).sum());
    let mut rests: Vec<_> = lists.into_iter().map(Vec::into_iter).collect();
    while let Some(cost) = rests
        .iter()
        .filter_map(|rest| Some(rest.as_slice().first()?.form.cost))
        .min()
    {
        for rest in &mut rests {
            let count = rest
                .as_slice()
                .partition_point(|entry| entry.form.cost == cost);
            cx.step(count as u64)?;
            merged.extend(rest.by_ref().take(count));
        }
    }
    Ok(merged)
}
