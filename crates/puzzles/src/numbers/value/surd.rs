//! The roots that puzzles meet most, packed into a word: eighth roots of 2, 3, 5 and 7, and
//! square roots of the next sixteen primes. Like surds add as their coefficients do, and
//! multiplying them is adding their exponents.

use std::num::NonZeroU64;

use super::natural::{Natural, Prime};

/// The primes whose exponents count eighths. Those of the others count halves.
pub(super) const DEEP: usize = 4;

pub(super) const PRIMES: [Prime; 20] = {
    let numbers = [
        2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71,
    ];
    let mut primes = [Prime::new(2); 20];
    let mut place = 1;
    while place < primes.len() {
        primes[place] = Prime::new(numbers[place]);
        place += 1;
    }
    primes
};

/// The powers of the first primes, as far as they fit a word.
static DEEP_POWERS: [[Option<NonZeroU64>; 64]; DEEP] = {
    let (mut powers, mut cell) = ([[None; 64]; DEEP], 0_u32);
    while (cell as usize) < 64 * DEEP {
        let (place, exponent) = (cell as usize / 64, cell % 64);
        if let Some(power) = PRIMES[place].value.checked_pow(exponent) {
            powers[place][exponent as usize] = NonZeroU64::new(power);
        }
        cell += 1;
    }
    powers
};

/// Three bits of each nibble in the low half are an exponent, and the fourth catches its carry.
const EIGHTHS: u32 = 0x7777;
const CARRIES: u32 = 0x8888;
const ONES: u32 = 0x1111;

/// Each bit of the high half is an exponent.
const HALVES: u32 = 0xffff_0000;

/// A product of primes, each to a power from 0 to below 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Surd(pub u32);

impl Surd {
    /// The number 1.
    pub const NONE: Self = Self(0);

    /// How many units make 1 in the exponent of the prime at `place`.
    #[inline]
    pub fn units(place: usize) -> i64 {
        if place < DEEP { 8 } else { 2 }
    }

    /// In units.
    #[inline]
    pub fn exponent(self, place: usize) -> i64 {
        i64::from(self.0 >> Self::shift(place)) & (Self::units(place) - 1)
    }

    /// Sets an exponent that was 0.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "an exponent is below 8")]
    pub fn with(self, place: usize, exponent: i64) -> Self {
        Self(self.0 | (exponent as u32) << Self::shift(place))
    }

    #[inline]
    fn shift(place: usize) -> usize {
        if place < DEEP { 4 * place } else { 12 + place }
    }

    /// Whether it has a prime above 7.
    #[inline]
    pub fn is_rare(self) -> bool {
        self.0 & HALVES != 0
    }

    /// The least power of it that is whole.
    #[inline]
    pub fn index(self) -> u64 {
        1 << (u32::from(self.0 != 0)
            + u32::from(self.0 & 0x3333 != 0)
            + u32::from(self.0 & 0x1111 != 0))
    }

    /// The depth of the square roots of each of the first primes, summed, and 1 for all others.
    #[inline]
    pub fn weight(self) -> u64 {
        // Each nibble counts whether its exponent is odd, no multiple of 4, and no multiple of 8.
        let (low, middle, high) = (self.0, self.0 | self.0 >> 1, self.0 >> 2);
        let depths = (low & ONES) + (middle & ONES) + ((middle | high) & ONES);
        // The multiplication sums the nibbles in the fourth.
        (((depths * ONES) >> 12 & 15) + u32::from(self.is_rare())).into()
    }

    /// The lesser weight of the product and of the quotient.
    #[inline]
    pub fn weight_with(self, other: Self) -> u64 {
        let mine = self.0 & EIGHTHS;
        let theirs = other.0 & EIGHTHS;
        let halves = (self.0 ^ other.0) & HALVES;
        let [product, quotient] =
            [mine + theirs, (mine | CARRIES) - theirs].map(|deep| Self(deep | halves).weight());
        product.min(quotient)
    }

    /// The product, and the integer that comes out of it.
    #[inline]
    pub fn times(self, other: Self) -> Option<(Self, u64)> {
        let sum = (self.0 & EIGHTHS) + (other.0 & EIGHTHS);
        let product = Self(sum & EIGHTHS | (self.0 ^ other.0) & HALVES);
        Some((
            product,
            product_of(sum & CARRIES | self.0 & other.0 & HALVES)?,
        ))
    }

    /// The quotient, and the integer that it must be divided by.
    #[inline]
    pub fn over(self, other: Self) -> Option<(Self, u64)> {
        let difference = (self.0 & EIGHTHS | CARRIES) - (other.0 & EIGHTHS);
        let quotient = Self(difference & EIGHTHS | (self.0 ^ other.0) & HALVES);
        Some((
            quotient,
            product_of(!difference & CARRIES | !self.0 & other.0 & HALVES)?,
        ))
    }

    /// The power, and the integer that comes out of it.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "an exponent is below 8")]
    pub fn raised(self, times: u32) -> Option<(Self, u64)> {
        let mut power = Self(if times % 2 == 1 { self.0 & HALVES } else { 0 });
        let mut factor = if self.is_rare() {
            product_of(self.0 & HALVES)?.checked_pow(times / 2)?
        } else {
            1
        };
        // Which primes it has is hard to predict, so all are taken with no branch.
        for (place, powers) in DEEP_POWERS.iter().enumerate() {
            let eighths = self.exponent(place) as u32 * times;
            power = power.with(place, (eighths % 8).into());
            factor = factor.checked_mul((*powers.get(eighths as usize / 8)?)?.get())?;
        }
        Some((power, factor))
    }

    /// The square root, in which no exponent reaches a half.
    #[inline]
    pub fn sqrt(self) -> Option<Self> {
        (self.0 & !0x6666 == 0).then_some(Self(self.0 >> 1))
    }

    /// The square root of `word`, which is above 0, as an integer times a surd, and the square of that
    /// surd.
    #[inline]
    pub fn split_root(word: u64) -> Option<(u64, Self, u64)> {
        if word == 1 {
            return Some((1, Self::NONE, 1));
        }
        // Which primes divide it is hard to predict, so all are tested with no branch.
        let mut dividing = 0_u32;
        for (place, prime) in PRIMES.iter().enumerate() {
            dividing |= u32::from(prime.divides(word)) << place;
        }
        let (mut surd, mut radicand, mut rest) = (Self::NONE, 1, u128::from(word));
        while dividing != 0 {
            let place = dividing.trailing_zeros() as usize;
            dividing &= dividing - 1;
            let is_odd = rest.strip(&PRIMES[place]) & 1;
            surd = surd.with(place, is_odd * Self::units(place) / 2);
            radicand *= if is_odd == 1 { PRIMES[place].value } else { 1 };
        }
        let outside = u128::from(word / radicand).exact_root(2)?;
        Some((outside.to_word()?, surd, radicand))
    }

    /// The value. Each of the three square roots halves the error of the products under it.
    pub fn to_f64(self) -> f64 {
        let product = |carries_and_halves| {
            product_of(carries_and_halves).map_or(0.0, |product| product as f64)
        };
        let [eighths, quarters, halves] = [3, 2, 1].map(|shift| product(self.0 << shift & CARRIES));
        // The product of all the rare primes would not fit a word.
        let rare = product(self.0 & 0x00ff_0000) * product(self.0 & 0xff00_0000);
        (halves * rare * (quarters * eighths.sqrt()).sqrt()).sqrt()
    }

    /// The integer that is this to the power of its index.
    #[expect(clippy::cast_possible_truncation, reason = "an exponent is below 8")]
    pub fn radicand<N: Natural>(self) -> Option<N> {
        let index = self.index() as i64;
        let places = 0..if self.is_rare() { PRIMES.len() } else { DEEP };
        places
            .filter(|&place| self.exponent(place) > 0)
            .try_fold(N::from(1), |product, place| {
                let exponent = self.exponent(place) * index / Self::units(place);
                product.times(&N::from(PRIMES[place].value.pow(exponent as u32)))
            })
    }
}

/// The product of the primes whose carries or halves are set.
#[inline]
fn product_of(primes: u32) -> Option<u64> {
    const DEEP_PRODUCTS: [u8; 16] = [1, 2, 3, 6, 5, 10, 15, 30, 7, 14, 21, 42, 35, 70, 105, 210];
    // The multiplication gathers the four carries side by side.
    let carries = ((primes & CARRIES) * 0x249) >> 12 & 15;
    let (mut product, mut halves) = (u64::from(DEEP_PRODUCTS[carries as usize]), primes >> 16);
    while halves != 0 {
        product = product.checked_mul(PRIMES[DEEP + halves.trailing_zeros() as usize].value)?;
        halves &= halves - 1;
    }
    Some(product)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weight_counts_the_square_roots_over_each_prime() {
        for deep in (0..=EIGHTHS).filter(|deep| deep & CARRIES == 0) {
            let depth = |place| 3 - u64::from((Surd(deep).exponent(place) | 8).trailing_zeros());
            let expected: u64 = (0..DEEP).map(depth).sum();
            assert_eq!(Surd(deep).weight(), expected);
            assert_eq!(Surd(deep | HALVES).weight(), expected + 1);
        }
    }
}
