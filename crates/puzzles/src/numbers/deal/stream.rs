//! The puzzles of one kind, in the order in which they are dealt. Proposals are made on one thread,
//! tried on all, and accepted in order, so threads never change the deal.

use std::ops::{Bound, RangeBounds, RangeInclusive};

use rand::seq::{IndexedMutRandom, SliceRandom};

use super::dealer::{Dealer, Proposal};
use super::setup::{Dealt, Identity, Kind, Puzzles, Setup, Tried};
use crate::numbers::tuning::{LARGEST_DEAL_ROUND, MOST_UNPROVED};
use crate::random::Random;
use crate::{Reservation, Search, Skip, Stopped};

/// The difficulties that are dealt.
pub(super) type Difficulties = (Bound<f64>, Bound<f64>);

pub(super) struct Stream<'a> {
    setup: &'a Setup<'a>,
    cx: &'a Search,
    kind: Kind,
    difficulties: Difficulties,
    random: Random,
    /// One for each size that may have more puzzles.
    dealers: Vec<Dealer<'a>>,
    /// Whether no dealer has given up.
    is_exhaustive: bool,
    /// The puzzles that are excluded, dealt, or of another level.
    seen: Puzzles,
    dealt: Vec<Dealt>,
    /// How many of those have been handed out since they were last shuffled.
    handed_out: usize,
    /// The searches since the last puzzle that found no answer and proved nothing.
    unproved: usize,
    memory: Reservation<'a>,
}

impl<'a> Stream<'a> {
    pub fn new(
        setup: &'a Setup<'a>,
        kind: Kind,
        sizes: RangeInclusive<usize>,
        excluded: Puzzles,
        random: Random,
        cx: &'a Search,
    ) -> Self {
        Self {
            setup,
            cx,
            kind,
            difficulties: (Bound::Unbounded, Bound::Unbounded),
            random,
            dealers: sizes
                .map(|size| Dealer::new(setup, kind, size, cx))
                .collect(),
            is_exhaustive: true,
            seen: excluded,
            dealt: Vec::new(),
            handed_out: 0,
            unproved: 0,
            memory: cx.reservation(),
        }
    }

    pub fn within(self, difficulties: Difficulties) -> Self {
        Self {
            difficulties,
            ..self
        }
    }

    /// The next puzzle that has not come before. `wanted` says how many are worth working ahead.
    pub fn next_new(&mut self, wanted: usize) -> Result<Option<&Dealt>, Stopped> {
        while self.handed_out == self.dealt.len() && !self.dealers.is_empty() {
            // Rounds start small, so that the first puzzles come soon.
            let round = self.round(wanted.min(self.dealt.len() + 16).min(LARGEST_DEAL_ROUND));
            if self.handed_out == self.dealt.len() {
                round?;
            }
        }
        let next = self.dealt.get(self.handed_out);
        self.handed_out += usize::from(next.is_some());
        Ok(next)
    }

    /// The same, but once it is proved that all have come, they come again in another order.
    pub fn next(&mut self, wanted: usize) -> Result<Option<&Dealt>, Stopped> {
        if self.next_new(wanted)?.is_none() {
            if !self.is_exhaustive || self.dealt.is_empty() {
                return Ok(None);
            }
            self.cx.step(self.dealt.len() as u64)?;
            self.dealt.shuffle(&mut self.random);
            self.handed_out = 1;
        }
        Ok(self.dealt.get(self.handed_out - 1))
    }

    fn round(&mut self, count: usize) -> Result<(), Stopped> {
        let mut proposals = Vec::with_capacity(count);
        while proposals.len() < count
            && let Some(dealer) = self.dealers.choose_mut(&mut self.random)
        {
            let size = dealer.size();
            if let Some(proposal) = dealer.propose(&self.seen, &mut self.random)? {
                self.memory
                    .grow(2 * size_of::<Identity>() + 2 * size_of_val(&*proposal.numbers))?;
                self.seen
                    .insert(Identity::of(&proposal.target, &proposal.numbers));
                proposals.push(proposal);
            } else {
                self.is_exhaustive &= dealer.has_listed_all();
                self.dealers.retain(|dealer| dealer.size() != size);
            }
        }
        let Self {
            setup, cx, kind, ..
        } = *self;
        let tried = cx.map(proposals.len(), |index| {
            let Proposal { numbers, target } = &proposals[index];
            setup.try_puzzle(kind, numbers, target, cx)
        });
        (proposals.into_iter().zip(tried))
            .try_for_each(|(proposal, tried)| self.accept(proposal, tried?))
    }

    fn accept(&mut self, proposal: Proposal, tried: Tried) -> Result<(), Stopped> {
        if let Tried::Dealt(dealt) = tried {
            self.unproved = 0;
            if dealt
                .difficulty
                .is_none_or(|it| self.difficulties.contains(&it))
            {
                let expression = dealt
                    .answer
                    .as_ref()
                    .map_or(0, |it| it.expression().bytes());
                // The caller may keep a copy.
                let bytes = 2 * size_of::<Dealt>() + size_of_val(&*dealt.numbers) + expression;
                self.memory.grow(2 * bytes)?;
                self.dealt.push(dealt);
            }
            return Ok(());
        }
        let size = proposal.numbers.len();
        if self.setup.rules.is_in_order() {
            // The same numbers in another order may yet make a puzzle.
            self.seen
                .remove(&Identity::of(&proposal.target, &proposal.numbers));
        }
        if let Some(dealer) = self.dealers.iter_mut().find(|it| it.size() == size) {
            dealer.missed(proposal.target);
        }
        if let Tried::Unproved = tried {
            self.unproved += 1;
            if self.unproved == MOST_UNPROVED {
                let what = "puzzles with no answer, since a bounded search cannot prove one";
                self.cx.skip_as(Skip::Effort, what);
                self.is_exhaustive = false;
                self.dealers.clear();
            }
        }
        Ok(())
    }
}
