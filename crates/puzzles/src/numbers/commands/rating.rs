//! `--difficulty`: rating the answers of a table.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::numbers::answers::Answer;
use crate::numbers::difficulty::Rater;
use crate::numbers::rules::Rules;
use crate::numbers::value::Number;
use crate::{Search, Stopped};

/// What a rating is charged, and each of its samples.
const STEPS: u64 = 1000;

/// The puzzle whose targets are rated.
pub(super) struct Rating {
    pub rules: Rules,
    pub numbers: Vec<Number>,
    /// Whether each target is rated for as many copies of the one number as its answer has.
    pub is_fewest: bool,
}

impl Rating {
    /// Gives the difficulty of each answer in turn. One that misses its target has none.
    pub fn rater(&self) -> impl FnMut(&Answer, &Search) -> Result<Option<f64>, Stopped> {
        let mut raters = FxHashMap::default();
        let mut last: Option<(Number, f64)> = None;
        move |answer, cx| {
            if !answer.is_exact() {
                return Ok(None);
            }
            // In a list of all answers, the simplest rates the target for the others.
            if let Some((target, difficulty)) = &last
                && target == answer.target()
            {
                return Ok(Some(*difficulty));
            }
            let go_on = || cx.step(STEPS);
            go_on()?;
            let size = if self.is_fewest {
                answer.uses()
            } else {
                self.numbers.len()
            };
            let rater = match raters.entry(size) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let numbers = self.numbers.iter().cycle().take(size);
                    new.insert(Rater::try_new(&self.rules, numbers, go_on)?)
                }
            };
            let difficulty = rater.try_difficulty(answer, go_on)?;
            last = Some((answer.target().clone(), difficulty));
            Ok(Some(difficulty))
        }
    }
}
