//! A running search's account. Solvers report what they spend and skip, and the way that the
//! search ended is drawn from those reports here.

use std::borrow::Cow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::memory::Ledger;
use super::{Bounds, Budget, End, Outcome, Progress, Skip, Stats, Stop};

/// The listener hears from a solver that never reports progress itself once in this many steps.
const STEPS_BETWEEN_REPORTS: u64 = 1 << 22;

/// A charge was refused: return what has been found so far. The [`Search`] knows why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped")]
pub struct Stopped {
    is_end_of_trial: bool,
}

impl Stopped {
    const SEARCH: Self = Self {
        is_end_of_trial: false,
    };
    pub(super) const END_OF_TRIAL: Self = Self {
        is_end_of_trial: true,
    };

    /// Whether only a meter's trial is over, and the search itself may go on.
    pub(crate) fn is_end_of_trial(self) -> bool {
        self.is_end_of_trial
    }
}

/// What a [`Solver`](super::Solver) charges its work to. Threads share it by reference.
#[derive(Debug)]
pub struct Search {
    pub(super) budget: Budget,
    pub(super) memory: Ledger,
    deadline: Option<Instant>,
    steps: AtomicU64,
    /// The bits of an `f64`, which is NaN until the solver gives one.
    fraction: AtomicU64,
    /// One more than the score, or 0 until the solver gives one.
    score: AtomicU64,
    stop: OnceLock<Stop>,
    settled: AtomicBool,
    skipped: Mutex<Bounds>,
}

impl Search {
    pub(super) fn start(budget: Budget) -> Self {
        Self {
            deadline: budget.deadline(),
            budget,
            memory: Ledger::default(),
            steps: AtomicU64::new(0),
            fraction: AtomicU64::new(f64::NAN.to_bits()),
            score: AtomicU64::new(0),
            stop: OnceLock::new(),
            settled: AtomicBool::new(false),
            skipped: Mutex::new(Bounds::NONE),
        }
    }

    /// Charges `steps` of work, and says whether to go on. This touches shared memory and may
    /// read the clock, so a hot loop should use a [`meter`](Self::meter).
    pub fn step(&self, steps: u64) -> Result<(), Stopped> {
        let before = self.record(steps);
        let after = before.saturating_add(steps);
        if before / STEPS_BETWEEN_REPORTS != after / STEPS_BETWEEN_REPORTS {
            self.report();
        }
        if self.is_stopped() {
            Err(Stopped::SEARCH)
        } else if after > self.budget.steps {
            Err(self.halt(Stop::Steps))
        } else if self.budget.is_cancelled() {
            Err(self.halt(Stop::Cancelled))
        } else if self.deadline.is_some_and(|end| Instant::now() >= end) {
            Err(self.halt(Stop::Time))
        } else {
            Ok(())
        }
    }

    /// Whether a charge has been refused, on any thread.
    pub fn is_stopped(&self) -> bool {
        self.stop.get().is_some()
    }

    /// The steps charged so far.
    pub fn steps(&self) -> u64 {
        self.steps.load(Relaxed)
    }

    /// The steps that can still be charged, if they are limited.
    pub(crate) fn steps_left(&self) -> Option<u64> {
        (self.budget.steps < u64::MAX).then(|| self.budget.steps.saturating_sub(self.steps()))
    }

    /// The time until the search is stopped, if that is limited.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        Some(self.deadline?.saturating_duration_since(Instant::now()))
    }

    /// Declares that some cases were left out, which makes the search [`End::Bounded`]. `what`
    /// completes the sentence "It skipped ...". Saying the same thing twice adds nothing.
    pub fn skip(&self, what: impl Into<Cow<'static, str>>) {
        self.skip_as(Skip::Other, what);
    }

    /// As [`skip`](Self::skip), with a kind that a program can ask the [`Bounds`] for.
    pub fn skip_as(&self, kind: Skip, what: impl Into<Cow<'static, str>>) {
        let mut skipped = self.skipped.lock().unwrap_or_else(PoisonError::into_inner);
        skipped.add(kind, what.into());
    }

    /// Declares that the result is complete although a charge was refused, as when one thread
    /// meets the time limit just as another finds the answer. Only the outermost solver can know.
    pub(crate) fn settle(&self) {
        self.settled.store(true, Relaxed);
    }

    /// Tells the listener that about this share of the work, from 0 to 1, is done.
    pub fn progress(&self, fraction: f64) {
        if self.budget.on_progress.is_some() {
            self.fraction
                .store(fraction.clamp(0.0, 1.0).to_bits(), Relaxed);
            self.report();
        }
    }

    /// Tells the listener how good the best answer so far is.
    pub fn report_score(&self, score: u64) {
        self.score.store(score.saturating_add(1), Relaxed);
        self.report();
    }

    /// Runs `work` as a search of its own on one thread, which is stopped after `steps` without
    /// stopping this one. It has what is left of this one's limits, and its steps count here too,
    /// so the next charge tells whether this search may go on.
    pub(crate) fn attempt<T>(&self, steps: u64, work: impl FnOnce(&Self) -> T) -> Outcome<T> {
        let budget = Budget {
            time: None,
            on_progress: None,
            ..self.budget.clone()
        };
        let steps = steps.min(budget.steps.saturating_sub(self.steps()));
        let inner = Self {
            deadline: self.deadline,
            ..Self::start(budget.steps(steps).threads(1).memory(self.memory_left()))
        };
        let found = work(&inner);
        self.record(inner.steps());
        inner.conclude(found)
    }

    fn report(&self) {
        if let Some(listener) = &self.budget.on_progress {
            let fraction = f64::from_bits(self.fraction.load(Relaxed));
            let fraction = (!fraction.is_nan()).then_some(fraction);
            listener(&Progress {
                steps: self.steps(),
                fraction,
                score: self.score.load(Relaxed).checked_sub(1),
            });
        }
    }

    /// Counts work that is already done, and returns the count before it.
    pub(super) fn record(&self, steps: u64) -> u64 {
        self.steps.fetch_add(steps, Relaxed)
    }

    /// The first reason to stop is the one that is reported.
    pub(super) fn halt(&self, why: Stop) -> Stopped {
        self.stop.get_or_init(|| why);
        Stopped::SEARCH
    }

    pub(super) fn conclude<T>(self, found: T) -> Outcome<T> {
        let stats = Stats {
            steps: self.steps(),
            peak_memory: self.memory.peak(),
        };
        let skipped = self
            .skipped
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        let end = match self.stop.into_inner() {
            Some(why) if !self.settled.into_inner() => End::Stopped(why),
            _ if skipped == Bounds::NONE => End::Exhaustive,
            _ => End::Bounded(skipped),
        };
        Outcome { found, end, stats }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spin(cx: &Search) {
        while cx.step(1).is_ok() {}
    }

    #[test]
    fn a_stop_outranks_a_skip_unless_the_result_is_settled() {
        let work = |cx: &Search| {
            ["roots", "big values", "roots"]
                .into_iter()
                .for_each(|what| cx.skip(what));
            spin(cx);
        };
        let budget = Budget::default().steps(10);
        assert_eq!(budget.run(work).finished(), Err(Stop::Steps));
        let settled = budget.run(|cx| {
            work(cx);
            cx.settle();
        });
        assert_eq!(
            settled.end.to_string(),
            "bounded: it skipped big values; roots"
        );
    }

    #[test]
    fn an_attempt_has_its_own_steps_within_the_outer_limits() {
        let outer = Budget::default().run(|cx| cx.attempt(10, spin).end);
        assert_eq!(outer.found, End::Stopped(Stop::Steps));
        assert_eq!((outer.end, outer.stats.steps), (End::Exhaustive, 11));

        let late = Budget::default().time(std::time::Duration::ZERO);
        let inner = late.run(|cx| cx.attempt(u64::MAX, spin).end).found;
        assert_eq!(inner, End::Stopped(Stop::Time));
    }
}
