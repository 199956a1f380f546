//! Exact numbers, against big rationals and the laws of roots.

use proptest::prelude::*;
use puzzles::numbers::{Literal, Number, NumberError, Reject};
use puzzles::{BigInt, BigRational};

use crate::{number, seeded};

/// Integers of every length up to 160 bits, so that each form of a number meets each other.
fn integer() -> impl Strategy<Value = BigInt> {
    let near_a_power =
        (0..160_usize, -3..=3).prop_map(|(bits, offset)| (BigInt::from(1) << bits) + offset);
    let magnitude = prop_oneof![
        (0..100).prop_map(BigInt::from),
        any::<u32>().prop_map(BigInt::from),
        near_a_power
    ];
    (magnitude, any::<bool>())
        .prop_map(|(magnitude, negative)| if negative { -magnitude } else { magnitude })
}

fn rational() -> impl Strategy<Value = BigRational> {
    let denominator = prop_oneof![Just(BigInt::from(1)), integer()];
    (integer(), denominator).prop_filter_map("a denominator", |(top, bottom)| {
        (bottom != BigInt::ZERO).then(|| BigRational::new(top, bottom))
    })
}

/// A fraction above 0 with small primes, larger ones or both.
fn radicand() -> impl Strategy<Value = Number> {
    let prime = prop::sample::select(&[2, 2, 3, 3, 5, 7, 11, 13, 71, 73, 1009][..]);
    prop::collection::vec((prime, -6..=9), 0..5).prop_map(|powers| {
        let powers = powers
            .into_iter()
            .map(|(prime, power)| Number::from(prime).pow(power).unwrap());
        powers.fold(Number::ONE, |product, power| product.mul(power).unwrap())
    })
}

fn index() -> impl Strategy<Value = i32> {
    prop::sample::select(&[1, 2, 2, 3, 4, 6, 8, 16][..])
}

fn root(radicand: &Number, index: i32) -> Number {
    radicand.pow(Number::ONE.div(index).unwrap()).unwrap()
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn fractions_agree_with_big_rationals(a in rational(), b in rational()) {
        let exact = |rational: BigRational| Number::try_from(rational);
        let (x, y) = (exact(a.clone())?, exact(b.clone())?);
        prop_assert_eq!(x.to_rational(), Some(a.clone()));
        prop_assert_eq!(x.add(&y), exact(&a + &b));
        prop_assert_eq!(x.sub(&y), exact(&a - &b));
        prop_assert_eq!(x.mul(&y), exact(&a * &b));
        let quotient = if y.is_zero() { Err(Reject::Undefined) } else { exact(&a / &b) };
        prop_assert_eq!(x.div(&y), quotient);
        prop_assert_eq!(x.pow(3), exact(a.pow(3)));
        prop_assert_eq!(Ok(x.floor()), exact(a.floor()));
        prop_assert_eq!(x.cmp(&y), a.cmp(&b));
        prop_assert_eq!(x.to_string(), a.to_string());
        prop_assert_eq!(a.to_string().parse(), Ok(x));
    }

    /// Equal values must have equal forms, however they were made.
    #[test]
    fn roots_keep_their_laws(a in radicand(), b in radicand(), j in index(), k in index(), power in -7..=7) {
        let (x, y) = (root(&a, j), root(&b, k));
        prop_assert_eq!(x.pow(j)?, a.clone());
        prop_assert_eq!(x.pow(power)?, root(&a.pow(power)?, j));
        let (top, bottom) = (a.pow(k)?, b.pow(j)?);
        prop_assert_eq!(x.mul(&y)?, root(&top.mul(&bottom)?, j * k));
        prop_assert_eq!(x.neg().div(&y)?, root(&top.div(&bottom)?, j * k).neg());
        prop_assert_eq!(x.cmp(&y), top.cmp(&bottom));
        prop_assert_eq!(x.add(x.mul(&b)?)?, x.mul(b.add(1)?)?);
        prop_assert_eq!(x.sub(&x)?, Number::ZERO);
        prop_assert_eq!(x.add(&y).is_ok(), x.div(&y)?.is_rational());
        prop_assert!(x.floor() <= x && x < x.floor().add(1)?);
        if a != Number::ONE {
            prop_assert_eq!(x.pow(power)?.log(root(&a, k))?, Number::from(power * k).div(j)?);
        }
        if let Ok(exponent) = x.log(&y) {
            prop_assert_eq!(y.pow(exponent)?, x);
        }
    }
}

#[test]
fn undefined_is_told_from_too_large_and_unrepresentable() {
    let root = number("6").sqrt().unwrap();
    for undefined in [
        number("0").pow(0),
        number("0").pow(-1),
        number("-4").sqrt(),
        number("-8").pow(number("1/3")),
        number("-2").pow(&root),
        number("-1").factorial(),
        number("1/2").factorial(),
        root.factorial(),
    ] {
        assert_eq!(undefined, Err(Reject::Undefined));
    }
    assert_eq!(number("9").pow(387_420_489), Err(Reject::TooLarge));
    assert_eq!(number("362880").factorial(), Err(Reject::TooLarge));
    assert_eq!(number("2").pow(&root), Err(Reject::Unrepresentable));
    assert_eq!(number("3").log(2), Err(Reject::Unrepresentable));
}

#[test]
fn huge_values_cancel() -> Result<(), Reject> {
    let factorial = |n: i32| Number::from(n).factorial();
    assert_eq!(factorial(10_000)?.div(factorial(9_999)?)?, 10_000.into());
    assert_eq!(
        factorial(28)?
            .add(factorial(24)?)?
            .sqrt()?
            .div(factorial(24)?.sqrt()?)?,
        701.into()
    );
    let deep = (0..40).try_fold(Number::from(79), |root, _| root.sqrt())?;
    assert_eq!(deep.pow(1_i64 << 41)?, (79 * 79).into());
    assert_eq!(Number::from(i64::MIN).to_i64(), Some(i64::MIN));
    Ok(())
}

#[test]
fn numbers_and_literals_are_read() {
    assert_eq!(number(" −2.50 "), number("-5/2"));
    assert_eq!(
        "1/0".parse::<Number>(),
        Err(NumberError::Undefined("1/0".into()))
    );
    assert!(matches!(
        "9".repeat(50_000).parse::<Number>(),
        Err(NumberError::TooLarge(_))
    ));
    for bad in ["", "-", ".", "4.", "1/", "1e3", "--1", "1/-2", "٣"] {
        assert!(
            matches!(bad.parse::<Number>(), Err(NumberError::Malformed(_))),
            "{bad}"
        );
    }
    for (text, value) in [
        (".4'", "4/9"),
        (".16'", "1/6"),
        ("2.0", "2"),
        ("1.9'", "2"),
        (".2'0'", "20/99"),
    ] {
        let literal: Literal = text.parse().unwrap();
        assert_eq!(
            (literal.to_string(), literal.value()),
            (text.into(), &number(value))
        );
    }
    for bad in ["", ".", "4'", ".'", ".4'4", ".4''", ".é'", "-4"] {
        assert!(bad.parse::<Literal>().is_err(), "{bad}");
    }
}

#[test]
fn long_fractions_come_to_lowest_terms() {
    let power = |base: u32, exponent: u32| BigInt::from(base).pow(exponent);
    for n in 1..300 {
        let common = power(3, n % 97) + n;
        let (top, bottom) = (
            (power(7, n) + n) * &common,
            (power(11, n * 7 % 293) + 1) * &common,
        );
        let [a, b] = [&top, &bottom].map(|side| Number::try_from(BigInt::clone(side)).unwrap());
        let (quotient, expected) = (
            a.div(b).unwrap().to_rational().unwrap(),
            BigRational::new(top, bottom),
        );
        assert_eq!(quotient.into_raw(), expected.into_raw());
    }
}
