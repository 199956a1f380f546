//! The pass in whole numbers: how far it goes, and what it proves.

use super::query::Query;
use super::results::{Class, Results, Want};
use crate::numbers::engine::problem::{Part, Parts, Skipped, Spelling};
use crate::numbers::engine::whole::WholeLists;
use crate::numbers::tuning::{
    AFTER_A_STOP, LEAST_WHOLE_CAP, UNSHARED_HAND, WHOLE_CAP_FACTOR, WHOLE_FORECAST_SLACK,
    WHOLE_PAIRS, WHOLE_PAIRS_PER_TARGET, WORTH_A_TRIAL,
};
use crate::numbers::{Literals, Number};
use crate::{Search, Stopped};

/// Gives `results` the answers in whole steps with `+ - * /`, as far as that is worth it.
pub(super) fn run(
    query: &Query,
    cx: &Search,
    parts: &Parts,
    results: &mut Results<'_>,
) -> Result<(), Stopped> {
    let rulebook = &query.rulebook;
    let is_tier = rulebook.prefers_natural;
    // For the fewest copies or the simplest answer of a small hand, the other passes would have to
    // find each answer again to improve on it.
    if !is_tier && (query.fewest || results.want == Want::Simplest && query.is_small()) {
        return Ok(());
    }
    let (first, last) = window(results);
    // The pass pays for many targets, which a cap makes quicker, or as a proof, which a cap spoils.
    let for_targets = WHOLE_PAIRS_PER_TARGET * results.targets.len() as f64;
    let can_prove = is_tier && (results.want == Want::Simplest || query.rules().is_natural());
    let for_a_proof = if can_prove { WHOLE_PAIRS } else { 0.0 };
    let cap = match query.is_small()
        || results.targets.is_endless()
        || for_targets < for_a_proof / 16.0
    {
        true => WholeLists::MAX,
        false => last
            .saturating_mul(WHOLE_CAP_FACTOR)
            .clamp(LEAST_WHOLE_CAP, WholeLists::MAX),
    };
    let whole_literals = query.rules().literals().min(Literals::Concat);
    let spelling = Spelling::of(&query.rules().clone().with_literals(whole_literals));
    let lists = WholeLists::new(
        cx,
        parts,
        (&rulebook.arithmetic, spelling),
        cap,
        query.is_subset(),
        rulebook
            .shared_lists()
            .filter(|_| query.numbers.len() > UNSHARED_HAND),
    );
    let Some(mut lists) = lists else {
        return Ok(());
    };
    let tier = if is_tier { 0 } else { rulebook.full().tier };
    let hand = query.numbers.len();
    // A pass that is capped below a target cannot rule it out.
    let has_all_targets = results
        .targets
        .extremes()
        .all(|target| !target.is_integer() || target <= cap.into());
    // The pairs that may still be combined, and those of one part in the last layer.
    let (mut allowance, mut per_part) = (query.at_effort(for_a_proof + for_targets), 1.0);
    for size in 1..=hand {
        if !results.has_use_for(size) {
            break;
        }
        let class = Class::new(size, tier);
        let is_top = size == hand && size > 1 && !results.targets.is_endless();
        if is_top {
            reach_from_full_hand(&lists, parts.full(), class, results, cx)?;
        } else {
            if !query.is_small() {
                // Where every number is used, a layer is of no use without all those above it.
                let (work, count) = (lists.next_work(), |size| parts.layer(size).len() as f64);
                let needed = query.sizes().start().saturating_sub(1).max(size);
                let growth = work / count(size) / per_part;
                let ahead = (size..needed)
                    .fold(work / count(size) * count(needed), |work, _| work * growth);
                if work > allowance
                    || work > WORTH_A_TRIAL && ahead > allowance * WHOLE_FORECAST_SLACK
                {
                    break;
                }
                (allowance, per_part) = (allowance - work, work / count(size));
            }
            lists.store_layer()?;
            if query.sizes().contains(&size) && first <= last {
                let values = parts.layer(size).flat_map(|part| {
                    lists
                        .values(part, first, last)
                        .map(move |(value, cost)| (value, cost, part))
                });
                offer(&lists, values, class, results, cx)?;
            }
        }
        if is_tier && has_all_targets && lists.is_complete() && query.sizes().contains(&size) {
            results.searched_all(class, Skipped::NOTHING);
            results.rule_out(class);
        }
    }
    Ok(())
}

/// Bounds on the targets that are whole numbers within the lists' reach.
fn window(results: &Results<'_>) -> (u64, u64) {
    if results.targets.is_endless() {
        return (0, WholeLists::MAX);
    }
    let word = |target: Number| {
        target
            .to_i64()
            .map(|target| target.max(0).unsigned_abs().min(WholeLists::MAX))
    };
    let words = results.targets.extremes().filter_map(word);
    words.fold((u64::MAX, 0), |(first, last), target| {
        (first.min(target), last.max(target))
    })
}

fn reach_from_full_hand(
    lists: &WholeLists<'_>,
    full: Part,
    class: Class,
    results: &mut Results<'_>,
    cx: &Search,
) -> Result<(), Stopped> {
    let mut targets = results.wanted_words(class);
    targets.truncate(targets.partition_point(|&target| target <= WholeLists::MAX));
    let reached = lists.reach(&targets, results.want == Want::Simplest);
    offer(
        lists,
        reached.into_iter().map(|(value, cost)| (value, cost, full)),
        class,
        results,
        cx,
    )
}

/// Offers each value, with its cost, from the first of the parts that make it most cheaply.
fn offer(
    lists: &WholeLists<'_>,
    values: impl Iterator<Item = (u64, u8, Part)>,
    class: Class,
    results: &mut Results<'_>,
    cx: &Search,
) -> Result<(), Stopped> {
    let express = |(value, cost, part)| lists.express(part, value, cost);
    if results.want == Want::Reach {
        results.reach_words(values.map(|(value, ..)| value), class)?;
        return cx.step(0);
    }
    let mut ways: Vec<_> = values
        .filter(|&(value, cost, _)| results.wants(&value.into(), class, cost.into()))
        .collect();
    ways.sort_unstable();
    ways.dedup_by_key(|&mut (value, ..)| value);
    let mut meter = cx.meter().with_grace(AFTER_A_STOP);
    for way in ways {
        results.offer(&way.0.into(), class, way.1.into(), || express(way))?;
        meter.tick(8 << class.uses().min(10))?;
    }
    cx.step(0)
}
