//! Boards whose tiles are reused. All by judgement.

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
