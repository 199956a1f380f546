//! The same meeting for three or four numbers, with nothing stored.
//!
//! Data sets ask about such hands by the million, and most random ones have no answer. This rules
//! one out before any table is set up, which makes a batch of random hands over five times as fast.

use std::num::Wrapping;

use smallvec::SmallVec;

use crate::numbers::Number;

/// A fraction that is never reduced, modulo 2^64. Equal fractions have equal cross products there
/// too, and `0/0`, which stands for any value, equals every fraction.
#[derive(Clone, Copy)]
struct Fraction(Wrapping<i64>, Wrapping<i64>);

impl Fraction {
    fn results(self, Self(c, d): Self) -> [Self; 6] {
        let Self(a, b) = self;
        let (ad, cb, bd) = (a * d, c * b, b * d);
        [
            Self(ad + cb, bd),
            Self(ad - cb, bd),
            Self(cb - ad, bd),
            Self(a * c, bd),
            Self(ad, cb),
            Self(cb, ad),
        ]
    }
}

/// Whether it is certain that `+ - * /` do not make `target` from all of `numbers`.
pub(in crate::numbers) fn is_out_of_reach(numbers: &[Number], target: &Number) -> bool {
    let leaf = |number: &Number| {
        number
            .fraction()
            .map(|(top, bottom)| Fraction(Wrapping(top), Wrapping(bottom)))
    };
    let leaves: Option<SmallVec<[_; 5]>> = numbers.iter().chain([target]).map(leaf).collect();
    match leaves.as_deref() {
        Some(&[a, b, c, d]) => pairings([a, b, c, d]).all(|[one, other]| !meet(&one, &other)),
        // A tree of five leaves is two pairs, with the fifth leaf at the centre.
        Some(&[a, b, c, d, e]) => (0..5).all(|place| {
            let mut leaves = [a, b, c, d, e];
            leaves.swap(0, place);
            let [centre, others @ ..] = leaves;
            pairings(others).all(|[one, other]| {
                one.iter()
                    .all(|value| !meet(&value.results(centre), &other))
            })
        }),
        _ => false,
    }
}

/// The values of both pairs, for each way to make two pairs.
fn pairings([a, b, c, d]: [Fraction; 4]) -> impl Iterator<Item = [[Fraction; 6]; 2]> {
    let orders = [[a, b, c, d], [a, c, b, d], [a, d, b, c]];
    orders
        .into_iter()
        .map(|[a, b, c, d]| [a.results(b), c.results(d)])
}

#[inline]
fn meet(some: &[Fraction; 6], others: &[Fraction; 6]) -> bool {
    some.iter()
        .any(|a| others.iter().any(|b| a.0 * b.1 == b.0 * a.1))
}
