//! The loop over pairs: every value that a part makes in one step from two stored parts, cut into
//! jobs that threads take in turn.

use std::ops::Range;

use super::entry::{Entry, Form};
use super::table::OperandList;
use crate::cast::narrow;
use crate::numbers::engine::problem::{Side, Skipped};
use crate::numbers::engine::step::{
    Chain, Evaluator, Filter, Precondition, Screen, Step, all_bits, mask, set_bits,
};
use crate::numbers::operation::Classic;
use crate::{Meter, Stopped};

/// A job is at most this many operands of the smaller part, against that many of the larger.
const ROWS: usize = 8;
const COLUMNS: usize = 4 * Screen::RUN;

#[derive(Default)]
pub(super) struct Pairs<'a>(Vec<Block<'a>>);

/// The pairs of one split.
struct Block<'a> {
    smaller: &'a OperandList,
    larger: &'a OperandList,
    side: Side,
    /// The jobs of this block and of all before it.
    jobs_so_far: usize,
}

impl<'a> Pairs<'a> {
    /// Adds the pairs of the next split.
    pub fn push(&mut self, smaller: &'a OperandList, larger: &'a OperandList, side: Side) {
        let jobs = smaller
            .entries
            .len()
            .div_ceil(ROWS)
            .saturating_mul(larger.entries.len().div_ceil(COLUMNS));
        let jobs_so_far = self.jobs().saturating_add(jobs);
        self.0.push(Block {
            smaller,
            larger,
            side,
            jobs_so_far,
        });
    }

    pub fn jobs(&self) -> usize {
        self.0.last().map_or(0, |block| block.jobs_so_far)
    }

    pub fn count(&self) -> usize {
        let pairs = |block: &Block<'_>| {
            block
                .smaller
                .entries
                .len()
                .saturating_mul(block.larger.entries.len())
        };
        self.0.iter().map(pairs).fold(0, usize::saturating_add)
    }

    /// Does one job, and hands each value to `take`. Most that are not `wanted` are screened out.
    pub fn run<'e>(
        &self,
        job: usize,
        wanted: Option<&Filter>,
        evaluator: &mut Evaluator<'e>,
        meter: &mut Meter<'_>,
        mut take: impl FnMut(&mut Evaluator<'e>, Entry),
    ) -> Result<(), Stopped> {
        let split = self.0.partition_point(|block| block.jobs_so_far <= job);
        let block = &self.0[split];
        let (height, width) = (block.smaller.entries.len(), block.larger.entries.len());
        let (rest, across) = (block.jobs_so_far - 1 - job, width.div_ceil(COLUMNS));
        let (top, left) = (rest / across * ROWS, rest % across * COLUMNS);
        for row in top..height.min(top + ROWS) {
            for first in (left..width.min(left + COLUMNS)).step_by(Screen::RUN) {
                let mut run = Run {
                    block,
                    row,
                    columns: first..width.min(first + Screen::RUN),
                    meeting: [None; Precondition::COUNT],
                };
                run.combine(narrow(split + 1), wanted, evaluator, meter, &mut take)?;
            }
        }
        Ok(())
    }
}

/// One operand of the smaller part, against up to 64 of the larger. Each of those is a bit in a mask.
struct Run<'a> {
    block: &'a Block<'a>,
    row: usize,
    columns: Range<usize>,
    /// The operands that meet each precondition, once a step has asked.
    meeting: [Option<u64>; Precondition::COUNT],
}

impl Run<'_> {
    /// Takes each step on each pair that may give something.
    #[inline]
    fn combine<'e>(
        &mut self,
        split: u16,
        wanted: Option<&Filter>,
        evaluator: &mut Evaluator<'e>,
        meter: &mut Meter<'_>,
        take: &mut impl FnMut(&mut Evaluator<'e>, Entry),
    ) -> Result<(), Stopped> {
        let (block, limits) = (self.block, evaluator.limits);
        let smaller = &block.smaller.entries[self.row];
        let mut related = all_bits(self.columns.len());
        if wanted.is_none() && limits.is_for_records() {
            let run = &block.larger.entries[self.columns.clone()];
            related = mask(run, |larger| {
                limits.may_combine(&smaller.value, &larger.value)
            });
            if related != all_bits(run.len()) {
                evaluator.skipped |= Skipped::LARGE.costing(smaller.form.cost);
            }
        }
        // For each `operand_layout`, the pairs that have given a power. The plain powers come
        // before the rooted ones among the steps.
        let mut powers = [0_u64; 4];
        // In a search for records, `(a * b) * c` is left to the split that makes `a * (b * c)`.
        let is_plain_step = smaller.form.split > 0 && smaller.form.chain == Chain::default();
        let made_by = (is_plain_step && limits.is_for_records() && evaluator.moves.may_regroup)
            .then(|| &evaluator.moves.steps[usize::from(smaller.form.step)]);
        for (place, step) in evaluator.moves.steps.iter().enumerate() {
            if !step.suits(block.side) || !step.takes(&smaller.value, limits) {
                continue;
            }
            if made_by.is_some_and(|made_by| made_by.associates_with(step)) {
                // The other grouping may cost more, or pass through a value that is not kept.
                evaluator.skipped |= Skipped::LARGE.costing(smaller.form.cost);
                continue;
            }
            let mut passing = self.viable(step, related, evaluator);
            let like_powers = &mut powers[step.operand_layout()];
            if step.is_rooted_power() && !limits.every_root {
                // Where the plain power is kept, chains add the roots.
                passing &= !*like_powers;
            }
            let is_power = step.classic() == Some(Classic::Pow);
            if let Some((filter, screen)) = wanted.filter(|_| passing != 0).zip(step.screen()) {
                let estimates = &block.larger.approx[self.columns.clone()];
                meter.tick(u64::from(passing.count_ones() / 8))?;
                passing =
                    screen.passing(block.smaller.approx[self.row], estimates, passing, filter);
            }
            meter.tick(1)?;
            let charge = step.charge();
            for column in set_bits(passing).map(|bit| self.columns.start + bit) {
                let larger = &block.larger.entries[column];
                let cost = smaller.form.cost.saturating_add(larger.form.cost);
                let mut least_roots = 0;
                while let Some(made) =
                    evaluator.apply(step, [&smaller.value, &larger.value], least_roots, cost)
                {
                    let form = Form {
                        cost: made.cost,
                        chain: Chain::default(),
                        split,
                        smaller: narrow(self.row),
                        step: narrow(place),
                        roots: made.roots,
                        larger: narrow(column),
                    };
                    *like_powers |= u64::from(is_power) << (column - self.columns.start);
                    let value = made.value;
                    if wanted.is_none_or(|filter| filter.may_hold(&value)) {
                        take(evaluator, Entry { value, form });
                    }
                    if made.roots == 0 || !limits.every_root {
                        break;
                    }
                    least_roots = made.roots + 1;
                }
                meter.tick(charge)?;
            }
        }
        Ok(())
    }

    /// Those of the pairs in `passing` that are worth taking `step` on.
    #[inline]
    fn viable(&mut self, step: &Step, mut passing: u64, evaluator: &mut Evaluator<'_>) -> u64 {
        let (smaller, larger) = (self.block.smaller, self.block.larger);
        if step.commutative && std::ptr::eq(smaller, larger) {
            // The pairs below the diagonal repeat those above it.
            passing &= u64::MAX.unbounded_shl(narrow(self.row.saturating_sub(self.columns.start)));
        }
        let Some((outline, precondition)) =
            smaller.outlines.get(self.row).zip(Precondition::of(step))
        else {
            return passing;
        };
        let run = &larger.outlines[self.columns.clone()];
        let viable = *self.meeting[precondition as usize]
            .get_or_insert_with(|| outline.meeting(precondition, run, evaluator.limits));
        if let Some(bit) = set_bits(passing & !viable).next() {
            // The operands are in the order of their costs.
            let operands = [
                &smaller.entries[self.row],
                &larger.entries[self.columns.start + bit],
            ];
            let [a, b] = operands.map(|operand| operand.form.cost);
            evaluator.skipped |= precondition
                .skipped()
                .costing(a)
                .costing(b)
                .costing(step.cost);
        }
        passing & viable
    }
}
