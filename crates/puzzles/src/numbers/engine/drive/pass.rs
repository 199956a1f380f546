//! One pass: a variant of the rules under one set of bounds, searched class by class. Layers are
//! stored for as long as that pays, and the plan chooses the method for the rest.

use super::effort::{Alone, Effort, Trial};
use super::methods::{Methods, Work};
use super::plan::{Method, Plan, Planner, rounded_down};
use super::results::{Class, Results, Want};
use crate::Stopped;
use crate::numbers::engine::backward::Allowance;
use crate::numbers::engine::problem::Skipped;
use crate::numbers::tuning::{IMPROVEMENT_WORK, LOOK_AHEAD, TRIAL_SHARE, WORTH_A_TRIAL};

pub(super) struct Pass<'a> {
    pub methods: Methods<'a>,
    pub effort: Effort,
    /// Whether it has come to a class that one target alone would search only in part.
    pub is_partial_alone: bool,
}

/// The targets of a search: those in these places, and the endless rest if there is one.
struct Wanted {
    places: Vec<usize>,
    endless: bool,
}

impl Wanted {
    fn count(&self) -> Option<usize> {
        (!self.endless).then_some(self.places.len())
    }
}

impl Pass<'_> {
    /// Searches the classes of `sizes`, and returns what was skipped for the targets that failed.
    pub fn run(
        &mut self,
        sizes: impl Iterator<Item = usize>,
        results: &mut Results<'_>,
    ) -> Result<Skipped, Stopped> {
        let (mut skipped, mut before) = (Skipped::NOTHING, 0);
        for size in sizes {
            if !results.has_use_for(size) {
                break;
            }
            let missing = results.missing_count();
            if self.effort.needs_best_class && missing < before {
                self.store_ahead(size, missing, before)?;
            }
            before = missing;
            skipped |= self.search(Class::new(size, self.methods.variant.tier), results)?;
        }
        Ok(skipped)
    }

    fn search(&mut self, class: Class, results: &mut Results<'_>) -> Result<Skipped, Stopped> {
        let mut open = results.open(class);
        let rules = &self.methods.variant.rules;
        if rules.is_natural() {
            let is_no_step = |place: &mut usize| !rules.allows_step(&results.targets.get(*place));
            let lists = [&mut open.missing, &mut open.outranked, &mut open.unproved];
            let literals: Vec<_> = lists
                .into_iter()
                .flat_map(|places| places.extract_if(.., is_no_step))
                .collect();
            self.methods.spell(class, &literals, results)?;
        }
        let seeks = self.effort.complete > 0.0;
        let leaves_missing = !seeks && (open.endless || !open.missing.is_empty());
        let mut required = Wanted {
            places: if seeks { open.missing } else { Vec::new() },
            endless: seeks && open.endless,
        };
        let mut optional = open.unproved;
        if self.effort.needs_best_class {
            required.places.extend(open.outranked);
        } else {
            optional.extend(open.outranked);
        }
        let all = required.count().map(|count| count + optional.len());
        let proves = results.want == Want::Simplest
            && all != Some(0)
            && self.can_prove(class.uses(), all)?;
        if proves {
            required.places.append(&mut optional);
        }
        required.places.sort_unstable();
        let skipped = self.reach(class, required, proves, results)?;
        let leaves_some =
            leaves_missing || optional.iter().any(|&place| results.lacks(place, class));
        if skipped.is_nothing() && !leaves_some && self.methods.variant.is_full_tier {
            results.rule_out(class);
        }
        if self.effort.improves && !optional.is_empty() {
            self.improve(class, &optional, results)?;
        }
        Ok(skipped)
    }

    /// Whether a complete search for so many targets is within the effort for a proof. Each layer
    /// that is stored makes the estimate better, so the question is asked again after each.
    fn can_prove(&mut self, size: usize, count: Option<usize>) -> Result<bool, Stopped> {
        while self.effort.proof.is_finite() && self.methods.tables.height() < size {
            let plan = self.plan(size, count, true);
            let is_affordable = plan.total <= self.effort.proof;
            if plan.next != Method::Store || !is_affordable && plan.work > WORTH_A_TRIAL {
                return Ok(is_affordable);
            }
            self.methods.tables.store_layer(plan.work)?;
        }
        Ok(true)
    }

    /// Gives each target an answer of `class` if it has one, and the cheapest if it `proves`.
    fn reach(
        &mut self,
        class: Class,
        mut wanted: Wanted,
        proves: bool,
        results: &mut Results<'_>,
    ) -> Result<Skipped, Stopped> {
        let (size, mut has_tried, mut may_meet) = (class.uses(), false, true);
        let mut effort = self.effort;
        if proves {
            (effort.complete, effort.wasted) = (f64::INFINITY, f64::INFINITY);
        }
        while wanted.count() != Some(0) {
            let height = self.methods.tables.height();
            if size <= height {
                return self.methods.look_up(class, results);
            }
            let plan = self.plan(size, wanted.count(), may_meet);
            let alone = effort.alone(&self.methods.tables, size);
            let is_partial = matches!(alone, Alone::Partial(_));
            self.is_partial_alone |= is_partial;
            let is_owed = proves || effort.is_owed && !is_partial && !wanted.endless;
            if !is_owed && height > 0 && !effort.can_pool(&plan, wanted.count()) {
                return match alone {
                    Alone::Partial(trials) if effort.is_owed => {
                        self.try_each(&trials, class, wanted.places, results)
                    }
                    _ => Ok(Skipped::WORK),
                };
            }
            let is_dear = plan.next != Method::Backward || !self.methods.is_invertible();
            let may_try = is_dear && !has_tried && !proves && height > 0;
            let targets = wanted.count().filter(|_| may_try);
            if let Some(ticks) = targets.and_then(|count| effort.trial_before(&plan, count, &alone))
            {
                // A sweep costs the same for any targets that are left, so many failures end its trial.
                let wasted = match plan.next {
                    Method::Sweep => plan.work * TRIAL_SHARE * TRIAL_SHARE,
                    _ => effort.wasted,
                };
                self.trial(
                    &Trial { height, ticks },
                    wasted.max(ticks as f64),
                    class,
                    &mut wanted.places,
                    results,
                )?;
                has_tried = true;
                continue;
            }
            match plan.next {
                Method::Store => self.methods.tables.store_layer(plan.work)?,
                Method::Sweep => return self.methods.sweep(class, results),
                Method::Backward => {
                    let places = &wanted.places;
                    let allowance = Allowance {
                        ticks: None,
                        after_first: (!proves).then(|| improvement_ticks(results, places.len())),
                    };
                    let work = Work {
                        expected: plan.work,
                        wasted: effort.wasted,
                    };
                    return self
                        .methods
                        .backward(class, places, allowance, work, results);
                }
                Method::Centre => {
                    wanted.places = self.methods.meet(class, &wanted.places, proves, results)?;
                    may_meet = false;
                }
            }
            has_tried = false;
        }
        Ok(Skipped::NOTHING)
    }

    /// Gives the targets in `places` each of the `trials` that they would get alone.
    fn try_each(
        &self,
        trials: &[Trial],
        class: Class,
        mut places: Vec<usize>,
        results: &mut Results<'_>,
    ) -> Result<Skipped, Stopped> {
        let (mut skipped, height) = (Skipped::WORK, self.methods.tables.height());
        if places.len() > 1 && trials.last().is_some_and(|last| last.height < height) {
            // Together they have paid for a further layer, with which the lowest may be found too.
            let ticks = rounded_down(self.effort.complete);
            let pool = self.effort.pool(places.len()).min(self.effort.wasted);
            self.trial(&Trial { height, ticks }, pool, class, &mut places, results)?;
        }
        for trial in trials {
            skipped |= self.trial(trial, self.effort.wasted, class, &mut places, results)?;
        }
        Ok(skipped)
    }

    /// Runs `trial` for each target in `places`, until those that fail have `wasted` so many ticks.
    /// It leaves there the targets that it has not reached.
    fn trial(
        &self,
        trial: &Trial,
        wasted: f64,
        class: Class,
        places: &mut Vec<usize>,
        results: &mut Results<'_>,
    ) -> Result<Skipped, Stopped> {
        let methods = Methods {
            tables: self.methods.tables.lowered(trial.height),
            variant: self.methods.variant,
            centre: None,
        };
        let allowance = Allowance {
            ticks: Some(trial.ticks),
            after_first: Some(improvement_ticks(results, places.len())),
        };
        let work = Work {
            expected: trial.ticks as f64 * places.len() as f64,
            wasted,
        };
        let skipped = methods.backward(class, places, allowance, work, results)?;
        places.retain(|&place| results.lacks(place, class));
        Ok(skipped)
    }

    /// Looks for simpler answers for a while.
    fn improve(
        &mut self,
        class: Class,
        places: &[usize],
        results: &mut Results<'_>,
    ) -> Result<(), Stopped> {
        let (size, tables) = (class.uses(), &mut self.methods.tables);
        while tables.height() < (size / 2).max(1) {
            let work = Planner::new(tables, size).next_layer();
            if work > IMPROVEMENT_WORK.total && tables.height() > 0 {
                break;
            }
            tables.store_layer(work)?;
        }
        if size <= tables.height() {
            return self.methods.look_up(class, results).map(drop);
        }
        let ticks = Some(improvement_ticks(results, places.len()));
        let allowance = Allowance {
            ticks,
            after_first: ticks,
        };
        let work = Work {
            expected: IMPROVEMENT_WORK.total,
            wasted: IMPROVEMENT_WORK.total,
        };
        self.methods
            .backward(class, places, allowance, work, results)?;
        Ok(())
    }

    /// The cheapest way to settle so many targets, or endless ones, in the parts of `size`.
    fn plan(&self, size: usize, count: Option<usize>, may_meet: bool) -> Plan {
        let planner = Planner::new(&self.methods.tables, size);
        let plan = planner.plan(count);
        // The estimate for the centre needs a few layers to go by.
        let can_meet = self.methods.centre.is_some() && self.methods.tables.height() >= 3;
        let count = count.filter(|_| may_meet && can_meet);
        let centre = count.map(|count| planner.centre(count));
        centre
            .filter(|centre| centre.total < plan.total)
            .unwrap_or(plan)
    }

    /// Stores now, for the parts of `size`, what those of the next size will need anyway. There are
    /// `missing` targets, and there were `before` one size ago.
    fn store_ahead(&mut self, size: usize, missing: usize, before: usize) -> Result<(), Stopped> {
        let tables = &mut self.methods.tables;
        let share = missing as f64 / before as f64;
        let failures = rounded_down(
            (0..LOOK_AHEAD.power).fold(missing as f64, |failures, _| failures * share),
        );
        let failures = usize::try_from(failures).unwrap_or(missing);
        while failures >= 8 && tables.height() < size && size < tables.parts.numbers().len() {
            // The forecast may be wrong, which must not cost much more than this size does.
            let present = Planner::new(tables, size).plan(Some(missing)).total;
            let affordable = (LOOK_AHEAD.cheap_ratio * present)
                .min(LOOK_AHEAD.cheap)
                .max(LOOK_AHEAD.ratio * present);
            match Planner::new(tables, size + 1).plan(Some(failures)) {
                Plan {
                    next: Method::Store,
                    work,
                    ..
                } if work <= affordable => tables.store_layer(work)?,
                _ => break,
            }
        }
        Ok(())
    }
}

/// What each of so many targets gets for finding a simpler answer.
fn improvement_ticks(results: &Results<'_>, count: usize) -> u64 {
    match results.want {
        Want::Simplest => rounded_down(
            (IMPROVEMENT_WORK.total / count.max(1) as f64)
                .clamp(IMPROVEMENT_WORK.least, IMPROVEMENT_WORK.most),
        ),
        Want::Reach | Want::AnyAnswer => 0,
    }
}
