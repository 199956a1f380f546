//! Counting. All by judgement.

/// The first batch of a count is only short enough to show progress.
pub const FIRST_BATCH: f64 = 4e8;
/// Where it is saved it is shorter, so that even a brief run gets somewhere.
pub const FIRST_SAVED_BATCH: f64 = 1e7;
/// The batches that a kernel is laid out for.
pub const USUAL_BATCH: f64 = 2e9;
/// The steps, some 50 ms of them, that a thread may take after a stop to end a plan or a batch
/// that would otherwise be lost.
pub const GRACE: u64 = 1 << 24;
/// The search that a join falls back on for lack of memory may be this many times slower.
pub const SLOWEST_FALLBACK: f64 = 1000.0;
/// It may always take this long, which is a minute.
pub const LEAST_FALLBACK: f64 = 6e10;
