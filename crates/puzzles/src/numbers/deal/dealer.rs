//! Proposing puzzles of one size, each target about as often as any other.
//!
//! A dealer picks a target and draws hands until one suits it. Where that misses too often, it
//! draws a pool of hands instead and finds all the targets of each. Where that has cost as much as
//! listing every hand would, it lists them, and so learns when no new puzzle is left.

use std::ops::ControlFlow;

use rand::Rng;
use rand::seq::SliceRandom;

use super::float_solver::FloatSolver;
use super::pool::Pool;
use super::setup::{Identity, Kind, Puzzles, Setup};
use crate::numbers::targets::Targets;
use crate::numbers::tuning::{MISSES_PER_PUZZLE, MOST_LISTED_EARLY, most_hands_in_vain, pool_size};
use crate::numbers::value::Number;
use crate::random::Random;
use crate::{Search, Skip, Stopped};

/// A hand and a target that are likely to make a new puzzle.
pub(super) struct Proposal {
    pub numbers: Vec<Number>,
    pub target: Number,
}

pub(super) struct Dealer<'a> {
    setup: &'a Setup<'a>,
    cx: &'a Search,
    kind: Kind,
    size: usize,
    float_solver: Option<FloatSolver>,
    /// The targets of proposals that have failed, which come next so that they keep their share.
    targets_to_retry: Vec<Number>,
    pool: Option<Pool<'a>>,
    proposed: u64,
    /// The hands that were drawn in vain before there was a pool.
    misses: u64,
    /// The hands that were drawn into pools: all, and those since the last new puzzle.
    pooled: u64,
    hands_since_new_puzzle: u64,
}

impl<'a> Dealer<'a> {
    pub fn new(setup: &'a Setup<'a>, kind: Kind, size: usize, cx: &'a Search) -> Self {
        Self {
            setup,
            cx,
            kind,
            size,
            float_solver: setup.float_solver(size),
            targets_to_retry: Vec::new(),
            pool: None,
            proposed: 0,
            misses: 0,
            pooled: 0,
            hands_since_new_puzzle: 0,
        }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether it is proved that the last proposal was the last that there is.
    pub fn has_listed_all(&self) -> bool {
        self.pool.as_ref().is_some_and(Pool::is_complete)
    }

    /// Records that its proposal for `target` gave no puzzle.
    pub fn missed(&mut self, target: Number) {
        self.targets_to_retry.push(target);
        self.proposed -= 1;
        self.misses += 1;
    }

    /// The next proposal, or `None` if there is no other or the dealer gives up.
    pub fn propose(
        &mut self,
        seen: &Puzzles,
        random: &mut Random,
    ) -> Result<Option<Proposal>, Stopped> {
        self.proposed += 1;
        if self.pool.is_none()
            && let Some(proposal) = self.draw_for_a_target(seen, random)
        {
            return Ok(Some(proposal));
        }
        loop {
            if let Some((mut numbers, target)) =
                self.pool.as_mut().and_then(|pool| pool.next(seen, random))
            {
                if !self.setup.rules.is_in_order() {
                    numbers.shuffle(random);
                }
                self.hands_since_new_puzzle = 0;
                return Ok(Some(Proposal { numbers, target }));
            }
            if self.has_listed_all() {
                return Ok(None);
            }
            let hands = self
                .setup
                .source
                .hands(self.size, self.setup.rules.is_in_order());
            let drawn = self.pooled + self.pool_size();
            let is_cheap_to_list =
                hands <= drawn.min(MOST_LISTED_EARLY) || hands <= 8 * self.hands_since_new_puzzle;
            if !is_cheap_to_list
                && self.hands_since_new_puzzle
                    >= most_hands_in_vain(self.size, self.float_solver.is_some())
            {
                let (count, size) = (self.hands_since_new_puzzle, self.size);
                let what =
                    format!("further hands of {size}, after {count} that gave no new puzzle");
                self.cx.skip_as(Skip::Effort, what);
                return Ok(None);
            }
            self.pool = None;
            self.pool = Some(if is_cheap_to_list {
                self.list_all(seen)?
            } else {
                self.draw_pool(random)?
            });
        }
    }

    fn pool_size(&self) -> u64 {
        pool_size(
            self.size,
            self.float_solver.is_some(),
            self.setup.rules.operations().is_basic(),
        )
    }

    fn draw_for_a_target(&mut self, seen: &Puzzles, random: &mut Random) -> Option<Proposal> {
        let target = match self.setup.targets {
            Targets::One(target) => target.clone(),
            Targets::Range(range) => (self.targets_to_retry.pop())
                .unwrap_or_else(|| random.random_range(range.clone()).into()),
            _ => return None,
        };
        let float_solver = self.float_solver.zip(target.to_i64());
        while self.misses < self.pool_size().max(64) + MISSES_PER_PUZZLE * self.proposed {
            let numbers = self.setup.source.draw(self.size, random);
            let suits = float_solver.is_none_or(|(float_solver, target)| {
                let is_missed = float_solver
                    .reached(&numbers, &(target..=target))
                    .is_empty();
                is_missed == (self.kind == Kind::Unsolvable)
            });
            if suits && !seen.contains(&Identity::of(&target, &numbers)) {
                return Some(Proposal { numbers, target });
            }
            self.misses += 1;
        }
        None
    }

    fn draw_pool(&mut self, random: &mut Random) -> Result<Pool<'a>, Stopped> {
        let count = self.pool_size();
        self.pooled += count;
        self.hands_since_new_puzzle += count;
        let mut pool = Pool::new(false, self.cx.reservation());
        let hands = (0..count).map(|_| self.setup.source.draw(self.size, random));
        self.add_to_pool(hands.collect(), None, &mut pool)?;
        Ok(pool)
    }

    fn list_all(&self, seen: &Puzzles) -> Result<Pool<'a>, Stopped> {
        let (mut pool, mut hands) = (Pool::new(true, self.cx.reservation()), Vec::new());
        let in_order = self.setup.rules.is_in_order();
        let listed = self
            .setup
            .source
            .each_hand(self.size, in_order, &mut |hand| {
                hands.push(hand.to_vec());
                if hands.len() as u64 == self.pool_size()
                    && let Err(stopped) =
                        self.add_to_pool(std::mem::take(&mut hands), Some(seen), &mut pool)
                {
                    return ControlFlow::Break(stopped);
                }
                ControlFlow::Continue(())
            });
        match listed {
            ControlFlow::Break(stopped) => Err(stopped),
            ControlFlow::Continue(()) => self
                .add_to_pool(hands, Some(seen), &mut pool)
                .map(|()| pool),
        }
    }

    /// Finds the targets of `hands` on all threads, and adds them to `pool`, except for `seen`.
    fn add_to_pool(
        &self,
        hands: Vec<Vec<Number>>,
        seen: Option<&Puzzles>,
        pool: &mut Pool<'_>,
    ) -> Result<(), Stopped> {
        let Self {
            setup,
            cx,
            kind,
            float_solver,
            ..
        } = *self;
        // The targets of a few hands at a time, since one hand may have a million.
        let mut hands = hands.into_iter();
        while hands.len() > 0 {
            let some = Vec::from_iter(hands.by_ref().take(256));
            let targets = cx.map(some.len(), |index| {
                let hand = &some[index];
                let mut targets = match cx.is_stopped() {
                    true => Vec::new(),
                    false => setup.targets_for(kind, hand, float_solver, cx),
                };
                if let Some(seen) = seen {
                    targets.retain(|target| !seen.contains(&Identity::of(target, hand)));
                }
                targets
            });
            cx.step(1000 * some.len() as u64)?;
            (some.into_iter().zip(targets))
                .try_for_each(|(hand, targets)| pool.add(hand, targets))?;
        }
        Ok(())
    }
}
