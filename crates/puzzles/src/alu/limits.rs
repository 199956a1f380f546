//! The largest programs. `Program` shows these to users.

pub const MAX_INSTRUCTIONS: usize = 5_000_000;
pub const MAX_INPUTS: usize = 200_000;
pub const MAX_LITERAL_DIGITS: usize = 10_000;
pub const MAX_BITS: u64 = 1 << 18;
