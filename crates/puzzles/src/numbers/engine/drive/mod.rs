//! From a question to its answers: which passes run, which method each takes, and what is kept.

mod bounds;
mod closest;
mod effort;
mod fallback;
mod listing;
mod methods;
mod pass;
mod plan;
mod query;
mod results;
mod rulebook;
mod schedule;
mod targets;
mod whole_pass;

use std::ops::ControlFlow;

pub(in crate::numbers) use query::Query;
use results::{Results, Want};
pub(in crate::numbers) use rulebook::Rulebook;
use targets::TargetList;

use crate::numbers::{Answer, Answers, Number, Summary, Targets};
use crate::{Search, Skip};

/// One answer for each target.
pub(in crate::numbers) fn answers(query: &Query, cx: &Search) -> Answers {
    let mut results = Results::new(query, cx, TargetList::of(&query.targets), Want::of(query));
    let _ = schedule::search(query, cx, &mut results);
    if query.fewest && results.missing_count() > 0 {
        fallback::fill_in(query, &mut results);
    }
    let missing = if query.closest {
        results.missing()
    } else {
        Vec::new()
    };
    let mut answers = results.into_answers();
    if !missing.is_empty() {
        answers = closest::with_closest(query, cx, answers, missing);
    }
    Answers::new(query.targets.clone(), answers, !cx.is_stopped())
}

/// Every answer for each target, the simplest first.
pub(in crate::numbers) fn all_answers(query: &Query, cx: &Search) -> Answers {
    let listed = listing::collect(query, cx, answers(query, cx).into_iter().collect());
    Answers::new(query.targets.clone(), listed, !cx.is_stopped())
}

/// Hands `visit` every answer for each target, until it breaks.
pub(in crate::numbers) fn each_answer(
    query: &Query,
    cx: &Search,
    visit: impl FnMut(Answer) -> ControlFlow<()>,
) {
    if listing::stream(query, cx, answers(query, cx).into_iter().collect(), visit).is_break() {
        cx.skip_as(
            Skip::FurtherResults,
            "the answers after those that were wanted",
        );
    }
}

/// The targets that are reached, in rising order.
pub(in crate::numbers) fn reached(query: &Query, cx: &Search) -> Vec<Number> {
    let mut results = Results::new(query, cx, TargetList::of(&query.targets), Want::Reach);
    let _ = schedule::search(query, cx, &mut results);
    results.reached()
}

/// How many targets are reached, and the first that is not.
pub(in crate::numbers) fn summary(query: &Query, cx: &Search, until_first_gap: bool) -> Summary {
    // A first gap lies among the lowest of endless targets, if a search can find it at all.
    let lowest = Targets::Range(0..=Targets::MAX as i64 - 1);
    let is_cut = until_first_gap && query.targets == Targets::All;
    let targets = TargetList::of(if is_cut { &lowest } else { &query.targets });
    let mut results = Results::new(query, cx, targets, Want::Reach);
    let _ = match until_first_gap {
        true => schedule::search_to_first_gap(query, cx, &mut results),
        false => schedule::search(query, cx, &mut results),
    };
    if is_cut && results.missing_count() == 0 {
        cx.skip_as(
            Skip::Effort,
            format!("the targets from {} up", Targets::MAX),
        );
    }
    results.summary(until_first_gap)
}
