//! The join. The constants of its blocks and cuts decide what a stored shard stands for, so a change
//! to one needs a new number for `Dealing::InBlocks`.

/// What the join takes for each entry of a layer. Measured.
pub const ENTRY_NANOSECONDS: f64 = 5.0;
/// What it takes for each cut. Measured.
pub const CUT_NANOSECONDS: f64 = 1000.0;
/// A layer with many more entries may not fit in the default memory, so it counts as slower.
/// Judgement.
pub const LARGE_LAYER: f64 = 2e7;
/// The estimate of a layer is an upper bound, but seldom by a larger factor. Judgement.
pub const MOST_LAYER_EXCESS: f64 = 30.0;
/// The paths in a level of the sample of a half. Judgement.
pub const SAMPLE: usize = 256;
/// The most cuts, times their symmetries, that are gone through only to count them. Judgement.
pub const COUNTED_CUTS: u64 = 1 << 20;
/// A shard starts each of its blocks of cuts from nothing, so they should be this long. Judgement.
pub const SHORTEST_BLOCK: u64 = 64;
/// Cuts differ in their work, so a shard should have this many blocks. Judgement.
pub const BLOCKS_PER_SHARD: u64 = 16;
/// How near the work of the largest block comes to the least possible. Judgement.
pub const BLOCK_TOLERANCE: f64 = 0.001;
/// The most blocks over all shards, which bounds the memory of their list. Judgement.
pub const MOST_BLOCKS: u64 = 1 << 20;
/// The most choices of labels on a cut. Merely listing more would take an hour. Judgement.
pub const MOST_CUTS: f64 = 1e12;
/// With more labels than this, no swaps of them are looked for. Seven have 5,040.
/// Judgement.
pub const MOST_SWAPPED_LABELS: usize = 7;
/// Cuts that follow one another share layers, so long jobs save work, but short ones end more
/// evenly. Each thread takes about this many of a batch. Judgement.
pub const JOBS_PER_THREAD: usize = 16;
