//! Programs too long for brute force, whose answers are known by construction or by counting.

use std::collections::BTreeMap;

use puzzles::alu::{
    Count, Digits, Disguise, Generator, Order, Program, Puzzle, Reduce, Register, Solve,
};
use puzzles::{BigUint, Budget, Solver};

use crate::{block, oracle, program};

fn assert_solved(generator: &Generator) {
    let made = generator.generate().unwrap();
    let puzzle = Puzzle::new(&made.program);
    let extremes = Solve::new(&puzzle).solve(&Budget::default()).found;
    assert_eq!(
        extremes.largest.input(),
        Some(&*made.largest),
        "{generator:?}"
    );
    assert_eq!(
        extremes.smallest.input(),
        Some(&*made.smallest),
        "{generator:?}"
    );
    assert_eq!(made.program.count(), Ok(made.count), "{generator:?}");
    // The rules alone must get there: a search would hide it if they did not.
    let reduced = Reduce::new(&puzzle)
        .solve(&Budget::default())
        .found
        .unwrap();
    let is_pair = |formula: &str| formula.matches('d').count() == 2 && formula.contains(" = d");
    assert!(
        reduced
            .requirements
            .iter()
            .all(|pair| is_pair(&pair.formula)),
        "{generator:?}\n{reduced}"
    );
}

#[test]
fn stacks_of_any_base_and_depth() {
    for (seed, base) in (0..).zip([10, 17, 26, 256, 65_536, 1 << 40, u64::MAX]) {
        for digits in [2, 14, 200] {
            for is_nested in [false, true] {
                assert_solved(
                    &Generator::new(seed)
                        .base(base)
                        .digits(digits)
                        .nested(is_nested),
                );
            }
        }
    }
}

#[test]
fn disguises() {
    for (seed, disguise) in (0..40).zip(Disguise::ALL.into_iter().cycle()) {
        assert_solved(&Generator::new(seed).disguises([disguise]));
        assert_solved(&Generator::new(seed).disguises(Disguise::ALL));
    }
    for seed in 0..6 {
        assert_solved(
            &Generator::new(seed)
                .digits(100)
                .nested(seed % 2 == 0)
                .disguises(Disguise::ALL),
        );
    }
}

#[test]
fn the_generator_knows_its_answers() {
    for (seed, left_out) in (0..).zip([0, 3, 6, 9]) {
        let made = Generator::new(seed)
            .digits(4)
            .disguises(Disguise::ALL.into_iter().skip(left_out));
        let made = made.generate().unwrap();
        let accepted = oracle::accepted(
            &oracle::table(&made.program, Digits::NONZERO).unwrap(),
            Register::Z,
            &0.into(),
        );
        assert_eq!(
            [&accepted[0], &accepted[accepted.len() - 1]],
            [&made.smallest, &made.largest]
        );
        assert_eq!(made.count, accepted.len().into());
        assert_eq!(Program::parse(&made.program.to_string()), Ok(made.program));
    }
}

/// These are the programs of version 0.2.0. Every draw is of a fixed width, or is one that `rand`
/// makes the same for both widths of `usize`.
#[test]
fn a_seed_always_gives_the_same_program() {
    let digest = |generator: Generator| {
        let text = generator.generate().unwrap().program.to_string();
        text.bytes().fold(0u64, |hash, byte| {
            hash.wrapping_mul(31).wrapping_add(byte.into())
        })
    };
    assert_eq!(
        digest(Generator::new(u64::MAX).base(17).nested(true)),
        9468279446781459272
    );
    assert_eq!(
        digest(Generator::new(7).digits(200).disguises(Disguise::ALL)),
        3985065263359019604
    );
}

/// The ways to each value of `z`, for a program that carries nothing else from digit to digit.
fn ways(digits: usize, step: impl Fn(usize, u64, u64) -> u64) -> BTreeMap<u64, BigUint> {
    (0..digits).fold(BTreeMap::from([(0, 1u8.into())]), |ways, place| {
        let mut next = BTreeMap::<_, BigUint>::new();
        for (&z, ways) in &ways {
            (1..10).for_each(|digit| *next.entry(step(place, z, digit)).or_default() += ways);
        }
        next
    })
}

#[test]
fn long_checksums_are_counted() {
    for (digits, factor, modulus) in [
        (14, 10, 97),
        (38, 31, 1009),
        (39, 10, 97),
        (150, 7, 2000),
        (60, 1, 1000),
    ] {
        let text = format!("inp w; mul z {factor}; add z w; mod z {modulus};").repeat(digits)
            + "add z -91";
        let expected = ways(digits, |_, z, digit| (z * factor + digit) % modulus);
        assert_eq!(
            program(&text).count().as_ref(),
            Ok(&expected[&91]),
            "{digits} digits"
        );
    }
    let text = "inp w; mul w w; add z w;".repeat(45) + "add z -1500";
    assert_eq!(
        program(&text).count().as_ref(),
        Ok(&ways(45, |_, z, digit| z + digit * digit)[&1500])
    );
}

#[test]
fn an_automaton_counts_past_64_bits() {
    let text = "inp w; mul z z; add z w; mod z 101;".repeat(70) + "add z -5";
    assert_eq!(
        program(&text).count().as_ref(),
        Ok(&ways(70, |_, z, digit| (z * z + digit) % 101)[&5])
    );
}

#[test]
fn a_hash_is_inverted_by_meeting_in_the_middle() {
    let (factor, modulus) = (6_364_136_223_846_793_005u128, 1 << 64);
    let hash = "3141592653".bytes().fold(0, |z, digit| {
        (z * factor + u128::from(digit - b'0')) % modulus
    });
    let text = format!("inp w; mul z {factor}; add z w; mod z {modulus};").repeat(10)
        + &format!("add z -{hash}");
    let program = program(&text);
    let found = Solve::new(&Puzzle::new(&program))
        .solve(&Budget::default().steps(50_000_000))
        .found;
    assert_eq!(found.largest.input(), Some("3141592653"));
    assert_eq!(program.count(), Ok(1u8.into()));
}

#[test]
fn a_palindrome_falls_into_pairs() {
    let block = |place| {
        format!(
            "inp w; mul z 10; add z w; mul w {}; add y w;",
            BigUint::from(10u8).pow(place)
        )
    };
    let program = program(&((0..40).map(block).collect::<String>() + "eql z y; eql z 0"));
    assert_eq!(program.count(), Ok(BigUint::from(9u8).pow(20)));
}

/// With more pops than pushes some comparisons may fail, so the answers are a union of cases.
#[test]
fn spare_pops_are_split_into_cases() {
    let pushes = [3, 9, 0, 12, 5, 7].map(|offset| (1, 11, offset));
    let pops = [
        (-7, 4),
        (-4, 8),
        (-12, 1),
        (0, 6),
        (-8, 2),
        (-3, 9),
        (-2, 3),
        (-5, 0),
    ];
    let text: String = pushes
        .into_iter()
        .chain(pops.map(|(check, offset)| (26, check, offset)))
        .map(|(divisor, check, offset)| block(divisor, check, offset))
        .collect();
    let program = program(&text);
    let puzzle = Puzzle::new(&program)
        .digits("1..2".parse().unwrap())
        .unwrap();
    let table = oracle::table(&program, "1..2".parse().unwrap()).unwrap();
    assert!(oracle::agrees(
        &puzzle,
        &oracle::accepted(&table, Register::Z, &0.into())
    ));

    // On all digits, the count must be the sum of the counts for each first digit.
    let puzzle = Puzzle::new(&program);
    let with_first = |digit| {
        puzzle
            .clone()
            .pattern(&format!("{digit}{}", "?".repeat(13)))
            .unwrap()
    };
    assert_eq!(
        puzzle.count(),
        (1..=9).map(|digit| with_first(digit).count()).sum()
    );
    let narrow = puzzle.clone().pattern("99??????????1?").unwrap();
    let listed = Budget::default()
        .run(|cx| narrow.list(Order::Ascending, cx).collect::<Vec<_>>())
        .found;
    assert!(listed.is_sorted_by(|a, b| a < b));
    assert_eq!(narrow.count(), Ok(listed.len().into()));
}

#[test]
fn long_inequalities_are_counted() {
    let text = "inp w; mul z 10; add z w; mod z 97;".repeat(50) + "div z 30; add z -1";
    let ways_to = ways(50, |_, z, digit| (z * 10 + digit) % 97);
    assert_eq!(
        program(&text).count(),
        Ok(ways_to.range(30..60).map(|(_, ways)| ways).sum())
    );
    let text = "inp w; add z w;".repeat(50) + "div z 200";
    let ways_to = ways(50, |_, z, digit| z + digit);
    assert_eq!(
        program(&text).count(),
        Ok(ways_to.range(..200).map(|(_, ways)| ways).sum())
    );
}

#[test]
fn a_running_maximum_keeps_its_bounds() {
    let block = "inp x; mul z -1; add x z; mul z -1; mul y 0; add y x; add y 9; div y 10; mul x y; add z x;";
    let program = program(&format!("inp z; {} add z -6", block.repeat(29)));
    assert_eq!(
        program.count(),
        Ok(BigUint::from(6u8).pow(30) - BigUint::from(5u8).pow(30))
    );
    assert!(
        Reduce::new(&Puzzle::new(&program))
            .solve(&Budget::default())
            .end
            .is_exhaustive()
    );
}

/// No rule sees that `z` stays small here, so its bounds pass the limit on numbers.
#[test]
fn loose_bounds_are_left_to_the_interpreter() {
    let block =
        "inp w; add w 90; mul z z; add z 1; mul x 0; add x z; div x w; mul x w; mul x -1; add z x;";
    let program = program(&(block.repeat(25) + "add z -5"));
    let expected = ways(25, |_, z, digit| (z * z + 1) % (digit + 90));
    assert_eq!(program.count().as_ref(), Ok(&expected[&5]));
    let puzzle = Puzzle::new(&program)
        .pattern(&("4".repeat(22) + "???"))
        .unwrap();
    assert!(
        !Reduce::new(&Puzzle::new(&program))
            .solve(&Budget::default())
            .end
            .is_exhaustive()
    );
    assert!(program.largest().unwrap() > puzzle.largest().unwrap());

    // The interpreter must keep every register that is compared, also one that it never reads.
    let program = crate::program(&format!("inp y; {}", block.repeat(25)));
    let count = |accept: &str| {
        Puzzle::new(&program)
            .accept(accept.parse().unwrap())
            .count()
    };
    assert_eq!(count("z=5, y>7"), Ok(&expected[&5] * 2u8));
}

#[test]
fn only_the_sign_of_a_long_product_is_carried() {
    let program = program(&format!(
        "add z 1; {}",
        "inp w; add w -3; mul z w;".repeat(50)
    ));
    let counted = Count::new(&Puzzle::new(&program)).solve(&Budget::default().steps(100_000));
    assert_eq!(
        counted.found,
        BigUint::from(9u8).pow(50) - BigUint::from(8u8).pow(50)
    );
}

/// The product in `x` is never used. It once made the push be sealed instead of rewritten.
#[test]
fn a_push_by_difference_survives_a_product_of_mixed_signs() {
    let block = |(divisor, check)| {
        format!(
            "inp w; mul x 0; add x z; mod x 26; div z {divisor}; add x {check}; eql x w; eql x 0; mul y 0; \
             add y z; mul z 26; add z w; mul z x; mul x y; mul x -1; add z y; add z x; add w -5; mul x w;"
        )
    };
    let program = program(
        &[(1, 12), (1, 11), (1, 13), (26, 1), (26, 2), (26, 3)]
            .map(block)
            .concat(),
    );
    let reduced = Reduce::new(&Puzzle::new(&program))
        .solve(&Budget::default())
        .found
        .unwrap();
    let formulas: Vec<_> = reduced
        .requirements
        .iter()
        .map(|pair| &*pair.formula)
        .collect();
    assert_eq!(formulas, ["d4 = d3 + 1", "d5 = d2 + 2", "d6 = d1 + 3"]);
}
