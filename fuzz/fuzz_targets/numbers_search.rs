//! The numbers search against brute force, on any small hand under any rules.
#![no_main]

#[path = "../../crates/puzzles/tests/numbers/oracle.rs"]
mod oracle;

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use libfuzzer_sys::fuzz_target;
use puzzles::numbers::{Check, Literals, Make, Number, Operations, Rules, Vocabulary};
use puzzles::{Budget, Solver};

const NUMBERS: [&str; 16] = [
    "0", "1", "2", "3", "4", "5", "7", "8", "9", "10", "25", "100", "-1", "-3", "1/2", "-2/3",
];
const OPERATIONS: [&str; 16] = [
    "+", "-", "*", "/", "^", "mod", "join", "choose", "root", "avg", "neg", "sqrt", "!", "%", "!!",
    "gamma",
];

#[derive(Arbitrary, Debug)]
struct Case {
    operations: u16,
    literals: u8,
    repeat: bool,
    in_order: bool,
    subset: bool,
    whole: bool,
    target: u16,
    numbers: Vec<u8>,
}

impl Case {
    fn rules(&self) -> Rules {
        let mut vocabulary = Vocabulary::default();
        vocabulary.define("avg(a,b)=(a+b)/2").unwrap();
        let chosen = (0..16).filter(|bit| self.operations >> bit & 1 == 1);
        let list: Vec<_> = chosen.map(|bit| OPERATIONS[bit]).take(6).collect();
        let literals = [Literals::Plain, Literals::Concat, Literals::Decimal];
        (vocabulary
            .allow(Rules::new(Operations::none()), &list.join(","))
            .unwrap())
        .with_literals(literals[usize::from(self.literals % 3)])
        .repeat(self.repeat)
        .in_order(self.in_order)
        .subset(self.subset)
        .whole(self.whole)
    }
}

fuzz_target!(|case: Case| {
    let rules = case.rules();
    let vocabulary = Vocabulary::from(rules.operations());
    let is_binary = rules.operations().unary().is_empty();
    let is_basic = case.operations < 16 && rules.literals() == Literals::Plain;
    // The brute force is slow on anything larger, and on long powers.
    let size = match (is_basic, case.operations & 0xd090 == 0 && is_binary) {
        (true, _) => 5,
        (_, true) => 3 + usize::from(rules.literals() == Literals::Plain),
        _ => 2 + usize::from(is_binary || case.operations & 0xd190 == 0),
    };
    let number = |byte: &u8| NUMBERS[usize::from(byte % 16)].parse().unwrap();
    let numbers: Vec<Number> = case.numbers.iter().take(size).map(number).collect();
    let Ok(range) = Make::new(-20..=60, &numbers) else {
        return;
    };
    let truth = oracle::reachable(&numbers, &rules, 1);
    let ranks = oracle::simplest(&numbers, &rules, 1);
    let mut values = truth.keys().filter(|value| value.is_rational()).cycle();
    let target = values
        .nth(case.target.into())
        .cloned()
        .unwrap_or(Number::ONE);
    let single = Make::new(&target, &numbers).unwrap().rules(rules.clone());

    let budget = Budget::default().threads(1).steps(300_000);
    for make in [range.rules(rules.clone()), single.clone()] {
        let outcome = make.solve(&budget);
        for row in outcome.found.rows() {
            let fewest = truth.get(&row.target);
            match row.answer {
                None => assert!(
                    fewest.is_none() || !outcome.end.is_exhaustive(),
                    "{}",
                    row.target
                ),
                Some(answer) => {
                    let printed = answer.expression().to_string();
                    let check = Check::parse(&printed, &vocabulary).unwrap();
                    let check = check
                        .equals(&row.target)
                        .using(&numbers)
                        .rules(rules.clone());
                    assert!(check.grade().is_valid(), "{}", answer.expression());
                    let rank = (answer.uses(), answer.cost());
                    let beaten = ranks
                        .get(&row.target)
                        .is_some_and(|&(uses, _, cost)| (uses, cost) < rank);
                    assert!(!(answer.is_simplest() && beaten), "{}", answer.expression());
                    assert!(fewest.is_some() || !is_binary, "{}", answer.expression());
                    assert!(
                        fewest == Some(&answer.uses()) || !is_basic || outcome.end.is_stopped()
                    );
                }
            }
        }
        let summary = make.summarize().solve(&budget);
        if !summary.end.is_stopped() && !outcome.end.is_stopped() {
            assert_eq!(summary.found.reached(), outcome.found.reached());
        }
    }
    if is_basic && numbers.len() <= 4 {
        let all = single
            .all_answers()
            .unwrap()
            .solve(&budget)
            .finished()
            .unwrap();
        assert_eq!(
            all.iter().count(),
            oracle::formula_count(&target, &numbers, &rules)
        );
    }
});
