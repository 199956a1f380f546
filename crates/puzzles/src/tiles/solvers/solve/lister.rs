//! The stages of a search for boards. Each is tried only if those before it have not found enough,
//! and what each finds depends only on the puzzle and the seed.

use std::cell::Cell;

use num_bigint::BigUint;

use super::reporter::{Interruption, Reporter};
use crate::tiles::compile::{Compiled, Pose, Term};
use crate::tiles::search::backtrack::{search_briefly, trial_steps};
use crate::tiles::search::plan::{self, Dealing, Part, Purpose};
use crate::tiles::search::random::RandomSearch;
use crate::tiles::search::rounding::whole;
use crate::tiles::search::work::{
    self, Aim, Batch, BatchSize, Cursor, Joiners, Searchers, Setup, list_in_order,
};
use crate::tiles::search::{Method, Shard};
use crate::tiles::tuning::listing::{
    CELL_STEPS, FIRST_BATCH, FIRST_BATCH_OF_ALL, RANDOM_SHARE, RANDOM_STEP_NANOSECONDS,
    RANDOM_STEPS, SHORT_JOIN, USUAL_BATCH,
};
use crate::{Search, Stopped};

pub struct Lister<'a> {
    pub compiled: &'a Compiled<'a>,
    pub reporter: Reporter<'a>,
    /// Whether there is no limit on the boards, so that an early one saves no work.
    pub wants_all: bool,
    pub method: Method,
    pub seed: Option<u64>,
    pub cx: &'a Search,
    /// The estimated time of the whole tree, and the share of it that has been searched in order.
    pub nanoseconds: f64,
    pub done: &'a Cell<f64>,
}

impl Lister<'_> {
    pub fn run(&mut self) -> Result<(), Interruption> {
        let (kinds, seed) = (&self.compiled.kinds, self.seed.unwrap_or(0));
        let term = Term::solutions(kinds);
        // A search in order lays its first kinds first, which does not look random.
        if self.method == Method::Auto && self.seed.is_none() && self.briefly(&term)? {
            return Ok(());
        }
        let route = plan::for_random_search(self.compiled, &term);
        let mut random =
            (route.as_ref()).map(|route| RandomSearch::new(kinds, route, route.cells(), seed));
        if let Some(random) = &mut random {
            self.by_chance(random, 2 * trial_steps(random.route))?;
        }
        let parts = plan::make(self.compiled, &term, Purpose::List, &mut self.cx.meter())?;
        self.nanoseconds = parts.iter().map(|part| part.spec.nanoseconds).sum();
        if let (Some(random), Some(part)) = (&mut random, parts.first()) {
            let steps = RANDOM_SHARE * part.spec.nanoseconds / RANDOM_STEP_NANOSECONDS;
            self.by_chance(random, whole(steps.min(RANDOM_STEPS)))?;
            if self.reporter.is_empty() && self.join_finds_none(&term, &parts)? {
                return Ok(());
            } else if part.is_vast() {
                self.by_chance(random, u64::MAX)?;
            } else if steps > RANDOM_STEPS && self.reporter.has_room() {
                self.below_random_prefixes(part, whole(steps))?;
            }
        }
        (parts.iter()).try_for_each(|part| self.in_order(part, &parts))
    }

    /// Lists with no plan, and says whether that ended in less time than making one would take.
    fn briefly(&mut self, term: &Term) -> Result<bool, Interruption> {
        let routes = plan::guess(self.compiled, term);
        search_briefly(
            &routes,
            CELL_STEPS,
            &mut self.cx.meter(),
            |route, path, _| self.reporter.report_by_chance(&route.filling(path)),
        )
    }

    /// Lists what a random search finds in this many steps.
    fn by_chance(
        &mut self,
        random: &mut RandomSearch,
        mut allowance: u64,
    ) -> Result<(), Interruption> {
        let (route, meter) = (random.route, &mut self.cx.meter());
        while self.reporter.has_room()
            && let Some(path) = random.next(&mut allowance, meter)?
        {
            self.reporter.report_by_chance(&route.filling(path))?;
            let steps = CELL_STEPS * route.cells() as u64;
            allowance = allowance.saturating_sub(steps);
            meter.tick(steps)?;
        }
        Ok(())
    }

    /// Whether the join shows that there is no solution, where it is faster than finding one.
    fn join_finds_none(&self, term: &Term, trees: &[Part]) -> Result<bool, Stopped> {
        let cx = self.cx;
        let all: f64 = trees.iter().map(|tree| tree.spec.nanoseconds).sum();
        let solutions: f64 = trees.iter().filter_map(Part::solutions).sum();
        // Samples cannot see what parity rules out, so a short join is tried whatever they say.
        let to_beat = (all / solutions.max(1.0)).max(SHORT_JOIN).min(all / 2.0);
        let Some(joins) = plan::join_if_faster(
            self.compiled,
            term,
            trees,
            to_beat,
            Dealing::Singly,
            &mut cx.meter(),
        )?
        else {
            return Ok(false);
        };
        for part in &joins {
            let (join, mut cursor) = (part.join(), Cursor::start(part, Shard::WHOLE));
            let mut joiners = Joiners::new(&join, work::threads(part, cx), cx);
            let mut size = BatchSize::new(part, FIRST_BATCH, cx);
            while !cursor.has_ended() {
                let batch = cursor.batch(size.units(cx), &mut cx.meter())?;
                let mut paths = BigUint::ZERO;
                if joiners.count(&batch, &cx.meter(), &mut paths).is_err() || paths != BigUint::ZERO
                {
                    return cx.step(0).map(|()| false);
                }
                size.learn(cx);
            }
        }
        Ok(true)
    }

    /// Searches a share of the tree, below prefixes that take at most `allowance` steps to find.
    fn below_random_prefixes(
        &mut self,
        part: &Part,
        mut allowance: u64,
    ) -> Result<(), Interruption> {
        let (route, meter) = (&part.route, &mut self.cx.meter());
        let (length, seed) = (part.spec.strategy.length(), self.seed.unwrap_or(0));
        let mut random = RandomSearch::new(&self.compiled.kinds, route, length, seed);
        let mut prefixes = whole::<u64>(RANDOM_SHARE * part.spec.units);
        let next_batch = |units: usize| {
            let mut batch = Batch::default();
            while batch.count() < units
                && prefixes > 0
                && let Some(prefix) = random.next(&mut allowance, meter)?
            {
                batch.push(prefix);
                prefixes -= 1;
            }
            Ok((batch.count() > 0).then_some(batch))
        };
        let end = self.below(part, next_batch, |reporter, path| {
            reporter.report_by_chance(&route.filling(path))?;
            if reporter.has_room() {
                Ok(())
            } else {
                Err(Interruption::MemoryFull)
            }
        });
        match end {
            Err(Interruption::MemoryFull) => Ok(()),
            end => end,
        }
    }

    /// Goes through the whole tree of one of `parts`.
    fn in_order(&mut self, part: &Part, parts: &[Part]) -> Result<(), Interruption> {
        let (cx, mut cursor) = (self.cx, Cursor::start(part, Shard::WHOLE));
        let earlier = parts.iter().take_while(|other| !std::ptr::eq(*other, part));
        let earlier: f64 = earlier.map(|other| other.spec.nanoseconds).sum();
        let (done, all) = (self.done, self.nanoseconds.max(1.0));
        let next_batch = |units| {
            if cursor.has_ended() {
                return Ok(None);
            }
            let own = cursor.position().share_of(&part.spec) * part.spec.nanoseconds;
            done.set((earlier + own) / all);
            cx.progress(done.get());
            cursor.batch(units, &mut cx.meter()).map(Some)
        };
        let cases = parts.iter().map(|part| &part.route.region.case);
        self.below(part, next_batch, |reporter, path| {
            reporter.report(cases.clone(), &part.route.filling(path))
        })
    }

    /// Reports the solutions below some prefixes. The kernel finds the prefixes that have any, and
    /// the backtracker goes over only those.
    fn below(
        &mut self,
        part: &Part,
        mut next_batch: impl FnMut(usize) -> Result<Option<Batch>, Stopped>,
        mut report: impl FnMut(&mut Reporter, &[Pose]) -> Result<(), Interruption>,
    ) -> Result<(), Interruption> {
        let cx = self.cx;
        let first = match self.wants_all {
            true => FIRST_BATCH_OF_ALL,
            false => FIRST_BATCH,
        };
        let mut size = BatchSize::new(part, first, cx);
        // Batches treble, so in a short search the largest is about a third of the whole.
        let usual = BatchSize::new(part, USUAL_BATCH, cx).units(cx) as f64;
        let units = usual.min(part.spec.units / 3.0).max(size.units(cx) as f64);
        let sizes = part.sizes(&mut cx.meter())?;
        let setup = Setup::new(part, &sizes, units, Aim::Visit, self.method, cx);
        let mut searchers = Searchers::new(&setup, cx)?;
        while let Some(batch) = next_batch(size.units(cx))? {
            let _memory = cx.reserve(2 * batch.bytes())?;
            let (batch, wanted) = (
                searchers.fruitful(&batch, &cx.meter())?,
                self.reporter.wanted(),
            );
            list_in_order(part, &batch, wanted, cx, |path| {
                report(&mut self.reporter, path)
            })?;
            size.learn(cx);
        }
        Ok(())
    }
}
