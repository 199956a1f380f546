//! Every value that a part makes in one step from stored smaller parts, cut into jobs that
//! threads take in turn.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Cost;
use super::hand::{Part, Side};
use super::sieve::Sieve;
use super::skipped::Skipped;
use super::space::Space;
use super::spelling;
use super::table::{Entry, Form, Sources};
use crate::Stopped;
use crate::numbers::Number;

/// A job is at most this many operands of the smaller part, against that many of the larger.
const ROWS: usize = 8;
const COLUMNS: usize = 256;

pub(super) struct Pairs<'a> {
    space: &'a Space<'a>,
    size: usize,
    pub sources: Sources,
    literals: Vec<Entry>,
    blocks: Vec<Block<'a>>,
}

/// The pairs of one split.
struct Block<'a> {
    smaller: &'a [Entry],
    larger: &'a [Entry],
    side: Side,
    /// The jobs of this block and of all before it.
    jobs_so_far: usize,
}

impl<'a> Pairs<'a> {
    pub fn new(space: &'a Space<'a>, part: Part) -> Result<Self, Stopped> {
        let mut pairs = Self {
            space,
            size: space.hand.size(part),
            sources: Sources::default(),
            literals: Vec::new(),
            blocks: Vec::new(),
        };
        pairs.spell(part)?;
        let mut jobs_so_far = 0;
        for split in space.hand.splits(part) {
            let (smaller, larger) = (
                space.operands(split.smaller)?,
                space.operands(split.larger)?,
            );
            jobs_so_far += smaller.len().div_ceil(ROWS) * larger.len().div_ceil(COLUMNS);
            let side = split.side;
            pairs.blocks.push(Block {
                smaller,
                larger,
                side,
                jobs_so_far,
            });
            let tables = [split.smaller, split.larger].map(|part| Arc::clone(space.stored(part)));
            pairs.sources.splits.push(tables);
        }
        Ok(pairs)
    }

    fn spell(&mut self, part: Part) -> Result<(), Stopped> {
        let (hand, moves) = (self.space.hand, self.space.moves);
        let mut meter = self.space.cx.meter();
        spelling::each(
            &hand.numbers_of(part),
            &moves.rules,
            hand.is_ordered(),
            |literal, cost| {
                let value = moves.stored(literal.value()).into_owned();
                let form = Form {
                    cost,
                    step: Form::LITERAL,
                    smaller: self.literals.len() as u32,
                    ..Form::default()
                };
                self.literals.push(Entry { value, form });
                self.sources.literals.push(literal);
                if self.literals.len().is_multiple_of(1024) {
                    self.space.memory.charge(1024 * 128)?;
                }
                meter.tick(16)
            },
        )
    }

    /// About how many values there will be, with repeats.
    pub fn count(&self) -> usize {
        let pairs = self
            .blocks
            .iter()
            .map(|block| block.smaller.len() * block.larger.len());
        pairs
            .sum::<usize>()
            .saturating_mul(self.space.moves.steps.len() / 2)
            + self.literals.len()
    }

    /// Offers each value to one of the sinks that `open` makes, one for each thread.
    pub fn offer<S: Send>(
        &self,
        open: impl Fn() -> S + Sync,
        take: impl Fn(&mut S, &mut Sieve<'_>, Entry) + Sync,
    ) -> (Vec<S>, Skipped) {
        let jobs = self.blocks.last().map_or(0, |block| block.jobs_so_far);
        let open = || (open(), self.space.sieve(self.size));
        let shares = self.space.share(
            self.size,
            jobs + 1,
            self.count(),
            open,
            |(sink, sieve), job| {
                if job < jobs {
                    return self.run(job, sieve, |sieve, entry| take(sink, sieve, entry));
                }
                for literal in &self.literals {
                    take(sink, sieve, literal.clone());
                }
                self.literals.len()
            },
        );
        let inherited = self
            .sources
            .splits
            .iter()
            .flatten()
            .map(|table| table.skipped);
        let own = shares.iter().map(|(_, sieve)| sieve.skipped);
        let skipped = inherited
            .chain(own)
            .fold(Skipped::NOTHING, |all, one| all | one);
        (shares.into_iter().map(|(sink, _)| sink).collect(), skipped)
    }

    /// Does one job, and returns its number of steps.
    fn run<'s>(
        &self,
        job: usize,
        sieve: &mut Sieve<'s>,
        mut take: impl FnMut(&mut Sieve<'s>, Entry),
    ) -> usize {
        let split = self
            .blocks
            .partition_point(|block| block.jobs_so_far <= job);
        let block = &self.blocks[split];
        let (rest, across) = (
            block.jobs_so_far - 1 - job,
            block.larger.len().div_ceil(COLUMNS),
        );
        let (top, left) = (rest / across * ROWS, rest % across * COLUMNS);
        let rows = top..block.smaller.len().min(top + ROWS);
        let right = block.larger.len().min(left + COLUMNS);
        // Two parts with the same numbers give each pair twice.
        let twins = block.side == Side::Either && std::ptr::eq(block.smaller, block.larger);
        let mut steps = 0;
        let mut related: SmallVec<[(&Number, (Cost, usize)); COLUMNS]> = SmallVec::new();
        for (row, smaller) in rows.clone().zip(&block.smaller[rows]) {
            let columns = if twins {
                left.max(row).min(right)
            } else {
                left
            }..right;
            related.clear();
            for (column, larger) in columns.clone().zip(&block.larger[columns]) {
                if sieve.limits.relate(&smaller.value, &larger.value) {
                    related.push((&larger.value, (larger.form.cost, column)));
                } else {
                    sieve.skipped |= Skipped::LARGE;
                }
            }
            let suited = self
                .space
                .moves
                .steps
                .iter()
                .enumerate()
                .filter(|(_, step)| step.suits(block.side));
            for (place, step) in suited {
                steps += related.len();
                let larger = related.iter().copied();
                sieve.take_each(
                    step,
                    &smaller.value,
                    larger,
                    |sieve, made, (cost, column)| {
                        let form = Form {
                            cost: made
                                .cost
                                .saturating_add(smaller.form.cost)
                                .saturating_add(cost),
                            step: place as u8,
                            roots: made.roots,
                            split: split as u16,
                            smaller: row as u32,
                            larger: column as u32,
                            ..Form::default()
                        };
                        take(
                            sieve,
                            Entry {
                                value: made.value,
                                form,
                            },
                        );
                    },
                );
            }
        }
        steps
    }
}
