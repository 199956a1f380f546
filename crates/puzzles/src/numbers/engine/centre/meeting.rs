//! Trying each centre.
//!
//! Two kinds of answer do not show as a hit. No branch holds 0, which has no inverse, so an answer
//! with a step of 0 does not. Where numbers may be left out, no branch holds what fewer of them make up
//! to sign, so an answer that uses a number only for its sign does not. In both cases fewer numbers
//! make the target up to sign. That is looked for too, so that a miss stays a proof.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::field::Field;
use super::rebuild::{Hit, Node, Rebuilder};
use super::residues::{Operand, Residues, magnitude};
use super::store::{Branches, Builder};
use crate::numbers::Number;
use crate::numbers::engine::problem::{Cost, Part, Parts, marks_cost};
use crate::numbers::engine::residue::product;
use crate::numbers::engine::share::share;
use crate::numbers::engine::step::Found;
use crate::sorting::ColdSort;
use crate::{Meter, Search, Stopped};

/// The longest literal that can be read off its residue, which is at most half of the prime.
const MOST_DIGITS: usize = 18;

pub(in crate::numbers) struct Centre<'a> {
    builder: Builder<'a>,
    values: Branches<'a>,
}

/// What is known of a target after a meeting.
pub(in crate::numbers) enum Meeting {
    Impossible,
    Reached {
        found: Found,
        is_cheapest: bool,
    },
    /// A hit had the wrong sign or needs a step of 0, so another search must decide.
    Undecided,
}

impl<'a> Centre<'a> {
    /// Where numbers may be left out, the sizes must be tried from the smallest up.
    pub fn new(cx: &'a Search, parts: &'a Parts, field: Field<'a>, subset: bool) -> Self {
        Self {
            builder: Builder {
                cx,
                parts,
                field,
                drops_repeats: subset,
            },
            values: Branches::of_values(parts),
        }
    }

    /// Whether no value of a branch in a tree of `size` numbers can be a multiple of the prime unless
    /// it is 0. The *weight* of a fraction is the sum of its two sides. That of a result is at most the
    /// product of those of its operands, and that of a literal at most 10 for each digit, or 20 with a point.
    fn suits(&self, target: &Number, size: usize) -> bool {
        let (parts, spelling) = (self.builder.parts, self.builder.field.spelling);
        let of_a_digit = if spelling.decimal {
            20.0
        } else {
            10.0 * f64::from(spelling.joins)
        };
        let weight = |number: &Number| {
            let (top, bottom) = number.fraction()?;
            Some((top.unsigned_abs() as f64 + bottom as f64).max(of_a_digit))
        };
        let leaves = parts.numbers().iter().chain([target]);
        let Some(mut weights) = leaves.map(weight).collect::<Option<Vec<_>>>() else {
            return false;
        };
        weights.cold_sort_by(f64::total_cmp);
        let heaviest: f64 = weights.iter().rev().take(size.div_ceil(2)).product();
        !target.is_zero() && heaviest < 2e18 && (size <= MOST_DIGITS || !spelling.joins)
    }

    /// Seeks `target` in the parts of `size`, which is at least 3. The search ends at its
    /// first hit unless the `cheapest` is asked for.
    pub fn seek(
        &mut self,
        target: &Number,
        size: usize,
        cheapest: bool,
    ) -> Result<Meeting, Stopped> {
        if !self.suits(target, size) {
            return Ok(Meeting::Undecided);
        }
        let (builder, parts) = (self.builder, self.builder.parts);
        self.values.store(builder, size.div_ceil(2), None)?;
        let mut targets = Branches::of_target(parts, target);
        targets.store(builder, size / 2 - 1, Some(&self.values))?;
        let hit = self.meet(&targets, parts.layer(size), cheapest)?;
        let may_have_missed =
            (cheapest || hit.is_none()) && self.may_miss(target, &targets, size)?;
        let Some(hit) = hit else {
            return Ok(if may_have_missed {
                Meeting::Undecided
            } else {
                Meeting::Impossible
            });
        };
        let rebuilder = Rebuilder {
            builder,
            values: &self.values,
            targets: &targets,
        };
        Ok(match rebuilder.answer(&hit, target) {
            Some(found) => {
                let is_cheapest = cheapest && !may_have_missed && found.cost == hit.cost;
                Meeting::Reached { found, is_cheapest }
            }
            None => Meeting::Undecided,
        })
    }

    /// Whether fewer than `size` numbers make the target up to sign, where that may hide an answer.
    fn may_miss(
        &self,
        target: &Number,
        targets: &Branches<'_>,
        size: usize,
    ) -> Result<bool, Stopped> {
        let Builder {
            parts,
            drops_repeats,
            ..
        } = self.builder;
        // Without a negative leaf, those numbers would be an answer themselves, and found before.
        if drops_repeats
            && !parts
                .numbers()
                .iter()
                .chain([target])
                .any(Number::is_negative)
        {
            return Ok(false);
        }
        let rest_may_vanish = |&part: &Part| {
            let rest = self.values.try_get(parts.full() - part);
            drops_repeats || rest.is_none_or(|rest| rest.has_zero)
        };
        let fewer = || {
            (1..size)
                .flat_map(|size| parts.layer(size))
                .filter(rest_may_vanish)
        };
        let holds_target = |branch: &Residues| {
            targets
                .get(0)
                .operands()
                .any(|target| branch.get(target.value).is_some())
        };
        if fewer()
            .filter_map(|part| self.values.try_get(part))
            .any(holds_target)
        {
            return Ok(true);
        }
        let unstored = fewer().filter(|&part| self.values.try_get(part).is_none());
        Ok(self.meet(targets, unstored, false)?.is_some())
    }

    /// The first hit, or the cheapest, in which one of `hands` is used up.
    fn meet(
        &self,
        targets: &Branches<'_>,
        hands: impl Iterator<Item = Part>,
        cheapest: bool,
    ) -> Result<Option<Hit>, Stopped> {
        let Builder { cx, parts, .. } = self.builder;
        // If a branch has exactly half of the leaves, both ends of its edge are centres. The one on
        // the target's side is taken, so the branch with the target always has less than half.
        let jobs = hands.flat_map(|hand| {
            let is_short = move |&part: &Part| 2 * (parts.size(part) + 1) <= parts.size(hand);
            parts
                .within(hand)
                .chain([0])
                .filter(is_short)
                .map(move |with_target| (hand, with_target))
        });
        let jobs: Vec<_> = jobs.collect();
        let longest = |&(_, with_target): &(Part, Part)| targets.get(with_target).len() as f64;
        let work = jobs.iter().map(longest).sum::<f64>() * 100.0;
        let first_hit = AtomicUsize::new(usize::MAX);
        let run = |best: &mut Option<(usize, Hit)>, meter: &mut Meter<'_>, job: usize| {
            let (hand, with_target) = jobs[job];
            let (goals, rest) = ((with_target, targets.get(with_target)), hand - with_target);
            let has_half = |part| 2 * parts.size(part) <= parts.size(hand) + 1;
            let splits = parts.splits(rest).filter(|split| has_half(split.larger));
            // The rest is one literal, or else it is split at the centre.
            for split in [None].into_iter().chain(splits.map(Some)) {
                if first_hit.load(Relaxed) <= job {
                    break;
                }
                let ceiling = best.as_ref().map_or(Cost::MAX, |(_, hit)| hit.cost);
                let hit = match split {
                    None => self.meet_literal(goals, rest, ceiling, meter)?,
                    Some(split) => {
                        self.meet_three(goals, [split.smaller, split.larger], ceiling, meter)?
                    }
                };
                if let Some(hit) = hit {
                    *best = Some((job, hit));
                    first_hit.fetch_min(if cheapest { usize::MAX } else { job }, Relaxed);
                }
            }
            Ok(())
        };
        let shares = share(cx, jobs.len(), work, || None, run);
        cx.step(0)?;
        let rank = |(job, hit): &(usize, Hit)| (if cheapest { hit.cost } else { 0 }, *job);
        Ok(shares
            .into_iter()
            .flatten()
            .min_by_key(rank)
            .map(|(_, hit)| hit))
    }

    /// The cheapest of the `goals` that `part` can be written as, for less than `ceiling`. A literal
    /// times its denominator is a small integer, and so shows in the residue. It may have one digit
    /// more than the literal, as `9.9'` is 10.
    fn meet_literal(
        &self,
        (with_target, goals): (Part, &Residues),
        part: Part,
        mut ceiling: Cost,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Hit>, Stopped> {
        let (parts, spelling) = (self.builder.parts, self.builder.field.spelling);
        let (length, mut best) = (parts.size(part), None);
        for denominator in spelling.denominators(length) {
            for goal in goals.operands() {
                let numerator = magnitude(product(goal.value, denominator));
                if numerator
                    .checked_ilog10()
                    .is_some_and(|log| log as usize <= length)
                    && let Ok(value) = Number::from(numerator).div(denominator)
                    && let Some(literal) = spelling.find(parts, part, &value)
                    && goal.cost + marks_cost(&literal) < ceiling
                {
                    ceiling = goal.cost + marks_cost(&literal);
                    best = Some(Hit {
                        goal: (with_target, goal),
                        centre: Node::Literal(literal),
                        cost: ceiling,
                    });
                }
            }
            meter.tick(goals.len() as u64 / 2 + 1)?;
        }
        Ok(best)
    }

    /// The cheapest step on values of two parts that gives one of the `goals`, for less than `ceiling`.
    fn meet_three(
        &self,
        (with_target, goals): (Part, &Residues),
        [smaller, larger]: [Part; 2],
        mut ceiling: Cost,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Hit>, Stopped> {
        let branches = [goals, self.values.get(smaller), self.values.get(larger)];
        let mut order = [0, 1, 2];
        order.sort_by_key(|&place| branches[place].len());
        let [shortest, middle, longest] = order.map(|place| branches[place]);
        let field = self.builder.field;
        let mut costs = if order[2] == 0 {
            field.forward_costs()
        } else {
            field.backward_costs()
        };
        if order[1] == 0 {
            // The goal is the second of the pair, so the quotients change places.
            costs.swap(3, 4);
        }
        let (may_hold, mut best) = (longest.bloom.test(), None);
        for a in shortest.operands() {
            if a.cost >= ceiling {
                continue;
            }
            for b in middle.operands() {
                let results = a.results(b);
                if !results
                    .into_iter()
                    .fold(false, |any, result| any | may_hold(result))
                {
                    continue;
                }
                for (result, step) in results.into_iter().zip(costs) {
                    if let Some(step) = step.filter(|_| may_hold(result))
                        && let Some(c) = longest.get(result)
                        && a.cost + b.cost + c.cost + step < ceiling
                    {
                        ceiling = a.cost + b.cost + c.cost + step;
                        let mut operands: [Operand; 3] = [a; 3];
                        (operands[order[1]], operands[order[2]]) = (b, c);
                        best = Some(operands);
                    }
                }
            }
            meter.tick(middle.len() as u64 / 2 + 1)?;
        }
        Ok(best.map(|[goal, of_smaller, of_larger]| Hit {
            goal: (with_target, goal),
            centre: Node::Step([(larger, of_larger), (smaller, of_smaller)]),
            cost: ceiling,
        }))
    }
}
