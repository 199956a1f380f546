//! How long a number is, and how long a result may be. A search throws a huge power away, and should
//! not pay for computing it first, so it hands the built-in operations a limit that lets them refuse
//! early. The public arithmetic, and so every user's operation, always has [`SizeLimit::FULL`].

/// The most bits in a numerator or a denominator.
pub(super) const MAX_BITS: u64 = 1 << 17;

/// How long a number is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    /// Of the coefficient of a common or a rare root, and of the radicand of any other.
    pub numerator_bits: u64,
    pub denominator_bits: u64,
    /// The least power of the number that is rational.
    pub index: u64,
    pub root: RootKind,
    /// How involved a common or a rare root is: 1 for `sqrt(2)`, 4 for `sqrt(sqrt(6))`.
    pub root_weight: u64,
}

impl Size {
    /// Of the longer side of the fraction.
    pub fn bits(self) -> u64 {
        self.numerator_bits.max(self.denominator_bits)
    }

    /// Of both sides together.
    #[inline]
    pub fn total_bits(self) -> u64 {
        self.numerator_bits + self.denominator_bits - 1
    }
}

/// Which root a number has, in the order of how much it slows arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RootKind {
    None,
    /// Up to the eighth root of 2, 3, 5 and 7.
    Common,
    /// Also square roots of the primes up to 71.
    Rare,
    Other,
}

/// Results past these bounds may be refused as too large. Arithmetic that stays within two
/// machine words never looks at them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SizeLimit {
    /// For a numerator or a denominator. At most [`MAX_BITS`].
    pub bits: u64,
    /// For the index of a root.
    pub index: u64,
    /// Whether short operands may have a result on the heap. A factorial always may.
    pub allows_heap: bool,
}

impl SizeLimit {
    pub const FULL: Self = Self {
        bits: MAX_BITS,
        index: u64::MAX,
        allows_heap: true,
    };
}
