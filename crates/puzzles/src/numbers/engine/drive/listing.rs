//! Every answer for each target. The ordinary search has found the simplest, which comes first, so
//! a listing that is stopped still has an answer for each target that it reached.

use std::ops::ControlFlow;

use super::bounds;
use super::plan::{Method, Planner};
use super::query::Query;
use super::targets::TargetList;
use crate::numbers::Answer;
use crate::numbers::engine::backward::Lister;
use crate::numbers::engine::problem::{Parts, Skipped};
use crate::numbers::engine::share::share;
use crate::numbers::engine::tables::Tables;
use crate::numbers::expression::evaluate;
use crate::numbers::tuning::SHARED_HEIGHT;
use crate::sorting::ColdSort;
use crate::{Search, Stopped};

/// Each of the `simplest` answers, followed by the others for its value from the simpler.
pub(super) fn collect(query: &Query, cx: &Search, simplest: Vec<Answer>) -> Vec<Answer> {
    let parts = Parts::new(&query.numbers, query.rules());
    let Some((tables, work)) = tables(query, cx, &parts, simplest.len()) else {
        return simplest;
    };
    let open = || (cx.reservation(), Vec::new());
    let shares = share(cx, simplest.len(), work, open, |(memory, lists), _, job| {
        let mut others = Vec::new();
        let skipped = list(query, &tables, &simplest[job], &mut |answer| {
            let bytes = 2 * size_of::<Answer>() + answer.expression().bytes();
            others.push(answer);
            memory
                .grow(bytes)
                .map_or(ControlFlow::Break(()), ControlFlow::Continue)
        });
        others.sort_by_key(|answer| (!answer.is_simplest(), answer.uses(), answer.cost()));
        tables.bounds.report(skipped, cx);
        lists.push((job, others));
        Ok::<_, Stopped>(())
    });
    let mut lists: Vec<_> = shares.into_iter().flat_map(|(_, lists)| lists).collect();
    lists.cold_sort_by_key(|&(job, _)| job);
    let (mut lists, mut answers) = (lists.into_iter().peekable(), Vec::new());
    for (job, first) in simplest.into_iter().enumerate() {
        answers.push(first);
        answers.extend(
            lists
                .next_if(|&(listed, _)| listed == job)
                .into_iter()
                .flat_map(|(_, others)| others),
        );
    }
    answers
}

/// Hands `visit` each of the `simplest` answers, followed by the others for its value as they come.
pub(super) fn stream(
    query: &Query,
    cx: &Search,
    simplest: Vec<Answer>,
    mut visit: impl FnMut(Answer) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let parts = Parts::new(&query.numbers, query.rules());
    let (count, mut stored) = (simplest.len(), None);
    for first in simplest {
        visit(first.clone())?;
        let Some((tables, _)) = stored.get_or_insert_with(|| tables(query, cx, &parts, count))
        else {
            continue;
        };
        let mut flow = ControlFlow::Continue(());
        let skipped = list(query, tables, &first, &mut |answer| {
            flow = visit(answer);
            flow
        });
        tables.bounds.report(skipped, cx);
        flow?;
    }
    ControlFlow::Continue(())
}

/// The tables for listing the answers of so many values, and the ticks that are then left.
fn tables<'a>(
    query: &'a Query,
    cx: &'a Search,
    parts: &'a Parts,
    values: usize,
) -> Option<(Tables<'a>, f64)> {
    if values == 0 || cx.is_stopped() {
        return None;
    }
    let (rulebook, hand) = (&query.rulebook, query.numbers.len());
    let moves = rulebook.full().signed_moves();
    let shared = rulebook.shared_tables(rulebook.full(), moves);
    let bounds = bounds::open(query, &TargetList::of(&query.targets));
    let mut tables = Tables::new(cx, parts, moves, bounds, shared);
    // The small tables of a batch serve many hands, so they are worth more than the plan knows.
    let least_height = shared.map_or(1, |_| SHARED_HEIGHT.min(hand - 1));
    while tables.height() < least_height {
        tables.store_layer(0.0).ok()?;
    }
    while tables.height() + 1 < hand {
        let plan = Planner::new(&tables, hand).plan(Some(values));
        if plan.next != Method::Store {
            return Some((tables, plan.work));
        }
        tables.store_layer(plan.work).ok()?;
    }
    Some((tables, values as f64 * 1000.0))
}

/// Hands `visit` the answers for the value of `first`, other than that one.
fn list(
    query: &Query,
    tables: &Tables<'_>,
    first: &Answer,
    visit: &mut dyn FnMut(Answer) -> ControlFlow<()>,
) -> Skipped {
    // Of the tiers, only that of natural steps is told from the rest here.
    let rulebook = &query.rulebook;
    let is_natural = |answer: &Answer| {
        let (terms, rules) = (answer.expression().terms(), &rulebook.tiers[0].rules);
        evaluate(terms, |_, result| {
            result
                .ok()
                .filter(|value| rules.allows_step(value))
                .ok_or(())
        })
        .is_ok()
    };
    let is_same_tier = |answer: &Answer| {
        rulebook.tiers.len() == 1
            || rulebook.prefers_natural && is_natural(answer) == is_natural(first)
    };
    let mut check = |expression, uses| {
        let Some(answer) = query.answer(first.value().clone(), expression, uses, tables.cx) else {
            return ControlFlow::Continue(());
        };
        let ranks_alike = first.is_simplest()
            && (uses, answer.cost()) == (first.uses(), first.cost())
            && is_same_tier(&answer);
        visit(
            answer
                .with_simplest(ranks_alike)
                .with_target(first.target().clone()),
        )
    };
    Lister::list(
        tables,
        first.value(),
        query.sizes(),
        first.expression(),
        &mut check,
    )
}
