//! How hard people find a puzzle.
//!
//! In the model a person makes tries. Each try takes two numbers and an operation at random, puts
//! the result back, and goes on until the numbers are used up. A step is noticed more or less
//! readily, which its `ease` says. The chance of a try to succeed is then a sum over all the ways
//! to the target, and the difficulty is minus its logarithm to base 2.
//!
//! The sum is worked out over the `parts` of a small hand. For a large one the first steps are
//! sampled, until a small hand is left.

mod ease;
mod parts;

use std::convert::Infallible;

use ease::Model;
use parts::WaySums;
use rand::Rng;
use rustc_hash::FxHashMap;

use super::answers::Answer;
use super::rules::Rules;
use super::tuning::{RATED_EXACTLY, RATING_SAMPLES, SAMPLED_DOWN_TO};
use super::value::Number;
use crate::random::{Random, seeded};

/// Rates the puzzles of one hand. One point more means that a try is half as likely to succeed.
/// The same puzzle has the same difficulty on every machine.
///
/// ```
/// use puzzles::numbers::{Make, Rater, Rules};
/// use puzzles::{Budget, Solver};
///
/// let rate = |hand: [i32; 4]| {
///     let answers = Make::new(24, hand).unwrap().solve(&Budget::default()).found;
///     Rater::new(&Rules::basic(), hand).difficulty(answers.iter().next().unwrap())
/// };
/// assert!(rate([1, 1, 4, 6]) < rate([2, 5, 7, 8]) && rate([2, 5, 7, 8]) < rate([3, 3, 8, 8]));
/// ```
#[derive(Debug)]
pub struct Rater<'a> {
    model: Model<'a>,
    size: usize,
    /// The hand itself if it is small, and otherwise the samples.
    endings: Vec<Ending>,
    /// The values that samples have made before their ending, with their chances. They count only
    /// where numbers may be left out.
    early: FxHashMap<Number, f64>,
}

/// A small hand, and the chance that a try comes to it.
#[derive(Debug)]
struct Ending {
    parts: WaySums,
    chance: f64,
}

impl<'a> Rater<'a> {
    /// A rater for targets from `numbers` under `rules`.
    pub fn new(rules: &'a Rules, numbers: impl IntoIterator<Item = impl Into<Number>>) -> Self {
        let Ok(rater) = Self::try_new(rules, numbers, || Ok::<_, Infallible>(()));
        rater
    }

    /// As [`new`](Self::new), but it asks `go_on` before each sample.
    pub(super) fn try_new<E>(
        rules: &'a Rules,
        numbers: impl IntoIterator<Item = impl Into<Number>>,
        go_on: impl Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut numbers = Vec::from_iter(numbers.into_iter().map(Into::into));
        if !rules.is_in_order() {
            numbers.sort_unstable();
        }
        let mut rater = Self {
            model: Model::new(rules),
            size: numbers.len(),
            endings: Vec::new(),
            early: FxHashMap::default(),
        };
        if numbers.len() <= RATED_EXACTLY {
            let parts = WaySums::new(numbers);
            rater.endings.push(Ending { parts, chance: 1.0 });
        } else {
            let mut random = seeded(0);
            for _ in 0..RATING_SAMPLES {
                go_on()?;
                let ending = rater.sample(numbers.clone(), &mut random);
                rater.endings.extend(ending);
            }
        }
        Ok(rater)
    }

    /// The difficulty of the value of `answer`, to two decimal places. All ways to that value count.
    /// The answer itself stands in where the model sees none that is as likely.
    pub fn difficulty(&self, answer: &Answer) -> f64 {
        let Ok(difficulty) = self.try_difficulty(answer, || Ok::<_, Infallible>(()));
        difficulty
    }

    /// As [`difficulty`](Self::difficulty), but it asks `go_on` between samples.
    pub(super) fn try_difficulty<E>(
        &self,
        answer: &Answer,
        go_on: impl Fn() -> Result<(), E>,
    ) -> Result<f64, E> {
        let (model, target) = (&self.model, answer.value());
        let mut chance: f64 = 0.0;
        for (index, ending) in self.endings.iter().enumerate() {
            if index > 0 {
                go_on()?;
            }
            chance += ending.chance * ending.parts.chance(model, target);
        }
        chance += self.early.get(target).unwrap_or(&0.0);
        let known = model.ease_of(answer) / model.tries(self.size, answer.uses());
        let bits = -libm::log2(chance.max(known).clamp(f64::MIN_POSITIVE, 1.0));
        Ok((bits.abs() * 100.0).round() / 100.0)
    }

    /// Takes random steps until a small hand is left. Easy steps are drawn more often, and the
    /// chance of the ending makes up for that, so that the samples add up to the true sum on average.
    fn sample(&mut self, mut numbers: Vec<Number>, random: &mut Random) -> Option<Ending> {
        let mut chance = 1.0 / RATING_SAMPLES as f64;
        while numbers.len() > SAMPLED_DOWN_TO {
            chance /= self.model.tries(numbers.len(), 2);
            let steps = self.model.steps(&numbers);
            if self.model.rules.is_subset() {
                for step in &steps {
                    *self.early.entry(step.result.clone()).or_default() += chance * step.ease;
                }
            }
            let total: f64 = steps.iter().map(|step| step.ease.sqrt()).sum();
            let mut left = random.random::<f64>() * total;
            let step = steps.into_iter().find(|step| {
                left -= step.ease.sqrt();
                left <= 0.0
            })?;
            chance *= step.ease.sqrt() * total;
            numbers[step.first] = step.result;
            numbers.remove(step.second);
        }
        let parts = WaySums::of_results(numbers);
        Some(Ending { parts, chance })
    }
}
