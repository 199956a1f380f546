//! Many hands, filed under the targets that they suit. Serving the targets in turn gives each its
//! share, however few hands reach it.

use indexmap::IndexMap;
use rand::seq::SliceRandom;
use rustc_hash::FxBuildHasher;

use super::setup::{Identity, Puzzles};
use crate::numbers::value::Number;
use crate::random::Random;
use crate::{Reservation, Stopped};

pub(super) struct Pool<'a> {
    /// Whether it has every hand that there is. A hand may then serve several targets.
    is_complete: bool,
    /// A hand that has served its one target is empty.
    hands: Vec<Vec<Number>>,
    /// For each target, the places of the hands that suit it and have not been tried.
    by_target: IndexMap<Number, Vec<usize>, FxBuildHasher>,
    /// The targets that are still to be served in this round, and those that have been.
    waiting: Vec<usize>,
    served: Vec<usize>,
    rounds: usize,
    /// A target has run out of hands, so another round would favour the others.
    has_run_out: bool,
    memory: Reservation<'a>,
}

impl<'a> Pool<'a> {
    pub fn new(is_complete: bool, memory: Reservation<'a>) -> Self {
        Self {
            is_complete,
            hands: Vec::new(),
            by_target: IndexMap::default(),
            waiting: Vec::new(),
            served: Vec::new(),
            rounds: 0,
            has_run_out: false,
            memory,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    pub fn add(&mut self, hand: Vec<Number>, targets: Vec<Number>) -> Result<(), Stopped> {
        if targets.is_empty() {
            return Ok(());
        }
        let (known, places) = (self.by_target.len(), size_of::<usize>() * targets.len());
        for target in targets {
            let entry = self.by_target.entry(target);
            if entry.index() == self.served.len() {
                self.served.push(entry.index());
            }
            entry.or_default().push(self.hands.len());
        }
        let entries = (self.by_target.len() - known) * 128;
        let bytes = 2 * (places + size_of_val(&hand)) + size_of_val(&*hand) + entries;
        self.hands.push(hand);
        self.memory.grow(bytes)
    }

    /// A hand and a target that are not among `seen`, until the pool has no more to give.
    pub fn next(&mut self, seen: &Puzzles, random: &mut Random) -> Option<(Vec<Number>, Number)> {
        loop {
            if self.waiting.is_empty() && (self.is_complete || !self.has_run_out) {
                std::mem::swap(&mut self.waiting, &mut self.served);
                self.waiting.shuffle(random);
                self.rounds += 1;
            }
            let index = self.waiting.pop()?;
            let (target, places) = self.by_target.get_index_mut(index)?;
            if self.rounds == 1 {
                places.shuffle(random);
            }
            let is_new =
                |hand: &[Number]| !hand.is_empty() && !seen.contains(&Identity::of(target, hand));
            let Some(place) =
                std::iter::from_fn(|| places.pop()).find(|&place| is_new(&self.hands[place]))
            else {
                self.has_run_out |= self.rounds > 1;
                continue;
            };
            self.served.push(index);
            let hand = match self.is_complete {
                true => self.hands[place].clone(),
                false => std::mem::take(&mut self.hands[place]),
            };
            return Some((hand, target.clone()));
        }
    }
}
