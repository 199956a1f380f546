//! Small numbers packed into words.

/// Some neighbouring bits of a packed state.
#[derive(Clone, Copy, Debug, Default)]
pub struct Field {
    pub word: usize,
    pub shift: u32,
    pub bits: u32,
}

impl Field {
    /// The first field of `bits` bits above this one that lies within a word.
    pub fn next(self, bits: u32) -> Self {
        let (word, shift) = match self.shift + self.bits {
            end if end + bits.max(1) > u64::BITS => (self.word + 1, 0),
            end => (self.word, end),
        };
        Self { word, shift, bits }
    }

    /// Its bits in its word.
    #[inline]
    pub fn mask(self) -> u64 {
        ((1 << self.bits) - 1) << self.shift
    }

    /// What adds one to it. A field of no bits stays as it is.
    #[inline]
    pub fn one(self) -> u64 {
        u64::from(self.bits > 0) << self.shift
    }
}

/// How many bits tell `values` values apart.
pub fn bits_for(values: usize) -> u32 {
    values.next_power_of_two().ilog2()
}
