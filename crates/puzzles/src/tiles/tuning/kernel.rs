//! The kernel.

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
/// A plan takes a full bucket to have this many states, whatever the processor. AVX2 has as many.
pub const PLANNED_STATES: usize = 256;
/// A plan leaves to the backtracker the first levels that are smaller than the tree divided by this.
/// Judgement.
pub const ROOT_DIVISOR: f64 = 1e6;

/// The nanoseconds in the estimate of a run's time. All were fitted to measurements.
pub mod time {
    /// Storing a state, besides one for each of its words. So many buckets make that twice as long.
    pub const STORE: f64 = 1.6;
    pub const KEYS_THAT_DOUBLE: f64 = 8000.0;
    /// Emptying a bucket, and what each word of a state and each alternative of the look-ahead add.
    pub const EXPAND: f64 = 60.0;
    pub const TRANSPOSE_WORD: f64 = 60.0;
    pub const ALTERNATIVE: f64 = 0.5;
    /// Testing a move against one row. It takes one for each cell, and the time of so many more.
    pub const TEST_ROW: f64 = 0.2;
    pub const ROWS_BESIDES_CELLS: f64 = 4.0;
    /// Making a bucket: for each of its bytes, and for each of its moves.
    pub const BUCKET_BYTE: f64 = 0.6;
    pub const LIST_MOVE: f64 = 20.0;
}
