//! Sharing the backward search for one target between threads.
//!
//! Each thread goes through the same numbered branches at the top of the search, and enters those
//! that it claims. Together they only learn the first branch that holds an answer. One search
//! then starts afresh from there, so the answer does not depend on the threads.

use std::ops::BitOr;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::backward::{Allowance, Backward};
use super::express::Found;
use super::skipped::Skipped;
use super::space::Space;
use crate::numbers::Number;

#[derive(Debug)]
pub(super) struct Relay {
    unclaimed: AtomicUsize,
    first_hit: AtomicUsize,
}

/// One thread's place among the branches.
#[derive(Debug)]
pub(super) struct Runner<'a> {
    relay: &'a Relay,
    passed: usize,
    claimed: Option<usize>,
}

impl Relay {
    pub fn starting_at(branch: usize) -> Self {
        Self {
            unclaimed: branch.into(),
            first_hit: usize::MAX.into(),
        }
    }

    pub fn runner(&self) -> Runner<'_> {
        Runner {
            relay: self,
            passed: 0,
            claimed: None,
        }
    }

    pub fn first_hit(&self) -> Option<usize> {
        Some(self.first_hit.load(Relaxed)).filter(|&branch| branch != usize::MAX)
    }
}

impl Runner<'_> {
    /// Moves on to the next branch, and says whether to enter it.
    pub fn enters(&mut self) -> bool {
        if self.claimed.is_none_or(|claimed| claimed < self.passed) {
            self.claimed = Some(self.relay.unclaimed.fetch_add(1, Relaxed));
        }
        self.passed += 1;
        self.claimed == Some(self.passed - 1)
    }

    /// Reports an answer in the last branch that was entered.
    pub fn hit(&self) {
        self.relay
            .first_hit
            .fetch_min(self.passed.saturating_sub(1), Relaxed);
    }

    /// Whether an earlier branch is known to hold an answer.
    pub fn is_overtaken(&self) -> bool {
        self.passed.saturating_sub(1) > self.relay.first_hit.load(Relaxed)
    }
}

impl Space<'_> {
    /// As a complete [`Backward::seek`], on all threads.
    pub fn seek_together(&self, goal: &Number, size: usize, polish: u64) -> Result<Found, Skipped> {
        let seek = |relay: &Relay, polish| {
            let search = Backward::new(
                self,
                Allowance {
                    steps: None,
                    polish,
                },
            );
            search.in_relay(relay, size).seek(goal, size)
        };
        let relay = Relay::starting_at(0);
        let shares = self.cx.workers(|_| seek(&relay, 0));
        match relay.first_hit() {
            Some(branch) => seek(&Relay::starting_at(branch), polish),
            None => Err(shares
                .into_iter()
                .filter_map(Result::err)
                .fold(Skipped::NOTHING, BitOr::bitor)),
        }
    }
}
