//! How many units go in a batch. Every batch ends with part-full buckets and idle threads, so
//! large ones are faster; but a stop loses the batch that it interrupts.

use crate::Search;
use crate::tiles::exact::plan::{Part, Way};

/// The steps that each thread should take in a batch, which is a second or two.
const STEPS: f64 = 1e9;

/// The most digits that a batch holds for each thread.
const DIGITS: usize = 1 << 21;

#[derive(Clone, Copy, Debug)]
pub struct Sizing {
    units: f64,
    most: f64,
    threads: f64,
    /// About how many digits a unit has.
    length: usize,
}

impl Sizing {
    /// No batch has more units than this.
    pub const MAX_UNITS: usize = 1 << 20;

    /// The first batch should take each thread about this many `nanoseconds`.
    pub fn new(part: &Part, threads: usize, nanoseconds: f64) -> Self {
        let length = match part.choice.way {
            Way::Tree { depth } => depth.max(1),
            Way::Join { half } => half.min(64),
        };
        let most = (DIGITS * threads / length).min(Self::MAX_UNITS) as f64;
        let threads = threads as f64;
        let share = threads * nanoseconds / part.choice.nanoseconds.max(1.0);
        Self {
            units: (part.choice.units * share).max(threads).min(most),
            most,
            threads,
            length,
        }
    }

    /// How many units go in the next batch. It leaves nearly all the memory to the search.
    pub fn units(&self, cx: &Search) -> usize {
        (self.units as usize).min(cx.memory_left() / (32 * self.length) + 1)
    }

    /// Learns from a batch that took this many `steps`.
    pub fn learn(&mut self, steps: u64) {
        let fitting = self.units * STEPS * self.threads / (steps + 1) as f64;
        // Where units are long, each thread still needs several to even out its share.
        self.units = fitting
            .max(8.0 * self.threads)
            .min(3.0 * self.units)
            .min(self.most);
    }
}
