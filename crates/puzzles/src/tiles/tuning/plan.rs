//! The race between routes.

/// On a larger board the best guess is a square that grows from a corner. A wrong tile in a
/// spiral may not show until it meets the edge, and a long first row has too many ways to be
/// filled. Judgement.
pub const SMALL_BOARD: usize = 64;
/// What the backtracker takes for each path of a tree. Measured.
pub const BACKTRACKER_NANOSECONDS: f64 = 15.0;
/// About what the kernel takes. Measured.
pub const KERNEL_NANOSECONDS: f64 = 0.35;
/// What it takes to work out the kernel's time, for each cell. Measured.
pub const CUTTING_NANOSECONDS: f64 = 2000.0;
/// The same for each way to fill a cell. Measured.
pub const ENCODING_NANOSECONDS: f64 = 25.0;
/// The share of the expected time of the search that the race may take. Judgement.
pub const RACE_SHARE: f64 = 0.05;
/// The longest race. Judgement.
pub const LONGEST_RACE: f64 = 1.5e8;
/// The longest time for the first samples of all candidates. Judgement.
pub const LONGEST_ENTRY: f64 = 2e7;
/// The share of the race's time within which further candidates are entered: other views of the
/// likeliest pattern, and other patterns. Judgement.
pub const ENTRY_SHARES: [f64; 2] = [2.0, 0.2];
/// A candidate has been sampled enough after the race's time divided by this. Judgement.
pub const SAMPLES_IN_RACE: f64 = 5.0;
/// Before the join is weighed, the race runs as for a search this long. Judgement.
pub const FIRST_RACE_FOR: f64 = 3e8;
/// A shorter search than this is not worth a look at the join. Judgement.
pub const WORTH_JOIN: f64 = 5e6;
/// The paths in a level of the first sample. Judgement.
pub const FIRST_SAMPLE: usize = 64;
/// The paths in a level of the largest. Judgement.
pub const LARGEST_SAMPLE: usize = 4096;
/// On a very large board, the first sample is cut to about this time. Judgement.
pub const LONGEST_FIRST_SAMPLE: f64 = 1e7;
/// The paths a level that a sample of triangles or hexagons needs before it may win. With 64, a
/// framed hexagon of 54 triangles was estimated a thousand times too small.
pub const CREDIBLE_SAMPLE: f64 = 1000.0;
/// On a large board, that sample is cut to about this time. Judgement.
pub const LONGEST_CREDIBLE_SAMPLE: f64 = 3e6;
/// The most poses that a level of any sample holds, which bounds its memory. Judgement.
pub const SAMPLE_POSES: usize = 1 << 21;
/// A shorter sample is not worth waking other threads for. Judgement.
pub const SAMPLE_WORTH_THREADS: f64 = 1.5e5;
/// An estimate from `n` paths a level may well be too high by a factor of
/// `1 + SAMPLE_ERROR / sqrt(n)`. How it was chosen is not known.
pub const SAMPLE_ERROR: f64 = 12.0;
/// In a sample, what earlier cells of the same sort did counts for as much as this many paths.
/// That steadies a small sample, and carries on where all its paths have died. How it was
/// chosen is not known.
pub const PRIOR_PATHS: f64 = 6.0;
