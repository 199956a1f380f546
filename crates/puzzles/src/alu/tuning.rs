//! The constants that trade time against memory or detail. None of them changes which inputs are
//! accepted. Each says how it was chosen; "by judgement" means that no other value is known to
//! have been measured. What each piece of work is charged, in steps or bytes, stands beside it.

// Keeping to the limits. By judgement, so that the accounts cost next to nothing.

/// A text, a program or a graph of this size is not counted toward the memory limit. Those of
/// Advent of Code are smaller.
pub const UNCOUNTED_BYTES: usize = 1 << 15;
/// The parser looks at the limits after this many lines, which hold 400 kB of instructions.
pub const LINES_PER_CHARGE: usize = 1 << 14;
/// The forward pass looks at the limits after this many instructions.
pub const INSTRUCTIONS_PER_CHARGE: usize = 64;
/// Euclid's algorithm gives up after handling this many words.
pub const MOST_EUCLID_WORDS: usize = 1 << 14;

// The reducer.

/// Rounds of a forward and a backward pass. The programs of Advent of Code take two. If each round
/// proves only a little more, the search takes over after this many. By judgement.
pub const MOST_ROUNDS: usize = 12;
/// A rule looks through this many nodes, which bounds the cost of an instruction. By judgement.
pub const LOOK_THROUGH: usize = 6;
/// A form with more terms is bundled. By judgement: a sum of 14 digits never needs it.
pub const MOST_TERMS: usize = 32;
/// A factor with more bits is bundled, as a few more pushes would outgrow a machine word.
pub const LONG_FACTOR_BITS: u64 = 54;
/// The deep part of a stack is bundled only with a factor of this many bits, and opened only at
/// [`OPENING_FACTOR_BITS`]. By judgement, with a gap so that it is not opened and closed in turn.
pub const BUNDLING_FACTOR_BITS: u64 = 15;
pub const OPENING_FACTOR_BITS: u64 = 12;
/// Bundles are opened in search of a split until a sum has this many terms. By judgement.
pub const MOST_OPENED_TERMS: usize = 512;

// Searching whole or case by case. All by judgement.

/// The steps of each way's first turn, with a share that pays for a few reductions.
pub const FIRST_TURN_STEPS: u64 = 20_000;
pub const FIRST_TURN_STEPS_PER_INSTRUCTION: u64 = 32;
/// Each turn is this many times as long as the one before.
pub const TURN_GROWTH: u64 = 3;
/// A case is split once its search has cost this many times its reduction, as each half needs one.
pub const CASE_SEARCH_SHARE: u64 = 2;
/// The growth of the turns of a case that cannot be split where it is stuck.
pub const CASE_SEARCH_GROWTH: u64 = 8;

// The methods. By judgement, from the usual sizes of caches.

/// The states that are remembered in each of an automaton's last two layers. Below such a state
/// there is less work than a cache miss.
pub const MOST_LATE_STATES: usize = 1 << 15;
/// A table of more words than this (512 kB) is prefetched, this many words of keys at a time.
pub const CACHED_WORDS: usize = 1 << 16;
pub const PREFETCH_WORDS: usize = 256;
/// The steps charged for one entry of a merge of residues.
pub const MERGE_STEPS: usize = 4;
/// A dense count adds a digit to this many words (8 kB) at a time, so that they stay in the cache.
pub const DENSE_BLOCK: usize = 1024;
/// A suffix is listed once the walk has met as many dead ends as it has sums, and this many more.
pub const DEAD_ENDS_BEFORE_SUFFIX: usize = 16;
/// Sixteen bits for each sum, of which it sets two, let about one absent sum in sixty through.
pub const SUMS_PER_FILTER_WORD: usize = 4;

// Listings. By judgement.

/// What the walks have learnt is held against the memory limit once in this many steps.
pub const STEPS_BETWEEN_MEMORY_CHECKS: u64 = 1 << 18;
/// The steps for finding out whether a listing that was cut short had anything left.
pub const LOOK_AHEAD_STEPS: u64 = 100_000;
/// An input that took this many steps to find is shown at once, as the next may take as long.
pub const SLOW_INPUT_STEPS: u64 = 1 << 16;

// Explanations. By judgement of what a reader takes in, and will wait for.

/// Counts, cases and possible digits are left out if they would take about this many steps.
pub const EXTRA_STEPS: u64 = 10_000_000;
/// Each group may take this many steps even when those are spent.
pub const STEPS_PER_GROUP: u64 = 10_000;
/// Only this many conditions say what would happen if they failed, as each takes a forward pass.
pub const MOST_CONSEQUENCES: usize = 32;
/// More cases than this are no plainer than the nested conditions.
pub const MOST_CASES: usize = 24;
/// A stack is followed through this many digits, and this many of its top entries are shown.
pub const MOST_STACK_ROWS: usize = 2_000;
pub const MOST_STACK_ENTRIES: usize = 7;
/// A trace shows this many entries of a stack, which are short numbers there.
pub const MOST_TRACED_ENTRIES: usize = 16;
/// Of more conditions than this, a picture draws an even sample.
pub const MOST_ARCS: usize = 1_000;
/// A picture lists this many of the formulas that do not fit on its arcs.
pub const MOST_PICTURED_FORMULAS: usize = 50;
/// The additions to a digit that are traced to their lines.
pub const MOST_ADDITIONS: usize = 16;
/// A longer formula gets a name, and is not written inside another.
pub const LONGEST_INLINE: usize = 48;
/// Longer lists of lines or factors are not spelled out.
pub const MOST_LISTED: usize = 16;
