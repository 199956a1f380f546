//! One pass: a variant of the rules under one set of bounds, searched class by class. Layers are
//! stored for as long as that pays, and the plan chooses the method for the rest.

use super::methods::{Methods, Work};
use super::plan::{Method, Plan, Planner, rounded_down};
use super::results::{Class, Results, Want};
use crate::Stopped;
use crate::numbers::engine::backward::Allowance;
use crate::numbers::engine::problem::Skipped;
use crate::numbers::tuning::{
    IMPROVEMENT_WORK, LOOK_AHEAD, SHORTEST_TRIAL, TRIAL_SHARE, WORTH_A_TRIAL,
};

/// How much a pass may spend, in steps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    /// On each target that has no answer. A pass that only improves answers has 0.
    pub per_target: f64,
    /// On all of those together. The lowest are served first.
    pub per_class: f64,
    /// On a search that proves the simplest answers of a class.
    pub proof: f64,
    /// Whether an answer of a worse class is worth as much as a missing one.
    pub needs_best_class: bool,
    /// Whether earlier answers are improved on for a while where a proof is too dear.
    pub improves: bool,
}

impl Effort {
    fn for_targets(&self, count: Option<usize>) -> f64 {
        let most = self.per_class.max(self.per_target);
        count.map_or(most, |count| most.min(self.per_target * count as f64))
    }
}

pub(super) struct Pass<'a> {
    pub methods: Methods<'a>,
    pub effort: Effort,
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
        let seeks = self.effort.per_target > 0.0;
        let leaves_missing = !seeks && (open.endless || !open.missing.is_empty());
        let mut required = Wanted {
            places: if seeks { open.missing } else { Vec::new() },
            endless: seeks && open.endless,
        };
        let mut optional = open.unproved;
        if self.effort.needs_best_class {
            &mut required.places
        } else {
            &mut optional
        }
        .extend(open.outranked);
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
            let plan = self.plan(&Planner::new(&self.methods.tables, size), size, count);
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
        let (size, mut tried, mut may_meet) = (class.uses(), false, true);
        let effort = if proves {
            Effort {
                per_target: f64::INFINITY,
                ..self.effort
            }
        } else {
            self.effort
        };
        while wanted.count() != Some(0) {
            let height = self.methods.tables.height();
            if size <= height {
                return self.methods.look_up(class, results);
            }
            let planner = Planner::new(&self.methods.tables, size);
            let plan_for = |count| {
                if may_meet {
                    self.plan(&planner, size, count)
                } else {
                    planner.plan(count)
                }
            };
            // If all targets are too many, the plan is for as many of the lowest as can be served.
            let (mut count, mut plan) = (wanted.count(), plan_for(wanted.count()));
            while plan.total > effort.for_targets(count) && count.is_some_and(|count| count > 1) {
                count = count.map(|count| count / 2);
                plan = plan_for(count);
            }
            let most = effort.for_targets(count);
            let after_first = (!proves).then(|| improvement_steps(results, wanted.places.len()));
            if plan.total > most
                && height > 0
                && (plan.next != Method::Store || plan.work > most / 4.0)
            {
                let allowance = Allowance {
                    steps: Some(rounded_down(effort.per_target / 4.0)),
                    after_first,
                };
                let most = effort.for_targets(wanted.count()) / 4.0;
                let skipped = self.methods.backward(
                    class,
                    &wanted.places,
                    allowance,
                    Work {
                        expected: plan.work,
                        most,
                    },
                    results,
                )?;
                return Ok(skipped | Skipped::WORK);
            }
            // The estimates are for targets that fail, and most do not.
            let trial = plan.work * TRIAL_SHARE / wanted.places.len().max(1) as f64;
            let is_dear = plan.next != Method::Backward || !self.methods.is_invertible();
            if is_dear
                && !tried
                && !proves
                && !wanted.endless
                && height > 0
                && plan.work > WORTH_A_TRIAL
                && trial >= SHORTEST_TRIAL
            {
                let allowance = Allowance {
                    steps: Some(rounded_down(trial)),
                    after_first,
                };
                self.methods.backward(
                    class,
                    &wanted.places,
                    allowance,
                    Work {
                        expected: plan.work,
                        most: f64::INFINITY,
                    },
                    results,
                )?;
                wanted.places.retain(|&place| results.lacks(place, class));
                tried = true;
                continue;
            }
            match plan.next {
                Method::Store => self.methods.tables.store_layer(plan.work)?,
                Method::Sweep => return self.methods.sweep(class, results),
                Method::Backward => {
                    let (allowance, most) = (
                        Allowance {
                            steps: None,
                            after_first,
                        },
                        effort.per_class.max(effort.per_target),
                    );
                    return self.methods.backward(
                        class,
                        &wanted.places,
                        allowance,
                        Work {
                            expected: plan.work,
                            most,
                        },
                        results,
                    );
                }
                Method::Centre => {
                    wanted.places = self.methods.meet(class, &wanted.places, proves, results)?;
                    may_meet = false;
                }
            }
            tried = false;
        }
        Ok(Skipped::NOTHING)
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
        let steps = Some(improvement_steps(results, places.len()));
        let work = Work {
            expected: IMPROVEMENT_WORK.total,
            most: IMPROVEMENT_WORK.total,
        };
        self.methods
            .backward(
                class,
                places,
                Allowance {
                    steps,
                    after_first: steps,
                },
                work,
                results,
            )
            .map(drop)
    }

    fn plan(&self, planner: &Planner, size: usize, count: Option<usize>) -> Plan {
        let plan = planner.plan(count);
        // The estimate for the centre needs a few layers to go by.
        let may_meet = self.methods.can_meet()
            && self.methods.tables.height() >= 3
            && size > self.methods.tables.height();
        let centre = count
            .filter(|_| may_meet)
            .map(|count| planner.centre(count));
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

/// The steps that each of so many targets gets for finding a simpler answer.
fn improvement_steps(results: &Results<'_>, count: usize) -> u64 {
    match results.want {
        Want::Simplest => rounded_down(
            (IMPROVEMENT_WORK.total / count.max(1) as f64)
                .clamp(IMPROVEMENT_WORK.least, IMPROVEMENT_WORK.most),
        ),
        Want::Reach | Want::AnyAnswer => 0,
    }
}
