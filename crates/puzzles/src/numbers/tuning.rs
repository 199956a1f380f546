//! The tuning constants of the numbers engine, and how each was chosen.
//!
//! Work is counted in steps. One step is about one exact operation on short numbers, 10 ns. None of
//! these constants can make an answer wrong or a proof false: they decide how long a search takes,
//! and how far a bounded one goes.

// What a search promises.

/// Up to this many numbers, the simplest answer with `+ - * /` is proved whatever that takes.
pub(super) const SMALL_HAND: usize = 7;

/// Each step of effort allows this many times the work. About what one more number costs.
pub(super) const EFFORT_FACTOR: f64 = 10.0;

/// The steps for proving the simplest answers of a class: with binary operations and `neg`, and with
/// chains, where a proof seldom succeeds. By judgement, so that neither is felt at a terminal.
pub(super) const PROOF_WORK: (f64, f64) = (2e7, 1e6);

/// The longest chain in a proof, with `neg` as a link. By judgement.
pub(super) const PROOF_DEPTH: u8 = 3;

/// The steps for finding simpler answers where they cannot be proved. By judgement.
pub(super) const POLISH: Polish = Polish {
    total: 1e6,
    least: 300.0,
    most: 2e4,
};

pub(super) struct Polish {
    /// For all targets of a class together.
    pub total: f64,
    /// For each target.
    pub least: f64,
    pub most: f64,
}

/// The steps for the nearest values before the search settles for near ones. By judgement: a few
/// seconds, which covers seven numbers.
pub(super) const CLOSEST_WORK: f64 = 3e8;

/// The steps that are still spent after a stop, to hand out what has been found. A few milliseconds.
pub(super) const AFTER_A_STOP: u64 = 500_000;

// Chains of unary operations.

/// The longest chain at the least effort. Three nines need 5 to reach 93 of 0 to 100.
pub(super) const DEEPEST: u8 = 5;

/// Rounds up to this depth are tried even if an earlier one took too long. By judgement.
pub(super) const USUAL_DEPTH: u8 = 2;

/// The longest chain that is tried for the sake of a preference of the year game.
pub(super) const PREFERRED_DEPTH: u8 = 4;

/// The steps that a round may take for one target, by its depth. The last goes for all that are
/// deeper. By judgement: the deep rounds find few answers for their price.
pub(super) const ROUND_WORK: [f64; 5] = [1e9, 1e9, 3e8, 3e7, 4e6];

/// The steps that a round may spend on the targets of a range that it fails to reach.
pub(super) const RANGE_WORK: f64 = 3e8;

/// The most bits of a fraction, and of the coefficient of a root, in a search with chains. The first
/// is what two machine words hold; the origin of the second is not known.
pub(super) const WORD_BITS: u64 = 62;
pub(super) const ROOT_BITS: u64 = 40;

/// Numbers and targets of more bits than this widen those limits. By judgement.
pub(super) const USUAL_BITS: u64 = 24;

// The fewest copies.

/// The same for the limits of records.
pub(super) const RECORD_TARGET_BITS: u64 = 11;

/// The chains in records are as long as leaves one digit with at most this many values.
pub(super) const VALUES_OF_A_DIGIT: usize = 20;

/// The forecast of the targets that the next count of copies will leave: the share that the last
/// count left, to this `power`. A layer is stored for them if it costs at most `stake` times the
/// present count. Fitted to 1..2000 for each digit.
pub(super) const LOOK_AHEAD: LookAhead = LookAhead {
    power: 9,
    stake: 2.5,
};

pub(super) struct LookAhead {
    pub power: u32,
    pub stake: f64,
}

// The pass in whole numbers.

/// On a large hand it keeps the values up to so many times the last target, and at least up to the
/// second figure. That is every value of 1 to 9, and of 1 to 10 for their first gap.
pub(super) const WHOLE_CAP: (u64, u64) = (16, 1 << 20);

/// The pairs that it may combine for a proof, which covers nine small numbers, and for each target,
/// which is about what the backward search spends on an easy one.
pub(super) const WHOLE_PAIRS: f64 = 2e7;
pub(super) const WHOLE_PAIRS_PER_TARGET: f64 = 2000.0;

/// So many of its pairs take a step, and so many take as long as working back from one target with
/// one operand. From the times of nine numbers.
pub(super) const PAIRS_IN_A_STEP: u64 = 3;
pub(super) const LOOK_UP_IN_PAIRS: usize = 32;

/// The steps for one target in whole numbers with every operation, before fractions are tried. By
/// judgement.
pub(super) const NATURAL_WORK: f64 = 4e5;

// The plan's estimates, in steps. They are rough ratios of measured times.

/// A table however small, and a goal however few its operands.
pub(super) const TABLE_OVERHEAD: f64 = 40.0;
pub(super) const GOAL_OVERHEAD: f64 = 15.0;

/// Offering a value to a table.
pub(super) const STORED_OFFER: f64 = 2.5;

/// An operation that is only estimated in floating point.
pub(super) const SCREENED_STEP: f64 = 0.25;

/// A pair of residues with its five look-ups.
pub(super) const CENTRE_PAIR: f64 = 0.5;

/// The share of the operands that are sought further, with any steps and with natural ones. The
/// others are out of bounds or known to fail.
pub(super) const PURSUED_SHARE: [f64; 2] = [0.45, 0.3];

/// Finding the neighbours of a value takes as long as this many screened look-ups.
pub(super) const NEAREST_LOOK_UP: usize = 30;

/// A backward search of more steps than this is no way around the memory limit. By judgement.
pub(super) const HOPELESS: f64 = 2e10;

/// Before work of more steps than this, a search back from the targets is tried for a share of them,
/// unless that leaves fewer steps for each than could find anything. By judgement.
pub(super) const WORTH_A_TRIAL: f64 = 60_000.0;
pub(super) const TRIAL_SHARE: f64 = 1.0 / 8.0;
pub(super) const SHORTEST_TRIAL: f64 = 200.0;

// Threads, memory and limits. All by judgement.

/// Fewer steps than this are not worth waking a second thread for.
pub(super) const SHARED_WORK: f64 = 40_000.0;

/// Fewer steps than this are over before anyone could follow their progress.
pub(super) const REPORTED_WORK: f64 = 1e7;

/// So few targets, each of so many steps, are sought one after another on all threads.
pub(super) const WORTH_A_RACE: (usize, f64) = (16, 2e6);

/// What an operation that is not one of the four fours' is charged, so that the clock is read every
/// 64 calls of one that may be slow.
pub(super) const FOREIGN_STEP: u64 = 16;

/// A backward search forgets the goals that it has settled when it has this many.
pub(super) const MOST_REMEMBERED: usize = 900_000;

/// The most bytes in each cache of a batch.
pub(super) const CACHE_BYTES: usize = 64 << 20;

/// A listing in a batch stores the parts of up to this many numbers.
pub(super) const SHARED_HEIGHT: usize = 3;

// Checking, rating and dealing.

/// The most steps that one check may take. By judgement: 150 operations on the longest numbers.
pub(super) const MOST_CHECK_WORK: u64 = 1 << 29;

/// The factors by which a step is more or less readily noticed than `0 + 0`. The first six were
/// fitted to the share of players who solved each of 681 hands of the 24 game at 4nums.com.
pub(super) mod ease {
    pub const DIVISION: f64 = 0.58;
    pub const EQUAL_OPERANDS: f64 = 1.8;
    pub const BIT_OF_SHORTER_OPERAND: f64 = 0.82;
    pub const BIT_OF_RESULT: f64 = 0.76;
    pub const FRACTION: f64 = 0.055;
    pub const NEGATIVE: f64 = 0.2;
    /// Over its cost, for an operation besides `+ - * /`. By judgement.
    pub const OTHER_OPERATION: f64 = 1.0;
    /// For writing digits together, or with a point. By judgement.
    pub const SPELLING: f64 = 0.5;
}

/// The most numbers for which all ways are summed. By judgement, for a rating within milliseconds.
pub(super) const RATED_EXACTLY: usize = 6;

/// A larger hand is rated from this many samples, each with this many numbers left. Five puzzles
/// of seven and eight numbers came within one point of their exact sums.
pub(super) const RATING_SAMPLES: usize = 128;
pub(super) const SAMPLED_DOWN_TO: usize = 5;

/// Under rules beyond `+ - * /`, a rating keeps only the likeliest values of each part of a hand,
/// about this many in all. By judgement, for a rating within milliseconds.
pub(super) const RATED_VALUES: usize = 1024;

/// A dealt hand with more numbers gets any answer, since the simplest would take far longer.
pub(super) const DEALT_SIMPLEST_UP_TO: usize = 7;

/// A dealer turns to a pool once it draws more hands in vain than this for each puzzle. By
/// judgement: all the targets of a hand cost about as much to find as four single ones.
pub(super) const MISSES_PER_PUZZLE: u64 = 4;

/// The hands in a pool. A target that none of them reaches is not dealt from it, so more hands give
/// more even targets. By judgement, for a pool within about a second.
pub(super) fn pool_size(numbers: usize, has_screen: bool, is_basic: bool) -> u64 {
    match numbers {
        _ if has_screen => 8192,
        ..=4 if is_basic => 2048,
        5 if is_basic => 512,
        6 if is_basic => 128,
        ..=4 => 32,
        _ => 4,
    }
}

/// A dealer gives up after this many hands with no new puzzle. By judgement.
pub(super) fn deal_patience(numbers: usize, has_screen: bool) -> u64 {
    match numbers {
        _ if has_screen => 600_000,
        ..=6 => 20_000,
        _ => 200,
    }
}

/// The most hands that are listed before new puzzles have become rare, which bounds the memory.
pub(super) const MOST_LISTED_EARLY: u64 = 500_000;

/// The most puzzles that are solved side by side. Enough to keep all threads busy.
pub(super) const LARGEST_DEAL_ROUND: usize = 1024;

/// After this many bounded searches in a row, a deal gives up on puzzles with no answer. By judgement.
pub(super) const MOST_UNPROVED: usize = 20;

/// The puzzles that set the bounds between levels. With 900, a level's share is off by about 1.6 of
/// its 33 points; large hands take longer, and 150 give 4 points.
pub(super) fn level_sample(numbers: usize) -> usize {
    if numbers <= 5 { 900 } else { 150 }
}
