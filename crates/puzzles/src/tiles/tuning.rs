//! The constants of the tile engine, with how each was chosen. None can change a puzzle's count.
//!
//! - *Measured*: a time or a size that describes this code on an x86-64 server. The timings behind
//!   it were not kept, unless the constant names them.
//! - *Judgement*: a round number that no sweep is known to back.
//!
//! Times are estimates in nanoseconds of one core. A change to those in [`plan`], [`prefixes`], [`join`],
//! [`kernel`], [`symmetry`] or [`index`] can change how a count is split, so that new shards no
//! longer add up with stored ones. A test of stored shards shows that.

/// What the reader of typed files takes for enough evidence. These decide which puzzle a file is
/// taken for, and all are by judgement.
pub mod guess {
    /// Halves are guessed if one edge in this many is written as a half.
    pub const EDGES_FOR_A_HALF: usize = 3;
    /// Letter case is taken to be meant if one edge in this many has the rarer case.
    pub const EDGES_FOR_THE_RARER_CASE: usize = 5;
    /// Among fewer tiles a label can make a frame by chance, and `0` among fewer still.
    pub const TILES_FOR_A_FRAME: usize = 16;
    pub const TILES_FOR_A_FRAME_OF_0: usize = 9;
    /// In this many rows or fewer, a column of edges may count 1, 2, 3 by chance.
    pub const FEW_ROWS: usize = 4;
    /// A column of names may repeat one name in this many rows.
    pub const ROWS_FOR_A_REPEAT: usize = 10;
    /// How many tiles are tried in the cells of a link, to find which label each letter stands for.
    pub const LINK_TRIES: usize = 20_000_000;
}

pub mod handout {
    /// The drafts of a puzzle from pairs that are tried before giving up on a unique one. Judgement.
    pub const DRAFTS: usize = 2000;
    /// The most tiles and cells of a puzzle that is rated. Judgement.
    pub const MOST_RATED: usize = 64;
    /// The steps in which a puzzle's solutions must be counted for it to be rated. Judgement.
    pub const COUNT_STEPS: u64 = 30_000_000;
    /// The partial boards that are kept of each level for a rating. Nine cards seldom have more,
    /// so their rating is exact. Judgement.
    pub const SAMPLE: usize = 4000;
    /// The same for each of the many changes that are tried to make a puzzle harder. Judgement.
    pub const CLIMBING_SAMPLE: usize = 1000;
    /// The changes that are tried for each cell, and the steps that rating them may take. Judgement.
    pub const CHANGES_PER_CELL: usize = 200;
    pub const CLIMBING_STEPS: u64 = 300_000_000;
    /// A change is kept if it leaves this share of the largest search tree so far. Judgement.
    pub const STEP_DOWN: f64 = 0.8;
    /// A search tree this large is beyond a person, and slow to prove unique. Judgement.
    pub const HARD_ENOUGH: f64 = 2e7;
}

pub mod index {
    /// Beyond this many labels, they share rows, which keeps the index small. Judgement.
    pub const LABEL_ROWS: usize = 256;
    /// Rows of more words than this are mostly zero, and are skimmed instead of read. Judgement.
    pub const SHORT_ROW: usize = 32;
    /// The most ways to fill a cell, over all cells, that an encoding lists. Judgement.
    pub const MOST_FITS: usize = 1 << 19;
}

pub mod symmetry {
    /// The kinds that are tried as an anchor. A rectangle has this many corner tiles. Judgement.
    pub const ANCHORS: usize = 4;
    /// The most cells, up to symmetry, that an anchor may have to be tried in. Judgement.
    pub const MOST_CASES: usize = 4;
    /// The largest group whose terms are listed, which takes time quadratic in it. Judgement.
    pub const MOST_ELEMENTS: usize = 1024;
    /// The same with placed tiles, where the time can be exponential. Only a board that wraps has
    /// a larger group.
    pub const MOST_ELEMENTS_WITH_PINS: usize = 12;
}

pub mod backtrack {
    /// A guessed route gets about as long as planning takes, in steps. Measured.
    pub const TRIAL_STEPS: u64 = 1 << 16;
    /// On a large board it also gets enough to go over the cells this often. Judgement.
    pub const TRIAL_PASSES: u64 = 8;
}

/// All by judgement.
pub mod random {
    /// The tiles laid in a round, besides those that make up for a retreat.
    pub const ROUND: usize = 1000;
    /// What a path that reaches the goal counts as in a round, so that not too many are alike.
    pub const GOAL_COST: usize = ROUND / 32;
    /// The tiles taken back in the shortest retreat.
    pub const RETREAT: usize = 8;
    /// The rows at the end that are laid together.
    pub const LAST_ROWS: usize = 3;
}

pub mod plan {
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
}

/// How many prefixes a tree is dealt out in. All by judgement.
pub mod prefixes {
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
}

/// The formula for the kernel's time has measured coefficients too, and stands in `kernel/runs.rs`.
pub mod kernel {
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
}

pub mod join {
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
}

/// All by judgement.
pub mod work {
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
}

/// All by judgement.
pub mod count {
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
}

/// All by judgement, but for those that say otherwise.
pub mod listing {
    /// The first batch of a listing.
    pub const FIRST_BATCH: f64 = 2e6;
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
}

/// All by judgement.
pub mod estimate {
    /// The seconds for which the search itself is timed.
    pub const TIMED_SECONDS: f64 = 0.9;
    /// The time for the sample of the whole tree, and again for that of its prefixes.
    pub const SAMPLE_NANOSECONDS: f64 = 1e8;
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
}

/// All by judgement.
pub mod reuse {
    /// The steps for each cell and look of a window in the first round of a repair, and the radius
    /// of that round's largest window. Both double every other round.
    pub const REPAIR_EFFORT: u64 = 16;
    pub const REPAIR_RADIUS: usize = 4;
    /// The most steps for a count that tries to refute a map. Its memory grows with them.
    pub const MOST_COUNT_STEPS: u64 = 1 << 27;
    /// The rounds of a repair after which a board that wraps is filled by repeating a small one,
    /// the longest side of that, the steps that each size gets, and the windows that then stir it.
    pub const ROUNDS_BEFORE_REPEATING: usize = 4;
    pub const LONGEST_PERIOD: usize = 12;
    pub const PERIOD_STEPS: u64 = 1 << 21;
    pub const STIR_RADIUS: usize = 3;
}

/// All by judgement.
pub mod generate {
    /// How many boards are tried before giving up on a unique one.
    pub const ATTEMPTS: usize = 20_000;
    /// How many ways to fill any part of the board the default labels may leave.
    pub const PART_BOARDS: f64 = 1e6;
    /// With few labels, tiles that are reused make a small set that fills many boards.
    pub const LABELS_FOR_REUSE: usize = 2;
}

/// All by judgement.
pub mod diagnosis {
    /// The steps that a reading or a change gets for a search of its own, round by round.
    pub const ROUNDS: [u64; 4] = [1 << 14, 1 << 17, 1 << 20, 1 << 24];
    /// The most tiles that a search for near misses may be expected to lay, which is a second's
    /// worth or two, and the same for one that only helps to rank.
    pub const MOST_COST: f64 = 1e8;
    pub const OPTIONAL_COST: f64 = 5e6;
    /// An order of cells gets a try at improving it for each so many tiles that it would lay, up to
    /// a limit, and none if it lays this many times too many.
    pub const COST_PER_TRY: f64 = 4000.0;
    pub const MOST_TRIES: u32 = 2000;
    pub const HOPELESS: f64 = 8.0;
    /// Past these, changes are too many to try, and pairs of them say nothing of where to look.
    pub const MOST_CHANGES: usize = 20_000;
    pub const MOST_CURES: usize = 30_000;
    /// Tiles are named until they make up this much of the chance, or are this many.
    pub const ENOUGH_CHANCE: f64 = 0.95;
    pub const MOST_TILES: usize = 5;
    /// How much likelier a change must be to be named although it needs a second one.
    pub const ALONE_BONUS: f64 = 4.0;
    /// The most pairs of slips that are listed.
    pub const MOST_PAIRS: usize = 20;
}

/// All by judgement. They were not fitted to any set of puzzles.
pub mod odds {
    /// Of the mistakes in typing a set, the share of each kind, and how often one brings a second.
    pub const SWAPPED_HALF: f64 = 0.5;
    pub const OTHER_LABEL: f64 = 0.3;
    pub const MIRRORED: f64 = 0.2;
    pub const SECOND_MISTAKE: f64 = 0.1;
    /// How much likelier a label that meets nothing is to be wrong, and to stand for one like it.
    pub const LONE: f64 = 30.0;
    /// How many labels that meet nothing are looked up as misspellings.
    pub const MOST_RESPELT: usize = 8;
    /// How many earlier tiles a new pattern weighs as much as, and a wholly new tile.
    pub const NEW_PATTERN: f64 = 1.0;
    pub const NEW_TILE: f64 = 20.0;
}

/// The score and the machinery of one beam. Weights are in natural logarithms.
///
/// *Fitted* means by stochastic gradient descent over 4,800 pairs of beams of width 1,500, on
/// Eternity II and on generated framed boards of 14x14 and 16x16, and then smoothed. The optimum
/// is flat: the fit gained about a third of an edge over the weights that it started from.
pub mod beam {
    /// The values of a weight at each of [`CHOICES`], with straight lines between.
    pub type Curve = [f32; 5];
    /// How many poses are expected to fit a cell. It falls to 0 as the board fills.
    pub const CHOICES: Curve = [0.0, 0.4, 1.0, 1.8, 3.0];
    /// The weight of `ln(left!)`. Fitted.
    pub const LEFT: Curve = [1.55, 1.26, 1.1, 1.34, 1.6];
    /// The weight of `ln(spare!)`, for which counting gives a half. Fitted.
    pub const SPARE: Curve = [0.43, 0.52, 0.43, 0.26, 0.03];
    /// The price of an odd number of spare edges. Fitted.
    pub const ODD: Curve = [0.68, 0.42, 0.0, 0.0, 0.0];
    /// The price of a mismatch, beyond the choice that it opens. Fitted.
    pub const MISMATCH: Curve = [1.6, 3.0, 3.4, 3.8, 4.4];
    /// What a mismatch costs more for each factor of e by which the choice is past the last of
    /// [`CHOICES`]. Judgement.
    pub const NEEDLESS_MISMATCH: f32 = 3.0;
    /// The weight of the logarithm of a pile's copies. Counting gives 1.
    pub const COPIES: f32 = 1.0;
    /// A domain with no more cells than this, or than one in [`RARE_SHARE`], does not decide the
    /// choice. Judgement.
    pub const RARE_DOMAIN: usize = 4;
    pub const RARE_SHARE: usize = 64;
    /// The weight of a lookahead to the next cell. Fitted.
    pub const NEAR: Curve = [1.05, 1.1, 0.7, 0.7, 0.9];
    /// The logarithm of the beam's relative width. Fitted.
    pub const WIDTH: Curve = [1.1, 0.83, 0.0, -0.8, -1.25];
    /// The weight of a lookahead to a later cell. Fitted.
    pub const FAR: f32 = 0.9;
    /// What is added to a lookahead's count, since a mismatch is still a way on. Fitted.
    pub const NO_FIT: f32 = 0.095;
    /// These two flatten the factorials of small counts. Fitted.
    pub const LEFT_SHIFT: f32 = 1.1;
    pub const SPARE_SCALE: f32 = 4.3;
    /// The price of each edge that is wanted and not there. Fitted.
    pub const SHORTAGE: f32 = 1.1;
    /// The gain for laying two equal edges of one tile, which cannot meet each other. Fitted.
    pub const TWINS: f32 = 0.16;
    /// The most that a pile is favoured at random. Measured: 0.1 costs a quarter of an edge.
    pub const NOISE: f32 = 0.04;
    /// The price of laying an edge that the border needs. Judgement.
    pub const ROBBING_BORDER: f32 = 12.0;
    /// The price of each edge of an empty cell. Judgement.
    pub const BLANK_EDGE: f32 = 6.0;
    /// The fall in the choice after which the scores are brought up to date. Measured: four times
    /// as often gains nothing.
    pub const REWEIGH: f32 = 0.085;
    /// A board gets mismatches only if a gain of this many standard deviations above the mean
    /// would keep it. Fitted.
    pub const GAIN_DEVIATIONS: f64 = 2.0;
    /// What is added to that gain, divided by the moves that it was estimated from. Judgement.
    pub const GAIN_DOUBT: f64 = 4.0;
    /// In a merit, the logarithm of how many boards count as one with a mismatch less. Judgement.
    pub const MERIT_DECAY: f64 = 3.5;

    /// A sample of `n` boards has this many times the root of `n`. Judgement.
    pub const SAMPLE: usize = 6;
    /// A sample of more than one board in this many takes them all. Judgement.
    pub const LEAST_STRIDE: usize = 4;
    /// The most bytes in a page, which is about a first-level cache. Judgement.
    pub const PAGE_BYTES: usize = 48_000;
    /// The pages that a thread takes at a time. Each job leaves one page part empty. Judgement.
    pub const JOB_PAGES: usize = 24;
    /// The percentage of the memory left that a beam plans for. Judgement.
    pub const MEMORY_SHARE: usize = 85;
    /// The steps that making a board counts as, besides copying it. Judgement.
    pub const BOARD_STEPS: usize = 4;
    /// Among [`MANY_DOMAINS`], one of no more poses has no keys. Judgement.
    pub const SHORT_DOMAIN: usize = 12;
    pub const MANY_DOMAINS: usize = 100;
    /// An index may have this many keys, and [`KEYS_PER_POSE`] more for each pose. Judgement.
    pub const LEAST_KEYS: usize = 4096;
    pub const KEYS_PER_POSE: usize = 16;
    /// The longest index, where labels have several partners. Judgement.
    pub const MOST_LISTED: usize = 1 << 20;
    /// The most keys for which a lookahead keeps sets of piles. Judgement.
    pub const MOST_SETS: usize = 4096;
}

/// The schedule of the search for a best board. Work is counted in part boards. All by judgement,
/// unless it says otherwise.
pub mod best {
    /// The width of the first beam.
    pub const FIRST_WIDTH: f64 = 2.0;
    /// Each round has this many times the work of the last.
    pub const GROWTH: f64 = 4.0;
    /// A round takes all the work that is left if that is less than this many times its own.
    pub const LEAP: f64 = 20.0;
    /// The share of its work that the last beam leaves over, in case the machine slows down.
    pub const MARGIN: f64 = 0.03;
    /// How much of the pace at one cell is remembered at the next.
    pub const PACE_MEMORY: f64 = 0.95;
    /// The mean width of the widest beam, as a share of its width at the end.
    pub const FULLNESS: f64 = 0.6;
    /// The most cells for one beam. Only boards whose tiles are reused have more.
    pub const MOST_CELLS: usize = 10_000;

    /// A solution seems near with this many mismatches, or one in [`JOINTS_PER_MISMATCH`].
    pub const NEARLY_SOLVED: usize = 4;
    pub const JOINTS_PER_MISMATCH: usize = 64;
    /// The steps of exact search for each board of a round: usually, and while a solution seems
    /// near. A board takes about 20 steps.
    pub const EXACT_STEPS: f64 = 0.3;
    pub const HOPEFUL_STEPS: f64 = 30.0;
    /// The shortest exact search, which settles a small puzzle.
    pub const LEAST_EXACT_STEPS: u64 = 20_000;

    /// The work of the trials, as a share of the round's.
    pub const TRIALS: f64 = 0.06;
    /// A trial is this number squared times as wide as the trials are many.
    pub const TRIAL_WIDTH: f64 = 3.0;
    /// The trials that run side by side and are compared, and the most in a round.
    pub const BATCH: usize = 8;
    pub const MOST_TRIALS: usize = 128;
    /// Heads and tails grow by a row for each so many cells in a row.
    pub const BAND_UNIT: usize = 16;
    /// The rows of the heads that are tried. Measured on 16x16 boards: 2 to 4 are the best.
    pub const HEADS: [usize; 4] = [3, 2, 4, 1];
    /// The rows of the tails that are tried, above a quarter of a row's length, which gives the
    /// shortest rim. Measured on 16x16 boards: 4 or 5 rows are the best.
    pub const TAILS: [isize; 5] = [0, 1, -1, 2, -4];
    /// How many standard errors an option may be behind and still be tried.
    pub const DOUBT: f64 = 4.0;
    /// What the trials of earlier rounds count for.
    pub const FORGETTING: f64 = 0.4;
    /// A trial that finds no board counts as this many mismatches worse than the worst.
    pub const NO_BOARD: f64 = 2.0;

    /// The work of the restarts as a share of the round's: usually, and once wider beams are out
    /// of reach or of no use.
    pub const RESTARTS: f64 = 0.1;
    pub const STUCK_RESTARTS: f64 = 1.0;
    /// The cells of a restart, and the highest percentage of the board's.
    pub const SMALLEST_RESTART: usize = 16;
    pub const LARGEST_RESTART: usize = 256;
    pub const RESTART_SHARE: usize = 60;
    /// A board to start from first gets a small restart at each of so many mismatches, with this
    /// many cells and this width.
    pub const MENDED: usize = 200;
    pub const MENDED_CELLS: usize = 36;
    pub const MENDING_WIDTH: f64 = 40.0;
    /// A restart has the work of all halved once, or up to this many times.
    pub const RESTART_HALVINGS: u32 = 6;
    /// What a restart costs for each cell of the whole board, in steps and in boards.
    pub const RESTART_STEPS: u64 = 100;
    pub const RESTART_BOARDS: f64 = 10.0;
}
