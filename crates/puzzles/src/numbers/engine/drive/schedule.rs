//! Which passes run, and in what order. Each sees only the targets that it can still help.
//!
//! 1. Whole numbers with `+ - * /`, for all targets at once.
//! 2. On a large hand, whole numbers with every operation, for a while.
//! 3. Each tier of the rules, in rounds of longer and longer chains.
//! 4. Each tier again with signed values, to prove or improve what has been found.

use std::cell::OnceCell;

use super::methods::Methods;
use super::pass::{Effort, Pass};
use super::query::Query;
use super::results::{Class, Results, Want};
use super::rulebook::Variant;
use super::{bounds, whole_pass};
use crate::numbers::engine::centre::Centre;
use crate::numbers::engine::problem::{Bounds, MAX_COPIES, Parts, Skipped, Style};
use crate::numbers::engine::tables::Tables;
use crate::numbers::tuning::{
    NATURAL_WORK, PREFERRED_DEPTH, PROOF_DEPTH, PROOF_WORK, RANGE_WORK, ROUND_WORK, USUAL_DEPTH,
};
use crate::{Search, Skip, Stopped};

/// Searches for every target.
pub(super) fn search(query: &Query, cx: &Search, results: &mut Results<'_>) -> Result<(), Stopped> {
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
            // Answers under Tchisla's rules come first, so that more operations never cost a copy.
            for variant in rulebook.tchisla.iter().chain([full]) {
                self.deepen(variant, true, results)?;
            }
            if results.has_missing() {
                self.cx.skip_as(
                    Skip::Effort,
                    format!("answers with more than {MAX_COPIES} copies"),
                );
            }
            return Ok(());
        }
        if let Some(natural) = rulebook
            .natural
            .as_ref()
            .filter(|_| !query.is_small() && !self.query.rules().is_year_game())
        {
            self.deepen(natural, false, results)?;
        }
        for variant in preferred {
            // Natural steps are preferred, but on a large hand they are also the quicker way.
            if results.want == Want::Simplest || !query.is_small() && variant.rules.is_natural() {
                self.deepen(variant, false, results)?;
            }
        }
        self.deepen(full, true, results)
    }

    /// Runs rounds until every target is reached, nothing was skipped, or the effort is spent. Only
    /// the `last` variant to be tried must be searched in full, and reports what it skipped.
    fn deepen(
        &self,
        variant: &Variant,
        last: bool,
        results: &mut Results<'_>,
    ) -> Result<(), Stopped> {
        let (query, mut report) = (self.query, None);
        let deepest = match variant.is_full_tier {
            _ if last || !variant.has_chains() => u8::MAX,
            true => PREFERRED_DEPTH + query.more_effort(),
            false => 0,
        };
        if !self.has_work(variant, results) {
            return Ok(());
        }
        for bounds in bounds::rounds(query, &results.targets, variant)
            .take_while(|bounds| bounds.depth <= deepest)
        {
            let effort = self.effort(variant, bounds, last);
            let skipped = self
                .pass(variant, true, bounds, effort)
                .run(query.sizes(), results)?;
            report = Some((bounds, skipped));
            let is_spent = skipped.contains(Skipped::WORK) && bounds.depth >= USUAL_DEPTH;
            if !results.has_missing() || is_spent || !skipped.contains(Skipped::CHAINS) {
                break;
            }
        }
        // Once every target is reached, what was skipped matters only to a claim of fewest copies.
        if let Some((bounds, skipped)) =
            report.filter(|_| last && (results.has_missing() || query.fewest))
        {
            bounds.report(skipped, self.cx);
        }
        Ok(())
    }

    /// The passes for the answers that those above could not prove: they store magnitudes, stop at
    /// the first round that reaches a target, or put the fewest copies before the tiers.
    fn improve(&self, results: &mut Results<'_>) -> Result<(), Stopped> {
        let (query, tiers) = (self.query, &self.query.rulebook.tiers);
        if results.want != Want::Simplest {
            return Ok(());
        }
        for variant in tiers {
            let has_unary = !variant.rules.operations().unary().is_empty();
            let bounds = match variant.has_chains() {
                _ if !has_unary && !query.fewest => continue,
                true if query.fewest => continue,
                true => {
                    let deepest = bounds::tapered(query, &results.targets, variant.moves(false));
                    Bounds {
                        depth: deepest.depth.min(PROOF_DEPTH + query.more_effort()),
                        ..deepest
                    }
                }
                false => bounds::open(query, &results.targets),
            };
            let effort = Effort {
                per_target: 0.0,
                insists: false,
                polishes: true,
                ..self.effort(variant, bounds, false)
            };
            self.pass(variant, false, bounds, effort)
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

    fn effort(&self, variant: &Variant, bounds: Bounds, last: bool) -> Effort {
        let query = self.query;
        let is_open = bounds.style == Style::Open;
        let per_target = match is_open {
            _ if query.fewest => f64::INFINITY,
            _ if !last
                && variant.rules.is_natural()
                && !query.rules().is_natural()
                && !query.is_small() =>
            {
                query.at_effort(NATURAL_WORK)
            }
            true => f64::INFINITY,
            false => {
                query.at_effort(ROUND_WORK[usize::from(bounds.depth).min(ROUND_WORK.len() - 1)])
            }
        };
        let proof = match variant.is_full_tier {
            true if query.rulebook.is_basic() && query.is_small() => f64::INFINITY,
            true if is_open => query.at_effort(PROOF_WORK.0),
            true if !query.fewest => query.at_effort(PROOF_WORK.1),
            _ => 0.0,
        };
        Effort {
            per_target,
            per_class: query.at_effort(RANGE_WORK),
            proof,
            insists: query.fewest,
            polishes: variant.is_full_tier && variant.rules.operations().unary().is_empty(),
        }
    }

    fn pass<'p>(
        &'p self,
        variant: &'p Variant,
        magnitudes: bool,
        bounds: Bounds,
        effort: Effort,
    ) -> Pass<'p> {
        let (query, rulebook, parts) = (self.query, &self.query.rulebook, self.parts(variant));
        let moves = variant.moves(magnitudes);
        let tables = Tables::new(
            self.cx,
            parts,
            moves,
            bounds,
            rulebook.shared_tables(variant, moves),
        );
        // On a small hand the other methods are quick, and all break ties in the same way.
        let operations = rulebook
            .field_operations(variant)
            .filter(|_| !query.is_small());
        let centre =
            operations.map(|operations| Centre::new(self.cx, parts, operations, query.is_subset()));
        Pass {
            methods: Methods {
                tables: tables.dropping_repeats(query.is_subset()),
                variant,
                centre,
            },
            effort,
        }
    }
}
