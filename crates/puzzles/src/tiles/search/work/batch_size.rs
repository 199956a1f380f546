//! How many units go in a batch. Every batch ends with part-full buckets and idle threads, so
//! large ones are faster; but a stop loses the batch that it interrupts.

use super::threads::threads;
use crate::Search;
use crate::tiles::search::plan::Part;
use crate::tiles::search::rounding::whole;
use crate::tiles::tuning::work::{BATCH_DIGITS, BATCH_STEPS};

#[derive(Clone, Copy, Debug)]
pub struct BatchSize {
    units: f64,
    most: f64,
    threads: f64,
    /// About how many digits a unit has.
    length: usize,
    /// The steps of the search when the batch began.
    steps: u64,
}

impl BatchSize {
    /// No batch has more units than this.
    pub const MAX_UNITS: usize = 1 << 20;

    /// The first batch should take each thread about this many `nanoseconds`.
    pub fn new(part: &Part, nanoseconds: f64, cx: &Search) -> Self {
        let (threads, length) = (threads(part, cx), part.spec.strategy.length().max(1));
        let most = (BATCH_DIGITS / length)
            .saturating_mul(threads)
            .min(Self::MAX_UNITS) as f64;
        let threads = threads as f64;
        let share = threads * nanoseconds / part.spec.nanoseconds.max(1.0);
        Self {
            units: (part.spec.units * share).max(threads).min(most),
            most,
            threads,
            length,
            steps: cx.steps(),
        }
    }

    /// How many units go in the next batch. It leaves nearly all the memory to the search.
    pub fn units(&self, cx: &Search) -> usize {
        whole::<usize>(self.units).min(cx.memory_left() / (64 * self.length) + 1)
    }

    /// Learns from the steps that the last batch took.
    pub fn learn(&mut self, cx: &Search) {
        let steps = cx.steps() - std::mem::replace(&mut self.steps, cx.steps());
        let fitting = self.units * BATCH_STEPS * self.threads / (steps + 1) as f64;
        // Where units are long, each thread still needs several to even out its share.
        self.units = fitting
            .max(8.0 * self.threads)
            .min(3.0 * self.units)
            .min(self.most);
    }
}
