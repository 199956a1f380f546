//! What people type is read as the clean text, or refused with its cause and its place.

use proptest::prelude::*;
use puzzles::numbers::{Expression, Hand, Operations, Rules, Vocabulary};

use crate::{read, seeded};

#[test]
fn typed_forms_read_as_the_clean_ones() {
    for (typed, clean) in [
        ("4! × √4 ÷ (4 − .4)", "4! * sqrt(4) / (4 - .4)"),
        ("4x4 X 2·3 : 6", "4 * 4 * 2 * 3 / 6"),
        ("4xsqrt4", "4 * sqrt(4)"),
        ("2**3**2", "2^3^2"),
        ("3² + 2⁻¹⁰", "3^2 + 2^-10"),
        ("[1 + {2 – 3}] * 4", "(1 + (2 - 3)) * 4"),
        ("SQRT(4) + Fact(3) + add(1, 2)", "sqrt(4) + 3! + (1 + 2)"),
        ("√√16 + √(4)!", "sqrt(sqrt(16)) + sqrt(4)!"),
        ("4(3 + 3) + (1/2)(4)√9", "4 * (3 + 3) + 1 / 2 * 4 * sqrt(9)"),
        ("\u{feff}\t+4 + .4’ + .4\u{307}\r\n", "4 + .4' + .4'"),
        ("4 plus 4 times neg(2)", "4 + 4 * -2"),
        ("4! !", "(4!)!"),
        (".4~ + 1.33~ * !4", ".4' + 1.33' * subfact(4)"),
        (
            r"$\left\{ 1 + \dfrac{2}{3} \right\} \div \frac12$",
            "(1 + 2/3) / (1/2)",
        ),
        (
            r"2\sqrt{4} \cdot \sqrt[3]8 + 5\%",
            "2 * sqrt(4) * root(3, 8) + 5%",
        ),
        (
            r"\binom{4}{2}^{1 + 1} \times .\dot{4} - .1\overline{23}",
            "choose(4, 2)^(1 + 1) * .4' - .12'3'",
        ),
        (
            r"\left\lfloor \operatorname{gamma}(4) \right\rfloor ⌈.4⌉",
            "floor(gamma(4)) * ceil(.4)",
        ),
        ("（１＋２）／３", "(1 + 2) / 3"),
    ] {
        assert_eq!(read(typed), read(clean), "{typed}");
    }
}

#[test]
fn precedence_and_the_further_operations() {
    for (text, value) in [
        ("-2^2", "-4"),
        ("2^-2^2 * 3", "3/16"),
        ("2^3!", "64"),
        ("8 / 4 / 2 - 1 - 1", "-1"),
        ("-3! * 50%", "-3"),
        ("4!! + (3!)! + 0!! + 7!!", "834"),
        (".2'0' + .16'", "73/198"),
        ("subfact(0) + subfact(1) + subfact(5)", "45"),
        ("gamma(5) + root(3, 27) + choose(6, 2) + choose(2, 6)", "42"),
        ("mod(-7, 3) + mod(7/2, 1)", "5/2"),
        ("floor(-7/2) + ceil(sqrt(5)) + floor(3)", "2"),
        ("join(1, 2 + 3) + join(7, 0) + join(1, 10)", "195"),
    ] {
        assert_eq!(read(text).evaluate().unwrap().to_string(), value, "{text}");
    }
}

#[test]
fn errors_name_the_cause_and_the_column() {
    for (text, column, cause) in [
        ("", 1, "expected a number, found the end"),
        ("4 + * 4", 5, "found `*`"),
        ("4 4", 3, "expected an operation"),
        ("2 * (4 + 4", 5, "never closed"),
        ("(4 + 4]", 7, "closing bracket"),
        ("1 + sqtr(4)", 5, "did you mean `sqrt`"),
        ("7 mod 2", 3, "mod(x, y)"),
        ("sqrt(1, 2)", 1, "sqrt(x)"),
        ("8/2(2+2)", 4, "ambiguous"),
        ("√4!", 3, "ambiguous"),
        ("4!!!", 2, "ambiguous"),
        ("2 + 4!‼", 6, "ambiguous"),
        ("!4!", 3, "ambiguous"),
        (".16~", 4, "ambiguous"),
        (r"3\frac{1}{2}", 2, "ambiguous"),
        (r"1 + \pi", 5, r"found `\pi`"),
        ("４＋＊４", 3, "found `*`"),
        ("1.2.3", 1, "not a number"),
        ("4 \x1b[2J", 3, r"\u{1b}"),
    ] {
        let error = text.parse::<Expression>().unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
        assert_eq!(error.column(), Some(column), "{text}: {error}");
    }
}

#[test]
fn nesting_has_a_limit_and_chains_need_none() {
    let nested = |depth: usize| "(".repeat(depth) + "1" + &")".repeat(depth);
    assert!(read(&nested(Vocabulary::MAX_NESTING)).is_literal());
    for start in ["(", "-", "√", "1^", "sqrt(", "1+("] {
        let error = (start.repeat(50_000) + "1").parse::<Expression>();
        assert!(error.unwrap_err().to_string().contains("limit"), "{start}");
    }
    let chain = "1 + ".repeat(100_000) + "1";
    assert_eq!(read(&chain).evaluate(), Ok(100_001.into()));
    assert_eq!(read(&chain).to_string(), chain);
}

#[test]
fn lists_of_operations() {
    let allow = |list| Vocabulary::default().allow(Rules::new(Operations::none()), list);
    for list in ["+ - * /", "ADD,Sub;x div", "+-*/", "+, −, ×, ÷, +"] {
        assert_eq!(allow(list), Ok(Rules::basic()), "{list}");
    }
    assert_eq!(allow("+-*/ ** √ ! % neg repeat"), Ok(Rules::classic()));
    assert!(allow("sqtr").unwrap_err().to_string().contains("`sqrt`"));
}

#[test]
fn hands() {
    let hand = |text: &str| text.parse::<Hand>().map(|hand| hand.to_string());
    for text in ["3 3 8 8", "3,3,8,8", "[3, 3, 8, 8]", "3;3\t8 8,", "3388"] {
        assert_eq!(hand(text).unwrap(), "3 3 8 8");
    }
    assert_eq!(hand("−1/3 2.5 25").unwrap(), "-1/3 5/2 25");
    assert_eq!(hand("A q,K 10 J").unwrap(), "1 12 13 10 11");
    assert_eq!(Hand::deck("1..10x3,11..17x2").unwrap().numbers().len(), 44);
    assert_eq!(hand("25,100").unwrap(), "25 100");
    assert_eq!(Hand::deck("1...2 3…4 5..=6").unwrap().numbers().len(), 6);
    for text in [
        "1..1,000",
        "1..3 1,200",
        "3..1",
        "1x0",
        "1..5x",
        "1..9999999999",
        "1x9999999999",
    ] {
        assert!(Hand::deck(text).is_err(), "{text}");
    }
    for text in [
        "",
        "1,000 5",
        "1,200 30",
        "30, 1,200",
        "2,5; 4",
        "1,200,300 4",
        "1 000 5",
        "3 x",
        "1/0 2",
        "3 8 : 24",
    ] {
        assert!(hand(text).is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn what_is_read_prints_as_what_reads_the_same(
        text in r"([0-9]|\.[14]'?|[-+*/^!%()\[\],x√²⁻ ]|sqrt|mod\(|é){1,9}"
    ) {
        if let Ok(expression) = text.parse::<Expression>() {
            prop_assert_eq!(read(&expression.to_string()), expression);
        }
    }
}
