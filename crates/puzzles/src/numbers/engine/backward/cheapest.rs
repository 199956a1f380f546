//! The cheapest expression for a goal, by branch and bound. The search forgets all between goals,
//! so an answer never depends on the thread that finds it.

use rustc_hash::FxHashMap;

use super::race::Race;
use super::traversal::{Branch, Collector, Traversal, traverse};
use super::walk::{Enough, Walk};
use crate::Reservation;
use crate::numbers::engine::problem::{Cost, Part, Skipped, marks_cost};
use crate::numbers::engine::step::{ChainEnd, Found, Need};
use crate::numbers::engine::tables::Tables;
use crate::numbers::tuning::MOST_REMEMBERED;
use crate::numbers::{Literal, Number};

/// How hard to try for one goal.
#[derive(Clone, Copy, Debug)]
pub(in crate::numbers) struct Allowance {
    /// The ticks before it is given up. With `None` the search is complete, and so also tries the
    /// operations that have no inverse.
    pub ticks: Option<u64>,
    /// The ticks after the first answer. With `None` the search goes on to the cheapest, and of
    /// several takes the one that a table would hold.
    pub after_first: Option<u64>,
}

/// How the search for one goal ended.
pub(in crate::numbers) struct Sought {
    pub found: Option<Found>,
    pub skipped: Skipped,
    pub ticks: u64,
}

/// One thread's search.
pub(in crate::numbers) struct Cheapest<'a> {
    traversal: Traversal<'a>,
    allowance: Allowance,
    /// No expression for this value and part costs less than this.
    failures: FxHashMap<(Number, Part), Cost>,
    memory: Reservation<'a>,
}

/// The cheapest expression so far for one goal.
pub(super) struct Best {
    found: Option<Found>,
    ceiling: Cost,
}

impl<'a> Cheapest<'a> {
    pub fn new(tables: &'a Tables<'a>, allowance: Allowance) -> Self {
        Self {
            traversal: Traversal::new(tables),
            allowance,
            failures: FxHashMap::default(),
            memory: tables.cx.reservation(),
        }
    }

    /// Seeks `goal` for less than `ceiling` in the parts of `size`, which are not stored.
    pub fn seek(&mut self, goal: &Number, size: usize, ceiling: Cost) -> Sought {
        let (allowance, before) = (self.allowance, self.traversal.meter.spent());
        self.failures.clear();
        self.traversal.skipped = self.traversal.tables.skipped(size);
        self.traversal.ticks_left = allowance.ticks.unwrap_or(u64::MAX);
        let mut found = self.in_layer(goal, size, ceiling);
        let mut skipped = self.traversal.skipped;
        if self.traversal.ticks_left == 0 {
            skipped |= Skipped::WORK;
        } else if let Some(cheapest) = found.as_ref().filter(|_| allowance.after_first.is_none()) {
            // Now that the cost is known, the first expression in ranked order is soon found.
            (self.traversal.ranked, self.allowance.after_first) = (true, Some(0));
            found = self.in_layer(goal, size, cheapest.cost + 1).or(found);
            (self.traversal.ranked, self.allowance) = (false, allowance);
        }
        let ticks = self.traversal.meter.spent() - before;
        Sought {
            found,
            skipped,
            ticks,
        }
    }

    /// A complete search for any expression, on all threads.
    pub fn race(tables: &Tables<'_>, goal: &Number, size: usize) -> Sought {
        let race = Race::new();
        let allowance = Allowance {
            ticks: None,
            after_first: Some(0),
        };
        let shares = tables.cx.map(tables.cx.threads(), |_| {
            let mut search = Cheapest::new(tables, allowance);
            search.traversal.worker = Some(race.worker(size));
            let sought = search.seek(goal, size, Cost::MAX);
            let worker = search.traversal.worker.as_ref();
            (worker.map(|worker| worker.branch()), sought)
        });
        let skipped = shares.iter().map(|(_, sought)| sought.skipped).collect();
        let ticks = shares.iter().map(|(_, sought)| sought.ticks).sum();
        let hits = shares
            .into_iter()
            .filter_map(|(branch, sought)| Some((branch, sought.found?)));
        let found = hits
            .min_by_key(|&(branch, _)| branch)
            .map(|(_, found)| found);
        Sought {
            found,
            skipped,
            ticks,
        }
    }

    fn in_layer(&mut self, goal: &Number, size: usize, ceiling: Cost) -> Option<Found> {
        let mut best = Best {
            found: None,
            ceiling,
        };
        for part in self.traversal.tables.parts.layer(size) {
            if self.traversal.ticks_left > 0 && best.ceiling > 0 {
                self.derive(&mut best, goal, part);
            }
        }
        best.found
    }

    /// The cheapest expression for `goal` from `part` that costs less than `ceiling`.
    fn find(&mut self, goal: &Number, part: Part, ceiling: Cost) -> Option<Found> {
        let (tables, moves) = (self.traversal.tables, self.traversal.tables.moves);
        if let Some(table) = tables.table(part) {
            let entry = table.get(goal).filter(|entry| entry.form.cost < ceiling)?;
            return Some(table.sources.found(entry.form, moves));
        }
        if ceiling == 0 || !moves.rules.allows_step(goal) && !moves.spelling.joins {
            return None;
        }
        if !tables.limits(tables.parts.size(part)).admit(goal) {
            self.traversal.skipped |= Skipped::LARGE;
            return None;
        }
        let key = (goal.clone(), part);
        if self
            .failures
            .get(&key)
            .is_some_and(|&failed| failed >= ceiling)
        {
            return None;
        }
        let mut best = Best {
            found: None,
            ceiling,
        };
        self.derive(&mut best, goal, part);
        if best.found.is_none() {
            self.remember(key, ceiling);
        }
        best.found
    }

    fn derive(&mut self, best: &mut Best, goal: &Number, part: Part) {
        traverse(self, best, goal, part);
        let tables = self.traversal.tables;
        let size = self.traversal.tables.parts.size(part);
        if tables.limits(size).chain > 0
            && !tables.moves.has_invertible_links()
            && self.traversal.enters(size)
        {
            let has_goal = |value: &Number, _: &mut Skipped| (value == goal).then_some(());
            if let Some((found, ())) = self.scan(part, best.ceiling, false, has_goal) {
                self.improve(best, found);
            }
        }
    }

    fn remember(&mut self, key: (Number, Part), ceiling: Cost) {
        if self.failures.len() == self.failures.capacity() {
            // While the map grows, the old one is held beside one of twice its size.
            let bytes = self.failures.len() * 4 * size_of::<((Number, Part), Cost)>();
            if self.failures.len() >= MOST_REMEMBERED || !self.memory.try_resize(bytes) {
                self.failures.clear();
            }
        }
        self.failures.insert(key, ceiling);
    }

    /// The cheapest value of `part` that passes `test`. Unless most are `likely` to, this is left to
    /// a complete search.
    fn scan<T>(
        &mut self,
        part: Part,
        ceiling: Cost,
        likely: bool,
        test: impl Fn(&Number, &mut Skipped) -> Option<T>,
    ) -> Option<(Found, T)> {
        let traversal = &mut self.traversal;
        if !likely && self.allowance.ticks.is_some() {
            traversal.skipped |= Skipped::WORK;
            return None;
        }
        let (walk, mut hit) = (Walk::new(traversal.tables, ceiling), None);
        let skipped = walk.run(part, &mut |visited| {
            if let Some(passed) = test(visited.value, &mut traversal.skipped) {
                let (expression, cost) = ((visited.expression)(), visited.cost);
                hit = Some((Found { expression, cost }, passed));
                walk.ceiling.set(cost);
                traversal.ticks_left = traversal
                    .ticks_left
                    .min(self.allowance.after_first.unwrap_or(u64::MAX));
            }
            (walk.ceiling.get() > 0 && traversal.spend(1))
                .then_some(())
                .ok_or(Enough)
        });
        traversal.skipped |= skipped;
        hit
    }

    /// Puts the known operand, the step and the chain of `branch` on `larger`.
    fn complete(
        &mut self,
        best: &mut Best,
        branch: &Branch<'a, '_>,
        need: Need<'_>,
        larger: Found,
    ) {
        let (tables, moves) = (self.traversal.tables, self.traversal.tables.moves);
        let smaller = tables
            .stored(branch.split.smaller)
            .sources
            .found(branch.smaller.form, moves);
        let joined = moves.join(
            branch.inversion.step_for(need),
            need.roots,
            smaller.expression,
            larger.expression,
        );
        let expression = moves.wrap(branch.end.chain, joined);
        self.improve(
            best,
            Found {
                expression,
                cost: branch.cost(need).saturating_add(larger.cost),
            },
        );
    }

    fn improve(&mut self, best: &mut Best, found: Found) {
        if found.cost < best.ceiling {
            best.ceiling = found.cost;
            best.found = Some(found);
            let traversal = &mut self.traversal;
            traversal.worker.iter().for_each(|worker| worker.hit());
            traversal.ticks_left = traversal
                .ticks_left
                .min(self.allowance.after_first.unwrap_or(u64::MAX));
        }
    }
}

impl<'a> Collector<'a> for Cheapest<'a> {
    type Gathered = Best;

    const EXACT: bool = true;

    #[inline]
    fn traversal(&mut self) -> &mut Traversal<'a> {
        &mut self.traversal
    }

    #[inline]
    fn ceiling(best: &Best) -> Cost {
        best.ceiling
    }

    fn literal(&mut self, best: &mut Best, end: &ChainEnd, literal: &Literal) {
        let moves = self.traversal.tables.moves;
        let expression = moves.wrap(end.chain, moves.leaf(literal));
        self.improve(
            best,
            Found {
                expression,
                cost: end.cost + marks_cost(literal),
            },
        );
    }

    fn operand(&mut self, best: &mut Best, branch: &Branch<'a, '_>, need: Need<'_>) {
        // With no answer yet, a failure is remembered as one at any cost.
        let ceiling = match best.ceiling {
            Cost::MAX => Cost::MAX,
            ceiling => ceiling.saturating_sub(branch.cost(need)),
        };
        if let Some(larger) = self.find(need.value, branch.split.larger, ceiling) {
            self.complete(best, branch, need, larger);
        }
    }

    fn any_operand(&mut self, best: &mut Best, branch: &Branch<'a, '_>) {
        let (inversion, goal, smaller) =
            (branch.inversion, &branch.end.value, &branch.smaller.value);
        let tables = self.traversal.tables;
        let limit = &tables
            .limits(
                tables
                    .parts
                    .size(branch.split.smaller + branch.split.larger),
            )
            .size;
        let fits = |larger: &Number, skipped: &mut Skipped| {
            let mut signed_operands = inversion.signed_operands(larger);
            signed_operands
                .find(|&need| {
                    skipped.note(inversion.confirms(goal, smaller, need, limit), 0) == Some(true)
                })
                .map(|need| need.negated)
        };
        let plain = Need::plain(goal);
        let ceiling = best.ceiling.saturating_sub(branch.cost(plain));
        if let Some((larger, negated)) =
            self.scan(branch.split.larger, ceiling, inversion.invertible, fits)
        {
            self.complete(best, branch, Need { negated, ..plain }, larger);
        }
    }
}
