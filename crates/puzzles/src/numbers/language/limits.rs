//! The largest text that is read. `Vocabulary` shows these to users.

pub(super) const MAX_LENGTH: usize = 1_000_000;
pub(super) const MAX_NESTING: usize = 500;
pub(super) const MAX_DEFINITION: usize = 500;
pub(super) const MAX_STEPS: usize = 1000;
