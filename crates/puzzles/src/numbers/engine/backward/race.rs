//! Sharing the backward search for one goal between threads.
//!
//! Each thread goes through the same numbered branches at the top of the search, and enters those
//! that it claims. The answer in the lowest branch wins, so it does not depend on the threads.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Debug)]
pub(super) struct Race {
    unclaimed: AtomicUsize,
    first_hit: AtomicUsize,
}

impl Race {
    pub fn new() -> Self {
        Self {
            unclaimed: 0.into(),
            first_hit: usize::MAX.into(),
        }
    }

    /// A thread's place among the branches of the parts of `size`.
    pub fn worker(&self, size: usize) -> RaceWorker<'_> {
        RaceWorker {
            race: self,
            size,
            passed: 0,
            claimed: None,
        }
    }
}

#[derive(Debug)]
pub(super) struct RaceWorker<'a> {
    race: &'a Race,
    size: usize,
    passed: usize,
    claimed: Option<usize>,
}

impl RaceWorker<'_> {
    /// Moves on to the next branch in a part of `size`, and says whether to enter it.
    pub fn enters(&mut self, size: usize) -> bool {
        if size < self.size {
            return true;
        }
        if self.claimed.is_none_or(|claimed| claimed < self.passed) {
            self.claimed = Some(self.race.unclaimed.fetch_add(1, Relaxed));
        }
        self.passed += 1;
        self.claimed == Some(self.passed - 1)
    }

    /// The branch at the top that it last entered.
    pub fn branch(&self) -> usize {
        self.claimed.unwrap_or(0)
    }

    /// Reports an answer in that branch.
    pub fn hit(&self) {
        self.race.first_hit.fetch_min(self.branch(), Relaxed);
    }

    /// Whether an earlier branch is known to hold an answer.
    pub fn is_overtaken(&self) -> bool {
        self.branch() > self.race.first_hit.load(Relaxed)
    }
}
