//! Random programs against brute force.

use std::cmp::Ordering;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestCaseResult;
use puzzles::alu::{Accept, Diagnose, Digits, Explain, Picture, Program, Puzzle, Register, Run};
use puzzles::{BigInt, Budget, Solver};

use crate::oracle::{Row, Unchecked};
use crate::{config, formulas, oracle, program};

/// Mostly small, of both signs, and now and then at or past the edge of a machine word.
pub fn number() -> impl Strategy<Value = BigInt> {
    let edge = (
        select(&[31u32, 32, 54, 62, 63, 64, 100, 127, 128][..]),
        -1..=1,
        any::<bool>(),
    );
    prop_oneof![
        6 => (-3..=12).prop_map(BigInt::from),
        2 => select(&[-26, -10, 10, 13, 25, 26, 52, 97, 100, 676][..]).prop_map(BigInt::from),
        1 => edge.prop_map(|(bits, by, negative)| ((BigInt::from(1) << bits) + by) * if negative { -1 } else { 1 }),
    ]
}

fn instruction() -> impl Strategy<Value = String> {
    let register = || select(&["w", "x", "y", "z", "z"][..]);
    let name = select(
        &[
            "add", "add", "add", "add", "mul", "mul", "div", "mod", "eql",
        ][..],
    );
    let operand = prop_oneof![
        register().prop_map(String::from),
        number().prop_map(|n| n.to_string())
    ];
    (name, register(), operand)
        .prop_map(|(name, target, operand)| format!("{name} {target} {operand};"))
}

fn block() -> impl Strategy<Value = String> {
    let read = select(
        &[
            "inp w;",
            "inp x;",
            "inp w;add z w;",
            "inp y;add x y;",
            "inp w;mul z 3;add z w;",
        ][..],
    );
    (read, prop::collection::vec(instruction(), 0..7))
        .prop_map(|(read, rest)| read.to_owned() + &rest.concat())
}

/// Checks every answer, the reduced text and the explanation. It fails if the solver declines, and
/// rejects a program that is too much for brute force, which may happen only to a few.
pub fn check_all(program: &Program, digits: &str, register: Register) -> TestCaseResult {
    let digits: Digits = digits.parse().unwrap();
    let table = oracle::table(program, digits).unwrap_or_default();
    let checked = oracle::check(program, digits, register, |puzzle, accepted| {
        check_texts(puzzle, &table, accepted)
    });
    prop_assume!(checked != Err(Unchecked::TooLargeForBruteForce));
    prop_assert_eq!(checked, Ok(()));
    Ok(())
}

fn check_texts(puzzle: &Puzzle, table: &[Row], accepted: &[String]) {
    formulas::check(puzzle, table.iter().step_by(1 + table.len() / 40), accepted);
    let page = Explain::new(puzzle)
        .solve(&Budget::default())
        .found
        .unwrap();
    assert!(Picture::new(&page).to_string().ends_with("</svg>\n"));
    assert_eq!(page.count, Some(accepted.len().into()), "{page}");
    assert_eq!(
        page.to_string().contains("Why nothing is accepted"),
        accepted.is_empty()
    );
    if !page.cases.is_empty() {
        assert_eq!(
            page.count,
            Some(page.cases.iter().map(|case| &case.count).sum())
        );
    }
    for group in &page.groups {
        for (&place, possible) in group
            .places
            .iter()
            .zip(group.possible.as_ref().unwrap_or(&vec![]))
        {
            let occurs = |digit| {
                accepted
                    .iter()
                    .any(|input| input.as_bytes()[place] == b'0' + digit)
            };
            assert!(
                (0..10).all(|digit| possible.contains(digit) == occurs(digit)),
                "{page}"
            );
        }
    }
}

/// A comparison as text, and what it says of the registers.
fn comparison(sides: (usize, &str, usize, BigInt)) -> (String, impl Fn(&[BigInt; 4]) -> bool) {
    let (left, sign, right, number) = sides;
    let name = |register: usize| {
        Register::ALL
            .get(register)
            .map_or(number.to_string(), ToString::to_string)
    };
    let text = format!("{}{sign}{}", name(left), name(right));
    let holds = move |registers: &[BigInt; 4]| match registers[left]
        .cmp(registers.get(right).unwrap_or(&number))
    {
        Ordering::Less => ["<", "<=", "!="].contains(&sign),
        Ordering::Equal => ["=", "<=", ">="].contains(&sign),
        Ordering::Greater => [">", ">=", "!="].contains(&sign),
    };
    (text, holds)
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn short_programs(
        blocks in prop::collection::vec(block(), 1..=3),
        digits in select(&["1..9", "0..9", "0..4", "0,2,7"][..]),
        register in select(&Register::ALL[..]),
    ) {
        check_all(&program(&blocks.concat()), digits, register)?;
    }

    #[test]
    fn a_block_repeated(block in block(), end in prop::collection::vec(instruction(), 0..3)) {
        check_all(&program(&(block.repeat(5) + &end.concat())), "0,3,4", Register::Z)?;
    }

    #[test]
    fn comparisons(
        blocks in prop::collection::vec(block(), 1..=3),
        sides in prop::collection::vec(
            (0..4usize, select(&["=", "!=", "<", "<=", ">", ">="][..]), 0..8usize, number()),
            1..=3,
        ),
    ) {
        let (program, digits) = (program(&blocks.concat()), "0..6".parse().unwrap());
        let table = oracle::table(&program, digits);
        prop_assume!(table.is_some());
        let (texts, tests): (Vec<_>, Vec<_>) = sides.into_iter().map(comparison).unzip();
        let table = table.unwrap();
        let passes = |registers: &[BigInt; 4]| tests.iter().all(|holds| holds(registers));
        let accepted = table.iter().filter(|row| row.1.as_ref().is_some_and(passes));
        let accepted: Vec<_> = accepted.map(|row| row.0.clone()).collect();
        let puzzle = Puzzle::new(&program).accept(texts.join(",").parse().unwrap());
        let puzzle = puzzle.digits(digits).unwrap();
        prop_assert!(oracle::agrees(&puzzle, &accepted));
        check_texts(&puzzle, &table, &accepted);
    }

    #[test]
    fn any_integers_are_diagnosed(
        blocks in prop::collection::vec(block(), 1..=3),
        inputs in prop::collection::vec(number(), 3),
    ) {
        let (program, inputs) = (program(&blocks.concat()), &inputs[..blocks.len()]);
        let budget = Budget::default();
        let result = Run::new(&program, inputs.to_vec()).unwrap().solve(&budget).found;
        let z = result.as_ref().map(|registers| registers.get(Register::Z)).unwrap_or_default();
        for off in [0, 1] {
            let puzzle = Puzzle::new(&program).accept(Accept::new(Register::Z, &z + off));
            let question = Diagnose::new(&puzzle, inputs.to_vec()).unwrap().allow_any_input(true);
            let failed = question.solve(&budget);
            prop_assert!(failed.end.is_exhaustive());
            prop_assert_eq!(failed.found.is_empty(), result.is_ok() && off == 0);
        }
    }

    #[test]
    fn patterns(blocks in prop::collection::vec(block(), 3), pattern in "[?1-9][??1-9]\\?") {
        let program = program(&blocks.concat());
        let table = oracle::table(&program, Digits::NONZERO);
        prop_assume!(table.is_some());
        let mut table = table.unwrap();
        table.retain(|(input, _)| input.chars().zip(pattern.chars()).all(|(a, b)| a == b || b == '?'));
        let z = table.iter().find_map(|row| Some(row.1.as_ref()?[3].clone())).unwrap_or_default();
        let puzzle = Puzzle::new(&program).accept(Accept::new(Register::Z, z.clone()));
        let expected = oracle::accepted(&table, Register::Z, &z);
        prop_assert!(oracle::agrees(&puzzle.pattern(&pattern).unwrap(), &expected));
    }
}

#[test]
fn a_program_without_inputs_has_the_empty_input() {
    assert!(oracle::agrees(
        &Puzzle::new(&program("add x 3")),
        &[String::new()]
    ));
    assert!(oracle::agrees(&Puzzle::new(&program("add z 3")), &[]));
    assert!(oracle::agrees(&Puzzle::new(&program("div x 0")), &[]));
}

/// The remainder is 0 only because the `mod` rejects a negative number, so that must be printed.
#[test]
fn a_contradiction_keeps_the_guards_that_it_rests_on() {
    check_all(
        &program("inp z; mul z -26; add z 1; inp x; mul x 2; add x 5; mod z x"),
        "0..9",
        Register::Z,
    )
    .unwrap();
}
