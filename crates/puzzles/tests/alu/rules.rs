//! Each rewrite rule on programs made to set it off. `A` to `D` stand for random numbers of both
//! signs and any size, and `K` and `M` for positive ones, so every program also meets the cases in
//! which its rule must hold back. Where a rule is given an example, it is shown to fire.

use proptest::prelude::*;
use puzzles::alu::{Puzzle, Reduce, Register};
use puzzles::{BigInt, Budget, Solver};

use crate::random::{check_all, number};
use crate::{config, program};

fn fill(template: &str, numbers: &[BigInt]) -> String {
    let positive = |number: &BigInt| BigInt::from(number.magnitude() + 1u8);
    let [a, b, c, d, k, m] = numbers else {
        unreachable!()
    };
    let (k, m) = (positive(k), positive(m));
    let values = [
        ("KM", &(&k * &m)),
        ("-K", &-&k),
        ("A", a),
        ("B", b),
        ("C", c),
        ("D", d),
        ("K", &k),
        ("M", &m),
    ];
    values
        .iter()
        .fold(template.to_owned(), |text, (name, value)| {
            text.replace(name, &value.to_string())
        })
}

fn reduced(text: &str) -> String {
    let program = program(text);
    let reduced = Reduce::new(&Puzzle::new(&program))
        .solve(&Budget::default())
        .found
        .unwrap();
    let definitions = reduced.definitions.iter().map(ToString::to_string);
    let requirements = reduced
        .requirements
        .iter()
        .map(|requirement| requirement.formula.clone());
    definitions
        .chain(requirements)
        .collect::<Vec<_>>()
        .join("; ")
}

macro_rules! rules {
    ($($name:ident: $template:expr $(, $example:expr => $result:expr)?;)*) => {$(
        #[test]
        fn $name() {
            $(assert_eq!(reduced($example), $result);)?
            proptest!(config(40), |(numbers in prop::collection::vec(number(), 6))| {
                let program = program(&fill(&$template, &numbers));
                let digits = ["0..9", "0..9", "0..9", "0..4", "0,1,9"].get(program.inputs()).unwrap_or(&"1,2");
                check_all(&program, digits, Register::Z)?;
            });
        }
    )*};
}

rules! {
    sums_cancel: "inp x; inp z; mul x A; add z x; add z B; mul x -1; add z x; mul z C",
        "inp x; inp z; add z x; mul x -1; add z x; add z -4" => "d2 = 4";
    multiples_leave_a_quotient: "inp z; add z A; mul z K; inp x; mul x B; add x C; add z x; div z K",
        "inp z; mul z 26; inp x; add z x; div z 26; add z -4" => "d1 = 4";
    exact_division_of_any_sign: "inp z; add z A; inp x; mul x B; add z x; mul z KM; add z C; div z -K",
        "inp z; add z -5; mul z 6; div z -3; add z 4" => "d1 = 7";
    division_truncates: "inp z; mul z A; add z B; inp x; mul x C; add x D; div z x";
    multiples_leave_a_remainder: "inp z; mul z KM; inp x; mul x A; add x B; add z x; mod z K",
        "inp z; mul z 26; inp x; add z x; mod z 26; add z -4" => "d2 = 4";
    inner_remainders_drop: "inp z; mul z A; add z B; mod z KM; mul z C; inp x; add z x; mod z K",
        "inp z; mul z 9; mod z 14; inp x; add z x; mod z 7" => "(2*d1 + d2) mod 7 = 0";
    common_factors_leave_a_remainder: "inp z; inp x; mul x A; add z x; mul z K; add z B; mod z KM",
        "inp z; mul z 4; add z 1; mod z 10; add z -3" => "(2*d1) mod 5 = 1";
    remainders_by_a_register: "inp z; mul z A; add z B; inp x; mul x C; add x D; mod z x";
    quotients_multiplied_back: "inp x; mul x A; inp y; add x y; add x B; add z x; div z K; div z M; mul z KM; mul z -1; add z x",
        "inp x; inp y; mul x y; add z x; div z 7; mul z -7; add z x" => "(d1*d2) mod 7 = 0";
    products_of_any_sign: "inp z; add z A; mul z B; inp x; add x C; mul z x; add z D";
    squares: "inp z; inp x; mul x A; add z x; add z B; mul z z",
        "inp z; inp x; mul x -1; add z x; mul z z" => "d2 = d1";
    products_that_are_zero: "inp z; add z A; inp x; add x B; mul z x; inp y; mul y C; add y D; mul z y",
        "inp z; add z -3; inp x; mul z x" => "d1 = 3";
    zero_tests: "inp z; mul z A; inp x; mul x B; add x C; eql z x; mul z D; eql z 0",
        "inp z; inp x; mul z 2; mul x 4; eql z x; eql z 0" => "2*d2 = d1";
    quotients_of_a_constant: "inp x; inp y; mul y A; add x y; add x B; add z C; div z x",
        "inp x; add z 20; div z x; add z -2" => "d1 >= 7";
    choices: "inp x; inp y; add w x; eql w y; mul x A; add x B; mul y C; add y D; mul x w; eql w 0; mul y w; add z x; add z y; div z K";
    faults_in_dead_code: "inp x; add x A; inp y; add y B; add w C; div w x; mod y K; mul y 0; add z x",
        "inp x; add x -4; div y x; inp x; add x -3; mod x 2" => "d1 != 4; d2 >= 3";
    sums_split_by_scale: "inp w; mul z K; add z w; inp w; mul w A; mul z M; add z w; inp w; mul z B; add z w",
        "inp w; add z w; inp w; mul z 10; add z w; inp w; mul z 10; add z w; add z -472" => "d1 = 4; d2 = 7; d3 = 2";
    comparisons_are_forced: "inp x; add z x; add z M; inp w; add x A; eql x w; eql x 0; mul x K; add x 1; mul z x; \
        inp w; add w B; eql w 3; mul w C; add w 1; div z w; div z M";
    deep_stacks_are_bundled: "inp w; add w M; mul z 1000003; mul z K; add z w;".repeat(6)
        + &"mul x 0; add x z; mod x 1000003; add y x; div z K; div z 1000003;".repeat(4) + "mul y A; add z y";
    long_sums_are_bundled: format!("inp w; inp x; {} mod z K", "add w x; add w M; mod w 11; mul w w; add z w; add y z;".repeat(36));
    only_residues_matter: "inp w; add w K; add z w; mul z z;".repeat(3) + "add z A; div z M; mod z K";
    checksums: "inp w; mul w K; mul x 0; add x w; div x 7; add w x; mul z M; add z w; mod z KM;".repeat(4);
    checksums_with_slack: "inp w; mul z M; add z w; mod z KM;".repeat(4) + "div z K";
    checksums_that_differ: "inp w; mul z M; add z w; mod z K;".repeat(4) + "mul z A; eql z B";
    check_digits: "inp w; mul z M; add z w; mod z K;".repeat(3) + "inp w; mul w A; add z w";
    two_checksums: "inp w; mul x 3; add x w; mod x K; mul y 5; add y w; mod y M;".repeat(4) + "add z x; mul z M; add z y";
    comparisons_by_division: "inp w; mul z K; add z w; inp w; mul y M; add y w;".repeat(2) + "add y 1; div z y",
        "inp z; inp x; div z x" => "d2 >= d1 + 1";
    square_roots: "inp z; inp x; mul x A; add z x; add z B; mul z z; div z K",
        "inp z; inp x; add z x; mul z z; add z -49" => "d1 + d2 = 7";
    only_signs_matter: "add z A; inp w; add w B; mul z w; inp w; add w C; mul z w; inp w; add w -4; mul z w; eql z 0; add z D";
    factors_divide_a_product: "add z K; inp w; add w M; mul z w; inp w; add w A; mul z w; inp w; inp x; add w x; mul z w";
    running_extremes: "inp z; add z A;".to_owned()
        + &"inp x; mul z -1; add x z; mul z -1; mul y 0; add y x; add y 9; div y 10; mul x y; add z x;".repeat(3);
    thresholds: "inp w; mul w A; add w B; add z w; add z w; add x w;".repeat(4) + "add z C; mod z K; eql x D; add z x";
}
