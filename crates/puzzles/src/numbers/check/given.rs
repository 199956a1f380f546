//! A given number that is negative or a fraction uses no operation. So `-2/3` in an answer may be
//! one given number, or the given -2 over a 3, or two operations on a 2 and a 3.

use super::usage::stands_for;
use crate::numbers::expression::Term;
use crate::numbers::operation::Classic::{Div, Neg};
use crate::numbers::{Expression, Literal, Number};

/// The places past this many are always read as given numbers where they can be.
const MOST_CHOICES: u32 = 10;

/// Each way to read `expression` with such numbers as literals. The first takes all that it can.
pub(super) fn readings(
    expression: &Expression,
    numbers: &[Number],
) -> impl Iterator<Item = Expression> {
    let mut choices = 0;
    (0u32..).map_while(move |declined| {
        (declined >> choices.min(MOST_CHOICES) == 0).then(|| {
            let mut met = 0;
            let reading = read(expression, numbers, || {
                met += 1;
                met > MOST_CHOICES || declined >> (met - 1) & 1 == 0
            });
            choices = choices.max(met);
            reading
        })
    })
}

/// One reading, in which `takes` decides each place that could be a given number that is still free.
fn read(
    expression: &Expression,
    numbers: &[Number],
    mut takes: impl FnMut() -> bool,
) -> Expression {
    let mut free = numbers.to_vec();
    let (mut rest, mut operands) = (expression.terms(), Vec::new());
    while let [term, after @ ..] = rest {
        rest = after;
        let mut operand = || operands.pop().expect("an operation follows its operands");
        let built = match term {
            Term::Leaf(literal) => {
                let mut given = compounds(literal, after).filter_map(|(number, after)| {
                    Some((free.iter().position(|given| *given == number)?, after))
                });
                Expression::literal(match given.find(|_| takes()) {
                    Some((place, after)) => {
                        rest = after;
                        free.swap_remove(place).into()
                    }
                    None => literal.clone(),
                })
            }
            Term::Unary(operation) => Expression::unary(operation.clone(), operand()),
            Term::Binary(operation, _) => {
                let right = operand();
                Expression::binary(operation.clone(), operand(), right)
            }
        };
        operands.push(built);
    }
    operands.pop().expect("a formula has one value")
}

/// The negative numbers and fractions that start with `literal`, the longest first, each with the
/// terms after it.
fn compounds<'a>(
    literal: &Literal,
    mut after: &'a [Term],
) -> impl Iterator<Item = (Number, &'a [Term])> + use<'a> {
    let mut value = literal.value().clone();
    let (mut negative, mut fraction) = (None, None);
    if stands_for(literal, &value) {
        if let [Term::Unary(sign), rest @ ..] = after
            && sign.classic() == Some(Neg)
            && value.is_positive()
        {
            (value, after) = (value.neg(), rest);
            negative = Some((value.clone(), after));
        }
        if let [Term::Leaf(bottom), Term::Binary(bar, _), rest @ ..] = after
            && bar.classic() == Some(Div)
            && let Ok(quotient) = value.div(bottom.value())
            && !quotient.is_integer()
        {
            fraction = Some((quotient, rest));
        }
    }
    fraction.into_iter().chain(negative)
}
