//! Which passes run, and in what order. Each sees only the targets that it can still help.
//!
//! 1. Whole numbers with `+ - * /`, for all targets at once.
//! 2. On a large hand, whole numbers with every operation, for a while.
//! 3. Each tier of the rules, in rounds of longer and longer chains.
//! 4. Each tier again with signed values, to prove or improve what has been found.
//!
//! For the fewest copies, 2 and 3 are one round under the limits for records.

use std::cell::OnceCell;

use super::effort::Effort;
use super::methods::Methods;
use super::pass::Pass;
use super::query::Query;
use super::results::{Class, Results, Want};
use super::rulebook::Variant;
use super::{bounds, whole_pass};
use crate::numbers::engine::centre::{Centre, Field, is_out_of_reach};
use crate::numbers::engine::problem::{Bounds, MAX_COPIES, Parts, Skipped, Style};
use crate::numbers::engine::step::Moves;
use crate::numbers::engine::tables::Tables;
use crate::numbers::tuning::{
    NATURAL_WORK, PREFERRED_DEPTH, PROOF_DEPTH, PROOF_WORK, PROOF_WORK_WITH_CHAINS, ROUNDS,
    USUAL_DEPTH,
};
use crate::numbers::{Literals, Number};
use crate::{Search, Skip, Stopped};

/// Searches for every target.
pub(super) fn search(query: &Query, cx: &Search, results: &mut Results<'_>) -> Result<(), Stopped> {
    let is_plain =
        query.rules().operations().is_basic() && query.rules().literals() == Literals::Plain;
    if is_plain
        && !query.is_subset()
        && results.targets.len() == 1
        && is_out_of_reach(&query.numbers, &results.targets.get(0))
    {
        // That test has taken about four times as many ticks with each number.
        return cx.step(1 << (2 * query.numbers.len()));
    }
    let schedule = Schedule::new(query, cx);
    whole_pass::run(query, cx, schedule.parts(query.rulebook.full()), results)?;
    schedule.find(results)?;
    schedule.improve(results)
}

/// Searches for the targets up to the first that is not reached. Ruling one out costs far more than
/// finding one, so after the first pass they are taken a few at a time, from the lowest.
pub(super) fn search_to_first_gap(
    query: &Query,
    cx: &Search,
    results: &mut Results<'_>,
) -> Result<(), Stopped> {
    let schedule = Schedule::new(query, cx);
    whole_pass::run(query, cx, schedule.parts(query.rulebook.full()), results)?;
    let (for_all_targets, mut count) = (results.ruled_out, 1);
    while results.missing_count() > 0 {
        results.ruled_out = for_all_targets;
        results.look_at_lowest(count);
        schedule.find(results)?;
        if results.has_missing() {
            break;
        }
        count *= 4;
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// Wider rules will follow for the targets that are left.
    Preliminary,
    /// What this variant skips is what the search has skipped.
    Final,
}

struct Schedule<'a> {
    query: &'a Query,
    cx: &'a Search,
    /// For a free order, and for the order that was given.
    parts: [OnceCell<Parts>; 2],
}

impl<'a> Schedule<'a> {
    fn new(query: &'a Query, cx: &'a Search) -> Self {
        Self {
            query,
            cx,
            parts: Default::default(),
        }
    }

    fn parts(&self, variant: &Variant) -> &Parts {
        let rules = &variant.rules;
        self.parts[usize::from(rules.is_in_order())]
            .get_or_init(|| Parts::new(&self.query.numbers, rules))
    }

    /// The passes that look for missing targets.
    fn find(&self, results: &mut Results<'_>) -> Result<(), Stopped> {
        let (query, rulebook) = (self.query, &self.query.rulebook);
        let (full, preferred) = rulebook.tiers.split_last().expect("the rules are a tier");
        if query.fewest {
            // Tchisla's part of the rules is searched too, under its wider bounds, so that further
            // operations never cost a copy. With `+ - * /` and chains it is the quicker, and goes
            // first. With less it needs many copies, and is only asked to do with fewer than were found.
            let mut variants = [rulebook.tchisla.as_ref(), Some(full)];
            let has_arithmetic = !rulebook.arithmetic.operations().contains(&None);
            if !(has_arithmetic && variants[0].is_some_and(Variant::has_chains)) {
                variants.reverse();
            }
            for variant in variants.into_iter().flatten() {
                self.deepen(variant, Role::Final, results)?;
            }
            if results.has_missing() {
                self.cx.skip_as(
                    Skip::Effort,
                    format!("answers with more than {MAX_COPIES} copies"),
                );
            }
            return Ok(());
        }
        if let Some(natural) = &rulebook.natural
            && !query.is_small()
            && !query.rules().is_year_game()
        {
            self.deepen(natural, Role::Preliminary, results)?;
        }
        for variant in preferred {
            // Natural steps are preferred, but on a large hand they are also the quicker way.
            if results.want == Want::Simplest || !query.is_small() && variant.rules.is_natural() {
                self.deepen(variant, Role::Preliminary, results)?;
            }
        }
        self.deepen(full, Role::Final, results)
    }

    /// Runs rounds until every target is reached, nothing was skipped, or the effort is spent.
    fn deepen(
        &self,
        variant: &Variant,
        role: Role,
        results: &mut Results<'_>,
    ) -> Result<(), Stopped> {
        if !self.has_work(variant, results) {
            return Ok(());
        }
        let (query, is_final) = (self.query, role == Role::Final);
        let deepest = match variant.is_full_tier {
            _ if is_final || !variant.has_chains() => u8::MAX,
            true => PREFERRED_DEPTH + query.more_effort(),
            false => 0,
        };
        // On a small hand an answer must be the same in a range that has negative targets too.
        // The targets `all` have no extremes, and start at 0.
        let needs_no_sign = !query.is_small()
            && !query.numbers.iter().any(Number::is_negative)
            && !results
                .targets
                .extremes()
                .any(|target| target.is_negative());
        let non_negative = needs_no_sign
            .then(|| variant.non_negative_moves())
            .flatten();
        let moves = non_negative.unwrap_or_else(|| variant.magnitude_moves());
        let (mut report, mut is_owed) = (None, true);
        let rounds = bounds::rounds(query, &results.targets, variant);
        for bounds in rounds.take_while(|bounds| bounds.depth <= deepest) {
            let effort = Effort {
                is_owed,
                ..self.effort(variant, bounds, role)
            };
            let mut pass = self.pass(variant, moves, bounds, effort);
            let skipped = pass.run(query.sizes(), results)?;
            let is_cut_short = skipped.contains(Skipped::WORK);
            // A round that could not be afforded at all leaves the bounds of the one before.
            if is_cut_short && (!is_owed || pass.is_partial_alone && effort.partial == 0.0) {
                break;
            }
            report = Some((bounds, skipped));
            // One target alone ends with the first deep round that it cannot complete.
            is_owed &= !pass.is_partial_alone || bounds.depth < USUAL_DEPTH;
            let is_spent = is_cut_short
                && bounds.depth >= USUAL_DEPTH
                && (!is_owed || results.targets.is_endless());
            if !results.has_missing() || is_spent || !skipped.contains(Skipped::CHAINS) {
                break;
            }
        }
        // Once every target is reached, what was skipped matters only to a claim of fewest copies.
        if let Some((bounds, skipped)) =
            report.filter(|_| is_final && (results.has_missing() || query.fewest))
        {
            bounds.report(skipped, self.cx);
        }
        Ok(())
    }

    /// The passes that prove or improve answers. Those of `find` cannot if they stored magnitudes, left
    /// a target at the first round that reached it, or put the fewest copies before the tiers.
    fn improve(&self, results: &mut Results<'_>) -> Result<(), Stopped> {
        let (query, tiers) = (self.query, &self.query.rulebook.tiers);
        if results.want != Want::Simplest {
            return Ok(());
        }
        for variant in tiers {
            let has_unary = !variant.rules.operations().unary().is_empty();
            let bounds = match variant.has_chains() {
                // `find` has stored the signs, and proved what it could.
                _ if !has_unary && !query.fewest => continue,
                // The limits for records skip too much for any proof.
                true if query.fewest => continue,
                true => {
                    let deepest = bounds::tapered(query, &results.targets, variant.signed_moves());
                    Bounds {
                        depth: deepest.depth.min(PROOF_DEPTH + query.more_effort()),
                        ..deepest
                    }
                }
                false => bounds::open(query, &results.targets),
            };
            let effort = Effort {
                complete: 0.0,
                needs_best_class: false,
                improves: true,
                ..self.effort(variant, bounds, Role::Preliminary)
            };
            self.pass(variant, variant.signed_moves(), bounds, effort)
                .run(query.sizes(), results)?;
        }
        Ok(())
    }

    /// Whether a pass could help any target. Asking spares small hands the setting up of one.
    fn has_work(&self, variant: &Variant, results: &Results<'_>) -> bool {
        let mut sizes = self
            .query
            .sizes()
            .take_while(|&size| results.has_use_for(size));
        sizes.any(|size| !results.open(Class::new(size, variant.tier)).is_empty())
    }

    fn effort(&self, variant: &Variant, bounds: Bounds, role: Role) -> Effort {
        let query = self.query;
        let is_open = bounds.style == Style::Open;
        let round = &ROUNDS[usize::from(bounds.depth).min(ROUNDS.len() - 1)];
        // Natural steps are tried for a while on a large hand, since they are much quicker.
        let is_shortcut = role == Role::Preliminary
            && variant.rules.is_natural()
            && !query.rules().is_natural()
            && !query.is_small();
        let (complete, partial) = match is_open {
            _ if query.fewest => (f64::INFINITY, f64::INFINITY),
            _ if is_shortcut => (NATURAL_WORK, NATURAL_WORK / 4.0),
            true => (f64::INFINITY, f64::INFINITY),
            false => (round.complete, round.partial),
        };
        let wasted = if is_shortcut && is_open {
            round.pooled / 4.0
        } else {
            f64::INFINITY
        };
        let proof = match variant.is_full_tier {
            true if query.rules().operations().is_basic() && query.is_small() => f64::INFINITY,
            true if is_open => query.at_effort(PROOF_WORK),
            true if !query.fewest => query.at_effort(PROOF_WORK_WITH_CHAINS),
            _ => 0.0,
        };
        Effort {
            complete: query.at_effort(complete),
            partial: query.at_effort(partial),
            pooled: query.at_effort(round.pooled),
            wasted: query.at_effort(wasted),
            proof,
            is_owed: true,
            needs_best_class: query.fewest,
            improves: variant.is_full_tier && variant.rules.operations().unary().is_empty(),
        }
    }

    fn pass<'p>(
        &'p self,
        variant: &'p Variant,
        moves: &'p Moves,
        bounds: Bounds,
        effort: Effort,
    ) -> Pass<'p> {
        let (query, parts) = (self.query, self.parts(variant));
        let shared = query.rulebook.shared_tables(variant, moves);
        let tables = Tables::new(self.cx, parts, moves, bounds, shared);
        // On a small hand the other methods are quick, and all break ties in the same way.
        let field = (!query.is_small()).then(|| Field::of(&variant.rules, moves.spelling));
        let centre = field
            .flatten()
            .map(|field| Centre::new(self.cx, parts, field, query.is_subset()));
        Pass {
            methods: Methods {
                tables: tables.dropping_repeats(query.is_subset()),
                variant,
                centre,
            },
            effort,
            is_partial_alone: false,
        }
    }
}
