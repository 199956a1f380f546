//! The search from a target back to the stored tables. For each value of the smaller part of a
//! split, each operation says which value the larger part would have to make; that is looked up,
//! or sought in the same way.
//!
//! Once there is an answer the search goes on for a while, for cheaper ones only. It counts its
//! own steps and forgets all between targets, so an answer never depends on the thread.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Cost;
use super::chains::End;
use super::express::Found;
use super::hand::{Part, Side, Split};
use super::moves::{Action, Inversion};
use super::pursuit::Pursuit;
use super::relay::{Relay, Runner};
use super::skipped::Skipped;
use super::space::Space;
use super::spelling;
use super::table::Entry;
use super::walk::Enough;
use crate::numbers::{Literals, Number};
use crate::{Meter, Reservation};

/// The memory of failures is emptied at this many.
const MOST_FAILURES: usize = 900_000;

/// So many operands go through an operation together: fewer where each starts a search.
const RUN: usize = 32;
const DEEP_RUN: usize = 4;

/// How hard to try for one target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    /// The steps before it is given up. With `None` the search is complete, and so also tries
    /// the operations that have no inverse.
    pub steps: Option<u64>,
    /// The steps after the first answer.
    pub polish: u64,
}

/// One thread's search.
pub(super) struct Backward<'a> {
    pub space: &'a Space<'a>,
    allowance: Allowance,
    meter: Meter<'a>,
    steps_left: u64,
    /// No expression for this value and part costs less than this.
    failures: FxHashMap<(Number, Part), Cost>,
    memory: Reservation<'a>,
    skipped: Skipped,
    /// The size of the parts at the top, and this thread's share of their branches.
    runner: Option<(usize, Runner<'a>)>,
}

/// The cheapest expression so far for one goal.
pub(super) struct Best {
    found: Option<Found>,
    /// What the next must cost less than.
    pub below: Cost,
}

impl<'a> Backward<'a> {
    pub fn new(space: &'a Space<'a>, allowance: Allowance) -> Self {
        Self {
            space,
            allowance,
            meter: space.cx.meter(),
            steps_left: 0,
            failures: FxHashMap::default(),
            memory: space.cx.reservation(),
            skipped: Skipped::NOTHING,
            runner: None,
        }
    }

    /// Seeks one goal in parts of `size` together with the other threads of `relay`.
    pub fn in_relay(self, relay: &'a Relay, size: usize) -> Self {
        let runner = Some((size, relay.runner()));
        Self { runner, ..self }
    }

    /// Whether the next branch in a part of `size` is for this thread.
    #[inline]
    fn enters(&mut self, size: usize) -> bool {
        let Some((top, runner)) = &mut self.runner else {
            return true;
        };
        if self.allowance.polish == 0 && runner.is_overtaken() {
            self.steps_left = 0;
        }
        size < *top || self.steps_left > 0 && runner.enters()
    }

    /// An expression for `goal` from a part of this size, which is not stored; or else what the
    /// search for one skipped.
    pub fn seek(&mut self, goal: &Number, size: usize) -> Result<Found, Skipped> {
        self.failures.clear();
        self.steps_left = self.allowance.steps.unwrap_or(u64::MAX);
        self.skipped = Skipped::NOTHING;
        let mut best = Best {
            found: None,
            below: Cost::MAX,
        };
        for part in self.space.hand.layer(size) {
            self.derive(goal, part, &mut best);
        }
        best.found.ok_or(self.skipped)
    }

    /// Whether the search for `goal` in a part that is not stored is worth starting.
    pub fn is_open(&mut self, goal: &Number, part: Part, below: Cost) -> bool {
        let (size, rules) = (self.space.hand.size(part), &self.space.moves.rules);
        if self.steps_left == 0 || !rules.allows_step(goal) && rules.literals() == Literals::Plain {
            return false;
        }
        if !self.space.limits(size).admit(goal) {
            self.skipped |= Skipped::LARGE;
            return false;
        }
        let failed = self.failures.get(&(goal.clone(), part));
        failed.is_none_or(|&failed| failed < below)
    }

    pub fn find(&mut self, goal: &Number, part: Part, below: Cost) -> Option<Found> {
        if let Some(table) = self.space.table(part) {
            let entry = table.get(goal).filter(|entry| entry.form.cost < below)?;
            return Some(table.sources.found(entry.form, self.space.moves));
        }
        let mut best = Best { found: None, below };
        self.derive(goal, part, &mut best);
        if best.found.is_none() {
            self.remember((goal.clone(), part), below);
        }
        best.found
    }

    fn remember(&mut self, key: (Number, Part), below: Cost) {
        if self.failures.len() == self.failures.capacity() {
            // While the map grows, the old one is held beside one of twice its size.
            let bytes = self.failures.len() * 4 * size_of::<((Number, Part), Cost)>();
            if self.failures.len() >= MOST_FAILURES || !self.memory.try_resize(bytes) {
                self.failures.clear();
            }
        }
        self.failures.insert(key, below);
    }

    fn derive(&mut self, goal: &Number, part: Part, best: &mut Best) {
        let (space, size) = (self.space, self.space.hand.size(part));
        let mut sieve = space.sieve(size);
        let (ends, listed) = sieve.origins(goal);
        self.skipped |= sieve.skipped;
        self.spend(ends.len());
        if space.moves.rules.literals() != Literals::Plain && self.enters(size) {
            self.try_literals(&ends, part, best);
        }
        // Splits into two stored parts come first, the quickest of them first. Then come those
        // whose larger part is nearest to being stored.
        let stored = space.stored_size();
        let deep = (size - stored - 1).min(size / 2).min(stored);
        for smaller_size in (size - stored..=size / 2).chain((1..=deep).rev()) {
            for end in ends
                .iter()
                .filter(|end| space.moves.rules.allows_step(&end.value))
            {
                for split in space.hand.splits(part) {
                    if self.steps_left > 0 && space.hand.size(split.smaller) == smaller_size {
                        self.try_split(end, split, best);
                    }
                }
            }
        }
        if !listed && self.enters(size) {
            let has_goal = |value: &Number, _: &mut Skipped| (value == goal).then_some(());
            if let Some((found, ())) = self.scan(part, best.below, false, has_goal) {
                self.improve(best, found);
            }
        }
    }

    fn try_literals(&mut self, ends: &[End], part: Part, best: &mut Best) {
        let (hand, moves) = (self.space.hand, self.space.moves);
        let numbers = hand.numbers_of(part);
        for end in ends {
            if let Some((literal, cost)) =
                spelling::find(&end.value, &numbers, &moves.rules, hand.is_ordered())
            {
                let expression = moves.wrap(end.chain, moves.leaf(&literal));
                self.improve(
                    best,
                    Found {
                        expression,
                        cost: cost + end.cost,
                    },
                );
            }
        }
    }

    #[inline(never)]
    fn try_split(&mut self, end: &End, split: Split, best: &mut Best) {
        let (space, moves) = (self.space, self.space.moves);
        let Ok(operands) = space.operands(split.smaller) else {
            self.steps_left = 0;
            return;
        };
        let larger_size = space.hand.size(split.larger);
        // Each number after the first costs at least 1.
        let least_of_larger = larger_size as Cost - 1;
        let least = end.cost + least_of_larger;
        // Of two parts with the same numbers, either may stand on the left.
        let side = if split.smaller == split.larger {
            Side::Left
        } else {
            split.side
        };
        let (limits, larger) = (
            space.limits(larger_size),
            space.table(split.larger).map(|table| &**table),
        );
        let usable = |inversion: &&Inversion| {
            inversion.step.suits(side)
                && (limits.shortcuts || matches!(inversion.step.action, Action::Apply(_)))
        };
        let unlikely = end.cost > 0 || !end.value.is_rational();
        let size = space.hand.size(split.smaller) + larger_size;
        let integers_only = unlikely && space.limits(size).sparing && 3 * larger_size < 2 * size;
        // One operation at a time on a few operands suits the processor's branch prediction.
        for run in operands.chunks(if larger.is_some() { RUN } else { DEEP_RUN }) {
            let spent = least.saturating_add(run[0].form.cost);
            if spent.saturating_add(1) >= best.below {
                return;
            }
            let is_related = |Entry { value, .. }: &&Entry| {
                if integers_only {
                    value.is_integer()
                } else {
                    limits.relate(value, &end.value)
                }
            };
            let related: SmallVec<[&Entry; RUN]> = run.iter().filter(is_related).collect();
            if related.len() < run.len() {
                self.skipped |= Skipped::LARGE;
            }
            for inversion in moves.inversions.iter().filter(usable) {
                let spent = spent.saturating_add(inversion.step.cost);
                if spent < best.below && self.enters(size) && self.spend(related.len()) {
                    let below = best.below - (spent - least_of_larger);
                    let pursuit = &mut Pursuit {
                        search: self,
                        end,
                        split,
                        larger,
                        inversion,
                        below,
                        best,
                    };
                    let skipped = inversion.solve(
                        moves,
                        &space.limits(size).room,
                        &end.value,
                        related.iter().map(|&entry| (&entry.value, entry)),
                        pursuit,
                    );
                    self.skipped |= skipped;
                }
            }
            if self.steps_left == 0 {
                return;
            }
        }
    }

    /// The first value of `part` that passes `test`. Unless most are `likely` to, this is left to
    /// a complete search.
    pub fn scan<T>(
        &mut self,
        part: Part,
        below: Cost,
        likely: bool,
        test: impl Fn(&Number, &mut Skipped) -> Option<T>,
    ) -> Option<(Found, T)> {
        if !likely && self.allowance.steps.is_some() {
            return None;
        }
        let (space, mut hit) = (self.space, None);
        let walked = space.walk(part, below, &mut |sighting| {
            if let Some(passed) = test(sighting.value, &mut self.skipped) {
                let (expression, cost) = ((sighting.expression)(), sighting.cost);
                hit = Some((Found { expression, cost }, passed));
            }
            (hit.is_none() && self.spend(1)).then_some(()).ok_or(Enough)
        });
        self.skipped |= walked.unwrap_or_default();
        hit
    }

    pub fn improve(&mut self, best: &mut Best, found: Found) {
        if found.cost < best.below {
            best.below = found.cost;
            best.found = Some(found);
            self.runner.iter().for_each(|(_, runner)| runner.hit());
            self.steps_left = self.steps_left.min(self.allowance.polish);
        }
    }

    /// Counts steps, and says whether any are left.
    #[inline]
    fn spend(&mut self, steps: usize) -> bool {
        self.steps_left = match self.meter.tick(steps as u64) {
            Ok(()) => self.steps_left.saturating_sub(steps as u64),
            Err(_) => 0,
        };
        self.steps_left > 0
    }
}
