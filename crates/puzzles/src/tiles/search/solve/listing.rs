//! The stages of a search for boards. Each is tried only if those before it have not found enough,
//! and what each finds depends only on the puzzle.

use num_bigint::BigUint;

use super::dive::Diver;
use super::outlet::{Enough, Outlet};
use super::relay;
use crate::tiles::search::Method;
use crate::tiles::search::backtrack::{Backtracker, Rest, trial_steps};
use crate::tiles::search::count::Shard;
use crate::tiles::search::pace::Pace;
use crate::tiles::search::plan::{self, Part, Purpose};
use crate::tiles::search::region::Pose;
use crate::tiles::search::stock::Stock;
use crate::tiles::search::symmetry::Term;
use crate::tiles::search::work::{self, Aim, Batch, Cursor, Joiners, Searchers, Setup, Sizing};
use crate::{Search, Stopped};

/// How long the first batch takes each thread.
const FIRST_NANOSECONDS: f64 = 2e6;

/// The batches that the kernel is laid out for take this long.
const USUAL_NANOSECONDS: f64 = 1e9;

/// The share of the time for the whole tree that random search may take.
const CHANCE_SHARE: f64 = 0.03;

/// What a step of a diver takes.
const DIVER_NANOSECONDS: f64 = 3.0;

/// The steps that a diver gets before the kernel takes over.
const DIVER_STEPS: f64 = 1e7;

/// A join of this many nanoseconds is worth trying wherever a diver has failed.
const SHORT_JOIN: f64 = 2e9;

/// The steps that making and checking a board count as, for each cell.
const CELL_STEPS: u64 = 16;

pub struct Listing<'a> {
    pub stock: &'a Stock<'a>,
    pub outlet: Outlet<'a>,
    pub method: Method,
    pub cx: &'a Search,
}

impl Listing<'_> {
    pub fn run(mut self) -> Result<(), Enough> {
        let term = Term::solutions(self.stock);
        if self.method == Method::Auto && self.briefly(&term)? {
            return Ok(());
        }
        let route = plan::for_diving(self.stock, &term);
        let mut diver = route.as_ref().map(|route| Diver::new(route, route.cells()));
        if let Some(diver) = &mut diver {
            self.dive(diver, 2 * trial_steps(diver.route))?;
        }
        let parts = plan::make(self.stock, &term, Purpose::List, &mut Pace::new(self.cx, 0))?;
        if let (Some(diver), Some(part)) = (&mut diver, parts.first()) {
            let steps = CHANCE_SHARE * part.choice.nanoseconds / DIVER_NANOSECONDS;
            self.dive(diver, steps.min(DIVER_STEPS) as u64)?;
            if self.outlet.is_empty() && self.join_finds_none(&term, &parts)? {
                return Ok(());
            } else if part.is_vast() {
                self.dive(diver, u64::MAX)?;
            } else if steps > DIVER_STEPS && self.outlet.has_room() {
                self.below_random_prefixes(part, steps as u64)?;
            }
        }
        (parts.iter()).try_for_each(|part| self.in_order(part, &parts))
    }

    /// Lists with no plan, and says whether that ended in less time than making one would take.
    fn briefly(&mut self, term: &Term) -> Result<bool, Enough> {
        let pace = &mut Pace::new(self.cx, 0);
        for route in plan::guess(self.stock, term) {
            let mut allowance = trial_steps(&route);
            let mut search = Backtracker::new(&route, route.cells());
            loop {
                match search.advance(&route, &mut allowance, pace)? {
                    Rest::Found => self.outlet.offer_by_chance(&route.picture(search.path()))?,
                    Rest::Ended => break,
                    Rest::Paused => return Ok(false),
                }
                allowance = allowance.saturating_sub(CELL_STEPS * route.cells() as u64);
                if allowance == 0 {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Lists what a diver finds in this many steps.
    fn dive(&mut self, diver: &mut Diver, mut allowance: u64) -> Result<(), Enough> {
        let (route, pace) = (diver.route, &mut Pace::new(self.cx, 0));
        while self.outlet.has_room()
            && let Some(path) = diver.next(&mut allowance, pace)?
        {
            self.outlet.offer_by_chance(&route.picture(path))?;
            let steps = CELL_STEPS * route.cells() as u64;
            allowance = allowance.saturating_sub(steps);
            pace.tick(steps)?;
        }
        Ok(())
    }

    /// Whether the join shows that there is no solution, where it is faster than finding one.
    fn join_finds_none(&self, term: &Term, trees: &[Part]) -> Result<bool, Stopped> {
        let cx = self.cx;
        let whole: f64 = trees.iter().map(|tree| tree.choice.nanoseconds).sum();
        let solutions: f64 = trees.iter().filter_map(Part::solutions).sum();
        // Samples cannot see what parity rules out, so a short join is tried whatever they say.
        let to_beat = (whole / solutions.max(1.0))
            .max(SHORT_JOIN)
            .min(whole / 2.0);
        let Some(joins) =
            plan::join_within(self.stock, term, trees, to_beat, &mut Pace::new(cx, 0))?
        else {
            return Ok(false);
        };
        for part in &joins {
            let (join, mut cursor) = (part.join(), Cursor::start(part, Shard::WHOLE));
            let mut joiners = Joiners::new(&join, work::threads(part, cx), cx);
            let mut sizing = Sizing::new(part, FIRST_NANOSECONDS, cx);
            while !cursor.has_ended() {
                let batch = cursor.batch(sizing.units(cx), &mut Pace::new(cx, 0))?;
                let mut paths = BigUint::ZERO;
                if joiners.count(&batch, 0, &mut paths).is_err() || paths != BigUint::ZERO {
                    return cx.step(0).map(|()| false);
                }
                sizing.learn(cx);
            }
        }
        Ok(true)
    }

    /// Searches a share of the tree, below prefixes that take at most `allowance` steps to find.
    fn below_random_prefixes(&mut self, part: &Part, mut allowance: u64) -> Result<(), Enough> {
        let (route, pace) = (&part.route, &mut Pace::new(self.cx, 0));
        let mut diver = Diver::new(route, part.choice.way.length());
        let mut prefixes = (CHANCE_SHARE * part.choice.units) as u64;
        let next_batch = |units: usize| {
            let mut batch = Batch::default();
            while batch.count() < units
                && prefixes > 0
                && let Some(prefix) = diver.next(&mut allowance, pace)?
            {
                batch.push(prefix);
                prefixes -= 1;
            }
            Ok((batch.count() > 0).then_some(batch))
        };
        let end = self.below(part, next_batch, |outlet, path| {
            outlet.offer_by_chance(&route.picture(path))?;
            if outlet.has_room() {
                Ok(())
            } else {
                Err(Enough::Chances)
            }
        });
        match end {
            Err(Enough::Chances) => Ok(()),
            end => end,
        }
    }

    /// Goes through the whole tree of one of `parts`.
    fn in_order(&mut self, part: &Part, parts: &[Part]) -> Result<(), Enough> {
        let (cx, mut cursor) = (self.cx, Cursor::start(part, Shard::WHOLE));
        let done = parts
            .iter()
            .take_while(|other| !std::ptr::eq(*other, part))
            .count();
        let next_batch = |units| {
            if cursor.has_ended() {
                return Ok(None);
            }
            cx.progress(
                (done as f64 + cursor.position().share_of(&part.choice)) / parts.len() as f64,
            );
            cursor.batch(units, &mut Pace::new(cx, 0)).map(Some)
        };
        let routes = parts.iter().map(|part| &part.route);
        self.below(part, next_batch, |outlet, path| {
            outlet.offer(routes.clone(), &part.route.picture(path))
        })
    }

    /// Reports the solutions below some prefixes. The kernel finds the prefixes that have any, and
    /// the backtracker goes over only those.
    fn below(
        &mut self,
        part: &Part,
        mut next_batch: impl FnMut(usize) -> Result<Option<Batch>, Stopped>,
        mut report: impl FnMut(&mut Outlet, &[Pose]) -> Result<(), Enough>,
    ) -> Result<(), Enough> {
        let cx = self.cx;
        let usual = Sizing::new(part, USUAL_NANOSECONDS, cx).units(cx) as f64;
        let (sizes, units) = (
            part.sizes(&mut Pace::new(cx, 0))?,
            usual.min(part.choice.units / 3.0),
        );
        let setup = Setup::new(part, &sizes, units, Aim::Sift, self.method, cx);
        let mut searchers = Searchers::new(&setup, cx)?;
        let mut sizing = Sizing::new(part, FIRST_NANOSECONDS, cx);
        while let Some(batch) = next_batch(sizing.units(cx))? {
            let _memory = cx.reserve(2 * batch.bytes())?;
            let (batch, wanted) = (searchers.sift(batch)?, self.outlet.wanted());
            relay::list(part, &batch, wanted, cx, |path| {
                report(&mut self.outlet, path)
            })?;
            sizing.learn(cx);
        }
        Ok(())
    }
}
