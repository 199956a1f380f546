//! What a search may spend, and who hears of its progress.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use super::threads::Threads;
use super::{Outcome, Search, Stats};

type Listener<T> = Option<Arc<dyn Fn(&T) + Send + Sync>>;

/// The limits of a search. The default has all cores, [`Budget::DEFAULT_MEMORY`] and no other
/// limit. A budget is not used up: each search that it is given to starts afresh.
///
/// ```
/// use std::time::Duration;
///
/// let budget = puzzles::Budget::default()
///     .time(Duration::from_secs(10))
///     .memory(500 << 20)
///     .threads(2);
/// ```
#[derive(Clone)]
#[must_use]
pub struct Budget {
    pub(super) time: Option<Duration>,
    /// When the time began to count, if that is not the start of each search.
    pub(super) clock_start: Option<Instant>,
    pub(super) memory: usize,
    pub(super) steps: u64,
    pub(super) threads: Threads,
    pub(super) cancel: Option<Cancel>,
    pub(super) on_progress: Listener<Progress>,
    pub(super) on_end: Listener<Stats>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            time: None,
            clock_start: None,
            memory: Self::DEFAULT_MEMORY,
            steps: u64::MAX,
            threads: Threads::default(),
            cancel: None,
            on_progress: None,
            on_end: None,
        }
    }
}

impl Budget {
    /// The memory limit of a default budget, 2 GB, so that no search gets its host killed.
    pub const DEFAULT_MEMORY: usize = 2_000_000_000;

    /// The most threads that a search will use.
    pub const MAX_THREADS: usize = 1024;

    /// Stops the search after this much wall-clock time.
    pub fn time(self, limit: Duration) -> Self {
        Self {
            time: Some(limit),
            ..self
        }
    }

    /// Counts the time from now, so that all searches that are given this budget share one time
    /// limit. If the clock already runs, it goes on.
    pub fn start_clock(self) -> Self {
        Self {
            clock_start: self.clock_start.or_else(|| Some(Instant::now())),
            ..self
        }
    }

    /// When a search that starts now must stop.
    pub(super) fn deadline(&self) -> Option<Instant> {
        let limit = self.time?;
        self.clock_start
            .unwrap_or_else(Instant::now)
            .checked_add(limit)
    }

    /// The time that a search would have if it started now.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        Some(self.deadline()?.saturating_duration_since(Instant::now()))
    }

    /// The same budget for a search that starts now and takes `limit` at most.
    pub(crate) fn time_at_most(self, limit: Duration) -> Self {
        Self {
            time: Some(self.time_left().map_or(limit, |left| left.min(limit))),
            clock_start: None,
            ..self
        }
    }

    /// Stops the search when its tables would need more than this many bytes.
    pub fn memory(self, bytes: usize) -> Self {
        Self {
            memory: bytes,
            ..self
        }
    }

    /// Stops the search after about this many steps, each a few nanoseconds of work. On one
    /// thread the search stops at the same point in every run, which suits tests.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Uses this many threads. For 0, the default, it uses the rayon pool that the caller is in, or
    /// else all cores. Without the feature `threads`, or where none can start, there is one.
    pub fn threads(self, count: usize) -> Self {
        Self {
            threads: Threads::new(count.min(Self::MAX_THREADS)),
            ..self
        }
    }

    /// Stops the search when `token`, or a clone of it, is cancelled.
    pub fn cancel(self, token: Cancel) -> Self {
        Self {
            cancel: Some(token),
            ..self
        }
    }

    /// Calls `listener` now and then while the search runs, from any of its threads.
    pub fn on_progress(self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self {
            on_progress: Some(Arc::new(listener)),
            ..self
        }
    }

    /// Calls `listener` with the cost of each search when it ends.
    pub fn on_end(self, listener: impl Fn(&Stats) + Send + Sync + 'static) -> Self {
        Self {
            on_end: Some(Arc::new(listener)),
            ..self
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.count()
    }

    /// Runs `work` as one search. This is [`Solver::solve`](super::Solver::solve) for a closure,
    /// which may stream its results or put several solvers under one limit.
    pub fn run<T>(&self, work: impl FnOnce(&Search) -> T) -> Outcome<T> {
        let cx = Search::start(self.clone());
        let found = work(&cx);
        let outcome = cx.conclude(found);
        if let Some(listener) = &self.on_end {
            listener(&outcome.stats);
        }
        outcome
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time", &self.time)
            .field("memory", &self.memory)
            .field("steps", &self.steps)
            .field("threads", &self.threads)
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}

/// Stops searches from another thread. Clones share one switch.
#[derive(Clone, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    ask: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Cancel {
    /// A token that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// A token that is also cancelled while `ask` says so. It is for a host with no other thread,
    /// such as a browser's worker. A search asks every few microseconds, so `ask` must be cheap.
    ///
    /// ```
    /// use puzzles::{Budget, Cancel, End, Stop};
    ///
    /// let outcome = Budget::default().cancel(Cancel::when(|| true)).run(|cx| cx.step(1));
    /// assert_eq!(outcome.end, End::Stopped(Stop::Cancelled));
    /// ```
    pub fn when(ask: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self {
            ask: Some(Arc::new(ask)),
            ..Self::default()
        }
    }

    /// Stops every search that has this token, now and later.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether searches with this token are to stop.
    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.ask.as_ref().is_some_and(|ask| ask())
    }
}

impl fmt::Debug for Cancel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cancel").field(&self.flag).finish()
    }
}

/// A token that is cancelled when the flag is set, as by a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self { flag, ask: None }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The steps taken so far.
    pub steps: u64,
    /// The estimated share of the work that is done, from 0 to 1, where the solver has one.
    pub fraction: Option<f64>,
    /// How good the best answer so far is, where the solver keeps improving one.
    pub score: Option<u64>,
}
