//! The unsigned integers that radicals are made of, so that their arithmetic is written once for
//! machine words and for big integers. A result that does not fit is `None`.

use std::borrow::Cow;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

/// No intermediate product is longer than this. Its root may yet be short enough to keep.
const LONGEST_PRODUCT: u64 = 2 * super::size::MAX_BITS;

pub(super) trait Natural: Clone + Ord + From<u64> {
    fn bits(&self) -> u64;
    fn plus(&self, other: &Self) -> Option<Self>;
    fn distance(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Option<Self>;
    /// The quotient, rounded down.
    fn over(&self, divisor: &Self) -> Self;
    fn gcd(&self, other: &Self) -> Self;
    fn power(&self, exponent: u64) -> Option<Self>;
    /// The root of a perfect power, for an `index` of at least 2.
    fn exact_root(&self, index: u32) -> Option<Self>;
    fn log2(&self) -> f64;
    fn to_word(&self) -> Option<u64>;
    /// Divides a number above 0 by `prime` as often as that is exact, and says how often.
    fn strip(&mut self, prime: &Prime) -> i64;

    fn is_zero(&self) -> bool {
        self.bits() == 0
    }

    fn is_one(&self) -> bool {
        self.bits() == 1
    }
}

/// A prime, with what tests a word for it by one multiplication.
#[derive(Clone, Copy)]
pub(super) struct Prime {
    pub value: u64,
    /// Modulo 2^64, for an odd prime.
    inverse: u64,
    greatest_quotient: u64,
}

impl Prime {
    pub const fn new(value: u64) -> Self {
        Self {
            value,
            // By Euler's theorem, since every odd number to the power 2^62 is 1.
            inverse: value
                .wrapping_pow((1 << 31) - 1)
                .wrapping_pow((1 << 31) + 1),
            greatest_quotient: u64::MAX / value,
        }
    }

    #[inline]
    pub fn divides(&self, word: u64) -> bool {
        match self.value {
            2 => word.is_multiple_of(2),
            _ => word.wrapping_mul(self.inverse) <= self.greatest_quotient,
        }
    }
}

/// Stein's algorithm after one division, which settles the usual case of one small argument.
#[inline(always)]
#[expect(
    clippy::cast_possible_truncation,
    reason = "both indices are below `TABLED`"
)]
pub(super) fn gcd(a: u64, b: u64) -> u64 {
    let (small, large) = (a.min(b), a.max(b));
    if small == 0 {
        return large;
    }
    let rest = large % small;
    if small < TABLED as u64 {
        return SMALL_GCDS[small as usize][rest as usize].into();
    }
    stein(small, rest)
}

const TABLED: usize = 128;

/// A look-up has no branch to mispredict.
#[expect(
    clippy::cast_possible_truncation,
    reason = "a common divisor is below `TABLED`"
)]
static SMALL_GCDS: [[u8; TABLED]; TABLED] = {
    let mut table = [[0; TABLED]; TABLED];
    let mut cell = 0;
    while cell < TABLED * TABLED {
        let (a, b) = (cell / TABLED, cell % TABLED);
        table[a][b] = stein(a as u64, b as u64) as u8;
        cell += 1;
    }
    table
};

#[inline(never)]
const fn stein(mut a: u64, mut b: u64) -> u64 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let twos = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    b >>= b.trailing_zeros();
    while a != b {
        let difference = a.abs_diff(b);
        a = if a < b { a } else { b };
        b = difference >> difference.trailing_zeros();
    }
    a << twos
}

/// Five in six numbers show in their lowest 64 bits that they are not squares.
fn may_be_square(low: u64) -> bool {
    let twos = low.trailing_zeros();
    twos > 60 || (twos.is_multiple_of(2) && (low >> twos) & 7 == 1)
}

#[inline(never)]
fn strip_slowly<N: Natural>(number: &mut N, prime: &Prime) -> i64 {
    let (prime, mut times) = (N::from(prime.value), 0);
    loop {
        let quotient = number.over(&prime);
        if quotient.times(&prime).as_ref() != Some(number) {
            return times;
        }
        (*number, times) = (quotient, times + 1);
    }
}

impl Natural for u128 {
    #[inline]
    fn bits(&self) -> u64 {
        (Self::BITS - self.leading_zeros()).into()
    }

    #[inline]
    fn plus(&self, other: &Self) -> Option<Self> {
        self.checked_add(*other)
    }

    #[inline]
    fn distance(&self, other: &Self) -> Self {
        self.abs_diff(*other)
    }

    #[inline]
    fn times(&self, other: &Self) -> Option<Self> {
        self.checked_mul(*other)
    }

    #[inline]
    fn over(&self, divisor: &Self) -> Self {
        match (u64::try_from(*self), u64::try_from(*divisor)) {
            (_, Ok(1)) => *self,
            (Ok(dividend), Ok(divisor)) => (dividend / divisor).into(),
            _ => self / divisor,
        }
    }

    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "both have just been found to fit a word"
    )]
    fn gcd(&self, other: &Self) -> Self {
        let (mut a, mut b) = (*self, *other);
        while (a | b) >> 64 != 0 {
            match b {
                0 => return a,
                1 => return 1,
                _ => (a, b) = (b, a % b),
            }
        }
        gcd(a as u64, b as u64).into()
    }

    #[inline]
    fn power(&self, exponent: u64) -> Option<Self> {
        if exponent == 1 || (*self <= 1 && exponent > 0) {
            return Some(*self);
        }
        self.checked_pow(exponent.try_into().ok()?)
    }

    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "only low bits are tested, and a root or a count of bits fits a word"
    )]
    fn exact_root(&self, index: u32) -> Option<Self> {
        if *self <= 1 {
            return Some(*self);
        }
        let root = match (index, u64::try_from(*self)) {
            (2, _) if !may_be_square(*self as u64) => return None,
            (2, Ok(word)) => (((word as f64).sqrt() + 0.5) as u64).into(),
            (2, Err(_)) => self.isqrt(),
            _ if index >= self.bits() as u32 || !self.trailing_zeros().is_multiple_of(index) => {
                return None;
            }
            // Such a root has at most 43 bits, so the float is off by far less than a half.
            _ => (((*self as f64).powf(1.0 / f64::from(index)) + 0.5) as u64).into(),
        };
        (Self::checked_pow(root, index) == Some(*self)).then_some(root)
    }

    #[inline]
    fn log2(&self) -> f64 {
        match u64::try_from(*self) {
            Ok(1) => 0.0,
            Ok(word) => (word as f64).log2(),
            Err(_) => (*self as f64).log2(),
        }
    }

    #[inline]
    fn to_word(&self) -> Option<u64> {
        (*self).try_into().ok()
    }

    #[inline(always)]
    fn strip(&mut self, prime: &Prime) -> i64 {
        if prime.value == 2 {
            let twos = self.trailing_zeros();
            *self >>= twos;
            return twos.into();
        }
        let Some(mut word) = self.to_word() else {
            return strip_slowly(self, prime);
        };
        let mut times = 0;
        while prime.divides(word) {
            word = word.wrapping_mul(prime.inverse);
            times += 1;
        }
        *self = word.into();
        times
    }
}

/// Lehmer's method: the pair that Euclid's algorithm reaches from `a` and `b` by all the steps
/// that their leading bits decide, if those decide any.
fn leading_steps(a: &BigUint, b: &BigUint) -> Option<[BigUint; 2]> {
    let shift = a.bits().checked_sub(61).filter(|_| a > b)?;
    let (mut x, mut y) = ((a >> shift).to_i64()?, (b >> shift).to_i64()?);
    // The pair so far is p*a + q*b and r*a + s*b, where the two terms of each differ in sign.
    let (mut p, mut q, mut r, mut s) = (1, 0, 0, 1);
    while y + r != 0 && y + s != 0 {
        let quotient = (x + p) / (y + r);
        if quotient != (x + q) / (y + s) {
            break;
        }
        (p, r) = (r, p - quotient * r);
        (q, s) = (s, q - quotient * s);
        (x, y) = (y, x - quotient * y);
    }
    let combine = |(p, q): (i64, i64)| (a * p.unsigned_abs()).distance(&(b * q.unsigned_abs()));
    (q != 0).then(|| [(p, q), (r, s)].map(combine))
}

impl Natural for BigUint {
    fn bits(&self) -> u64 {
        self.bits()
    }

    fn plus(&self, other: &Self) -> Option<Self> {
        Some(self + other)
    }

    fn distance(&self, other: &Self) -> Self {
        self.max(other) - self.min(other)
    }

    fn times(&self, other: &Self) -> Option<Self> {
        (self.bits() + other.bits() <= LONGEST_PRODUCT).then(|| self * other)
    }

    fn over(&self, divisor: &Self) -> Self {
        self / divisor
    }

    /// Euclid's algorithm, many steps at a time: that of `num-bigint` takes a step for each bit,
    /// even of `gcd(n, 1)`.
    fn gcd(&self, other: &Self) -> Self {
        let (mut a, mut b) = (Cow::Borrowed(self), Cow::Borrowed(other));
        while !Zero::is_zero(&*b) {
            if let (Some(a), Some(b)) = (a.to_u128(), b.to_u128()) {
                return Natural::gcd(&a, &b).into();
            }
            (a, b) = match leading_steps(&a, &b) {
                Some([c, d]) => (Cow::Owned(c), Cow::Owned(d)),
                None => {
                    let rest = &*a % &*b;
                    (b, Cow::Owned(rest))
                }
            };
        }
        a.into_owned()
    }

    #[expect(
        clippy::cast_possible_truncation,
        reason = "the product has just been found to fit, so the exponent is below 2^19"
    )]
    fn power(&self, exponent: u64) -> Option<Self> {
        if self.bits() <= 1 && exponent > 0 {
            return Some(self.clone());
        }
        let fits = self.bits().saturating_sub(1).checked_mul(exponent)? <= LONGEST_PRODUCT;
        fits.then(|| self.pow(exponent as u32))
    }

    fn exact_root(&self, index: u32) -> Option<Self> {
        if let Some(short) = self.to_u128() {
            return short.exact_root(index).map(Self::from);
        }
        let low = self.iter_u64_digits().next()?;
        if !self.trailing_zeros()?.is_multiple_of(index.into()) || index == 2 && !may_be_square(low)
        {
            return None;
        }
        Some(self.nth_root(index)).filter(|root| root.pow(index) == *self)
    }

    fn log2(&self) -> f64 {
        let shift = self.bits().saturating_sub(64);
        (self >> shift).to_f64().unwrap_or(0.0).log2() + shift as f64
    }

    fn to_word(&self) -> Option<u64> {
        self.to_u64()
    }

    fn strip(&mut self, prime: &Prime) -> i64 {
        strip_slowly(self, prime)
    }
}
