//! The index of poses, and the encoding that the kernel and the join read.

/// Beyond this many labels, they share rows, which keeps the index small. Judgement.
pub const LABEL_ROWS: usize = 256;
/// Rows of more words than this are mostly zero, and are skimmed instead of read. Judgement.
pub const SHORT_ROW: usize = 32;
/// The most ways to fill a cell, over all cells, that an encoding lists. Judgement.
pub const MOST_FITS: usize = 1 << 19;
