//! A random target that a hand can reach.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::Quest;
use super::hand::Numbers;
use super::hand::Side;
use super::sieve::Sieve;
use crate::Search;
use crate::numbers::{Answer, Number, Targets};
use crate::random::Random;

/// Random expressions are tried this many times before all the targets are.
const TRIES: usize = 32;

impl Quest {
    /// A random target within reach, with its simplest answer.
    pub fn random_answer(&self, random: &mut Random, cx: &Search) -> Option<Answer> {
        let mut sieve = Sieve::new(self.moves(), self.open_bounds().limits(self.hand.len()));
        // Random expressions crowd near 0, so the one nearest to an evenly drawn aim is taken.
        let (tries, aim) = match &self.targets {
            Targets::One(_) => (0, 0),
            Targets::Range(range) if range.start() == range.end() => (0, 0),
            Targets::Range(range) => (TRIES, random.random_range(range.clone())),
            Targets::All => (TRIES, i64::MAX),
        };
        let drawn = {
            let values = (0..tries).filter_map(|_| self.random_value(&mut sieve, random));
            let hits = values.filter(|value| self.targets.contains(value));
            hits.min_by_key(|value| value.to_i64().map(|value| value.abs_diff(aim)))
        };
        let drawn = drawn.or_else(|| self.targets.listed().next().filter(|_| tries == 0));
        let quest = Self {
            targets: drawn.map_or_else(|| self.targets.clone(), Targets::One),
            ..self.clone()
        };
        let answers = quest.run(cx);
        answers
            .iter()
            .collect::<Vec<_>>()
            .choose(random)
            .map(|&answer| answer.clone())
    }

    /// The value of a random expression, unless one of its steps is not allowed.
    fn random_value(&self, sieve: &mut Sieve<'_>, random: &mut Random) -> Option<Number> {
        let mut values: Numbers = self.hand.numbers().iter().cloned().collect();
        let side = if self.hand.is_ordered() {
            Side::Left
        } else {
            Side::Either
        };
        while values.len() > 1 {
            let place = random.random_range(0..values.len() - 1);
            let first = if self.hand.is_ordered() {
                place
            } else {
                random.random_range(0..values.len())
            };
            let first = values.remove(first);
            // A few tries, since most quotients are not whole.
            let steps = std::iter::repeat_with(|| sieve.moves.steps.choose(random)).take(8);
            let mut steps = steps.flatten().filter(|step| step.suits(side));
            values[place] = steps
                .find_map(|step| sieve.take(step, &first, &values[place]))?
                .value;
        }
        values.pop()
    }
}
