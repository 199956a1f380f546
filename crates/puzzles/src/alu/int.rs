//! Exact integers at nearly the cost of machine words: an `i64` until a result does not fit.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, MulAssign, Neg, Rem, Sub};
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};

use super::tuning::MOST_EUCLID_WORDS;
use Int::{Big, Small};

/// `/` and `%` truncate toward zero, as the ALU's do. `Big` never holds a value that fits `Small`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Int {
    Small(i64),
    Big(Arc<BigInt>),
}

impl Int {
    pub const ZERO: Self = Small(0);
    pub const ONE: Self = Small(1);
    pub const MINUS_ONE: Self = Small(-1);

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self, Small(0))
    }

    #[inline]
    pub fn is_one(&self) -> bool {
        matches!(self, Small(1))
    }

    #[inline]
    pub fn is_negative(&self) -> bool {
        match self {
            Small(value) => *value < 0,
            Big(value) => value.is_negative(),
        }
    }

    #[inline]
    pub fn is_positive(&self) -> bool {
        !self.is_negative() && !self.is_zero()
    }

    #[inline]
    pub fn abs(&self) -> Self {
        if self.is_negative() {
            -self
        } else {
            self.clone()
        }
    }

    /// The length of the magnitude in bits.
    #[inline]
    pub fn bits(&self) -> u64 {
        match self {
            Small(value) => (64 - value.unsigned_abs().leading_zeros()).into(),
            Big(value) => value.bits(),
        }
    }

    /// The 64-bit words that this holds on the heap, which is the measure of its cost.
    #[inline]
    pub fn heap_words(&self) -> usize {
        const HEADER: usize = 8;
        match self {
            Small(_) => 0,
            Big(value) => HEADER + value.iter_u64_digits().len(),
        }
    }

    #[inline]
    pub fn to_i128(&self) -> Option<i128> {
        match self {
            Small(value) => Some((*value).into()),
            Big(value) => value.to_i128(),
        }
    }

    pub fn to_big(&self) -> BigInt {
        match self {
            Small(value) => (*value).into(),
            Big(value) => (**value).clone(),
        }
    }

    #[inline(always)]
    pub fn to_word(&self) -> Option<i64> {
        match self {
            Small(value) => Some(*value),
            Big(_) => None,
        }
    }

    /// The magnitude.
    pub fn to_natural(&self) -> BigUint {
        self.to_big().into_parts().1
    }

    /// The square root of the magnitude, rounded down.
    pub fn square_root(&self) -> Self {
        BigInt::from(self.to_natural().sqrt()).into()
    }

    /// Adds `a * b`.
    #[inline(always)]
    pub fn add_product(&mut self, a: &Self, b: &Self) {
        if let (Small(total), Small(a), Small(b)) = (&mut *self, a, b)
            && let Some(sum) = a
                .checked_mul(*b)
                .and_then(|product| total.checked_add(product))
        {
            *total = sum;
        } else {
            self.add_large_product(a, b);
        }
    }

    #[cold]
    fn large_product(a: &Self, b: &Self) -> Self {
        a * b
    }

    #[cold]
    fn add_large_product(&mut self, a: &Self, b: &Self) {
        *self = &*self + a * b;
    }

    /// The quotient by a positive `divisor`, rounded down.
    #[inline(always)]
    pub fn div_floor(&self, divisor: &Self) -> Self {
        match (self, divisor) {
            (Small(a), Small(b @ 1..)) => Small(a.div_euclid(*b)),
            _ => self.div_floor_large(divisor),
        }
    }

    #[cold]
    fn div_floor_large(&self, divisor: &Self) -> Self {
        if self.is_negative() {
            (self + Self::ONE) / divisor - Self::ONE
        } else {
            self / divisor
        }
    }

    /// The quotient by a positive `divisor`, rounded up.
    #[inline]
    pub fn div_ceil(&self, divisor: &Self) -> Self {
        (self - Self::ONE).div_floor(divisor) + Self::ONE
    }

    /// The remainder by a positive `modulus` that is not negative.
    #[inline(always)]
    pub fn modulo(&self, modulus: &Self) -> Self {
        let remainder = self % modulus;
        if remainder.is_negative() {
            remainder + modulus
        } else {
            remainder
        }
    }

    #[inline]
    pub fn is_multiple_of(&self, divisor: &Self) -> bool {
        (self % divisor).is_zero()
    }

    /// The greatest common divisor, or 1 where Euclid's algorithm would need many steps on huge
    /// numbers. Every caller is right with any common divisor.
    #[inline]
    pub fn common_divisor(&self, other: &Self) -> Self {
        match (self, other) {
            (Small(1 | -1), _) | (_, Small(1 | -1)) => Self::ONE,
            _ => self.run_euclid(other),
        }
    }

    fn run_euclid(&self, other: &Self) -> Self {
        let (mut a, mut b, mut spent) = (other.abs(), self.abs(), 0);
        while !b.is_zero() {
            spent += b.heap_words();
            if b.is_one() || spent > MOST_EUCLID_WORDS {
                return Self::ONE;
            }
            (b, a) = (&a % &b, b);
        }
        a
    }
}

impl Default for Int {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i128> for Int {
    #[inline]
    fn from(value: i128) -> Self {
        i64::try_from(value).map_or_else(|_| Big(Arc::new(value.into())), Small)
    }
}

impl From<u8> for Int {
    #[inline]
    fn from(value: u8) -> Self {
        Small(value.into())
    }
}

impl From<bool> for Int {
    #[inline]
    fn from(value: bool) -> Self {
        Small(value.into())
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Self {
        value.to_i64().map_or_else(|| Big(Arc::new(value)), Small)
    }
}

impl Ord for Int {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        #[cold]
        fn large(a: &Int, b: &Int) -> Ordering {
            match (a, b) {
                (Big(a), Big(b)) => a.cmp(b),
                (Big(a), Small(_)) if a.is_negative() => Ordering::Less,
                (Small(_), Big(b)) if b.is_positive() => Ordering::Less,
                _ => Ordering::Greater,
            }
        }
        match (self, other) {
            (Small(a), Small(b)) => a.cmp(b),
            _ => large(self, other),
        }
    }
}

impl PartialOrd for Int {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Small(value) => value.fmt(f),
            Big(value) => value.fmt(f),
        }
    }
}

impl MulAssign<&Int> for Int {
    #[inline(always)]
    fn mul_assign(&mut self, by: &Int) {
        if let (Small(value), Small(by)) = (&mut *self, by)
            && let Some(product) = value.checked_mul(*by)
        {
            *value = product;
        } else {
            *self = Int::large_product(self, by);
        }
    }
}

impl Neg for &Int {
    type Output = Int;

    #[inline]
    fn neg(self) -> Int {
        Int::ZERO - self
    }
}

/// An operator on owned and borrowed operands. The cases in braces need no new big number.
macro_rules! operator {
    ($Trait:ident, $method:ident, $checked:ident, { $($shortcut:pat => $same:ident),* }) => {
        impl $Trait<&Int> for &Int {
            type Output = Int;

            #[inline(always)]
            fn $method(self, other: &Int) -> Int {
                #[cold]
                fn large(a: &Int, b: &Int) -> Int {
                    match (a, b) {
                        $($shortcut => $same.clone(),)*
                        (Small(a), Small(b)) => i128::from(*a).$method(i128::from(*b)).into(),
                        (Small(a), Big(b)) => (*a).$method(&**b).into(),
                        (Big(a), Small(b)) => (&**a).$method(*b).into(),
                        (Big(a), Big(b)) => (&**a).$method(&**b).into(),
                    }
                }
                if let (Small(a), Small(b)) = (self, other)
                    && let Some(result) = a.$checked(*b)
                {
                    return Small(result);
                }
                large(self, other)
            }
        }
        operator!(@borrowing $Trait, $method, Int, Int);
        operator!(@borrowing $Trait, $method, Int, &Int);
        operator!(@borrowing $Trait, $method, &Int, Int);
    };
    (@borrowing $Trait:ident, $method:ident, $Left:ty, $Right:ty) => {
        impl $Trait<$Right> for $Left {
            type Output = Int;

            #[inline(always)]
            fn $method(self, other: $Right) -> Int {
                <&Int as $Trait<&Int>>::$method(&self, &other)
            }
        }
    };
}

operator!(Add, add, checked_add, { (same, Small(0)) | (Small(0), same) => same });
operator!(Sub, sub, checked_sub, { (same, Small(0)) => same });
operator!(Mul, mul, checked_mul, {
    (same, Small(1)) | (Small(1), same) => same,
    (zero @ Small(0), _) | (_, zero @ Small(0)) => zero
});
operator!(Div, div, checked_div, { (same, Small(1)) => same });
operator!(Rem, rem, checked_rem, {});
