//! The literals that some numbers can be written as.

use smallvec::SmallVec;

use super::Cost;
use crate::numbers::{Literal, Literals, Number, Rules};

const POINT_COST: Cost = 2;
const REPEAT_COST: Cost = 3;

type Digits = SmallVec<[u8; 16]>;

/// Calls `visit` with each literal that uses all of `numbers`, and its cost. Unless `ordered`,
/// the numbers are sorted and may stand in any order.
pub(super) fn each<E>(
    numbers: &[Number],
    rules: &Rules,
    ordered: bool,
    mut visit: impl FnMut(Literal, Cost) -> Result<(), E>,
) -> Result<(), E> {
    let Some(mut digits) = digits(numbers, rules) else {
        return match numbers {
            [number] => visit(number.clone().into(), 0),
            _ => Ok(()),
        };
    };
    loop {
        for (literal, cost) in written(&digits, rules) {
            visit(literal, cost)?;
        }
        if ordered || !next_permutation(&mut digits) {
            return Ok(());
        }
    }
}

/// The cheapest literal of several `numbers` that equals `value`. It reads the digits off the
/// value, since a large hand has too many orders to try.
pub(super) fn find(
    value: &Number,
    numbers: &[Number],
    rules: &Rules,
    ordered: bool,
) -> Option<(Literal, Cost)> {
    let given = digits(numbers, rules)?;
    let is_given = |digits: &Digits| {
        let mut digits = digits.clone();
        if !ordered {
            digits.sort_unstable();
        }
        digits == given
    };
    let candidates = expansions(value, given.len(), rules)
        .into_iter()
        .filter(is_given);
    candidates
        .flat_map(|digits| written(&digits, rules))
        .filter(|(literal, _)| literal.value() == value)
        .min_by_key(|&(_, cost)| cost)
}

/// The numbers as ASCII digits, if they may be written together.
fn digits(numbers: &[Number], rules: &Rules) -> Option<Digits> {
    if rules.literals() == Literals::Plain {
        return None;
    }
    let digit = |number: &Number| number.to_i64().filter(|digit| (0..10).contains(digit));
    numbers
        .iter()
        .map(|number| Some(b'0' + digit(number)? as u8))
        .collect()
}

/// The literals with these digits in this order.
fn written(digits: &[u8], rules: &Rules) -> Vec<(Literal, Cost)> {
    let length = digits.len();
    let first_point = if rules.literals() == Literals::Decimal {
        0
    } else {
        length
    };
    let last_point = if digits[0] == b'0' { 1 } else { length };
    let mut literals = Vec::new();
    for point in first_point..=last_point {
        let longest_cycle = if rules.allows_repeat() {
            length - point
        } else {
            0
        };
        for cycle in 0..=longest_cycle {
            let mut text = String::with_capacity(2 * length + 1);
            for (place, &digit) in digits.iter().enumerate() {
                text.extend((place == point).then_some('.'));
                text.push(digit.into());
                text.extend((place >= length - cycle).then_some('\''));
            }
            let marks =
                Cost::from(point < length) * POINT_COST + Cost::from(cycle > 0) * REPEAT_COST;
            literals.extend(
                text.parse()
                    .map(|literal| (literal, length as Cost - 1 + marks)),
            );
        }
    }
    literals
}

/// The first `length` digits of each way to write `value`: with a 0 before the point and without,
/// and ending in 0s or in 9s.
fn expansions(value: &Number, length: usize, rules: &Rules) -> SmallVec<[Digits; 4]> {
    let mut expansions = SmallVec::new();
    let decimal = rules.literals() == Literals::Decimal;
    if value.is_negative() || !value.is_rational() || !decimal && !value.is_integer() {
        return expansions;
    }
    let expand = |whole_part: fn(&Number) -> Option<Number>| {
        let mut whole = whole_part(value)?;
        let mut digits = Digits::from_slice(whole.to_string().as_bytes());
        let mut rest = value.clone();
        while digits.len() <= length && decimal {
            rest = rest.sub(&whole).ok()?.mul(10).ok()?;
            whole = whole_part(&rest)?;
            digits.push(b'0' + whole.to_i64()? as u8);
        }
        Some(digits)
    };
    let in_zeros = expand(|value| Some(value.floor()));
    let in_nines = (rules.allows_repeat() && value.is_positive())
        .then(|| expand(|value| value.neg().floor().neg().sub(1).ok()));
    for digits in in_zeros.into_iter().chain(in_nines.flatten()) {
        let starts = 0..=usize::from(digits[0] == b'0');
        let windows = starts.filter_map(|start| digits.get(start..start + length));
        expansions.extend(windows.map(Digits::from_slice));
    }
    expansions
}

/// Steps to the next order in a dictionary, unless this is the last.
fn next_permutation(digits: &mut [u8]) -> bool {
    let Some(rise) = digits.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        return false;
    };
    digits[rise + 1..].reverse();
    let above = digits[rise + 1..].partition_point(|&digit| digit <= digits[rise]);
    digits.swap(rise, rise + 1 + above);
    true
}
