//! Trying each centre.
//!
//! No branch holds 0, which has no inverse. An answer with a step of 0 is one with no such step from
//! fewer numbers, to which the rest add 0. Those are looked for too, so that a miss stays a proof.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::rebuild::{Hit, Rebuilder};
use super::residues::{Operand, Residues};
use super::store::{Branches, Builder};
use crate::numbers::engine::problem::{Cost, Part, Parts, binary_cost};
use crate::numbers::engine::share::share;
use crate::numbers::engine::step::Found;
use crate::numbers::{Binary, Number};
use crate::{Meter, Search, Stopped};

pub(in crate::numbers) struct Centre<'a> {
    builder: Builder<'a>,
    /// `+ - * /`.
    operations: [&'a Binary; 4],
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
    pub fn new(
        cx: &'a Search,
        parts: &'a Parts,
        operations: [&'a Binary; 4],
        subset: bool,
    ) -> Self {
        // Up to sign, `+` and `-` stand for each other, and so do `*` and `/` around the target.
        let [add, sub, mul, div] = operations.map(|operation| binary_cost(operation.spec()));
        let (sum, product) = (add.min(sub), mul.min(div));
        let costs = [sum, sum, product, product, product];
        Self {
            builder: Builder {
                cx,
                parts,
                costs,
                drops_repeats: subset,
            },
            operations,
            values: Branches::of_values(parts),
        }
    }

    /// Whether no value of a branch can be a multiple of the prime unless it is 0. The sum of the
    /// numerator and the denominator of a result is at most the product of those of its operands.
    fn suits(&self, target: &Number) -> bool {
        let parts = self.builder.parts;
        // With a negative leaf, fewer numbers may make a value but not its sign, so none may be dropped.
        if self.builder.drops_repeats
            && parts
                .numbers()
                .iter()
                .chain([target])
                .any(Number::is_negative)
        {
            return false;
        }
        let weight = |number: &Number| {
            number
                .fraction()
                .map(|(top, bottom)| top.unsigned_abs() as f64 + bottom as f64)
        };
        let Some(mut weights) = parts
            .numbers()
            .iter()
            .chain([target])
            .map(weight)
            .collect::<Option<Vec<_>>>()
        else {
            return false;
        };
        weights.sort_by(f64::total_cmp);
        !target.is_zero() && weights[weights.len().div_ceil(2)..].iter().product::<f64>() < 2e18
    }

    /// Seeks `target` in the parts of `size`, which is at least 3. The search ends at its
    /// first hit unless the `cheapest` is asked for.
    pub fn seek(
        &mut self,
        target: &Number,
        size: usize,
        cheapest: bool,
    ) -> Result<Meeting, Stopped> {
        if !self.suits(target) {
            return Ok(Meeting::Undecided);
        }
        let (builder, parts) = (self.builder, self.builder.parts);
        self.values.store(builder, size.div_ceil(2), None)?;
        let mut targets = Branches::of_target(parts, target);
        targets.store(builder, size / 2 - 1, Some(&self.values))?;
        let hit = self.meet(&targets, parts.layer(size), cheapest)?;
        let may_need_zero = !builder.drops_repeats
            && (cheapest || hit.is_none())
            && self.may_need_zero(&targets)?;
        let Some(hit) = hit else {
            return Ok(if may_need_zero {
                Meeting::Undecided
            } else {
                Meeting::Impossible
            });
        };
        let rebuilder = Rebuilder {
            builder,
            operations: self.operations,
            values: &self.values,
            targets: &targets,
        };
        Ok(match rebuilder.answer(&hit, target) {
            Some(found) => {
                let is_cheapest = cheapest && !may_need_zero && found.cost == hit.cost;
                Meeting::Reached { found, is_cheapest }
            }
            None => Meeting::Undecided,
        })
    }

    /// Whether some of the numbers make the target while the others may make 0.
    fn may_need_zero(&self, targets: &Branches<'_>) -> Result<bool, Stopped> {
        let (parts, full) = (self.builder.parts, self.builder.parts.full());
        let may_be_zero = |&part: &Part| {
            self.values
                .try_get(full - part)
                .is_none_or(|rest| rest.has_zero)
        };
        let some = || parts.within(full).skip(1).filter(may_be_zero);
        let mut stored = some().filter_map(|part| self.values.try_get(part));
        if stored.any(|branch| {
            targets
                .get(0)
                .operands()
                .any(|target| branch.get(target.value).is_some())
        }) {
            return Ok(true);
        }
        let unstored = some().filter(|&part| self.values.try_get(part).is_none());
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
        let shares = share(
            cx,
            jobs.len(),
            work,
            || None,
            |best: &mut Option<(usize, Hit)>, meter, job| {
                let (hand, with_target) = jobs[job];
                let has_half = |part| 2 * parts.size(part) <= parts.size(hand) + 1;
                for split in parts
                    .splits(hand - with_target)
                    .filter(|split| has_half(split.larger))
                {
                    if first_hit.load(Relaxed) <= job {
                        break;
                    }
                    let branches = [
                        targets.get(with_target),
                        self.values.get(split.smaller),
                        self.values.get(split.larger),
                    ];
                    let ceiling = best.as_ref().map_or(Cost::MAX, |(_, hit)| hit.cost);
                    if let Some((cost, operands)) = self.meet_three(branches, ceiling, meter)? {
                        *best = Some((
                            job,
                            Hit {
                                parts: [with_target, split.smaller, split.larger],
                                operands,
                                cost,
                            },
                        ));
                        first_hit.fetch_min(if cheapest { usize::MAX } else { job }, Relaxed);
                    }
                }
                Ok(())
            },
        );
        cx.step(0)?;
        let rank = |(job, hit): &(usize, Hit)| (if cheapest { hit.cost } else { 0 }, *job);
        Ok(shares
            .into_iter()
            .flatten()
            .min_by_key(rank)
            .map(|(_, hit)| hit))
    }

    /// The cheapest values, one of each branch, that meet in one step for less than `ceiling`.
    fn meet_three(
        &self,
        branches: [&Residues; 3],
        mut ceiling: Cost,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Cost, [Operand; 3])>, Stopped> {
        let mut order = [0, 1, 2];
        order.sort_by_key(|&place| branches[place].len());
        let [shortest, middle, longest] = order.map(|place| branches[place]);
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
                for (result, step) in results.into_iter().zip(self.builder.costs) {
                    if let Some(c) = may_hold(result).then(|| longest.get(result)).flatten()
                        && a.cost + b.cost + c.cost + step < ceiling
                    {
                        ceiling = a.cost + b.cost + c.cost + step;
                        let mut operands = [a; 3];
                        (operands[order[1]], operands[order[2]]) = (b, c);
                        best = Some((ceiling, operands));
                    }
                }
            }
            meter.tick(middle.len() as u64 / 2 + 1)?;
        }
        Ok(best)
    }
}
