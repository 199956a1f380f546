//! A number of partial boards: a word while that is enough, and otherwise a big integer.

use num_bigint::BigUint;

pub trait Multiplicity: Clone + Default + From<u8> {
    /// The memory that one takes beyond its own size, at a guess.
    const HEAP: usize;

    /// The steps that an addition counts as.
    const STEPS: u64;

    /// Becomes the sum of the terms that are wanted, and says whether that overflowed.
    fn set_to_sum(&mut self, terms: [(&Self, bool); 2]) -> bool;

    /// The sum of the products of the pairs that are wanted.
    fn sum_of_products<'a>(pairs: impl Iterator<Item = (&'a Self, &'a Self, bool)>) -> BigUint
    where
        Self: 'a;
}

#[inline]
fn or_zero((&ways, wanted): (&u64, bool)) -> u64 {
    std::hint::select_unpredictable(wanted, ways, 0)
}

impl Multiplicity for u64 {
    const HEAP: usize = 0;
    const STEPS: u64 = 2;

    #[inline]
    fn set_to_sum(&mut self, [one, other]: [(&Self, bool); 2]) -> bool {
        let overflowed;
        (*self, overflowed) = or_zero(one).overflowing_add(or_zero(other));
        overflowed
    }

    fn sum_of_products<'a>(pairs: impl Iterator<Item = (&'a Self, &'a Self, bool)>) -> BigUint {
        let (mut high, mut low) = (0, 0);
        for (&one, other, wanted) in pairs {
            let product = u128::from(one) * u128::from(or_zero((other, wanted)));
            high += product >> u64::BITS;
            low += product & u128::from(u64::MAX);
        }
        (BigUint::from(high) << u64::BITS) + low
    }
}

impl Multiplicity for BigUint {
    const HEAP: usize = 64;
    const STEPS: u64 = 16;

    fn set_to_sum(&mut self, terms: [(&Self, bool); 2]) -> bool {
        *self = terms
            .into_iter()
            .filter_map(|(ways, wanted)| wanted.then_some(ways))
            .sum();
        false
    }

    fn sum_of_products<'a>(pairs: impl Iterator<Item = (&'a Self, &'a Self, bool)>) -> BigUint {
        pairs
            .filter(|pair| pair.2)
            .map(|(one, other, _)| one * other)
            .sum()
    }
}
