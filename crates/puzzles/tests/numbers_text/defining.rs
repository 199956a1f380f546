//! Typed operations, and the inverses and laws that are derived for them.

use proptest::prelude::*;
use puzzles::numbers::{AnyOperator, Known, Laws, Number, Vocabulary};

use crate::seeded;

fn define(text: &str) -> AnyOperator {
    (Vocabulary::default().define(text)).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn definitions_build_on_one_another() {
    let mut vocabulary = Vocabulary::default();
    for text in [
        "sq(x) = x²",
        "Hyp( x , y ) = √(sq(x) + sq(y))",
        "f(x)=2x + 1",
    ] {
        vocabulary.define(text).unwrap();
    }
    let value = vocabulary.expression("f(hyp(3, 4))").unwrap().evaluate();
    assert_eq!(value, Ok(11.into()));
}

#[test]
fn commutativity_is_claimed_only_where_it_is_proved() {
    let commutes = |text| define(text).spec().is_commutative();
    assert!(commutes("f(a,b)=(a+b)/2") && commutes("f(a,b)=a*a+b*b"));
    assert!(!commutes("f(a,b)=a+2b") && !commutes("f(a,b)=a*a") && !commutes("f(a,b)=a^b+a^b"));
}

#[test]
fn a_parameter_that_occurs_once_is_solved_for() {
    let AnyOperator::Binary(f) = define("f(a,b)=a^2+b*b") else {
        panic!("it has two parameters");
    };
    let (result, known) = (Number::from(25), Number::from(4));
    let left = f.invert(&result, Known::Right(&known)).unwrap();
    assert_eq!(left.listed(), Some(&[(-3).into(), 3.into()][..]));
    assert_eq!(
        f.invert(&result, Known::Left(&known)).unwrap().listed(),
        None
    );
}

#[test]
fn bad_definitions_are_refused() {
    for (text, cause) in [
        ("avg", "avg(a,b)="),
        ("f(a,a)=a", "different"),
        ("f(a,b,c)=a", "one or two"),
        ("f\\x(a)=a", "a name"),
        ("f(a)=", "the end"),
        ("f(a)=b", "`b`"),
        ("f(a)=f(a)", "`f`"),
        ("SQRT(a)=a", "already"),
    ] {
        let error = Vocabulary::default().define(text).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn definitions_cannot_double_for_ever() {
    let mut vocabulary = Vocabulary::default();
    vocabulary.define("f0(a)=a+1").unwrap();
    let mut doubled = (1..40).map(|n| format!("f{n}(a)=f{m}(f{m}(a))", m = n - 1));
    let error = doubled.find_map(|text| vocabulary.define(&text).err());
    assert!(error.unwrap().to_string().contains("limit"));
}

fn formulas() -> impl Strategy<Value = String> {
    "a|b|a|b|0|1|2".prop_recursive(3, 6, 2, |inner| {
        prop_oneof![
            ("sqrt|neg|percent", inner.clone()).prop_map(|(f, a)| format!("{f}({a})")),
            ("[-+*/]", inner.clone(), inner.clone()).prop_map(|(f, a, b)| format!("({a}{f}{b})")),
            (inner, "0|2|-3|(1/2)").prop_map(|(a, n)| format!("({a}^{n})")),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn what_is_derived_keeps_the_laws(formula in formulas()) {
        if let AnyOperator::Binary(f) = define(&format!("f(a,b)={formula}")) {
            prop_assert_eq!(Laws::default().check(&f), Ok(()));
        }
    }
}
