//! A brute force for the numbers engine: every operation on every way to divide the numbers, with
//! no inverses, no shared tables and no tricks with signs.

use std::collections::{BTreeMap, BTreeSet};

use puzzles::numbers::{Binary, Literal, Literals, Number, Rules};

/// Each value that `rules` let `numbers` make, with the fewest numbers that make it. No more than
/// `chain` unary operations are applied in a row.
pub fn reachable(numbers: &[Number], rules: &Rules, chain: usize) -> BTreeMap<Number, usize> {
    let mut fewest = BTreeMap::new();
    for chosen in choices(numbers, rules) {
        for value in values(&chosen, rules, chain) {
            let uses = fewest.entry(value).or_insert(chosen.len());
            *uses = chosen.len().min(*uses);
        }
    }
    fewest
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

fn values(numbers: &[Number], rules: &Rules, chain: usize) -> BTreeSet<Number> {
    let mut found = literals(numbers, rules);
    for [left, right] in splits(numbers, rules) {
        let (left, right) = (values(&left, rules, chain), values(&right, rules, chain));
        for operation in rules.operations().binary() {
            for a in &left {
                found.extend(right.iter().filter_map(|b| step(operation, a, b, rules)));
            }
        }
    }
    for _ in 0..chain {
        for value in found.clone() {
            let results = rules
                .operations()
                .unary()
                .iter()
                .flat_map(|unary| unary.apply([&value]));
            found.extend(results.filter(|result| rules.allows_step(result)));
        }
    }
    found
}

fn literals(numbers: &[Number], rules: &Rules) -> BTreeSet<Number> {
    let mut found: BTreeSet<_> = numbers
        .iter()
        .filter(|_| numbers.len() == 1)
        .cloned()
        .collect();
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
        let literals = spellings.iter().flat_map(|text| text.parse::<Literal>());
        found.extend(
            literals
                .filter(|literal| !literal.has_leading_zero())
                .map(|literal| literal.value().clone()),
        );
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
