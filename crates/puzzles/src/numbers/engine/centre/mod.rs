//! Meeting at the centre of the tree, for one hard target from many numbers with `+ - * /`.
//!
//! Since each operation has an inverse, `t = a * (b + c)` says the same as `t / a - b = c`: the
//! target is one more leaf of a tree that has no root. Every tree has a node whose three branches
//! each hold at most half of the leaves. So only such parts are stored, with and without the target,
//! and for each way to divide the leaves in three, the two shorter lists are combined and the result
//! is looked up in the third.
//!
//! Values are residues, and up to sign, which leaves five results for a pair. Every true answer
//! shows as a hit, so a miss is a proof, within the conditions of `meeting`. A hit is worked out again in exact numbers.
//!
//! It rules out 38103 from 1 to 9 about 30 times as fast as a backward search without screens.

mod meeting;
mod rebuild;
mod residues;
mod small;
mod store;

pub(super) use meeting::{Centre, Meeting};
pub(super) use small::is_out_of_reach;

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashMap;

    use super::*;
    use crate::Budget;
    use crate::numbers::engine::problem::{Cost, Parts};
    use crate::numbers::{Binary, Number, Rules};

    /// The least cost of each value that uses all of `numbers`, by brute force.
    fn costs(numbers: &[Number]) -> FxHashMap<Number, Cost> {
        if let [number] = numbers {
            return FxHashMap::from_iter([(number.clone(), 0)]);
        }
        let mut least = FxHashMap::default();
        for mask in 1..(1 << numbers.len()) - 1 {
            let side = |bit| -> Vec<_> {
                let places = (0..numbers.len()).filter(|place| mask >> place & 1 == bit);
                places.map(|place| numbers[place].clone()).collect()
            };
            let right = costs(&side(1));
            for (a, left) in costs(&side(0)) {
                for (b, right) in &right {
                    for (result, step) in
                        [(a.add(b), 0), (a.sub(b), 0), (a.mul(b), 1), (a.div(b), 1)]
                    {
                        let Ok(value) = result else { continue };
                        let cost = least.entry(value).or_insert(Cost::MAX);
                        *cost = (left + right + step).min(*cost);
                    }
                }
            }
        }
        least
    }

    #[test]
    fn every_verdict_is_that_of_a_brute_force() {
        let operations = [Binary::add(), Binary::sub(), Binary::mul(), Binary::div()];
        let (mut impossible, mut cheapest, mut undecided) = (0, 0, 0);
        for hand in [
            "3 3 8 8",
            "1 5 5 5 9",
            "0 2 7 7 11",
            "2 3 5 7 11",
            "1/2 -3 4 25",
            "7 7 7 7 7 7",
            "1 2 4 4 9 9",
            "6 7 13",
        ] {
            let numbers: Vec<Number> = hand.split(' ').map(|text| text.parse().unwrap()).collect();
            let (parts, truth) = (Parts::new(&numbers, &Rules::basic()), costs(&numbers));
            let _ = Budget::default().threads(1).run(|cx| {
                let mut centre = Centre::new(cx, &parts, operations.each_ref(), false);
                for target in (-20..400).map(|n| {
                    Number::from(n)
                        .div(1 + n % 2 * (n % 3))
                        .unwrap_or(Number::ONE)
                }) {
                    match centre.seek(&target, numbers.len(), true).unwrap() {
                        Meeting::Impossible => {
                            assert_eq!(truth.get(&target), None, "{target} from {hand}");
                            impossible += 1;
                        }
                        Meeting::Reached { found, is_cheapest } => {
                            assert_eq!(found.expression.evaluate(), Ok(target.clone()));
                            assert!(
                                !is_cheapest || found.cost == truth[&target],
                                "{}",
                                found.expression
                            );
                            cheapest += usize::from(is_cheapest);
                        }
                        Meeting::Undecided => undecided += 1,
                    }
                }
            });
        }
        assert!(
            impossible > 1000 && cheapest > 500 && undecided < 250,
            "{impossible} {cheapest} {undecided}"
        );
    }
}
