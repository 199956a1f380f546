//! The odds of each mistake in typing. All by judgement. They were not fitted to any set of puzzles.

/// Of the mistakes in typing a set, the share of each kind, and how often one brings a second.
pub const SWAPPED_HALF: f64 = 0.5;
pub const OTHER_LABEL: f64 = 0.3;
pub const MIRRORED: f64 = 0.2;
pub const SECOND_MISTAKE: f64 = 0.1;
/// How much likelier a label that meets nothing is to be wrong.
pub const LONE: f64 = 30.0;
/// In place of a share, the odds that such a label stands for one that is spelt nearly alike.
pub const MISSPELLING: f64 = 30.0;
/// How many labels that meet nothing are looked up as misspellings.
pub const MOST_RESPELT: usize = 8;
/// A designer draws a new pattern, or a wholly new tile, as often as one that so many tiles have.
pub const NEW_PATTERN: f64 = 1.0;
pub const NEW_TILE: f64 = 20.0;
