//! What is refused before a search starts.

use puzzles::numbers::{Digits, Fewest, Make, Number, Rules, SetupError, Targets, TargetsError};

use crate::number;

#[test]
fn targets_are_read() {
    for text in ["-5..100", "-5..=100", " -5 ... 100"] {
        assert_eq!(text.parse(), Ok(Targets::from(-5..=100)));
    }
    assert_eq!("1/3".parse(), Ok(Targets::One(number("1/3"))));
    assert_eq!("ALL".parse(), Ok(Targets::All));
    let error = |text: &str| text.parse::<Targets>().unwrap_err();
    assert_eq!(error("9..1"), TargetsError::Empty(9, 1));
    assert_eq!(error("0..2000000"), TargetsError::TooMany(0, 2_000_000));
    assert_eq!(error("1..1/2"), TargetsError::BadEnd("1/2".into()));
    assert_eq!(error("1.."), TargetsError::Malformed("1..".into()));
}

#[test]
fn solvers_refuse_what_is_past_their_limits() {
    assert_eq!(Make::new(1, [0; 0]).err(), Some(SetupError::NoNumbers));
    assert_eq!(
        Make::new(1, 1..=17).err(),
        Some(SetupError::TooManyNumbers(17))
    );
    assert_eq!(
        Digits::new(4, 65, 1).err(),
        Some(SetupError::TooManyCopies(65))
    );
    assert_eq!(
        Digits::new(-1, 4, 1).err(),
        Some(SetupError::NotADigit(number("-1")))
    );
    assert_eq!(
        Fewest::new(Targets::All, 4).err(),
        Some(SetupError::EndlessTargets)
    );
    assert!(matches!(
        Make::new(i64::MIN..=i64::MAX, [1]),
        Err(SetupError::Targets(_))
    ));
    assert!(matches!(
        Make::new(1, Number::from(2).sqrt()),
        Err(SetupError::NotRational(_))
    ));
    let unary = Make::new(1, [1])
        .unwrap()
        .rules(Rules::year())
        .all_answers();
    assert_eq!(unary.err(), Some(SetupError::UnaryOperation("sqrt".into())));
}
