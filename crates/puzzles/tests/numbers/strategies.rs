//! Random hands and rules.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use puzzles::numbers::{AnyOperator, Binary, Number, Operations, Rules};

use crate::number;

fn set_of(operations: Vec<AnyOperator>) -> Operations {
    operations
        .into_iter()
        .try_fold(Operations::none(), Operations::with)
        .unwrap()
}

pub fn four_operations() -> Vec<AnyOperator> {
    Operations::basic()
        .binary()
        .iter()
        .cloned()
        .map(Into::into)
        .collect()
}

/// The four operations, and users' with and without an inverse.
pub fn binary_operations() -> Vec<AnyOperator> {
    let average = Binary::function("avg", |a, b| a.add(b)?.div(2)).commutative();
    let skewed = Binary::function("skew", |a, b| a.sub(b.abs()))
        .left_inverse(|result, b| result.add(b.abs()));
    let twice = Binary::function("twice", |a, b| a.mul(2)?.sub(b))
        .left_inverse(|result, b| result.add(b)?.div(2))
        .right_inverse(|result, a| a.mul(2)?.sub(result));
    [
        four_operations(),
        vec![average.into(), skewed.into(), twice.into()],
    ]
    .concat()
}

pub fn rules(operations: Vec<AnyOperator>, most: usize) -> impl Strategy<Value = Rules> {
    let flags = [prop::bool::weighted(0.25); 4];
    (subsequence(operations, 1..=most), flags).prop_map(
        |(operations, [order, subset, whole, natural])| {
            Rules::new(set_of(operations))
                .in_order(order)
                .subset(subset)
                .whole(whole)
                .natural(natural)
        },
    )
}

pub fn hand(sizes: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Vec<Number>> {
    let odd = select(&["0", "0", "1", "-3", "1/2", "25", "65536"][..]).prop_map(number);
    prop::collection::vec(
        prop_oneof![3 => (1..8).prop_map(Number::from), 1 => odd],
        sizes,
    )
}

pub fn digits(sizes: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Vec<Number>> {
    prop::collection::vec(
        select(&[0, 0, 1, 2, 3, 4, 9][..]).prop_map(Number::from),
        sizes,
    )
}
