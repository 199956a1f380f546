//! The backtracker.

/// A guessed route gets about as long as planning takes, in steps. Measured.
pub const TRIAL_STEPS: u64 = 1 << 16;
/// On a large board it also gets enough to go over the cells this often. Judgement.
pub const TRIAL_PASSES: u64 = 8;
