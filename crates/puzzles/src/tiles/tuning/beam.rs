//! The score and the machinery of one beam. Weights are in natural logarithms.
//!
//! *Fitted* means by stochastic gradient descent over 4,800 pairs of beams of width 1,500, on
//! Eternity II and on generated framed boards of 14x14 and 16x16, and then smoothed. The optimum
//! is flat: the fit gained about a third of an edge over the weights that it started from. Whole
//! curves were then scaled by a regression on merit and time, over 2,200 beams of widths 10,000 and
//! 20,000 with random changes, on Eternity II and on a generated framed 16x16.

/// The values of a weight at each of [`CHOICES`], with straight lines between.
pub type Curve = [f32; 5];
/// How many poses are expected to fit a cell. It falls to 0 as the board fills.
pub const CHOICES: Curve = [0.0, 0.4, 1.0, 1.8, 3.0];
/// The weight of `ln(left!)`. Fitted.
pub const LEFT: Curve = [1.2, 1.07, 1.05, 1.27, 1.5];
/// The weight of `ln(spare!)`, for which counting gives a half. Fitted.
pub const SPARE: Curve = [0.33, 0.4, 0.33, 0.2, 0.03];
/// The price of an odd number of spare edges. Fitted.
pub const ODD: Curve = [0.6, 0.36, 0.0, 0.0, 0.0];
/// The price of a mismatch, beyond the choice that it opens. Fitted.
pub const MISMATCH: Curve = [1.9, 3.3, 3.7, 4.1, 4.7];
/// What a mismatch costs more for each factor of e by which the choice is past the last of
/// [`CHOICES`]. Judgement.
pub const NEEDLESS_MISMATCH: f32 = 3.0;
/// The weight of the logarithm of a pile's copies. Counting gives 1.
pub const COPIES: f32 = 1.0;
/// A domain with no more cells than this, or than one in [`RARE_SHARE`], does not decide the
/// choice. Judgement.
pub const RARE_DOMAIN: usize = 4;
pub const RARE_SHARE: usize = 64;
/// The weight of a lookahead to the next cell. Fitted.
pub const NEAR: Curve = [0.85, 0.9, 0.6, 0.6, 0.75];
/// The logarithm of the beam's relative width. Fitted.
pub const WIDTH: Curve = [0.8, 0.6, 0.0, -0.55, -0.9];
/// The weight of a lookahead to a later cell. Fitted.
pub const FAR: f32 = 0.9;
/// What is added to a lookahead's count, since a mismatch is still a way on. Fitted.
pub const NO_FIT: f32 = 0.11;
/// These two flatten the factorials of small counts. Fitted.
pub const LEFT_SHIFT: f32 = 1.1;
pub const SPARE_SCALE: f32 = 4.3;
/// The price of each edge that is wanted and not there. Fitted.
pub const SHORTAGE: f32 = 1.5;
/// The gain for laying two equal edges of one tile, which cannot meet each other. Fitted.
pub const EQUAL_EDGES: f32 = 0.13;
/// The most that a pile is favoured at random. Measured: 0.1 costs a quarter of an edge.
pub const NOISE: f32 = 0.04;
/// The price of laying an edge that the border needs. Judgement.
pub const ROBBING_BORDER: f32 = 12.0;
/// The price of each edge of an empty cell. Judgement.
pub const BLANK_EDGE: f32 = 6.0;
/// The fall in the choice after which the scores are brought up to date. Measured: twice
/// as often gains nothing.
pub const REWEIGH: f32 = 0.12;
/// A board gets mismatches only if a gain of this many standard deviations above the mean
/// would keep it. Fitted.
pub const GAIN_DEVIATIONS: f64 = 1.4;
/// What is added to that gain, divided by the moves that it was estimated from. Judgement.
pub const GAIN_DOUBT: f64 = 4.0;
/// In a merit, the logarithm of how many boards count as one with a mismatch less. Judgement.
pub const MERIT_DECAY: f64 = 3.5;

/// The previews in the course of a beam, and the work of each as a share of the beam's since the
/// last. Judgement.
pub const PREVIEWS: f64 = 16.0;
pub const PREVIEW_SHARE: f64 = 1.0 / 64.0;
/// A preview of fewer boards is not worth starting. Judgement.
pub const LEAST_PREVIEW: usize = 1024;
/// The most steps, some 30 ms of them, for the preview after a stop. Judgement.
pub const LAST_PREVIEW_STEPS: f64 = 1e7;

/// A sample of `n` boards has this many times the root of `n`. Judgement.
pub const SAMPLE: usize = 6;
/// A sample of more than one board in this many takes them all. Judgement.
pub const LEAST_STRIDE: usize = 4;
/// The most bytes in a page, which is about a first-level cache. Judgement.
pub const PAGE_BYTES: usize = 48_000;
/// The pages that a thread takes at a time. Each job leaves one page part empty. Judgement.
pub const JOB_PAGES: usize = 24;
/// The percentage of the memory left that a beam plans for. Judgement.
pub const MEMORY_SHARE: usize = 85;
/// The steps that making a board counts as, besides copying it. Judgement.
pub const BOARD_STEPS: usize = 4;
/// Among [`MANY_DOMAINS`], one of no more poses has no keys. Judgement.
pub const SHORT_DOMAIN: usize = 12;
pub const MANY_DOMAINS: usize = 100;
/// An index may have this many keys, and [`KEYS_PER_POSE`] more for each pose. Judgement.
pub const LEAST_KEYS: usize = 4096;
pub const KEYS_PER_POSE: usize = 16;
/// The longest index, where labels have several partners. Judgement.
pub const MOST_LISTED: usize = 1 << 20;
/// The most keys for which a lookahead keeps sets of piles. Judgement.
pub const MOST_SETS: usize = 4096;
