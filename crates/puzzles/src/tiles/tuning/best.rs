//! The schedule of the search for a best board. Work is counted in partial boards. All by judgement,
//! unless it says otherwise.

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
/// The last beam takes up to this many times the work of the widest, by being wider early on.
pub const STRETCH: f64 = 1.5;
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
/// The rows of the heads that are tried. Measured on 16x16 boards: 2 to 4 are the best. On
/// MacMahon's squares, which are 4 wide, a beam with a head of 3 runs out of tiles for the frame.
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

/// The work of the restarts as a share of the round's: usually, and while no beam has bettered the
/// first board.
pub const RESTARTS: f64 = 0.1;
pub const RESTARTS_OF_START: f64 = 1.0;
/// The same once the beams fill the memory. In 20 runs on Eternity II with 5 MB, new beams then
/// gained 11 edges and restarts 5, in 0.7 times the steps.
pub const RESTARTS_WHEN_FULL: f64 = 0.4;
/// The cells of a restart, and the highest percentage of the board's.
pub const SMALLEST_RESTART: usize = 16;
pub const LARGEST_RESTART: usize = 256;
pub const RESTART_SHARE: usize = 60;
/// The views in which a restart of the last cells looks for the most mismatches.
pub const RESTART_VIEWS: usize = 5;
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
