//! Whether an expression is made of the given numbers. A literal is either one of them, or single
//! digits of them written together; taking it whole where that is possible never does harm, since
//! nothing else could use that number.

use smallvec::SmallVec;

use super::grade::Fault;
use crate::numbers::expression::Expression;
use crate::numbers::literal::{Literal, Literals};
use crate::numbers::rules::Rules;
use crate::numbers::value::Number;

/// The given numbers that are still free, in their order.
type Free<'a> = SmallVec<[&'a Number; 12]>;

pub(super) fn fault(
    expression: &Expression,
    numbers: Option<&[Number]>,
    rules: Option<&Rules>,
) -> Option<Fault> {
    let Some(numbers) = numbers else {
        // Any integer might be a given number.
        let is_bad = |literal: &&Literal| is_spelt_out(literal) && !may_join(literal, rules);
        return expression
            .literals()
            .find(is_bad)
            .cloned()
            .map(Fault::Literal);
    };
    let free = match take_all(expression.literals(), numbers, rules) {
        Ok(free) => free,
        Err(fault) => return Some(fault),
    };
    if !free.is_empty() && !rules.is_some_and(Rules::is_subset) {
        return Some(Fault::Unused(free.into_iter().cloned().collect()));
    }
    let out_of_order =
        |rules: &&Rules| rules.is_in_order() && !keeps_order(expression, numbers, rules);
    rules.filter(out_of_order).map(|_| Fault::Order)
}

/// The numbers that are left when each of `literals` has taken its own.
pub(super) fn take_all<'a, 'l>(
    literals: impl Iterator<Item = &'l Literal>,
    numbers: &'a [Number],
    rules: Option<&Rules>,
) -> Result<Free<'a>, Fault> {
    let mut free: Free = numbers.iter().collect();
    let mut joined = SmallVec::<[&Literal; 8]>::new();
    // Each literal takes a number, so one more than there are numbers is enough to find a fault.
    for literal in literals.take(numbers.len() + 1) {
        if is_spelt_out(literal) || !take(&mut free, literal.value()) {
            joined.push(literal);
        }
    }
    for literal in joined {
        if stands_for(literal, literal.value()) && take(&mut free, literal.value()) {
            continue;
        }
        let mut digits = literal.digits().map(Number::from);
        let missing = digits.find(|digit| !take(&mut free, digit));
        let allowed = may_join(literal, rules);
        match missing {
            Some(digit) if allowed => return Err(Fault::Extra(digit)),
            Some(_) if !is_spelt_out(literal) => {
                return Err(Fault::Extra(literal.value().clone()));
            }
            _ if !allowed => return Err(Fault::Literal(literal.clone())),
            _ => {}
        }
    }
    Ok(free)
}

fn take(free: &mut Free<'_>, number: &Number) -> bool {
    let place = free.iter().position(|&given| given == number);
    place.map(|place| free.remove(place)).is_some()
}

fn is_spelt_out(literal: &Literal) -> bool {
    literal.is_decimal() || literal.has_leading_zero()
}

/// Whether `literal` may be the given `number`. `2.5` may be, but `2.0` is a 2 and a 0.
pub(super) fn stands_for(literal: &Literal, number: &Number) -> bool {
    literal.value() == number && !(is_spelt_out(literal) && number.is_integer())
}

/// Whether the rules let single digits be written together as `literal`.
pub(crate) fn may_join(literal: &Literal, rules: Option<&Rules>) -> bool {
    let allows = |rules: &Rules| match (literal.is_recurring(), literal.is_decimal()) {
        (true, _) => rules.allows_repeat(),
        (_, true) => rules.literals() >= Literals::Decimal,
        _ => rules.literals() >= Literals::Concat,
    };
    let is_digits =
        is_spelt_out(literal) || literal.value().is_integer() && !literal.value().is_negative();
    is_digits && !literal.has_leading_zero() && rules.is_none_or(allows)
}

/// Whether the literals can be found among `numbers` from left to right. Each takes the match
/// that ends first, which leaves the most for the others.
fn keeps_order(expression: &Expression, numbers: &[Number], rules: &Rules) -> bool {
    let rest = expression
        .literals()
        .try_fold(numbers.iter(), |rest, literal| {
            let (mut whole, mut by_digits) = (rest.clone(), rest);
            let found_whole = whole.any(|given| stands_for(literal, given));
            let found_digits = may_join(literal, Some(rules))
                && (literal.digits()).all(|digit| by_digits.any(|given| *given == digit.into()));
            let matches = [
                found_whole.then_some(whole),
                found_digits.then_some(by_digits),
            ];
            matches
                .into_iter()
                .flatten()
                .max_by_key(ExactSizeIterator::len)
        });
    rest.is_some()
}
