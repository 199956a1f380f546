//! Where the numbers of a hand come from.

use std::ops::{ControlFlow, RangeInclusive};

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::numbers::value::Number;
use crate::random::Random;

#[derive(Clone, Debug)]
pub(super) enum Source {
    /// Any number may come again.
    Range(RangeInclusive<i64>),
    /// No card comes twice. The cards are sorted.
    Deck(Vec<Number>),
}

impl Source {
    pub fn draw(&self, size: usize, random: &mut Random) -> Vec<Number> {
        match self {
            Self::Range(range) => (0..size)
                .map(|_| random.random_range(range.clone()).into())
                .collect(),
            Self::Deck(cards) => cards.choose_multiple(random, size).cloned().collect(),
        }
    }

    /// Whether every number is an integer of at most this magnitude.
    pub fn is_within(&self, most: u64) -> bool {
        let is_within = |number: i64| number.unsigned_abs() <= most;
        match self {
            Self::Range(range) => is_within(*range.start()) && is_within(*range.end()),
            Self::Deck(cards) => cards
                .iter()
                .all(|card| card.to_i64().is_some_and(is_within)),
        }
    }

    /// An upper bound on the count of different hands, which is exact for a range.
    pub fn hands(&self, size: usize, in_order: bool) -> u64 {
        let kinds = match self {
            Self::Range(range) => range.end().abs_diff(*range.start()).saturating_add(1),
            Self::Deck(cards) => cards.chunk_by(PartialEq::eq).count() as u64,
        };
        let count = (1..=size as u64).try_fold(1u64, |count, i| match in_order {
            true => count.checked_mul(kinds),
            false => Some(count.checked_mul(kinds.checked_add(i - 1)?)? / i),
        });
        count.unwrap_or(u64::MAX)
    }

    /// Visits each different hand, of which there must be few enough to count.
    pub fn each_hand<B>(
        &self,
        size: usize,
        in_order: bool,
        visit: &mut dyn FnMut(&[Number]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let kinds = match self {
            Self::Range(range) => range.clone().map(|number| (number.into(), size)).collect(),
            Self::Deck(cards) => {
                let alike = cards.chunk_by(PartialEq::eq);
                alike
                    .map(|copies| (copies[0].clone(), copies.len()))
                    .collect()
            }
        };
        let hand = Vec::with_capacity(size);
        Listing {
            kinds,
            hand,
            size,
            in_order,
        }
        .extend(0, visit)
    }
}

struct Listing {
    /// Each different number, and how many copies of it are left.
    kinds: Vec<(Number, usize)>,
    hand: Vec<Number>,
    size: usize,
    in_order: bool,
}

impl Listing {
    /// Completes the hand in each way, with the kinds from `first` on.
    fn extend<B>(
        &mut self,
        first: usize,
        visit: &mut dyn FnMut(&[Number]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.hand.len() == self.size {
            return visit(&self.hand);
        }
        for kind in first..self.kinds.len() {
            if self.kinds[kind].1 > 0 {
                self.kinds[kind].1 -= 1;
                self.hand.push(self.kinds[kind].0.clone());
                self.extend(if self.in_order { 0 } else { kind }, visit)?;
                self.hand.pop();
                self.kinds[kind].1 += 1;
            }
        }
        ControlFlow::Continue(())
    }
}
