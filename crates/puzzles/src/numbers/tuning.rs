//! The tuning constants of the numbers engine, and how each was chosen.
//!
//! Work is counted in ticks of a meter, which a `Budget` limits as its steps. One is about an exact
//! operation on short numbers, 10 ns. No constant of the search can make an answer wrong or a proof
//! false: they decide how long a search takes, and how far a bounded one goes.

// What a search promises.

/// Up to this many numbers, the simplest answer with `+ - * /` is proved whatever that takes.
pub(super) const SMALL_HAND: usize = 7;

/// Each level of effort allows this many times the work. About what one more number costs.
pub(super) const EFFORT_FACTOR: f64 = 10.0;

/// The ticks for proving the simplest answers of a class: with binary operations and `neg`, and with
/// chains, where a proof seldom succeeds. By judgement, so that neither is felt at a terminal.
pub(super) const PROOF_WORK: f64 = 2e7;
pub(super) const PROOF_WORK_WITH_CHAINS: f64 = 1e6;

/// The longest chain in a proof, with `neg` as a link. By judgement.
pub(super) const PROOF_DEPTH: u8 = 3;

/// The ticks for finding simpler answers where they cannot be proved. By judgement.
pub(super) const IMPROVEMENT_WORK: ImprovementWork = ImprovementWork {
    total: 5e5,
    least: 200.0,
    most: 2e4,
};

pub(super) struct ImprovementWork {
    /// For all targets of a class together.
    pub total: f64,
    /// For each target.
    pub least: f64,
    pub most: f64,
}

/// The ticks for a sweep that finds the nearest values: with `+ - * /`, where that is a proof, and
/// with other operations. By judgement: a few seconds, which covers seven numbers.
pub(super) const CLOSEST_WORK: f64 = 3e8;
pub(super) const CLOSEST_WORK_UNPROVED: f64 = 4e7;

/// The ticks that are still spent after a stop, to hand out what has been found. A few milliseconds.
pub(super) const AFTER_A_STOP: u64 = 500_000;

// Chains of unary operations.

/// The longest chain at the least effort. Three nines need 5 to reach 93 of 0 to 100.
pub(super) const DEEPEST: u8 = 5;

/// Rounds up to this depth are tried even if an earlier one took too long. By judgement.
pub(super) const USUAL_DEPTH: u8 = 2;

/// The longest chain that is tried for the sake of a preference of the year game. By judgement.
pub(super) const PREFERRED_DEPTH: u8 = 4;

/// The effort of a round, by its depth. The last goes for all that are deeper. By judgement, except
/// that a deep round is complete or not run: a range pays for a partial search once for each target,
/// and depth 5 finds 1 of the 4,721 targets up to 10,000 that four fours miss at depth 4.
pub(super) const ROUNDS: [Round; 5] = [
    Round::new(1e9, 2.5e8, 1e9),
    Round::new(1e9, 2.5e8, 1e9),
    Round::new(3e8, 7.5e7, 3e8),
    Round::new(3e7, 7.5e6, 3e8),
    Round::new(4e6, 0.0, 5e7),
];

/// In ticks. `Effort` says what each is.
pub(super) struct Round {
    pub complete: f64,
    pub partial: f64,
    pub pooled: f64,
}

impl Round {
    const fn new(complete: f64, partial: f64, pooled: f64) -> Self {
        Self {
            complete,
            partial,
            pooled,
        }
    }
}

/// The most bits of a fraction, and of the coefficient of a root, in a search with chains. The first
/// is what two machine words hold; the origin of the second is not known.
pub(super) const WORD_BITS: u64 = 62;
pub(super) const ROOT_BITS: u64 = 40;

/// Numbers and targets of more bits than this widen those limits. By judgement.
pub(super) const USUAL_BITS: u64 = 24;

// The fewest copies.

/// The limits on the values that a count of copies makes, as straight lines. They were drawn through
/// limits that had been fitted to the records up to 2000, and with the two kinds of root below match all up to 5000.
pub(super) const RECORDS: Records = Records {
    chain: Falling::new(20, 3, 1),
    integer_bits: Falling::new(56, 4, 28),
    fraction_bits: Falling::new(38, 2, 16),
    root_weight: Falling::new(18, 3, 3),
    common_root_bits: Falling::new(57, 6, 20),
    rare_root_bits: Falling::new(40, 8, 0),
    multiple_weight: 6,
    makes_any_root: 2,
};

pub(super) struct Records {
    pub chain: Falling,
    pub integer_bits: Falling,
    pub fraction_bits: Falling,
    pub root_weight: Falling,
    pub common_root_bits: Falling,
    pub rare_root_bits: Falling,
    /// The heaviest root that a target may be multiplied by: the eighth root of two primes, such as
    /// `sqrt(sqrt(sqrt(3!)))`. The records from 2000 to 5000 showed the need for this and the next.
    pub multiple_weight: u64,
    /// Up to this many copies, a square root may be of any prime.
    pub makes_any_root: usize,
}

/// A limit that starts `from` a figure, and falls `by` another with each copy `to` a floor.
pub(super) struct Falling {
    from: u64,
    by: u64,
    to: u64,
}

impl Falling {
    const fn new(from: u64, by: u64, to: u64) -> Self {
        Self { from, by, to }
    }
    pub fn at(&self, copies: usize) -> u64 {
        self.from
            .saturating_sub(self.by * copies as u64)
            .max(self.to)
    }
}

/// In records, each unit of a root's weight counts as this many bits. The origin is not known.
pub(super) const BITS_OF_WEIGHT: u64 = 3;

/// Targets of more bits than this widen each length by as much.
pub(super) const RECORD_TARGET_BITS: u64 = 11;

/// A number is of a target's length if it has at most this many bits more. By judgement.
pub(super) const SPARE_TARGET_BITS: u64 = 1;

/// The chains in records are as long as leaves one digit with at most this many values. The origin
/// is not known.
pub(super) const VALUES_OF_A_DIGIT: usize = 20;

/// The forecast of the targets that the next count of copies will leave: the share that the last
/// count left, to this `power`. A layer is stored for them if it costs at most `ratio` times the
/// present count, or `cheap_ratio` times and no more than `cheap` ticks. Fitted to the times of
/// 1..2000 and 3000..3300.
pub(super) const LOOK_AHEAD: LookAhead = LookAhead {
    power: 9,
    ratio: 2.5,
    cheap_ratio: 20.0,
    cheap: 1.2e8,
};

pub(super) struct LookAhead {
    pub power: u32,
    pub ratio: f64,
    pub cheap_ratio: f64,
    pub cheap: f64,
}

// The pass in whole numbers.

/// On a large hand it keeps the values up to so many times the last target, and at least up to the
/// second figure. That is every value of 1 to 9, and of 1 to 10 for their first gap.
pub(super) const WHOLE_CAP_FACTOR: u64 = 16;
pub(super) const LEAST_WHOLE_CAP: u64 = 1 << 20;

/// The pairs that it may combine for a proof, which covers nine small numbers, and for each target,
/// which is about what the backward search spends on an easy one.
pub(super) const WHOLE_PAIRS: f64 = 2e7;
pub(super) const WHOLE_PAIRS_PER_TARGET: f64 = 2000.0;

/// The forecast of its last layer may be this many times what is allowed, since the growth from
/// layer to layer slows as more values coincide. By judgement.
pub(super) const WHOLE_FORECAST_SLACK: f64 = 4.0;

/// So many of its pairs take a tick, and so many take as long as working back from one target with
/// one operand. From the times of nine numbers.
pub(super) const PAIRS_IN_A_TICK: u64 = 3;
pub(super) const LOOK_UP_IN_PAIRS: usize = 32;

/// The ticks for one target in whole numbers with every operation, before fractions are tried. By
/// judgement.
pub(super) const NATURAL_WORK: f64 = 4e5;

// The plan's estimates, in ticks. They are rough ratios of measured times.

/// A table however small, and a goal however few its operands.
pub(super) const TABLE_OVERHEAD: f64 = 40.0;
pub(super) const GOAL_OVERHEAD: f64 = 15.0;

/// Offering a value to a table.
pub(super) const STORED_OFFER: f64 = 2.5;

/// An operation that is only estimated in floating point.
pub(super) const SCREENED_STEP: f64 = 0.25;

/// The same in a sweep with chains, where the outlines of the operands rule most steps out.
pub(super) const OUTLINED_STEP: f64 = 0.1;

/// A pair of residues with its five look-ups.
pub(super) const CENTRE_PAIR: f64 = 0.5;

/// The share of the operands that are sought further, with any values and with integers alone. The
/// others are out of bounds or known to fail.
pub(super) const PURSUED_SHARE: f64 = 0.45;
pub(super) const PURSUED_SHARE_OF_INTEGERS: f64 = 0.3;

/// Finding the neighbours of a value takes as long as this many screened look-ups.
pub(super) const NEAREST_LOOK_UP: usize = 30;

/// A backward search of more ticks than this for each target is no way around the memory limit. By judgement.
pub(super) const HOPELESS: f64 = 2e10;

/// Before work of more ticks than this, a search back from the targets is tried for a share of them,
/// unless that leaves fewer ticks for each than could find anything. By judgement.
pub(super) const WORTH_A_TRIAL: f64 = 60_000.0;
pub(super) const TRIAL_SHARE: f64 = 1.0 / 8.0;
pub(super) const SHORTEST_TRIAL: f64 = 200.0;

// Threads, memory and limits. All by judgement.

/// Fewer ticks than this are not worth waking a second thread for.
pub(super) const SHARED_WORK: f64 = 40_000.0;

/// Fewer ticks than this are over before anyone could follow their progress.
pub(super) const REPORTED_WORK: f64 = 1e7;

/// So few targets, each of so many ticks, are sought one after another on all threads.
pub(super) const MOST_RACED_TARGETS: usize = 16;
pub(super) const WORTH_A_RACE: f64 = 2e6;

/// What an operation that is not one of the four fours' is charged, so that the clock is read every
/// 64 calls of one that may be slow.
pub(super) const FOREIGN_STEP: u64 = 16;

/// A backward search forgets the goals that it has settled when it has this many.
pub(super) const MOST_REMEMBERED: usize = 900_000;

/// The most bytes in each cache of a batch.
pub(super) const CACHE_BYTES: usize = 64 << 20;

/// The whole values of a hand of up to this many numbers are made again sooner than looked up.
pub(super) const UNSHARED_HAND: usize = 4;

/// A listing in a batch stores the parts of up to this many numbers.
pub(super) const SHARED_HEIGHT: usize = 3;

// Checking, rating and dealing.

/// The most ticks that one check may take. By judgement: 150 operations on the longest numbers.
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
pub(super) fn most_hands_in_vain(numbers: usize, has_screen: bool) -> u64 {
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
