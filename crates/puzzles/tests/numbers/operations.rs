//! Users' operations in the searches.

use puzzles::End;
use puzzles::numbers::{
    Binary, Digits, Fewest, Make, Number, OperationError, Operations, Reject, Rules, Unary,
    Vocabulary,
};

use crate::solve;

fn only_sums_and(operation: Binary) -> Operations {
    Operations::none()
        .with(Binary::add())
        .unwrap()
        .with(operation)
        .unwrap()
}

#[test]
fn a_closure_works_in_every_solver() -> Result<(), Box<dyn std::error::Error>> {
    let operations = only_sums_and(Binary::function("avg", |a, b| a.add(b)?.div(2)).commutative())
        .with(Unary::postfix("²", |a| a.mul(a)))?;
    let made = solve(&Make::new(7, [4, 10])?.rules(operations.clone())).found;
    assert!(made.to_string().starts_with("7 = avg("), "{made}");
    assert_eq!(
        solve(&Digits::new(3, 2, 45)?.rules(operations.clone()))
            .found
            .reached(),
        1
    );
    let fewest = solve(&Fewest::new(45, 3)?.rules(operations)).found;
    assert_eq!(fewest.iter().next().map(|answer| answer.uses()), Some(2));
    Ok(())
}

#[test]
fn an_operation_has_the_same_result_in_a_search_as_outside() {
    let ratio = Binary::function("r", |a, b| a.factorial()?.div(b.factorial()?));
    let make = Make::new(100, [100, 99])
        .unwrap()
        .rules(only_sums_and(ratio));
    assert_eq!(solve(&make).found.to_string(), "100 = r(100, 99)\n");

    let digits = Unary::function("last", |a| {
        Binary::modulo().apply([&a.pow(500)?, &1000.into()])
    });
    let make = Make::new(1, [7])
        .unwrap()
        .rules(Operations::none().with(digits).unwrap());
    assert_eq!(solve(&make).found.to_string(), "1 = last(7)\n");
}

#[test]
fn a_wrong_operand_from_an_inverse_does_no_harm() {
    let sloppy = Binary::function("twice", |a, b| a.mul(2)?.add(b))
        .left_inverse(|result, b| Ok([result.clone(), result.sub(b)?.div(2)?]))
        .right_inverse(|result, a| Ok([result.clone(), result.sub(a.mul(2)?)?]));
    let rules = Rules::new(only_sums_and(sloppy));
    for numbers in [&[10, 20, 30][..], &[10, 20, 30, 40, 50, 60]] {
        let make = |target| {
            Make::new(target, numbers.iter().copied())
                .unwrap()
                .rules(rules.clone())
        };
        let sum: i32 = numbers.iter().sum();
        assert_eq!(solve(&make(sum + 10)).found.reached(), 1);
        assert_eq!(solve(&make(sum - 10)).found.reached(), 0);
    }
}

#[test]
fn only_an_undefined_value_leaves_a_proof_whole() {
    for (reject, proved) in [
        (Reject::Undefined, true),
        (Reject::TooLarge, false),
        (Reject::Unrepresentable, false),
    ] {
        let rules = only_sums_and(Binary::function("never", move |_, _| {
            Err::<Number, _>(reject)
        }));
        let outcome = solve(&Make::new(100, [1, 2, 3]).unwrap().rules(rules));
        assert_eq!(
            (outcome.found.reached(), outcome.end == End::Exhaustive),
            (0, proved)
        );
    }
}

#[test]
fn a_set_refuses_what_could_not_be_read_back() {
    let with = |unary: Unary| Operations::classic().with(unary).err();
    let same = |a: &Number| Ok(a.clone());
    assert_eq!(
        with(Unary::function("SQRT", same)),
        Some(OperationError::Taken("SQRT".into()))
    );
    assert_eq!(
        with(Unary::postfix("^", same)),
        Some(OperationError::Taken("^".into()))
    );
    assert_eq!(
        with(Unary::function("a b", same)),
        Some(OperationError::Unreadable("a b".into()))
    );
    assert_eq!(with(Unary::prefix("!", same)), None);
}

#[test]
fn an_inverse_that_is_only_sometimes_unknown_loses_no_answer() {
    let mut vocabulary = Vocabulary::default();
    vocabulary.define("f(a) = floor(a) * 3").unwrap();
    let rules = vocabulary
        .allow(Rules::new(Operations::none()), "+ / f")
        .unwrap();
    assert_eq!(
        solve(&Make::new(2100, [1401, 1, 1]).unwrap().rules(rules))
            .found
            .reached(),
        1
    );
}

#[test]
fn a_namesake_of_subtraction_does_not_stand_in_for_the_signs_of_a_sum() {
    let namesake = Binary::function("sub", |_, _| Err(Reject::Undefined));
    let operations = only_sums_and(namesake).with(Unary::neg()).unwrap();
    assert_eq!(
        solve(&Make::new(2, [5, 3]).unwrap().rules(operations))
            .found
            .reached(),
        1
    );
}
