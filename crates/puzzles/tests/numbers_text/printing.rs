//! Printed text has the grouping of its expression, and no bracket more.

use proptest::prelude::*;
use proptest::sample::select;
use puzzles::Solver;
use puzzles::numbers::{
    Binary, Expression, Make, Operations, Precedence, Rules, Unary, Vocabulary,
};

use crate::{read, seeded};

fn with_users_symbols() -> Operations {
    let operations = Vocabulary::default().everything().operations().clone();
    (operations.with(Unary::postfix("²", |a| a.mul(a))))
        .and_then(|set| set.with(Unary::prefix("~", |a| a.add(1))))
        .and_then(|set| {
            set.with(Binary::infix("max", Precedence::Sum, |a, b| {
                Ok(a.max(b).clone())
            }))
        })
        .and_then(|set| set.with(Binary::infix("@", Precedence::Power, |a, b| a.sub(b))))
        .unwrap()
}

fn expressions(operations: Operations) -> impl Strategy<Value = Expression> {
    select(&["4", "44", ".4", ".4'"][..])
        .prop_map(read)
        .prop_recursive(5, 20, 2, move |inner| {
            let unary = (select(operations.unary().to_vec()), inner.clone());
            let binary = (select(operations.binary().to_vec()), inner.clone(), inner);
            prop_oneof![
                unary.prop_map(|(operation, a)| Expression::unary(operation, a)),
                binary.prop_map(|(operation, a, b)| Expression::binary(operation, a, b)),
            ]
        })
}

/// `text` without each pair of its brackets in turn, except those of calls.
fn without_a_pair(text: &str) -> Vec<String> {
    let (mut open, mut variants) = (Vec::new(), Vec::new());
    for (at, character) in text.char_indices() {
        if character == '(' {
            open.push(at);
        } else if character == ')' {
            let start = open.pop().unwrap();
            if !text[..start].ends_with(char::is_alphabetic) {
                variants.push([&text[..start], &text[start + 1..at], &text[at + 1..]].concat());
            }
        }
    }
    variants
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_expression_reads_back(expression in expressions(with_users_symbols())) {
        let vocabulary = Vocabulary::from(&with_users_symbols());
        for text in [expression.to_string(), expression.unicode().to_string()] {
            prop_assert_eq!(vocabulary.expression(&text), Ok(expression.clone()), "{}", text);
        }
    }

    #[test]
    fn latex_reads_back(expression in expressions(Vocabulary::default().everything().operations().clone())) {
        let text = expression.latex().to_string();
        prop_assert_eq!(text.parse(), Ok(expression), "{}", text);
    }

    #[test]
    fn every_bracket_is_needed(expression in expressions(Operations::classic())) {
        for variant in without_a_pair(&expression.to_string()) {
            prop_assert_ne!(variant.parse(), Ok(expression.clone()));
        }
    }
}

#[test]
fn a_negated_base_keeps_its_brackets() {
    assert_eq!(read("3*(-(1/4))^2").to_string(), "3 * (-(1 / 4))^2");
}

#[test]
fn answers_have_no_brackets_that_arithmetic_does_not_need() {
    let make = Make::new(1..=300, [2, 3, 7, 11, 13]).unwrap();
    let answers = make.rules(Rules::basic()).solve(&Default::default()).found;
    assert!(answers.reached() > 250);
    // With unrelated numbers, only a law of arithmetic makes two groupings agree.
    let generic = |text: &str| {
        let swaps = [
            ("11", "9949"),
            ("13", "8889"),
            ("2", "5669"),
            ("3", "4999"),
            ("7", "6449"),
        ];
        let text = swaps
            .iter()
            .fold(text.to_owned(), |text, (a, b)| text.replace(a, b));
        read(&text).evaluate()
    };
    for text in answers.iter().map(|answer| answer.expression().to_string()) {
        for variant in without_a_pair(&text) {
            assert_ne!(generic(&variant), generic(&text), "{text}");
        }
    }
}

#[test]
fn latex_groups_as_the_text_does() {
    for (text, latex) in [
        ("(1/2)^3!", r"{\left(\frac{1}{2}\right)}^{3!}"),
        (
            "(1 + 2) * (3/4)%",
            r"\left(1 + 2\right) \times \left(\frac{3}{4}\right)\%",
        ),
        ("1 - (2 - 3)/4", r"1 - \frac{2 - 3}{4}"),
    ] {
        assert_eq!(read(text).latex().to_string(), latex);
    }
}
