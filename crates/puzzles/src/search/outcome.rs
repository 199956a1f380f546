//! What a search found, and what may be concluded from it.

use std::borrow::Cow;
use std::fmt;

/// What a search found, with how it ended. Only [`End::Exhaustive`] makes an absence a proof.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[must_use]
pub struct Outcome<T> {
    /// How the search ended.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub end: End,
    /// The result, which is partial if the search was stopped.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub found: T,
    /// What it cost.
    #[cfg_attr(feature = "serde", serde(skip))]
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

/// The fields `search` and, unless the search was exhaustive, `reason`.
#[cfg(feature = "serde")]
impl serde::Serialize for End {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("search", self.name())?;
        match self {
            Self::Exhaustive => {}
            Self::Bounded(bounds) => {
                fields.serialize_entry("reason", &format_args!("it skipped {bounds}"))?;
            }
            Self::Stopped(why) => fields.serialize_entry("reason", &format_args!("{why}"))?,
        }
        fields.end()
    }
}

/// A kind of case that a search can leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Skip {
    /// Values past a bound on their size.
    TooLarge,
    /// Values that cannot be held exactly.
    Unrepresentable,
    /// Cases that a longer search would reach.
    Effort,
    /// Results after those that were asked for.
    FurtherResults,
    /// The work of the other shards.
    OtherShards,
    /// Anything else.
    Other,
}

/// What a bounded search skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds(Vec<(Cow<'static, str>, Skip)>);

impl Bounds {
    pub(super) const NONE: Self = Self(Vec::new());

    /// The list stays sorted, so that it does not depend on which thread came first.
    pub(super) fn add(&mut self, kind: Skip, what: Cow<'static, str>) {
        let entry = (what, kind);
        if let Err(place) = self.0.binary_search(&entry) {
            self.0.insert(place, entry);
        }
    }

    /// All that was skipped, in words, in alphabetical order.
    pub fn skipped(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(what, _)| &**what)
    }

    /// Whether cases of this kind were skipped.
    pub fn contains(&self, kind: Skip) -> bool {
        self.0.iter().any(|&(_, skipped)| skipped == kind)
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.skipped()).join("; "))
    }
}

/// Why a search was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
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
