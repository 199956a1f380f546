//! The checker accepts what keeps the rules, and names what does not.

use puzzles::numbers::{Check, Literals, Operations, Reject, Rules, Unary, Verdict, Vocabulary};
use puzzles::{Budget, Solver};

use crate::read;

fn verdict(line: &str, rules: &Rules) -> String {
    let check = Check::parse_line(line, &Vocabulary::default()).unwrap();
    check.rules(rules.clone()).grade().verdict().to_string()
}

#[test]
fn each_kind_of_fault_is_named() {
    let (basic, countdown, year) = (&Rules::basic(), &Rules::countdown(), &Rules::year());
    let ordered = &Rules::basic()
        .with_literals(Literals::Concat)
        .in_order(true);
    for (line, rules, said) in [
        ("24 1 4 6 7 = 4/(7/6-1)", basic, "it is valid"),
        ("24 3 3 8 8 = 8*3+8-3", basic, "it equals 29, not 24"),
        ("24 4 6 = 4*6 = 25", basic, "4 * 6 equals 24, not 25"),
        ("24 4 3 4 6 = 4*6", basic, "it leaves 3, 4 unused"),
        ("24 4 6 = 4*6*4/4", basic, "extra 4"),
        ("24 4 6 = 24", basic, "extra 24"),
        ("24 2 4 = 24", basic, "do not let digits join"),
        ("24 4 1 = 4!*1", basic, "`!` is not allowed"),
        ("24 4 6 = -4*-6", basic, "(neg)"),
        ("24 4 6 6 = 4/(6-6)", basic, "the step 4 / 0 is undefined"),
        ("24 4 3 4 6 = 4*6", countdown, "it is valid"),
        (
            "6 3 2 4 = 3/2*4",
            countdown,
            "3 / 2 = 3/2 is not a whole number",
        ),
        ("3 2 2 3 = 2-2+3", countdown, "2 - 2 = 0 is not above 0"),
        ("8 2026 = 2.0 + 6/.2 - 24", year, "extra 2"),
        ("8 206 = 2.0 + 6", year, "it is valid"),
        ("8 206 = 02 + 6", year, "needless 0"),
        ("52 2026 = 6!! + 2 + 2 + 0", year, "it is valid"),
        ("5 2020 = 0^0 + 2 + 2", year, "it is valid"),
        ("5 2020 = 0^0 + 2 + 2", &Rules::classic(), "undefined"),
        ("27 26 = 6/.2'", year, "no recurring decimals"),
        ("50 25 2 5 = 25 + 25", year, "it is valid"),
        ("50 25 2 5 = 25 + 25", ordered, "it is valid"),
        ("15 1 2 3 = 3 + 12", ordered, "not in the given order"),
        ("24 1 3 2 = 12 * 2", ordered, "extra 2"),
    ] {
        let verdict = verdict(line, rules);
        assert!(verdict.contains(said), "{line}: {verdict}");
    }
}

#[test]
fn a_given_negative_or_fraction_uses_no_operation() {
    let rules = Vocabulary::default().allow(Rules::basic(), "neg").unwrap();
    for (line, rules) in [
        ("2 -3 5 = (-3) + 5", Rules::countdown()),
        ("3 1/2 6 = (1/2) * 6", Rules::countdown()),
        ("3 0.5 6 = 0.5 * 6", Rules::countdown()),
        ("-3 -1/2 6 = 6 * (-1/2)", Rules::basic()),
        ("1 1 2 1/2 = (1/2) + (1/2)", Rules::basic()),
        (
            "-2/3 2 -2/3 = (-2/3)",
            Rules::basic().subset(true).in_order(true),
        ),
        (
            "-8/9 2 -2/3 = -(.2' + -(-2/3))",
            Rules::classic().in_order(true),
        ),
        ("-6 3 -3 = -3 + (-3)", rules.in_order(true)),
    ] {
        assert_eq!(verdict(line, &rules), "it is valid", "{line}");
    }
}

#[test]
fn what_cannot_be_decided_is_not_called_wrong() {
    let verdict = |text| Check::new(read(text)).equals(3).grade().verdict().clone();
    assert!(matches!(
        verdict("sqrt(2) + 3 - sqrt(2)"),
        Verdict::Undecided(_, Reject::Unrepresentable)
    ));
    assert!(matches!(
        verdict("9^9^9^9"),
        Verdict::Undecided(_, Reject::TooLarge)
    ));
    for huge in [
        "subfact(10^9)",
        "(10^30)!!",
        "choose(10^30, 10^20)",
        "gamma(10^9)",
    ] {
        assert!(
            matches!(verdict(huge), Verdict::Undecided(_, Reject::TooLarge)),
            "{huge}"
        );
    }
    assert!(matches!(verdict("((-2)^sqrt(6))!"), Verdict::Invalid(_)));
}

#[test]
fn a_budget_stops_a_long_check() {
    let check = Check::new(read(&["1000!"; 100].join(" + ")));
    let outcome = check.solve(&Budget::default().steps(100_000));
    assert!(outcome.end.is_stopped());
    assert_eq!(outcome.found.verdict(), &Verdict::Stopped);
}

#[test]
fn a_value_may_stand_on_either_side() {
    for text in ["4 * 6 = 24", "24 = 4 * 6", "24 = 48/2", "48/2 = 24"] {
        let check = Check::parse(text, &Vocabulary::default()).unwrap();
        assert!(
            check.grade().is_valid() && !check.grade().expression().is_literal(),
            "{text}"
        );
    }
}

#[test]
fn an_operation_is_known_at_any_cost_but_a_namesake_is_not() {
    let all = Vocabulary::default().everything().operations().clone();
    let dear = all
        .with_cost("/", 9)
        .and_then(|set| set.with_cost("dfact", 20));
    let dear = Rules::new(dear.unwrap());
    assert_eq!(verdict("4 4 2 = 4!! / 2", &dear), "it is valid");
    assert_eq!(Vocabulary::default().allow(dear.clone(), "/ !!"), Ok(dear));

    let namesake = Operations::none().with(Unary::function("gamma", |a| a.add(1)));
    assert!(verdict("6 4 = gamma(4)", &namesake.unwrap().into()).contains("not allowed"));
    assert!(Operations::basic().with_cost("^", 1).is_err());
}

#[test]
fn a_line_that_seems_to_end_with_its_target_is_refused() {
    let read = |puzzle: &str| Check::parse_line(&format!("{puzzle} = 1"), &Vocabulary::default());
    for last in [
        "75, 9, 4, 3, 2, 1 : 683",
        "75 9,4 3: 683",
        "[3, 3, 8, 8] 24",
        "(3,8),24",
        "\"3 3 8 8\",24",
        "3,3,8,8 24",
        "3 3 8 8, 24",
        "3 8;24",
        "3 8,24",
        "3, 3, 8, 8\t24",
    ] {
        let error = read(last).unwrap_err().to_string();
        assert!(error.contains("the target comes first"), "{last}: {error}");
    }
    for first in [
        "24: 3, 3, 8, 8",
        "24 [3, 3, 8, 8]",
        "24, 3 3 8 8",
        "24 3;3;8;8",
        "24\t3\t8",
        "24, 3,3,8,8",
        "24  10 10 10  8",
    ] {
        assert!(read(first).is_ok(), "{first}");
    }
    assert_eq!(read("3 8 -> 24").unwrap_err().column(), Some(5));
}
