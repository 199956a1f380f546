//! The random search for a first solution. All by judgement.

/// The tiles laid in a round, besides those that make up for a retreat.
pub const ROUND: usize = 1000;
/// What a path that reaches the goal counts as in a round, so that not too many are alike.
pub const GOAL_COST: usize = ROUND / 32;
/// The tiles taken back in the shortest retreat.
pub const RETREAT: usize = 8;
/// The rows at the end that are laid together.
pub const LAST_ROWS: usize = 3;
