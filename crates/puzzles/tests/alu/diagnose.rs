//! Why one input is rejected.

use puzzles::alu::{Diagnose, Disguise, Generator, Puzzle};
use puzzles::{Budget, Solver};

use crate::{block, program};

fn failed(puzzle: &Puzzle, input: &str) -> Vec<String> {
    let failed = Diagnose::on_digits(puzzle, input)
        .unwrap()
        .solve(&Budget::default());
    assert!(failed.end.is_exhaustive());
    failed.found.iter().map(ToString::to_string).collect()
}

#[test]
fn one_wrong_digit_fails_just_its_own_condition() {
    for seed in 0..10 {
        let disguises = Disguise::ALL.into_iter().filter(|_| seed % 2 == 1);
        let made = Generator::new(seed)
            .disguises(disguises)
            .generate()
            .unwrap();
        let puzzle = Puzzle::new(&made.program);
        assert_eq!(failed(&puzzle, &made.largest), [""; 0]);
        for place in 0..14 {
            let wrong = if &made.largest[place..=place] == "5" {
                "6"
            } else {
                "5"
            };
            let mut input = made.largest.clone();
            input.replace_range(place..=place, wrong);
            let failed = failed(&puzzle, &input);
            assert!(
                failed.len() == 1 && failed[0].contains(&format!("d{} is {wrong}", place + 1)),
                "{failed:?}"
            );
        }
    }
}

#[test]
fn each_kind_of_condition_is_named_with_its_values() {
    let never = block(1, 12, 6) + &block(26, 5, 3);
    let long = "inp w; mul z 10; add z w; mod z 97;".repeat(8);
    for (text, input, expected) in [
        (
            &*never,
            "19",
            "d2 = d1 + 11 (line 25) fails: d1 is 1 and d2 is 9",
        ),
        (
            "inp x; add x -4; div y x",
            "4",
            "d1 != 4 (line 3) fails: d1 is 4",
        ),
        (
            "inp x; inp y; inp z; mul x y; add z x; mod z 7",
            "234",
            "(d3 + d1*d2) mod 7 = 0 (line 6) fails: d1 is 2, d2 is 3 and d3 is 4",
        ),
        (
            &long,
            "11111111",
            "t1 = 0 (line 32) fails: t1 is 52, where t1 = (",
        ),
        ("inp x; inp y", "10", "d2 in 1..9 (line 2) fails: d2 is 0"),
    ] {
        let failed = failed(&Puzzle::new(&program(text)), input);
        assert!(
            failed.len() == 1 && failed[0].starts_with(expected),
            "{failed:?}"
        );
    }
}

#[test]
fn a_pattern_is_a_condition_and_hides_no_other() {
    let program = program(&(block(1, 12, 6) + &block(26, -2, 3)));
    assert_eq!(
        failed(&Puzzle::new(&program).pattern("3?").unwrap(), "27"),
        [
            "d1 = 3 (line 1) fails: d1 is 2",
            "d2 = d1 + 4 (line 25) fails: d1 is 2 and d2 is 7"
        ]
    );
}
