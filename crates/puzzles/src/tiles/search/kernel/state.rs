//! A partial board as the kernel keeps it, and the limits that its loops are unrolled for.

/// The most cells in a run.
pub const MAX_RUN: usize = 8;

/// The most words in a state.
pub const MAX_WORDS: usize = 8;

/// The counters of the tiles that remain, and the codes on some of the open edges.
pub type State = [u64; MAX_WORDS];
