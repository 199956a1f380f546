//! The kernel.
//! The formula for the kernel's time has measured coefficients too, and stands in `kernel/runs.rs`.

/// A tree with fewer paths is done by the backtracker before a kernel is ready. Measured.
pub const WORTH_KERNEL: f64 = 3e4;
/// With this many solutions for each prefix, a kernel would rule none out. Judgement.
pub const DENSE: f64 = 100.0;
/// The most address space that a kernel takes for buckets before it needs them. Judgement.
pub const ROOM_AT_ONCE: usize = 1 << 28;
/// The most buckets of one run. Judgement.
pub const MOST_KEYS: f64 = 65_536.0;
/// The most buckets in a run of several cells. More do not stay in the cache. Measured.
pub const USEFUL_KEYS: f64 = 16_384.0;
/// The most moves in an average bucket. Judgement.
pub const MOST_MOVES: f64 = 20_000.0;
/// The most cells that the look-ahead looks at. How it was chosen is not known.
pub const MOST_CELLS_AHEAD: usize = 5;
/// The same among triangles. Measured on five framed boards, which it made up to a fifth faster
/// than five cells did.
pub const MOST_TRIANGLES_AHEAD: usize = 8;
/// The paths in a usual batch, after which all buckets are emptied. Judgement.
pub const PATHS_BETWEEN_FLUSHES: f64 = 1e10;
