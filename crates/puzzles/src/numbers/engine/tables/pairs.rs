//! The loop over pairs: every value that a part makes in one step from two stored parts, cut into
//! jobs that threads take in turn.

use super::entry::{Entry, Form};
use super::table::OperandList;
use crate::cast::narrow;
use crate::numbers::engine::problem::{Side, Skipped};
use crate::numbers::engine::step::{Evaluator, Filter, Screen, all_bits, set_bits};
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
        let (moves, limits) = (evaluator.moves, evaluator.limits);
        let is_square = std::ptr::eq(block.smaller, block.larger);
        for row in top..height.min(top + ROWS) {
            let (smaller, known) = (&block.smaller.entries[row], block.smaller.approx[row]);
            for first in (left..width.min(left + COLUMNS)).step_by(Screen::RUN) {
                let columns = first..width.min(first + Screen::RUN);
                let (run, estimates) = (
                    &block.larger.entries[columns.clone()],
                    &block.larger.approx[columns],
                );
                let mut related = all_bits(run.len());
                if wanted.is_none() && limits.limits_pairs() {
                    for (place, larger) in run.iter().enumerate() {
                        related ^=
                            u64::from(!limits.may_combine(&smaller.value, &larger.value)) << place;
                    }
                    if related != all_bits(run.len()) {
                        evaluator.skipped |= Skipped::LARGE.costing(smaller.form.cost);
                    }
                }
                for (place, step) in moves.steps.iter().enumerate() {
                    if !step.suits(block.side) || !step.takes(&smaller.value, limits) {
                        continue;
                    }
                    let mut passing = related;
                    if is_square && step.commutative {
                        // The pairs below the diagonal repeat those above it.
                        passing &= u64::MAX.unbounded_shl(narrow(row.saturating_sub(first)));
                    }
                    if let Some((filter, screen)) = wanted.zip(step.screen()) {
                        passing &= screen.passing(known, estimates, filter);
                        meter.tick(run.len() as u64 / 8 + 1)?;
                    }
                    let form = Form {
                        split: narrow(split + 1),
                        smaller: narrow(row),
                        step: narrow(place),
                        ..Form::default()
                    };
                    let charge = step.charge();
                    for column in set_bits(passing) {
                        let larger = &run[column];
                        let cost = smaller.form.cost.saturating_add(larger.form.cost);
                        if let Some(made) =
                            evaluator.apply(step, &smaller.value, &larger.value, cost)
                        {
                            let form = Form {
                                cost: made.cost,
                                roots: made.roots,
                                larger: narrow(first + column),
                                ..form
                            };
                            take(
                                evaluator,
                                Entry {
                                    value: made.value,
                                    form,
                                },
                            );
                        }
                        meter.tick(charge)?;
                    }
                }
            }
        }
        Ok(())
    }
}
