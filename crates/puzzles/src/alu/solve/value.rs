//! The numbers that an automaton computes with. Its compiler proves bounds on every one of them,
//! so it can pick a machine type on which nothing needs checking.

use std::fmt::Debug;

use num_bigint::{BigInt, Sign};

use crate::alu::int::Int;
use crate::alu::reduce::Kind;
use crate::cast::narrow;

pub trait Value: Clone + Ord + Debug + Send + Sync + 'static {
    /// The same number, which is known to fit.
    fn from_int(value: &Int) -> Self;

    fn from_digit(digit: u8) -> Self;

    /// `self + factor * term`.
    fn plus_product(&self, factor: &Self, term: &Self) -> Self;

    /// The value of a node, or `None` if the program faults there.
    fn apply(kind: Kind, left: &Self, right: &Self) -> Option<Self>;

    /// Adds `self - least`, which is not negative, to the number in `words`, at bit `shift`. A
    /// shifted value stays within one word.
    fn pack(&self, least: &Self, shift: u32, words: &mut [u64]);

    /// The reverse of `pack`, for a value whose lowest word has the bits of `mask`.
    fn unpack(least: &Self, shift: u32, mask: u64, words: &[u64]) -> Self;
}

macro_rules! machine_value {
    ($Signed:ty, $Unsigned:ty) => {
        impl Value for $Signed {
            fn from_int(value: &Int) -> Self {
                narrow(value.to_i128().expect("the bounds have been checked"))
            }

            #[inline]
            fn from_digit(digit: u8) -> Self {
                digit.into()
            }

            #[inline]
            fn plus_product(&self, factor: &Self, term: &Self) -> Self {
                // The product alone may overflow where the sum does not.
                self.wrapping_add(factor.wrapping_mul(*term))
            }

            #[inline]
            fn apply(kind: Kind, left: &Self, right: &Self) -> Option<Self> {
                match kind {
                    Kind::Product => Some(left * right),
                    Kind::Quotient => left.checked_div(*right),
                    Kind::Remainder => (*right > 0).then(|| left.rem_euclid(*right)),
                    Kind::IsZero => Some((*left == 0).into()),
                    Kind::Bundle | Kind::Select => Some(*left),
                }
            }

            #[inline]
            #[expect(clippy::cast_possible_truncation, reason = "it takes each half")]
            fn pack(&self, least: &Self, shift: u32, words: &mut [u64]) {
                let bits = u128::from(self.abs_diff(*least) << shift);
                words[0] |= bits as u64;
                if bits >> 64 != 0 {
                    words[1] = (bits >> 64) as u64;
                }
            }

            #[inline]
            #[allow(
                clippy::cast_possible_truncation,
                reason = "it was packed from this type"
            )]
            fn unpack(least: &Self, shift: u32, mask: u64, words: &[u64]) -> Self {
                let high = words.get(1).map_or(0, |&word| u128::from(word) << 64);
                let bits = high | u128::from(words[0] >> shift & mask);
                least.wrapping_add_unsigned(bits as $Unsigned)
            }
        }
    };
}

machine_value!(i64, u64);
machine_value!(i128, u128);

impl Value for Int {
    fn from_int(value: &Int) -> Self {
        value.clone()
    }

    #[inline]
    fn from_digit(digit: u8) -> Self {
        digit.into()
    }

    #[inline]
    fn plus_product(&self, factor: &Self, term: &Self) -> Self {
        self + factor * term
    }

    #[inline]
    fn apply(kind: Kind, left: &Self, right: &Self) -> Option<Self> {
        match kind {
            Kind::Product => Some(left * right),
            Kind::Quotient => (!right.is_zero()).then(|| left / right),
            Kind::Remainder => right.is_positive().then(|| left.modulo(right)),
            Kind::IsZero => Some(left.is_zero().into()),
            Kind::Bundle | Kind::Select => Some(left.clone()),
        }
    }

    fn pack(&self, least: &Self, shift: u32, words: &mut [u64]) {
        match self - least {
            Int::Small(small) => words[0] |= small.cast_unsigned() << shift,
            Int::Big(big) => {
                words
                    .iter_mut()
                    .zip(big.iter_u64_digits())
                    .for_each(|(word, bits)| *word |= bits);
            }
        }
    }

    #[expect(clippy::cast_possible_truncation, reason = "it takes each half")]
    fn unpack(least: &Self, shift: u32, mask: u64, words: &[u64]) -> Self {
        if let [word] = words {
            return least + Int::from(i128::from(word >> shift & mask));
        }
        let halves = words
            .iter()
            .flat_map(|&word| [word as u32, (word >> 32) as u32]);
        least + Int::from(BigInt::new(Sign::Plus, halves.collect()))
    }
}
