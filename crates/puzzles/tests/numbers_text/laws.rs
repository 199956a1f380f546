//! The law checker passes the built-in operations, and catches each kind of broken promise.

use puzzles::numbers::{Binary, Law, Laws, Number, Signs, Vocabulary};

#[test]
fn the_built_in_operations_keep_the_laws() {
    let rules = Vocabulary::default().everything();
    assert_eq!(rules.operations().specs().count(), 18);
    assert_eq!(Laws::default().check_all(rules.operations()), Ok(()));
}

#[test]
fn each_broken_promise_is_caught() {
    let product = Binary::function("times", |a, b| a.mul(b));
    let difference = Binary::function("less", |a, b| a.sub(b));
    for (operation, law) in [
        // Every number times 0 is 0.
        (
            product.inverse(|result, other| result.div(other)),
            Law::CompleteInverse,
        ),
        (
            difference.clone().left_inverse(|result, b| result.sub(b)),
            Law::CorrectInverse,
        ),
        (difference.clone().commutative(), Law::Commutative),
        (difference.with_signs(Signs::Ignored), Law::Signs),
    ] {
        let violation = Laws::default().check(&operation).unwrap_err();
        assert_eq!(violation.law(), law, "{violation}");
    }
}

#[test]
fn join_is_inverted_at_every_length() {
    let powers = (0..25).map(|zeros| Number::from(10).pow(zeros * zeros).unwrap());
    let edges = powers.flat_map(|power| [power.sub(1).unwrap(), power]);
    assert_eq!(
        Laws::default().with_samples(edges).check(&Binary::join()),
        Ok(())
    );
}

#[test]
fn a_user_may_add_samples() {
    let quirk =
        Binary::function("quirk", |a, b| a.add(b)?.add(u8::from(*a == 1000.into()))).commutative();
    assert!(Laws::default().check(&quirk).is_ok());
    assert!(Laws::default().with_samples([1000]).check(&quirk).is_err());
}
