//! Answers as pupils and language models write them.

use proptest::prelude::*;
use puzzles::numbers::{Check, Make, Rules, Verdict, Vocabulary};
use puzzles::{Budget, Solver};

use crate::{read, seeded};

/// `valid`, `unreadable`, or the name of the fault.
fn mark(answer: &str, target: i32, numbers: &[i32], rules: Rules) -> &'static str {
    let Ok(check) = Check::parse(answer, &Vocabulary::default()) else {
        return "unreadable";
    };
    let check = check.equals(target).using(numbers.iter().copied());
    let grade = check.rules(rules).grade();
    grade.verdict().fault_name().unwrap_or("valid")
}

fn assert_marks(target: i32, numbers: &[i32], expected: &str, answers: &[&str]) {
    for answer in answers {
        assert_eq!(
            mark(answer, target, numbers, Rules::basic()),
            expected,
            "{answer}"
        );
    }
}

#[test]
fn an_answer_is_found_in_a_reply() {
    assert_marks(
        38,
        &[9, 4, 2],
        "valid",
        &[
            "9 + 4 is 13.</think>\n<answer> 9 * 4 + 2 </answer>",
            "<answer>9</answer>, no: <ANSWER>9 * 4 + 2 = \\boxed{38}</ANSWER> \\boxed{1}",
            "<answer>It is \\boxed{9 \\cdot 4 + 2 = 38}.</answer>",
            "\\boxed{9} or $\\boxed{{9 \\times 4} + 2}$\nAnswer: 1",
            "Answer: 9\nHm.\n**Final Answer:** `9 * 4 + 2`\nThanks!",
            "## Answer:\n```python\n9 * 4 + 2\n```",
            "**Answer: 9 * 4 + 2**",
        ],
    );
    assert_marks(
        38,
        &[9, 4, 2],
        "unreadable",
        &[
            "",
            "The answer is 9 * 4 + 2",
            "<answer>9 * 4 + 2",
            "<answer></answer> \\boxed{9 * 4 + 2}",
            "\\boxed{9 * 4 + 2} or \\boxed{9 *",
            "9 * 4 + 2 *",
            "9 * 4 // 1 + 2",
        ],
    );
}

#[test]
fn steps_and_chains_come_to_one_answer() {
    assert_marks(
        38,
        &[9, 4, 2],
        "valid",
        &[
            "= 9x4+2",
            "38 == 9×4+2.",
            "（９＊４）＋２＝３８。",
            "9x4=36,36+2=38",
            "9x4=36 then 36+2=38",
            "1. 9 * 4 = 36 (left: 36 2)\r\n2. 2 + 36 = 38 (38)",
            "Step 1: 4 * 9 = 36. Step 2: 36 + 2 = 38.",
            "9 * 4\n+ 2\n= 36 + 2\n= 38",
            "\\begin{aligned} 9 \\times 4 &= 36 \\\\ 36 + 2 &= 38 \\text{ (done)} \\end{aligned}",
            "9 * 4 + 2\n9 * 4 = 36\n36 + 2 = 38",
            "9 * 4 = 36; 36 + 2 = 38; so 9 * 4 + 2 = 38",
            "9 * 4 = 36\n36 + 2 = 38\n38",
        ],
    );
    assert_marks(
        38,
        &[9, 4, 2],
        "step",
        &["9x4=35, 35+2=37", "9x4=36+2=38", "9x4+2=39"],
    );
    assert_marks(
        38,
        &[9, 4, 2],
        "value",
        &["9+4+2=38", "9+4+2=15", "9x4+2=38, 9x4=36"],
    );
    assert_marks(
        38,
        &[9, 4, 2],
        "numbers",
        &[
            "38",
            "9x4=36, 36+2=38, 38+36-36=38",
            "9+2=11, 9x4=36, 36+2=38",
        ],
    );
    assert_marks(24, &[4, 6, 1, 1], "numbers", &["1x1=1, 4x6=24"]);
    assert_marks(
        24,
        &[4, 3, 3],
        "valid",
        &["24 = 4 (3 + 3)", "3+3=6, 4(6)=24"],
    );
    assert_marks(
        24,
        &[1, 5, 5, 5],
        "valid",
        &[
            "1/5=0.2, 5-0.2=4.8, 4.8*5=24",
            "1/5=1/5, 5-1/5=24/5, 24/5*5=24",
        ],
    );
    assert_marks(
        1250,
        &[25, 50],
        "unreadable",
        &["25 * 50 = 1,250", "2,5 * 50"],
    );
}

#[test]
fn a_result_and_a_given_number_may_be_equal() {
    let in_order = Rules::basic().in_order(true);
    assert_eq!(mark("2+2=4, 4*4=16", 16, &[4, 2, 2], in_order), "valid");
    assert_marks(
        6,
        &[6, 1, 1],
        "valid",
        &["6 = 6 * 1 * 1\n6 * 1 = 6\n6 * 1 = 6"],
    );
}

#[test]
fn each_failure_has_a_name_and_a_reason() {
    let natural = Rules::classic().natural(true);
    for (answer, name, reason) in [
        ("8 / (3 - 3)", "undefined", "the step 8 / 0 is undefined"),
        ("8 + 3 = 12, 12 - 3 = 9", "step", "8 + 3 equals 11, not 12"),
        (
            "3 - 8 = -5, 3 - -5 = 8",
            "rule",
            "the step 3 - 8 = -5 goes below 0",
        ),
        ("8 + 3 + sqrt(3)", "value", "it equals about 12.732, not 8"),
        ("mod(8, 3 * 3)", "operation", "`mod` is not allowed"),
    ] {
        let check = Check::parse(answer, &Vocabulary::default()).unwrap();
        let grade = check
            .equals(8)
            .using([8, 3, 3])
            .rules(natural.clone())
            .grade();
        assert_eq!(grade.verdict().fault_name(), Some(name), "{answer}");
        assert!(
            grade.verdict().to_string().contains(reason),
            "{}",
            grade.verdict()
        );
    }
}

#[test]
fn bounds_decide_only_what_they_prove() {
    let mark = |answer, target| mark(answer, target, &[2, 3], Vocabulary::default().everything());
    assert_eq!(mark("sqrt(2) + sqrt(3)", 3), "value");
    assert_eq!(mark("3^sqrt(2)", 5), "value");
    assert_eq!(mark("floor(sqrt(2) + sqrt(3))", 3), "valid");
    assert_eq!(mark("ceil(3^sqrt(2))", 5), "valid");
    let verdict = Check::new(read("(sqrt(3) + sqrt(2)) * (sqrt(3) - sqrt(2))"))
        .equals(1)
        .grade();
    assert_eq!(verdict.verdict().fault_name(), Some("undecided"));
}

#[test]
fn a_check_has_a_limit_of_its_own() {
    let heavy = read(&["9999!"; 5000].join(" + "));
    assert_eq!(Check::new(heavy).grade().verdict(), &Verdict::TooMuchWork);
    let slow = read(&["choose(20000, 10000)"; 5000].join(" + "));
    assert_eq!(Check::new(slow).grade().verdict(), &Verdict::TooMuchWork);
    assert_marks(1, &[1], "valid", &[&["1"; 200_000].join(" = ")]);
    let steps = "1 * 1 = 1, ".repeat(Vocabulary::MAX_STEPS + 1);
    assert!(Check::parse(&steps, &Vocabulary::default()).is_err());
    let long = "Let me think. ".repeat(200_000) + "<answer>4 * 6</answer>";
    assert_marks(24, &[4, 6], "valid", &[&long]);
}

#[test]
fn whatever_is_printed_is_marked_right() {
    let mut marked = 0;
    for (numbers, rules) in [
        (&[3, 3, 8, 8][..], Rules::basic()),
        (&[2, 0, 2, 6], Rules::year().in_order(true)),
        (&[4, 4, 4], Rules::classic()),
        (&[1, 1, 2, 2, 6, 25], Rules::countdown()),
    ] {
        let make = Make::new(-9..=40, numbers.iter().copied()).unwrap();
        for answer in &make.rules(rules.clone()).solve(&Budget::default()).found {
            let expression = answer.expression();
            let steps = Vec::from_iter(expression.steps().unwrap().iter().map(ToString::to_string));
            let target = answer.target().to_i64().unwrap().try_into().unwrap();
            let forms = [
                format!("{answer}\n{}", steps.join("\n")),
                if steps.is_empty() {
                    answer.to_string()
                } else {
                    steps.join(", ")
                },
                expression.latex().to_string(),
                expression.unicode().to_string(),
            ];
            for form in forms {
                assert_eq!(
                    mark(&form, target, numbers, rules.clone()),
                    "valid",
                    "{form}"
                );
                marked += 1;
            }
        }
    }
    assert!(marked > 500, "{marked}");
}

proptest! {
    #![proptest_config(seeded(300))]

    /// `(a + b)^2 - 2ab` is `a^2 + b^2`, though its steps cannot be held.
    #[test]
    fn bounds_hold_the_true_value(a in 2..500i32, b in 2..500i32, power in 1..9) {
        let text = format!("((sqrt({a}) + sqrt({b}))^{power})^(2/{power}) - 2 * sqrt({a} * {b})");
        let fault = |target| Check::new(read(&text)).equals(target).grade().verdict().fault_name();
        prop_assert_ne!(fault(a + b), Some("value"));
        prop_assert_eq!(fault(a + b + 1), Some("value"));
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn no_reply_panics(
        reply in r"([1-4]|[-+*/^!=,.;()\[\]{}\n $~é（]|\\(frac|sqrt|boxed|text|dot|\\|lfloor|rfloor|)|</?answer>|Answer:|```|Step|then){1,12}"
    ) {
        let known = ["valid", "unreadable", "undefined", "value", "step", "numbers", "operation", "rule", "undecided"];
        prop_assert!(known.contains(&mark(&reply, 4, &[1, 3], Rules::classic())));
    }
}

#[test]
fn a_dash_before_several_steps_is_a_bullet() {
    let lists = [
        "- 7 + 1 = 8\n- 8 * 3 = 24",
        "– Step 1: 7 + 1 = 8\r\n  – Step 2: 8 * 3 = 24",
        "(7 + 1) * 3\n- 7 + 1 = 8\n- 8 * 3 = 24",
    ];
    assert_marks(24, &[7, 1, 3], "valid", &lists);
    assert_marks(20, &[7, 1, 3], "valid", &["7 * 3\n- 1 = 20"]);
    assert_marks(24, &[7, 1, 3], "value", &["- (7 + 1) * 3 = 24"]);
}

#[test]
fn bounds_give_no_value_to_what_may_be_undefined() {
    let is_valid = |base: &str| {
        let answer = format!("floor(({base})^0 + 1/2)");
        let check = Check::parse(&answer, &Vocabulary::default()).unwrap();
        check.equals(1).grade().is_valid()
    };
    assert!(is_valid("sqrt(2) + 1") && !is_valid("sqrt(2) + 1 - sqrt(2) - 1"));
}
