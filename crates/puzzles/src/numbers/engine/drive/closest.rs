//! The nearest values to the targets that are out of reach.
//!
//! A sweep through every value finds them for certain: of all the values between two such targets,
//! only the lowest and the highest can be nearest to either. Where that is too dear, and after a
//! stop, the backward search finds near ones. The value that is chosen then gets its simplest answer
//! as any target does.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::plan::{Method, Planner, rounded_down};
use super::query::Query;
use super::results::{BYTES_PER_NUMBER, Class, Results, Want};
use super::targets::TargetList;
use super::{bounds, schedule};
use crate::numbers::engine::backward::nearest;
use crate::numbers::engine::problem::{Bounds, Part, Parts, Skipped};
use crate::numbers::engine::tables::{Entry, Form, Tables};
use crate::numbers::tuning::{
    AFTER_A_STOP, CLOSEST_WORK, CLOSEST_WORK_UNPROVED, NEAREST_LOOK_UP, SHORTEST_TRIAL,
};
use crate::numbers::{Answer, Expression, Number, Reject};
use crate::sorting::ColdSort;
use crate::{Budget, Search, Stopped};

/// By how many missing targets lie below each gap.
type Extremes = FxHashMap<usize, Gap>;

struct Closest<'a> {
    query: &'a Query,
    parts: Parts,
    /// In rising order.
    missing: Vec<Number>,
    /// The values that may be nearest to a target. One that is not a target itself has an expression
    /// and its count of numbers.
    candidates: BTreeMap<Number, Option<(Expression, usize)>>,
}

/// The `exact` answers, and for each `missing` target the nearest value, or after a stop a near one.
pub(super) fn with_closest(
    query: &Query,
    cx: &Search,
    mut exact: Vec<Answer>,
    missing: Vec<Number>,
) -> Vec<Answer> {
    let candidates = exact
        .iter()
        .map(|answer| (answer.value().clone(), None))
        .collect();
    let mut closest = Closest {
        query,
        parts: Parts::new(&query.numbers, query.rules()),
        missing,
        candidates,
    };
    let targets = TargetList::of(&query.targets);
    let rounds: Vec<_> = bounds::rounds(query, &targets, query.rulebook.full()).collect();
    if closest.gather(cx, &rounds).is_err() {
        // The limits have been reached, so a few ticks of a search of its own must do.
        closest.missing.truncate(1024);
        let work = AFTER_A_STOP as f64;
        let _ = Budget::default()
            .threads(1)
            .steps(2 * AFTER_A_STOP)
            .run(|cx| closest.approach(cx, rounds[0], work));
    }
    let mut meter = cx.meter().with_grace(AFTER_A_STOP);
    let chosen = closest
        .missing
        .iter()
        .take_while(|_| meter.tick(16).is_ok());
    let chosen: Vec<_> = chosen
        .filter_map(|target| Some((target, closest.nearest_to(target)?)))
        .collect();
    let found = closest.answers(cx, chosen.iter().map(|&(_, value)| value));
    let answer_for = |value| {
        [&exact, &found].into_iter().find_map(|answers| {
            answers
                .binary_search_by(|answer| answer.value().cmp(value))
                .ok()
                .map(|place| &answers[place])
        })
    };
    let near: Vec<_> = chosen
        .into_iter()
        .filter_map(|(target, value)| Some(answer_for(value)?.clone().with_target(target.clone())))
        .collect();
    exact.extend(near);
    exact.cold_sort_by(|a, b| a.target().cmp(b.target()));
    exact
}

impl Closest<'_> {
    fn gather(&mut self, cx: &Search, rounds: &[Bounds]) -> Result<(), Stopped> {
        cx.step(0)?;
        let _memory =
            cx.reserve(self.missing.len() * self.query.numbers.len() * BYTES_PER_NUMBER)?;
        let most = self
            .query
            .at_effort(if self.query.rules().operations().is_basic() {
                CLOSEST_WORK
            } else {
                CLOSEST_WORK_UNPROVED
            });
        for &bounds in rounds {
            let skipped = self.sweep(cx, bounds, most)?;
            if skipped.contains(Skipped::WORK) && bounds == rounds[0] {
                self.approach(cx, bounds, self.query.at_effort(CLOSEST_WORK))?;
            }
            if skipped.contains(Skipped::WORK) || !skipped.contains(Skipped::CHAINS) {
                bounds.report(skipped, cx);
                break;
            }
        }
        Ok(())
    }

    /// Goes through every value, unless that would take more than `most` ticks.
    fn sweep(&mut self, cx: &Search, bounds: Bounds, most: f64) -> Result<Skipped, Stopped> {
        let (query, hand) = (self.query, self.query.numbers.len());
        let mut tables = tables(query, cx, &self.parts, bounds);
        let missing: Vec<_> = self
            .missing
            .iter()
            .map(|target| (target.to_f64(), target))
            .collect();
        let mut skipped = Skipped::NOTHING;
        for size in 1..=hand {
            let plan = Planner::new(&tables, hand).plan(None);
            // The estimate gets better with each layer, so the cheap ones are stored in any case.
            if plan.total > most && plan.work > most / 200.0 {
                return Ok(Skipped::WORK);
            }
            for part in self
                .parts
                .layer(size)
                .filter(|_| query.sizes().contains(&size))
            {
                skipped |= sweep_part(&tables, part, &missing, &mut self.candidates)?;
            }
            if size < hand {
                tables.store_layer(plan.work)?;
            }
        }
        Ok(skipped)
    }

    /// Searches back from the missing targets, for about `most` ticks in all.
    fn approach(&mut self, cx: &Search, bounds: Bounds, most: f64) -> Result<(), Stopped> {
        let (query, hand) = (self.query, self.query.numbers.len());
        let mut tables = tables(query, cx, &self.parts, bounds);
        while tables.height() < hand {
            let plan = Planner::new(&tables, hand).plan(Some(self.missing.len() * NEAREST_LOOK_UP));
            if tables.height() > 0 && (plan.next != Method::Store || plan.work > most / 8.0) {
                break;
            }
            tables.store_layer(plan.work)?;
        }
        let each =
            (most / 2.0 / (self.missing.len() * query.sizes().count()) as f64).max(SHORTEST_TRIAL);
        for size in query.sizes() {
            let mut nearest = nearest(&tables, size, rounded_down(each));
            for target in &self.missing {
                let negated = tables.moves.has_magnitudes() && target.is_negative();
                for (value, expression) in nearest(&tables.moves.stored(target)) {
                    let value = if negated { value.neg() } else { value };
                    self.candidates.entry(value).or_insert_with(|| {
                        Some((tables.moves.negated_if(negated, expression), size))
                    });
                }
                cx.step(0)?;
            }
        }
        Ok(())
    }

    /// The nearest candidate, and the lower of two.
    fn nearest_to(&self, target: &Number) -> Option<&Number> {
        let below = self
            .candidates
            .range(..target)
            .next_back()
            .map(|(value, _)| value);
        let above = self
            .candidates
            .range(target..)
            .next()
            .map(|(value, _)| value);
        match below.zip(above) {
            Some((below, above)) => Some(if is_nearer_above(below, target, above) {
                above
            } else {
                below
            }),
            None => below.or(above),
        }
    }

    /// The answers for the rising `values` that are not targets.
    fn answers<'v>(&self, cx: &Search, values: impl Iterator<Item = &'v Number>) -> Vec<Answer> {
        let mut new: Vec<_> = values
            .filter_map(|value| Some((value, self.candidates[value].as_ref()?)))
            .collect();
        new.dedup_by_key(|&mut (value, _)| value);
        let targets = TargetList::listed(new.iter().map(|&(value, _)| value.clone()));
        let mut results = Results::new(self.query, cx, targets, Want::of(self.query));
        let tier = self.query.rulebook.full().tier;
        let mut meter = cx.meter().with_grace(AFTER_A_STOP);
        let offered = new.into_iter().try_for_each(|(value, (expression, uses))| {
            results.offer(value, Class::new(*uses, tier), 0, || expression.clone())?;
            meter.tick(64)
        });
        let _ = offered
            .and(cx.step(0))
            .and_then(|()| schedule::search(self.query, cx, &mut results));
        results.into_answers()
    }
}

fn tables<'a>(query: &'a Query, cx: &'a Search, parts: &'a Parts, bounds: Bounds) -> Tables<'a> {
    let (rulebook, moves) = (&query.rulebook, query.rulebook.full().magnitude_moves());
    let shared = rulebook.shared_tables(rulebook.full(), moves);
    Tables::new(cx, parts, moves, bounds, shared).dropping_repeats(query.is_subset())
}

fn sweep_part(
    tables: &Tables<'_>,
    part: Part,
    missing: &[(f64, &Number)],
    candidates: &mut BTreeMap<Number, Option<(Expression, usize)>>,
) -> Result<Skipped, Stopped> {
    let moves = tables.moves;
    let swept = tables.each_value(
        part,
        None,
        Extremes::default,
        |extremes, Entry { value, form }| {
            moves
                .signed_values(&value)
                .for_each(|value| widen(extremes, missing, &value, form));
        },
    )?;
    let mut extremes = Extremes::default();
    for (_, value, form) in swept
        .sinks
        .into_iter()
        .flat_map(Extremes::into_values)
        .flat_map(|Gap(ends)| ends)
    {
        widen(&mut extremes, missing, &value, form);
    }
    let mut meter = tables.cx.meter().with_grace(AFTER_A_STOP);
    for (_, value, form) in extremes.into_values().flat_map(|Gap(ends)| ends) {
        let negative = value.is_negative();
        let expression = || moves.negated_if(negative, swept.sources.found(form, moves).expression);
        candidates
            .entry(value)
            .or_insert_with(|| Some((expression(), tables.parts.size(part))));
        meter.tick(64)?;
    }
    tables.cx.step(0).map(|()| swept.skipped)
}

/// The values between two missing targets that lie nearest to each, with their estimates.
struct Gap([(f64, Number, Form); 2]);

/// Widens the gap that `value` lies in. Nearly every value is far inside it, as its estimate shows.
fn widen(extremes: &mut Extremes, missing: &[(f64, &Number)], value: &Number, form: Form) {
    let estimate = value.to_f64();
    let order = |other_estimate: f64, other: &Number| {
        let is_clear =
            (estimate - other_estimate).abs() > estimate.abs() * 1e-9 && estimate.is_normal();
        if is_clear {
            estimate.total_cmp(&other_estimate)
        } else {
            value.cmp(other)
        }
    };
    let gap = missing.partition_point(|&(estimate, target)| order(estimate, target).is_ge());
    let end = || (estimate, value.clone(), form);
    let Gap([lowest, highest]) = extremes.entry(gap).or_insert_with(|| Gap([end(), end()]));
    if order(lowest.0, &lowest.1).then(form.cmp(&lowest.2)).is_lt() {
        *lowest = end();
    }
    if order(highest.0, &highest.1)
        .then(highest.2.cmp(&form))
        .is_gt()
    {
        *highest = end();
    }
}

/// Whether `above` is strictly nearer to `target` than `below` is. Distances to unlike roots cannot
/// be held, but they are never equal, and are told apart at 256 binary places.
fn is_nearer_above(below: &Number, target: &Number, above: &Number) -> bool {
    let exactly = |[below, target, above]: [&Number; 3]| {
        Ok::<_, Reject>(above.sub(target)? < target.sub(below)?)
    };
    let rounded = || {
        let scale = Number::from(2).pow(256)?;
        let [below, target, above] =
            [below, target, above].map(|value| value.mul(&scale).map(|value| value.floor()));
        exactly([&below?, &target?, &above?])
    };
    let roughly = || above.to_f64() - target.to_f64() < target.to_f64() - below.to_f64();
    exactly([below, target, above])
        .or_else(|_| rounded())
        .unwrap_or_else(|_| roughly())
}
