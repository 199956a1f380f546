//! Listing solutions. All by judgement, but for those that say otherwise.

/// The first batch of a listing.
pub const FIRST_BATCH: f64 = 2e6;
/// The same where all boards are wanted. Every batch ends with part-full buckets, which are slow.
pub const FIRST_BATCH_OF_ALL: f64 = 4e8;
/// The batches that a kernel is laid out for.
pub const USUAL_BATCH: f64 = 1e9;
/// The share of the time for the whole tree that random search may take.
pub const RANDOM_SHARE: f64 = 0.03;
/// What a step of random search takes. Measured.
pub const RANDOM_STEP_NANOSECONDS: f64 = 3.0;
/// The steps that random search gets before the kernel takes over.
pub const RANDOM_STEPS: f64 = 1e7;
/// A join this short is worth trying wherever random search has failed.
pub const SHORT_JOIN: f64 = 2e9;
/// The steps that making and checking a board count as, for each cell.
pub const CELL_STEPS: u64 = 16;
/// The most cells, over all boards that were found by chance, that are remembered.
pub const REMEMBERED_CELLS: usize = 1 << 20;
/// Prefixes with a solution are lengthened and sifted again while an average one has this many
/// paths below it. Measured: 15 and 200 do no better.
pub const WORTH_SIFTING: f64 = 50.0;
/// The most bytes of such prefixes that are sifted at a time.
pub const SIFTED_BYTES: usize = 1 << 25;
/// The steps that the threads take before they hand over what they have found.
pub const ROUND_STEPS: u64 = 1 << 17;
/// How long a chunk would take the kernel, which is some milliseconds of the backtracker.
pub const CHUNK_NANOSECONDS: f64 = 2e5;
/// A chunk waits when it holds this many poses.
pub const MOST_HELD: usize = 1 << 16;
