//! Batches and threads. All by judgement.

/// A shorter part is not worth starting threads for.
pub const WORTH_THREADS: f64 = 5e5;
/// The steps that each thread should take in a batch, which is a second or two.
pub const BATCH_STEPS: f64 = 1e9;
/// About what one of them takes.
pub const STEP_NANOSECONDS: f64 = 1.5;
/// The most poses or codes that a batch holds for each thread.
pub const BATCH_DIGITS: usize = 1 << 21;
/// A batch that is not empty ends after this many steps of looking for units.
pub const LISTING_STEPS: u64 = 1 << 16;
/// It gets this many more for each unit that it may hold.
pub const LISTING_STEPS_PER_UNIT: u64 = 256;
