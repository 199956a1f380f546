//! Breaking and folding symmetries.

/// The kinds that are tried as an anchor. A rectangle has this many corner tiles. Judgement.
pub const ANCHORS: usize = 4;
/// The most cells, up to symmetry, that an anchor may have to be tried in. Judgement.
pub const MOST_CASES: usize = 4;
/// The largest group whose terms are listed, which takes time quadratic in it. Judgement.
pub const MOST_ELEMENTS: usize = 1024;
/// The same with placed tiles, where the time can be exponential. Only a board that wraps has
/// a larger group.
pub const MOST_ELEMENTS_WITH_PINS: usize = 12;
