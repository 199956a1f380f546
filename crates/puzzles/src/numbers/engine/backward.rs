//! The search from a target back to the stored tables. For each value of the smaller part of a
//! split, each operation says which value the larger part would have to make; that is looked up,
//! or sought in the same way.
//!
//! Once there is an answer the search goes on for a while, for cheaper ones only. It counts its
//! own steps and forgets all between targets, so an answer never depends on the thread.

use rustc_hash::FxHashMap;

use super::Cost;
use super::bounds::Skipped;
use super::chains::End;
use super::express::Found;
use super::hand::{Part, Side, Split};
use super::invert::Need;
use super::moves::{Action, Inversion};
use super::space::Space;
use super::spelling;
use super::table::Entry;
use super::walk::Enough;
use crate::numbers::{Expression, Literals, Number};
use crate::{Meter, Reservation};

/// The memory of failures is emptied at this many.
const MOST_FAILURES: usize = 900_000;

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
    space: &'a Space<'a>,
    allowance: Allowance,
    meter: Meter<'a>,
    steps_left: u64,
    /// No expression for this value and part costs less than this.
    failures: FxHashMap<(Number, Part), Cost>,
    memory: Reservation<'a>,
    skipped: Skipped,
}

/// The cheapest expression so far for one goal.
struct Best {
    found: Option<Found>,
    /// What the next must cost less than.
    below: Cost,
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
        }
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

    /// Whether `part` may make `goal` for less than `below`. For a stored part, it does.
    #[inline]
    fn is_promising(&mut self, goal: &Number, part: Part, below: Cost) -> bool {
        if let Some(table) = self.space.table(part) {
            return table.get(goal).is_some_and(|entry| entry.form.cost < below);
        }
        let (size, rules) = (self.space.hand.size(part), &self.space.moves.rules);
        if !rules.allows_step(goal) && rules.literals() == Literals::Plain {
            return false;
        }
        if !self.space.limits(size).admit(goal) {
            self.skipped |= Skipped::LARGE;
            return false;
        }
        let failed = self.failures.get(&(goal.clone(), part));
        failed.is_none_or(|&failed| failed < below)
    }

    #[inline(never)]
    fn find(&mut self, goal: &Number, part: Part, below: Cost) -> Option<Found> {
        if let Some(table) = self.space.table(part) {
            return Some(table.sources.found(table.get(goal)?.form, self.space.moves));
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
        if space.moves.rules.literals() != Literals::Plain {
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
        if !listed {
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

    fn try_split(&mut self, end: &End, split: Split, best: &mut Best) {
        let (space, moves) = (self.space, self.space.moves);
        let Ok(operands) = space.operands(split.smaller) else {
            self.steps_left = 0;
            return;
        };
        let larger_size = space.hand.size(split.larger);
        // Each number after the first costs at least 1.
        let least = end.cost + larger_size as Cost - 1;
        // Of two parts with the same numbers, either may stand on the left.
        let side = if split.smaller == split.larger {
            Side::Left
        } else {
            split.side
        };
        let shortcuts = space.limits(larger_size).shortcuts;
        let usable = |inversion: &&Inversion| {
            inversion.step.suits(side)
                && (shortcuts || matches!(inversion.step.action, Action::Apply(_)))
        };
        for smaller in operands {
            let spent = least.saturating_add(smaller.form.cost);
            if spent.saturating_add(1) >= best.below || !self.spend(moves.inversions.len()) {
                return;
            }
            for inversion in moves.inversions.iter().filter(usable) {
                if spent.saturating_add(inversion.step.cost) < best.below {
                    self.try_inversion(end, split, smaller, inversion, best);
                }
            }
        }
    }

    #[inline]
    fn try_inversion(
        &mut self,
        end: &End,
        split: Split,
        smaller: &Entry,
        inversion: &Inversion,
        best: &mut Best,
    ) {
        let (space, moves, goal) = (self.space, self.space.moves, &end.value);
        let outside = end.cost.saturating_add(smaller.form.cost);
        let complete = |need: &Need<'_>, larger: Found| {
            let smaller = space
                .stored(split.smaller)
                .sources
                .found(smaller.form, moves);
            let joined: Expression =
                moves.join(need.step, need.roots, smaller.expression, larger.expression);
            Found {
                expression: moves.wrap(end.chain, joined),
                cost: outside
                    .saturating_add(need.cost)
                    .saturating_add(larger.cost),
            }
        };
        let mut skipped = Skipped::NOTHING;
        let listed = inversion.solve(moves, goal, &smaller.value, &mut skipped, |need| {
            let below = best.below.saturating_sub(outside.saturating_add(need.cost));
            if self.is_promising(need.value, split.larger, below)
                && inversion.gives(
                    need.step,
                    goal,
                    [&smaller.value, need.value],
                    &mut self.skipped,
                )
                && let Some(larger) = self.find(need.value, split.larger, below)
            {
                self.improve(best, complete(&need, larger));
            }
        });
        self.skipped |= skipped;
        if listed {
            return;
        }
        let below = best
            .below
            .saturating_sub(outside.saturating_add(inversion.step.cost));
        let meets = |larger: &Number, skipped: &mut Skipped| {
            let need = inversion.met_by(moves, goal, [&smaller.value, larger], skipped)?;
            Some((need.step.clone(), need.cost))
        };
        if let Some((larger, (step, cost))) =
            self.scan(split.larger, below, inversion.invertible, meets)
        {
            let need = Need {
                value: goal,
                step: &step,
                roots: 0,
                cost,
            };
            self.improve(best, complete(&need, larger));
        }
    }

    /// The first value of `part` that passes `test`. Unless most are `likely` to, this is left to
    /// a complete search.
    #[cold]
    fn scan<T>(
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

    fn improve(&mut self, best: &mut Best, found: Found) {
        if found.cost < best.below {
            best.below = found.cost;
            best.found = Some(found);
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
