//! How much a pass may spend, and what that gives one target.
//!
//! A range must find whatever each of its targets finds alone. So how far a pass goes is decided for
//! a single target, from nothing but the hand and the rules, and every target is owed that much.
//! A range may share the work in any way that searches no less.

use super::plan::{Method, Plan, Planner, rounded_down};
use crate::numbers::engine::tables::Tables;
use crate::numbers::tuning::{SHORTEST_TRIAL, TRIAL_SHARE, WORTH_A_TRIAL};

/// All amounts are in ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    /// The most that a complete search for one missing target may take. A pass that only improves
    /// answers has 0.
    pub complete: f64,
    /// What each target gets if a complete search would take more.
    pub partial: f64,
    /// Several targets may pool what each has for a complete search, up to this much.
    pub pooled: f64,
    /// The pass ends once the targets that failed have taken this much. It is finite only where a
    /// complete pass follows.
    pub wasted: f64,
    /// For a search that proves the simplest answers of a class.
    pub proof: f64,
    /// Whether one target alone would get this pass. If not, it runs only on pooled effort.
    pub is_owed: bool,
    /// Whether an answer of a worse class is worth as much as a missing one.
    pub needs_best_class: bool,
    /// Whether earlier answers are improved on for a while where a proof is too dear.
    pub improves: bool,
}

/// How one target alone is searched for.
pub(super) enum Alone {
    Complete,
    /// Another layer must be stored before that is known.
    Undecided,
    /// Only by these searches.
    Partial(Vec<Trial>),
}

/// A backward search that is given up after so many ticks.
pub(super) struct Trial {
    /// The layers that it looks values up in.
    pub height: usize,
    pub ticks: u64,
}

impl Effort {
    /// The search for one target in the parts of `size`. It goes through the layers from the first,
    /// so it does not depend on how many the other targets have paid for.
    pub fn alone(&self, tables: &Tables<'_>, size: usize) -> Alone {
        if self.complete.is_infinite() {
            return Alone::Complete;
        }
        let mut trials = Vec::new();
        for height in 1..=tables.height() {
            let plan = Planner::new(&tables.lowered(height), size).plan(Some(1));
            if !plan.may_fit(self.complete) {
                let ticks = rounded_down(self.partial);
                trials.extend((ticks > 0).then_some(Trial { height, ticks }));
                return Alone::Partial(trials);
            }
            if plan.next != Method::Store {
                return Alone::Complete;
            }
            let ticks = self.trial_before(&plan, 1, &Alone::Undecided);
            trials.extend(ticks.map(|ticks| Trial { height, ticks }));
        }
        Alone::Undecided
    }

    /// Whether so many `targets`, or endless ones, can together afford the complete search of `plan`.
    pub fn can_pool(&self, plan: &Plan, targets: Option<usize>) -> bool {
        let Some(targets) = targets else {
            return plan.may_fit(self.pooled.max(self.complete));
        };
        let is_cheaper_than_partial =
            self.is_owed && plan.total <= (targets as f64 * self.partial).min(self.wasted);
        targets > 1 && (is_cheaper_than_partial || plan.may_fit(self.pool(targets)))
    }

    /// What so many `targets` may spend together beyond what each is owed.
    pub fn pool(&self, targets: usize) -> f64 {
        (targets as f64 * self.complete).min(self.pooled)
    }

    /// The ticks for each of so many `targets` in a trial before the next work of `plan`, if one is
    /// worth it. The plan is for targets that fail, and most do not.
    pub fn trial_before(&self, plan: &Plan, targets: usize, alone: &Alone) -> Option<u64> {
        let mut ticks = plan.work * TRIAL_SHARE / targets as f64;
        if matches!(alone, Alone::Undecided) {
            // If the search turns out partial, every target of a range is owed this trial.
            ticks = ticks.min(self.partial * TRIAL_SHARE);
        }
        (plan.work > WORTH_A_TRIAL && ticks >= SHORTEST_TRIAL).then(|| rounded_down(ticks))
    }
}
