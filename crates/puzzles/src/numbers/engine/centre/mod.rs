//! Meeting at the centre of the tree, for one hard target from many numbers with `+ - * /`.
//!
//! Since each operation has an inverse, `t = a * (b + c)` says the same as `t / a - b = c`: the
//! target is one more leaf of a tree that has no root. Every tree has a node whose three branches
//! each hold at most half of the leaves. So only such parts are stored, with and without the target,
//! and for each way to divide the leaves in three, the two shorter lists are combined and the result
//! is looked up in the third.
//!
//! A literal of several digits weighs as many leaves, and may be the centre itself.
//!
//! Values are residues, and up to sign, which leaves five results for a pair. Every true answer
//! shows as a hit, so a miss is a proof, within the conditions of `meeting`. A hit is worked out
//! again in exact numbers.
//!
//! It rules out 38103 from 1 to 9 about 30 times as fast as a backward search without screens.

mod field;
mod meeting;
mod rebuild;
mod residues;
mod small;
mod store;

pub(super) use field::Field;
pub(super) use meeting::{Centre, Meeting};
pub(super) use small::is_out_of_reach;

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashMap;

    use super::*;
    use crate::Budget;
    use crate::numbers::engine::problem::{Cost, Parts, Spelling, binary_cost, marks_cost};
    use crate::numbers::{Literals, Number, Operations, Rules};

    fn pick(numbers: &[Number], mask: usize) -> Vec<Number> {
        let places = (0..numbers.len()).filter(|place| mask >> place & 1 == 1);
        places.map(|place| numbers[place].clone()).collect()
    }

    /// For each subset of `numbers`, the least cost of each value that uses all of it.
    fn brute_force(numbers: &[Number], rules: &Rules) -> Vec<FxHashMap<Number, Cost>> {
        let mut costs = vec![FxHashMap::<Number, Cost>::default()];
        for mask in 1..1_usize << numbers.len() {
            let mut least = FxHashMap::default();
            let mut keep = |value, cost: Cost| {
                let known = least.entry(value).or_insert(cost);
                *known = cost.min(*known);
            };
            let parts = Parts::new(&pick(numbers, mask), rules);
            let Ok(()) = Spelling::of(rules).each(&parts, parts.full(), |literal| {
                keep(literal.value().clone(), marks_cost(&literal));
                Ok::<_, std::convert::Infallible>(())
            });
            for left in (1..mask).filter(|left| left & !mask == 0) {
                for (a, of_a) in &costs[left] {
                    for (b, of_b) in &costs[mask - left] {
                        for operation in rules.operations().binary() {
                            if let Ok(value) = operation.apply([a, b]) {
                                keep(value, of_a + of_b + binary_cost(operation.spec()));
                            }
                        }
                    }
                }
            }
            costs.push(least);
        }
        costs
    }

    /// Holds each verdict to the brute force. Returns how many targets were proved impossible, how
    /// many got their cheapest answer, and how many were left undecided.
    fn verdicts(rules: &Rules, hands: &[&str]) -> [usize; 3] {
        let (mut impossible, mut cheapest, mut undecided) = (0, 0, 0);
        for hand in hands {
            let numbers: Vec<Number> = hand.split(' ').map(|text| text.parse().unwrap()).collect();
            let (parts, truth) = (Parts::new(&numbers, rules), brute_force(&numbers, rules));
            let least = |target: &Number, size: usize| {
                let masks = (0..truth.len()).filter(|mask| mask.count_ones() as usize == size);
                masks
                    .filter_map(|mask| truth[mask].get(target).copied())
                    .min()
            };
            // Small targets, and a spread of those that all the numbers make.
            let small = (-60..300).filter_map(|n| Number::from(n).div(1 + n % 2 * (n % 3)).ok());
            let of_all = &truth[truth.len() - 1];
            let spread = of_all.keys().step_by(of_all.len() / 150 + 1).cloned();
            let _ = Budget::default().threads(1).run(|cx| {
                let field = Field::of(rules, Spelling::of(rules)).unwrap();
                let mut centre = Centre::new(cx, &parts, field, rules.is_subset());
                for target in small.chain(spread) {
                    // Only the fewest numbers that make a target are ever asked about.
                    let fewest = (1..numbers.len()).find(|&size| least(&target, size).is_some());
                    let size = fewest
                        .filter(|_| rules.is_subset())
                        .unwrap_or(numbers.len());
                    if size < 3 {
                        continue;
                    }
                    match centre.seek(&target, size, true).unwrap() {
                        Meeting::Impossible => {
                            assert_eq!(least(&target, size), None, "{target} from {hand}");
                            impossible += 1;
                        }
                        Meeting::Reached { found, is_cheapest } => {
                            assert_eq!(found.expression.evaluate(), Ok(target.clone()));
                            let is_least = Some(found.cost) == least(&target, size);
                            assert!(!is_cheapest || is_least, "{}", found.expression);
                            cheapest += usize::from(is_cheapest);
                        }
                        Meeting::Undecided => undecided += 1,
                    }
                }
            });
        }
        [impossible, cheapest, undecided]
    }

    const HANDS: [&str; 8] = [
        "3 3 8 8",
        "1 5 5 5 9",
        "0 2 7 7 11",
        "2 3 5 7 11",
        "1/2 -3 4 25",
        "7 7 7 7 7 7",
        "1 2 -4 -4 9",
        "6 7 13",
    ];

    fn most_are_decided(rules: &Rules, hands: &[&str]) {
        let [impossible, cheapest, undecided] = verdicts(rules, hands);
        assert!(
            impossible > 200 && cheapest > 100 && undecided < (impossible + cheapest) / 3,
            "{impossible} {cheapest} {undecided} with {rules}"
        );
    }

    #[test]
    fn verdicts_hold_with_and_without_subsets() {
        most_are_decided(&Rules::basic(), &HANDS);
        most_are_decided(&Rules::basic().subset(true), &HANDS);
    }

    #[test]
    fn verdicts_hold_for_fewer_operations() {
        for (without, subset) in [("mul", false), ("div", false), ("div", true)] {
            let rules = Rules::new(Operations::basic().without(without));
            most_are_decided(&rules.subset(subset), &HANDS);
        }
    }

    #[test]
    fn verdicts_hold_for_literals() {
        let joined = Rules::basic().with_literals(Literals::Concat);
        let hands = ["3 3 8 8", "1 0 0 5 9", "7 7 7 7 7 7", "2 3 25 7", "6 7 1"];
        most_are_decided(&joined, &hands);
        most_are_decided(&joined.subset(true), &hands);
        let decimals = Rules::basic().with_literals(Literals::Decimal);
        for rules in [decimals.clone(), decimals.repeat(true)] {
            most_are_decided(
                &rules,
                &["9 9 9 9", "1 0 6", "4 4 4 4", "2 7 11", "0 3 3 8"],
            );
        }
    }
}
