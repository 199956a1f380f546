//! How long a result may be. A search throws a huge power away, and should not pay for computing
//! it first, so it hands the built-in operations a limit that lets them refuse early. The public
//! arithmetic, and so every user's operation, always has [`SizeLimit::FULL`].

use super::Number;

/// Results past these bounds may be refused as too large. Arithmetic that stays within two
/// machine words never looks at them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SizeLimit {
    /// For a numerator or a denominator. At most [`Number::MAX_BITS`].
    pub bits: u64,
    /// For the index of a root.
    pub index: u64,
    /// Whether short operands may have a result on the heap. A factorial always may.
    pub allows_heap: bool,
}

impl SizeLimit {
    pub const FULL: Self = Self {
        bits: Number::MAX_BITS,
        index: u64::MAX,
        allows_heap: true,
    };
}
