//! Applying steps and chains. This is the one place where the rules and the limits decide whether
//! a computed value is kept.

use smallvec::{SmallVec, smallvec};

use super::binary::{Action, Step, arrange};
use super::chain::ChainEnd;
use super::moves::Moves;
use super::sign::{choices, signed};
use crate::numbers::engine::problem::{Cost, Limits, Skipped};
use crate::numbers::{Known, Number, Reject};

/// Computes the values of one size of part, on one thread, and notes those that it drops.
#[derive(Debug)]
pub(in crate::numbers) struct Evaluator<'a> {
    pub moves: &'a Moves,
    pub limits: &'a Limits,
    pub skipped: Skipped,
}

/// What a step gives.
#[derive(Debug)]
pub(in crate::numbers) struct Made {
    pub value: Number,
    /// With that of the operands.
    pub cost: Cost,
    /// The square roots that a fused step has taken.
    pub roots: u8,
}

impl<'a> Evaluator<'a> {
    pub fn new(moves: &'a Moves, limits: &'a Limits) -> Self {
        Self {
            moves,
            limits,
            skipped: Skipped::NOTHING,
        }
    }

    /// Takes a step with two operands that together cost `cost`. A rooted power takes at least
    /// `least_roots` square roots.
    #[inline(always)]
    pub fn apply(
        &mut self,
        step: &Step,
        [smaller, larger]: [&Number; 2],
        least_roots: u8,
        cost: Cost,
    ) -> Option<Made> {
        let (cost, limits) = (cost.saturating_add(step.cost), self.limits);
        // A short result stays in registers this way, and not behind a call through a pointer.
        if let Some(basic) = step.basic {
            let [left, right] = arrange(step.smaller_left, smaller, larger);
            if let Some(value) = left.combine_short(basic, right) {
                let is_dropped = self.moves.is_unsigned() && value.is_negative();
                let is_kept =
                    !is_dropped && self.moves.rules.allows_step(&value) && self.admit(&value, cost);
                return is_kept.then_some(Made {
                    value,
                    cost,
                    roots: 0,
                });
            }
        }
        match &step.action {
            Action::Apply(binary) => {
                let result = step.with_operands(smaller, larger, |operands| {
                    binary.apply_within(operands, &limits.size)
                });
                let (value, cost) = self.keep(&result, step.flips, cost)?;
                Some(Made {
                    value,
                    cost,
                    roots: 0,
                })
            }
            Action::Fused(fused) if self.limits.fused => {
                let (value, roots) = step.with_operands(smaller, larger, |operands| {
                    fused.apply(operands, least_roots, limits)
                })?;
                let cost = cost.saturating_add(fused.cost_of_roots(roots));
                self.admit(&value, cost)
                    .then_some(Made { value, cost, roots })
            }
            Action::Fused(_) => None,
        }
    }

    /// Calls `visit` with each value that a chain makes from `base`, which costs `cost`.
    #[inline]
    pub fn images(&mut self, base: &Number, cost: Cost, visit: &mut impl FnMut(&ChainEnd)) {
        if !self.moves.links.is_empty() {
            self.extend(base, &ChainEnd::bare(base, cost), visit);
        }
    }

    /// The goal itself, then each value that a chain turns into it, the shorter chains first. Links
    /// that cannot be inverted are passed over.
    pub fn origins(&mut self, goal: &Number) -> SmallVec<[ChainEnd; 4]> {
        let mut ends: SmallVec<[ChainEnd; 4]> = smallvec![ChainEnd::bare(goal, 0)];
        let mut next = 0;
        while next < ends.len() && !self.moves.links.is_empty() {
            let end = ends[next].clone();
            next += 1;
            if !self.is_at_limit(&end) && self.moves.rules.allows_step(&end.value) {
                self.prepend_links(&end, &mut ends);
            }
        }
        ends
    }

    #[inline(always)]
    pub fn admit(&mut self, value: &Number, cost: Cost) -> bool {
        let admitted = self.limits.admit(value);
        if !admitted {
            self.skipped |= Skipped::LARGE.costing(cost);
        }
        admitted
    }

    /// The value to store for a result, and its cost with that of any change of sign. The result is
    /// lent and cloned: moving a number that was just written stalls the processor.
    #[inline(always)]
    fn keep(
        &mut self,
        result: &Result<Number, Reject>,
        flips: bool,
        cost: Cost,
    ) -> Option<(Number, Cost)> {
        let value = self
            .skipped
            .note(result.as_ref().map_err(|&reject| reject), cost)?;
        if self.moves.is_unsigned() && value.is_negative() {
            let cost = cost.saturating_add(self.moves.neg_cost());
            return (flips && self.admit(value, cost)).then(|| (value.neg(), cost));
        }
        (self.moves.rules.allows_step(value) && self.admit(value, cost))
            .then(|| (value.clone(), cost))
    }

    fn is_at_limit(&mut self, end: &ChainEnd) -> bool {
        let is_at_limit = end.length == self.limits.chain;
        if is_at_limit {
            self.skipped |=
                Skipped::CHAINS.costing(end.cost.saturating_add(self.moves.least_link_cost));
        }
        is_at_limit
    }

    fn extend(&mut self, base: &Number, end: &ChainEnd, visit: &mut impl FnMut(&ChainEnd)) {
        if self.is_at_limit(end) {
            return;
        }
        let links = &self.moves.links;
        for (place, link) in (0..).zip(links) {
            let result = link.operation.apply_within(
                [signed(&end.value, link.negates, &mut None)],
                &self.limits.size,
            );
            if let Some((value, cost)) =
                self.keep(&result, link.flips, end.cost.saturating_add(link.cost))
                && value != end.value
                && value != *base
            {
                let chain = end.chain.then(end.length, place, links);
                let next = ChainEnd {
                    value,
                    chain,
                    cost,
                    length: end.length + 1,
                };
                visit(&next);
                self.extend(base, &next, visit);
            }
        }
    }

    /// Adds the values that one more link turns into that of `end`.
    fn prepend_links(&mut self, end: &ChainEnd, ends: &mut SmallVec<[ChainEnd; 4]>) {
        let (moves, limit) = (self.moves, &self.limits.size);
        for (place, link) in (0..).zip(&moves.links).filter(|(_, link)| link.invertible) {
            for flipped in choices(link.flips) {
                let result = signed(&end.value, flipped, &mut None).clone();
                let cost = end.cost + link.cost + Cost::from(flipped) * moves.neg_cost();
                let operands = link.operation.invert_within(&result, Known::Nothing, limit);
                let Some(operands) = self.skipped.note(operands, cost) else {
                    continue;
                };
                if operands.listed().is_none() {
                    self.skipped |= Skipped::WORK.costing(cost);
                }
                for operand in operands.listed().unwrap_or_default() {
                    let value = signed(operand, link.negates, &mut None).clone();
                    // An inverse is not trusted, so the link is applied again.
                    if !(moves.has_magnitudes() && value.is_negative())
                        && ends
                            .iter()
                            .all(|known| known.value != value || known.cost > cost)
                        && self.admit(&value, cost)
                        && link.operation.apply([operand]).as_ref() == Ok(&result)
                    {
                        let chain = end.chain.after(place, &moves.links);
                        ends.push(ChainEnd {
                            value,
                            chain,
                            cost,
                            length: end.length + 1,
                        });
                    }
                }
            }
        }
    }
}
