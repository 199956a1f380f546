//! Estimating a count. All by judgement.

/// The seconds for which the search itself is timed.
pub const TIMED_SECONDS: f64 = 0.9;
/// The time for the sample of the whole tree, and again for that of its prefixes.
pub const SAMPLE_NANOSECONDS: f64 = 1e8;
/// The least share of that time that one tree gets.
pub const LEAST_SAMPLE_SHARE: f64 = 0.1;
/// Each timed batch has up to this many times the prefixes of those before it.
pub const BATCH_GROWTH: usize = 6;
/// A part with a smaller share of the planned time keeps its plan's estimate.
pub const LEAST_SHARE: f64 = 0.01;
/// The most paths below an average prefix that is timed.
pub const MOST_BELOW: f64 = 1e6;
/// A tree is searched for this many steps however slow the machine is.
pub const LEAST_STEPS: u64 = 1 << 24;
/// The places at which a join is timed.
pub const JOIN_STARTS: u32 = 4;
/// The steps after which the timing of a join, or of a count of reused tiles, is given up.
pub const MOST_STEPS: u64 = 1 << 29;
