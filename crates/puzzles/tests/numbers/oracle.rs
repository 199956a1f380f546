//! A brute force for the numbers engine: every operation on every way to divide the numbers, with
//! no inverses, no shared tables and no tricks with signs.

use std::collections::{BTreeMap, BTreeSet};

use puzzles::numbers::{Binary, Literal, Literals, Number, Rules};

/// How simple an answer is: its count of numbers, whether it has a negative or a fractional step
/// where that counts, and its cost.
pub type Rank = (usize, bool, u32);

/// Each value with its least cost.
type Costs = BTreeMap<Number, u32>;

/// Each value that `rules` let `numbers` make, with the rank of its simplest answer. No more than
/// `chain` unary operations are applied in a row.
pub fn simplest(numbers: &[Number], rules: &Rules, chain: usize) -> BTreeMap<Number, Rank> {
    let is_basic = |name| ["add", "sub", "mul", "div"].contains(&name);
    let prefers_natural = rules.operations().specs().all(|spec| is_basic(spec.name()))
        && rules.literals() != Literals::Decimal;
    let mut ranks = BTreeMap::new();
    for chosen in choices(numbers, rules) {
        let natural = match prefers_natural {
            true => values(&chosen, &rules.clone().natural(true), chain),
            false => Costs::new(),
        };
        for (value, cost) in values(&chosen, rules, chain) {
            let rank = match natural.get(&value) {
                Some(&cost) => (chosen.len(), false, cost),
                None => (chosen.len(), prefers_natural, cost),
            };
            let least = ranks.entry(value).or_insert(rank);
            *least = rank.min(*least);
        }
    }
    ranks
}

/// The same values, with the fewest numbers that make each.
pub fn reachable(numbers: &[Number], rules: &Rules, chain: usize) -> BTreeMap<Number, usize> {
    let ranks = simplest(numbers, rules, chain).into_iter();
    ranks.map(|(value, (uses, ..))| (value, uses)).collect()
}

/// The number of different formulas that make `target`, under rules with only `+ - * /` and plain
/// numbers. Formulas are told apart by their values with a huge integer for each number.
pub fn formula_count(target: &Number, numbers: &[Number], rules: &Rules) -> usize {
    let all = choices(numbers, rules).into_iter();
    let formulas = all.flat_map(|chosen| formulas(&chosen, numbers, rules));
    let hits = formulas.filter(|(value, _)| value == target);
    hits.collect::<BTreeSet<_>>().len()
}

fn choices(numbers: &[Number], rules: &Rules) -> Vec<Vec<Number>> {
    let all = (1 << numbers.len()) - 1;
    let first = if rules.is_subset() { 1 } else { all };
    (first..=all).map(|mask| pick(numbers, mask)).collect()
}

fn pick(numbers: &[Number], mask: u32) -> Vec<Number> {
    let picked = (0..numbers.len()).filter(|place| mask >> place & 1 == 1);
    picked.map(|place| numbers[place].clone()).collect()
}

/// The numbers of the left operand and of the right.
fn splits(numbers: &[Number], rules: &Rules) -> BTreeSet<[Vec<Number>; 2]> {
    let all: u32 = (1 << numbers.len()) - 1;
    let masks = (1..all).filter(|mask| !rules.is_in_order() || (mask + 1).is_power_of_two());
    masks
        .map(|mask| [pick(numbers, mask), pick(numbers, all ^ mask)])
        .collect()
}

fn step(operation: &Binary, a: &Number, b: &Number, rules: &Rules) -> Option<Number> {
    operation
        .apply([a, b])
        .ok()
        .filter(|value| rules.allows_step(value))
}

fn keep(costs: &mut Costs, value: Number, cost: u32) {
    let least = costs.entry(value).or_insert(cost);
    *least = cost.min(*least);
}

fn values(numbers: &[Number], rules: &Rules, chain: usize) -> Costs {
    let mut found = literals(numbers, rules);
    for [left, right] in splits(numbers, rules) {
        let (left, right) = (values(&left, rules, chain), values(&right, rules, chain));
        for operation in rules.operations().binary() {
            for (a, of_a) in &left {
                for (b, of_b) in &right {
                    if let Some(value) = step(operation, a, b, rules) {
                        keep(
                            &mut found,
                            value,
                            of_a + of_b + u32::from(operation.spec().cost()),
                        );
                    }
                }
            }
        }
    }
    for _ in 0..chain {
        for (value, cost) in found.clone() {
            for unary in rules.operations().unary() {
                if let Some(result) = unary
                    .apply([&value])
                    .ok()
                    .filter(|result| rules.allows_step(result))
                {
                    keep(&mut found, result, cost + u32::from(unary.spec().cost()));
                }
            }
        }
    }
    found
}

fn literals(numbers: &[Number], rules: &Rules) -> Costs {
    let given = numbers.iter().filter(|_| numbers.len() == 1);
    let mut found: Costs = given.map(|number| (number.clone(), 0)).collect();
    let digits: Vec<_> = numbers.iter().map(Number::to_string).collect();
    if rules.literals() == Literals::Plain || digits.iter().any(|digit| digit.len() > 1) {
        return found;
    }
    for text in orders(&digits, rules) {
        let mut spellings = vec![text.clone()];
        for point in (0..text.len()).filter(|_| rules.literals() == Literals::Decimal) {
            let first_cycle = if rules.allows_repeat() {
                point
            } else {
                text.len()
            };
            for cycle in first_cycle..=text.len() {
                let marked: String = text[cycle..]
                    .chars()
                    .flat_map(|digit| [digit, '\''])
                    .collect();
                spellings.push(format!(
                    "{}.{}{marked}",
                    &text[..point],
                    &text[point..cycle]
                ));
            }
        }
        for text in spellings {
            let literal: Literal = text.parse().unwrap();
            let marks = 2 * u32::from(text.contains('.')) + 3 * u32::from(text.contains('\''));
            if !literal.has_leading_zero() {
                keep(
                    &mut found,
                    literal.value().clone(),
                    u32::try_from(digits.len()).unwrap() - 1 + marks,
                );
            }
        }
    }
    found
}

fn orders(digits: &[String], rules: &Rules) -> Vec<String> {
    if rules.is_in_order() || digits.len() == 1 {
        return vec![digits.concat()];
    }
    let starting_with = |first: usize| {
        let mut rest = digits.to_vec();
        let first = rest.remove(first);
        orders(&rest, rules)
            .into_iter()
            .map(move |rest| first.clone() + &rest)
    };
    (0..digits.len()).flat_map(starting_with).collect()
}

/// Each formula's value, and its value with the stand-ins.
fn formulas(numbers: &[Number], hand: &[Number], rules: &Rules) -> BTreeSet<(Number, Number)> {
    const STAND_INS: [i64; 6] = [
        1_000_003,
        738_219_461,
        52_711_907,
        9_034_871_533,
        314_159_311,
        27_182_863,
    ];
    let mut found = BTreeSet::new();
    if let [number] = numbers {
        let letter = hand.iter().position(|given| given == number);
        found.extend(letter.map(|letter| (number.clone(), STAND_INS[letter].into())));
    }
    for [left, right] in splits(numbers, rules) {
        let (left, right) = (formulas(&left, hand, rules), formulas(&right, hand, rules));
        for operation in rules.operations().binary() {
            for (a, x) in &left {
                let joined = |(b, y): &(Number, Number)| {
                    step(operation, a, b, rules).zip(operation.apply([x, y]).ok())
                };
                found.extend(right.iter().filter_map(joined));
            }
        }
    }
    found
}
