//! What a search found, and what may be concluded from it.

use std::borrow::Cow;
use std::fmt;

/// What a search found, with how it ended. Only [`End::Exhaustive`] makes an absence a proof.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Outcome<T> {
    /// The result, which is partial if the search was stopped.
    pub found: T,
    /// How the search ended.
    pub end: End,
    /// What it cost.
    pub stats: Stats,
}

impl<T> Outcome<T> {
    /// The result, unless the search was stopped before its end.
    pub fn finished(self) -> Result<T, Stop> {
        match self.end {
            End::Stopped(why) => Err(why),
            End::Exhaustive | End::Bounded(_) => Ok(self.found),
        }
    }

    /// The same ending with another result.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        Outcome {
            found: change(self.found),
            end: self.end,
            stats: self.stats,
        }
    }
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// Nothing was skipped: what is missing is impossible, and counts are exact.
    Exhaustive,
    /// It ran to its end but skipped some cases: what is missing was not found.
    Bounded(Bounds),
    /// A limit or the user ended it: counts are lower bounds.
    Stopped(Stop),
}

impl End {
    /// `exhaustive`, `bounded` or `stopped`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Exhaustive => "exhaustive",
            Self::Bounded(_) => "bounded",
            Self::Stopped(_) => "stopped",
        }
    }

    /// Whether nothing was skipped.
    pub fn is_exhaustive(&self) -> bool {
        matches!(self, Self::Exhaustive)
    }

    /// Whether a limit or the user ended the search.
    pub fn is_stopped(&self) -> bool {
        matches!(self, Self::Stopped(_))
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exhaustive => f.write_str("exhaustive"),
            Self::Bounded(bounds) => write!(f, "bounded: it skipped {bounds}"),
            Self::Stopped(why) => write!(f, "stopped: {why}"),
        }
    }
}

/// What a bounded search skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds(pub(super) Vec<Cow<'static, str>>);

impl Bounds {
    /// Each kind of case that was skipped, in words, in alphabetical order.
    pub fn skipped(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|what| &**what)
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("; "))
    }
}

/// Why a search was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// See [`Budget::time`](super::Budget::time).
    #[error("the time limit was reached")]
    Time,
    /// See [`Budget::memory`](super::Budget::memory).
    #[error("the memory limit was reached")]
    Memory,
    /// See [`Budget::steps`](super::Budget::steps).
    #[error("the step limit was reached")]
    Steps,
    /// See [`Budget::cancel`](super::Budget::cancel).
    #[error("it was interrupted")]
    Cancelled,
}

/// What a search cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The steps that it took.
    pub steps: u64,
    /// The most bytes that it had reserved at one time.
    pub peak_memory: usize,
}

impl std::ops::AddAssign for Stats {
    /// Adds the cost of a search that ran after this one.
    fn add_assign(&mut self, later: Self) {
        self.steps += later.steps;
        self.peak_memory = self.peak_memory.max(later.peak_memory);
    }
}
