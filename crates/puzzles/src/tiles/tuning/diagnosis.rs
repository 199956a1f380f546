//! Looking for a mistake in a puzzle. All by judgement, unless it says otherwise.

use std::time::Duration;

/// With this much time for the diagnosis, a command answers a small puzzle within a second.
pub const TIME: Duration = Duration::from_millis(800);
/// The steps that a reading or a change gets for a search of its own, round by round.
pub const ROUNDS: [u64; 4] = [1 << 14, 1 << 17, 1 << 20, 1 << 24];
/// The likeliest changes are this many rounds ahead of the others.
pub const LEAD_ROUNDS: usize = 2;
/// The most tiles that a search for near misses may be expected to lay: one that only helps to rank,
/// one that is tried before anything else, and any. Measured on 5x5 boards: a tile takes 5 ns, and
/// past 10^8 the estimate is several times too high.
pub const OPTIONAL_COST: f64 = 5e6;
pub const QUICK_COST: f64 = 1e8;
pub const MOST_COST: f64 = 1e10;
/// So few changes are sooner tried one by one, in the kernel, than by a long search for them all.
pub const FEW_CHANGES: usize = 100;
/// That search gives up after this many times the tiles that it was expected to lay.
pub const OVERRUN: f64 = 8.0;
/// Past this cost it is cut into so many jobs, whatever the threads. A prime spreads the turns.
pub const SHARED_COST: f64 = 1e7;
pub const JOBS: usize = 17;
/// The partial boards that it moves at a time.
pub const BATCH: usize = 256;
/// Noting a cure counts as laying this many tiles.
pub const STEPS_PER_CURE: u64 = 8;
/// An order of cells gets a try at improving it for each so many tiles that it would lay, up to
/// a limit, and none if it lays this many times too many. Measured on 5x5: the best order is
/// within 12% of what 60,000 tries of annealing find.
pub const COST_PER_TRY: f64 = 30_000.0;
pub const MOST_TRIES: u32 = 500;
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
/// The steps in which `check` looks for the best turns of placed tiles, about a tenth of a second.
pub const STEPS_FOR_TURNS: u64 = 20_000_000;
