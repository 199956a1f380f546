//! Generating a puzzle. All by judgement.

/// How many boards are tried before giving up on a unique one.
pub const ATTEMPTS: usize = 20_000;
/// How many ways to fill any part of the board the default labels may leave.
pub const PART_BOARDS: f64 = 1e6;
/// With few labels, tiles that are reused make a small set that fills many boards.
pub const LABELS_FOR_REUSE: usize = 2;
/// The default has this many more labels than those at which one piece fits a cell, and one more
/// for each so many cells.
pub const EXTRA_LABELS: usize = 2;
pub const CELLS_PER_EXTRA_LABEL: usize = 50;
