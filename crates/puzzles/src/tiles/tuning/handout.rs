//! Puzzles from pairs, ratings, and making a puzzle harder.

/// The drafts of a puzzle from pairs that are tried before giving up on a unique one. Judgement.
pub const DRAFTS: usize = 2000;
/// The most tiles and cells of a puzzle that is rated. Judgement.
pub const MOST_RATED: usize = 64;
/// The steps in which a puzzle's solutions must be counted for it to be rated. Judgement.
pub const COUNT_STEPS: u64 = 30_000_000;
/// The partial boards that are kept of each level for a rating. Nine cards seldom have more,
/// so their rating is exact. Judgement.
pub const SAMPLE: usize = 4000;
/// The same for each of the many changes that are tried to make a puzzle harder. Judgement.
pub const CLIMBING_SAMPLE: usize = 1000;
/// The changes that are tried for each cell, and the steps that rating them may take. Judgement.
pub const CHANGES_PER_CELL: usize = 200;
pub const CLIMBING_STEPS: u64 = 300_000_000;
/// A change is kept if it leaves this share of the largest search tree so far. Judgement.
pub const STEP_DOWN: f64 = 0.8;
/// A search tree this large is beyond a person, and slow to prove unique. Judgement.
pub const HARD_ENOUGH: f64 = 2e7;
