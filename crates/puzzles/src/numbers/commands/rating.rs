//! `--difficulty`: rating the answers of a table.

use rustc_hash::FxHashMap;

use crate::numbers::answers::Answer;
use crate::numbers::difficulty::Rater;
use crate::numbers::rules::Rules;
use crate::numbers::value::Number;

/// The puzzle whose targets are rated.
pub(super) struct Rating {
    pub rules: Rules,
    pub numbers: Vec<Number>,
    /// Whether each target is rated for as many copies of the one number as its answer has.
    pub is_fewest: bool,
}

impl Rating {
    /// Gives the difficulty of each answer in turn. One that misses its target has none.
    pub fn rater(&self) -> impl FnMut(&Answer) -> Option<f64> {
        let (mut raters, mut last) = (FxHashMap::default(), None);
        move |answer| {
            if !answer.is_exact() {
                return None;
            }
            // In a list of all answers, the simplest rates the target for the others.
            last.take_if(|(target, _)| target != answer.target());
            let (_, difficulty) = last.get_or_insert_with(|| {
                let size = if self.is_fewest {
                    answer.uses()
                } else {
                    self.numbers.len()
                };
                let new = || Rater::new(&self.rules, self.numbers.iter().cycle().take(size));
                (
                    answer.target().clone(),
                    raters.entry(size).or_insert_with(new).difficulty(answer),
                )
            });
            Some(*difficulty)
        }
    }
}
