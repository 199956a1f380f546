//! How many prefixes a tree is dealt out in. All by judgement.

/// The paths below a usual prefix.
pub const PATHS_PER_PREFIX: f64 = 3e4;
/// A larger tree has more paths below each, so as to have no more prefixes than this.
pub const USUAL_PREFIXES: f64 = 3e6;
/// But it never has more than this, so that a batch can be short.
pub const MOST_PATHS_PER_PREFIX: f64 = 1e6;
/// With fewer, the backtracker would take long to list the prefixes.
pub const LEAST_PATHS_PER_PREFIX: f64 = 1e3;
/// A listing wants this many prefixes for each solution.
pub const PREFIXES_PER_SOLUTION: f64 = 100.0;
/// A small tree still has this many prefixes, for shards and threads to share.
pub const FEW_PREFIXES: f64 = 2e3;
/// That holds for as long as each has this many paths.
pub const SMALL_PATHS_PER_PREFIX: f64 = 50.0;
