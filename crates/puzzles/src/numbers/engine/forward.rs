//! Making the values of a part from those of smaller parts: to store them all, or to sweep
//! through them for the few that are wanted.

use std::sync::OnceLock;

use super::chains::End;
use super::fill::Filling;
use super::filter::Filter;
use super::hand::Part;
use super::pairs::Pairs;
use super::sieve::Sieve;
use super::skipped::Skipped;
use super::space::Space;
use super::table::{Entry, Form, Shard, Table};
use crate::Stopped;
use crate::numbers::Number;

impl Space<'_> {
    /// Every value of `part`.
    pub fn build(&self, part: Part) -> Result<Table, Stopped> {
        let pairs = Pairs::new(self, part)?;
        let size = self.hand.size(part);
        let filling = Filling::new(self, Filling::shards_for(pairs.count()));
        let (_, mut skipped) = pairs.offer(|| filling.feed(), |feed, _, entry| feed.push(entry));
        let mut shards = filling.finish();
        if !self.moves.links.is_empty() {
            self.cx.step(0)?;
            (shards, skipped) = self.add_chains(shards, size, skipped);
        }
        Ok(Table {
            filter: self.filter(&shards)?,
            shards,
            sources: pairs.sources,
            skipped,
            operands: OnceLock::new(),
        })
    }

    /// The values of `part` that `wanted` accepts. After a stop, these are some of them.
    pub fn sweep(
        &self,
        part: Part,
        wanted: impl Fn(&Number) -> bool + Sync,
    ) -> Result<Table, Stopped> {
        let pairs = Pairs::new(self, part)?;
        let filling = Filling::new(self, Filling::shards_for(pairs.count()));
        let (_, skipped) = pairs.offer(
            || filling.feed(),
            |feed, sieve, entry| {
                sieve.with_images(entry, |entry| {
                    if wanted(&entry.value) {
                        feed.push(entry);
                    }
                });
            },
        );
        Ok(Table {
            shards: filling.finish(),
            filter: Filter::open(),
            sources: pairs.sources,
            skipped,
            operands: OnceLock::new(),
        })
    }

    fn filter(&self, shards: &[Shard]) -> Result<Filter, Stopped> {
        let mut filter = Filter::new(shards.iter().map(|shard| shard.entries.len()).sum());
        self.memory.charge(filter.bytes())?;
        for shard in shards {
            self.cx.step(shard.entries.len() as u64 / 4)?;
            shard
                .entries
                .iter()
                .for_each(|entry| filter.add(entry.value.quick_hash()));
        }
        Ok(filter)
    }

    /// Adds what the chains of unary operations make. Their results are kept apart until the end,
    /// so that no chain starts from another.
    fn add_chains(
        &self,
        bases: Vec<Shard>,
        size: usize,
        skipped: Skipped,
    ) -> (Vec<Shard>, Skipped) {
        const RUN: usize = 64;
        if self.limits(size).chain == 0 {
            return (bases, skipped | Skipped::CHAINS);
        }
        let runs: Vec<_> = bases
            .iter()
            .flat_map(|shard| shard.entries.chunks(RUN))
            .collect();
        let work = runs.len() * RUN * self.moves.links.len();
        let images = Filling::new(self, bases.len());
        let open = || (images.feed(), self.sieve(size));
        let shares = self.share(size, runs.len(), work, open, |(feed, sieve), run| {
            let mut steps = runs[run].len();
            for base in runs[run] {
                sieve.images(&base.value, &mut |end| {
                    steps += 1;
                    feed.push(base.extended(end));
                });
            }
            steps * self.moves.links.len()
        });
        let skipped = shares
            .into_iter()
            .fold(skipped, |all, (_, sieve)| all | sieve.skipped);
        let images = images.finish();
        let merged = Filling::resume(self, bases);
        self.share(
            size,
            images.len(),
            work,
            || (),
            |(), shard| {
                let entries = &images[shard].entries;
                let parcel = entries
                    .iter()
                    .map(|entry| (entry.value.quick_hash(), entry.clone()));
                merged.deliver(shard, parcel).map_or(0, |()| entries.len())
            },
        );
        self.memory.refund(images.iter().map(Shard::bytes).sum());
        (merged.finish(), skipped)
    }
}

impl Sieve<'_> {
    /// Calls `visit` with what each chain makes of `entry`, and with the entry itself.
    #[inline]
    pub fn with_images(&mut self, entry: Entry, mut visit: impl FnMut(Entry)) {
        self.images(&entry.value, &mut |end| visit(entry.extended(end)));
        visit(entry);
    }
}

impl Entry {
    fn extended(&self, end: &End) -> Self {
        let form = Form {
            cost: self.form.cost.saturating_add(end.cost),
            chain: end.chain,
            ..self.form
        };
        let value = end.value.clone();
        Self { value, form }
    }
}
