//! Bloom filters. Nearly every look-up of a search misses, and a filter says so from one word that
//! is likely to be in the cache.

use std::convert::identity;

use smallvec::{SmallVec, smallvec};

use crate::numbers::Number;

/// A set of keys that may also hold about one in 200 of the others.
#[derive(Debug)]
pub(in crate::numbers) struct Bloom {
    /// A power of two of them, and at least two.
    words: SmallVec<[u64; 4]>,
    /// What leaves of a hash the place of its word.
    shift: u32,
}

impl Bloom {
    /// An empty filter with room for `keys`, at one or two to a word.
    pub fn new(keys: usize) -> Self {
        let words = (keys / 2).next_power_of_two().clamp(2, 1 << 26);
        Self {
            words: smallvec![0; words],
            shift: u64::BITS - words.ilog2(),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    #[inline]
    pub fn add(&mut self, key: u64) {
        let (word, bits) = place(key, self.shift);
        self.words[word] |= bits;
    }

    /// The test for a key, with all that it needs in registers. A build for size must inline it
    /// too, and a closure takes `#[inline(always)]` only as an argument, so it goes through
    /// `identity`.
    #[inline]
    pub fn test(&self) -> impl Fn(u64) -> bool + Copy {
        let (words, shift) = (&*self.words, self.shift);
        identity(
            #[inline(always)]
            move |key| {
                let (word, bits) = place(key, shift);
                words[word] & bits == bits
            },
        )
    }
}

#[inline]
#[expect(
    clippy::cast_possible_truncation,
    reason = "the shift leaves at most 26 bits"
)]
fn place(key: u64, shift: u32) -> (usize, u64) {
    let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (
        (hash >> shift) as usize,
        1 << (hash >> 26 & 63) | 1 << (hash >> 32 & 63),
    )
}

/// A filter on the magnitudes of numbers, which can be asked with an estimate.
///
/// The key of a number is the first 24 bits of its magnitude. One that is near the edge of a key is
/// entered on both sides, so an estimate within [`Self::TOLERANCE`] is never turned away.
#[derive(Debug)]
pub(in crate::numbers) struct Filter(Bloom);

impl Filter {
    /// The relative error that an estimate may have, 2^-29.
    const TOLERANCE: f64 = 1.0 / (1 << 29) as f64;

    /// The magnitudes at which estimates neither overflow nor lose bits.
    const RANGE: std::ops::Range<f64> = 1e-250..1e250;

    pub fn new(values: usize) -> Self {
        Self(Bloom::new(values))
    }

    /// A filter that lets everything through.
    pub fn open() -> Self {
        let mut bloom = Bloom::new(0);
        bloom.words.fill(u64::MAX);
        Self(bloom)
    }

    pub fn is_open(&self) -> bool {
        self.0.words[..] == [u64::MAX; 2]
    }

    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }

    #[inline]
    pub fn add(&mut self, value: &Number) {
        let magnitude = value.to_f64().abs();
        if Self::RANGE.contains(&magnitude) {
            self.0.add(key(magnitude * (1.0 - Self::TOLERANCE)));
            self.0.add(key(magnitude * (1.0 + Self::TOLERANCE)));
        } else if !value.is_zero() {
            *self = Self::open();
        }
    }

    #[inline(always)]
    pub fn may_hold(&self, value: &Number) -> bool {
        self.test(0.0)(value.close_f64().unwrap_or(f64::NAN))
    }

    /// The test for an estimate. It passes any that is NaN or not above `doubtful`, which must be
    /// at least 0.
    #[inline]
    pub fn test(&self, doubtful: f64) -> impl Fn(f64) -> bool + Copy {
        let may_hold = self.0.test();
        identity(
            #[inline(always)]
            move |estimate: f64| {
                let is_reliable = estimate.abs() > doubtful;
                !is_reliable | may_hold(key(estimate.abs()))
            },
        )
    }
}

#[inline]
fn key(magnitude: f64) -> u64 {
    magnitude.to_bits() >> (f64::MANTISSA_DIGITS - 25)
}
