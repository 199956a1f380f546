//! The literals that a part of the hand can be written as.

use smallvec::SmallVec;

use super::cost::Cost;
use super::parts::{Part, Parts};
use crate::cast::narrow;
use crate::numbers::{Literal, Literals, Number, Rules};

const POINT_COST: Cost = 2;
const REPEAT_COST: Cost = 3;

/// In ASCII.
type Digits = SmallVec<[u8; 16]>;

/// How single digits may be written.
#[derive(Clone, Copy, Debug)]
pub(in crate::numbers) struct Spelling {
    /// Whether a literal may have several digits.
    pub joins: bool,
    /// Whether it may have a point, and digits after that which recur.
    pub decimal: bool,
    repeat: bool,
}

/// The cost of the decimal point of a literal, and of its recurring digits.
pub(in crate::numbers) fn marks_cost(literal: &Literal) -> Cost {
    Cost::from(literal.is_decimal()) * POINT_COST + Cost::from(literal.is_recurring()) * REPEAT_COST
}

impl Spelling {
    pub fn of(rules: &Rules) -> Self {
        Self {
            joins: rules.literals() != Literals::Plain,
            decimal: rules.literals() == Literals::Decimal,
            repeat: rules.allows_repeat(),
        }
    }

    /// Calls `visit` with each literal that uses all the numbers of `part`.
    pub fn each<E>(
        self,
        parts: &Parts,
        part: Part,
        mut visit: impl FnMut(Literal) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(mut digits) = self.digits(parts, part) else {
            return given(parts, part).map_or(Ok(()), |number| visit(number.clone().into()));
        };
        loop {
            self.written(&digits).try_for_each(&mut visit)?;
            if parts.is_ordered() || !next_permutation(&mut digits) {
                return Ok(());
            }
        }
    }

    /// The cheapest literal of `part` that equals `value`. It reads the digits off the value, since
    /// a large part has too many orders to try.
    pub fn find(self, parts: &Parts, part: Part, value: &Number) -> Option<Literal> {
        if parts.size(part) > 1 && !self.may_write(value, parts.size(part)) {
            return None;
        }
        let Some(wanted) = self.digits(parts, part) else {
            return given(parts, part)
                .filter(|&number| number == value)
                .map(|number| number.clone().into());
        };
        let is_wanted = |digits: &Digits| {
            let mut digits = digits.clone();
            if !parts.is_ordered() {
                digits.sort_unstable();
            }
            digits == wanted
        };
        let candidates = self.expansions(value, wanted.len());
        (candidates.iter().filter(|digits| is_wanted(digits)))
            .flat_map(|digits| self.written(digits))
            .filter(|literal| literal.value() == value)
            .min_by_key(marks_cost)
    }

    /// Each literal that joins `length` digits, up to 18, is an integer over one of these.
    pub fn denominators(self, length: usize) -> impl Iterator<Item = u64> {
        let places: u32 = if self.decimal { narrow(length) } else { 0 };
        let cycles = 1..=if self.repeat { places } else { 0 };
        let recurring = cycles.flat_map(move |cycle| {
            (0..=places - cycle).map(move |fixed| 10_u64.pow(fixed) * (10_u64.pow(cycle) - 1))
        });
        let ending = (0..=places).map(|fixed| 10_u64.pow(fixed));
        ending.chain(recurring).take_while(move |_| self.joins)
    }

    /// A quick test that any `value` of a literal with `length` digits passes.
    fn may_write(self, value: &Number, length: usize) -> bool {
        let Some((top, bottom)) = value.fraction() else {
            // A literal of up to nine digits is a short fraction.
            return length > 9;
        };
        let most = 10_i64.saturating_pow(narrow(length));
        match self.decimal {
            true => (0..=most).contains(&top) && bottom <= most,
            false => bottom == 1 && (most / 10..=most).contains(&top),
        }
    }

    /// The numbers of `part`, if they are digits that may be written in other ways than as given.
    fn digits(self, parts: &Parts, part: Part) -> Option<Digits> {
        let may_spell = if parts.size(part) == 1 {
            self.decimal
        } else {
            self.joins
        };
        may_spell.then(|| parts.numbers_of(part).map(ascii_digit).collect())?
    }

    /// The literals with these digits in this order.
    fn written(self, digits: &[u8]) -> impl Iterator<Item = Literal> {
        let length = digits.len();
        let first_point = if self.decimal { 0 } else { length };
        let last_point = if digits[0] == b'0' { 1 } else { length };
        let cycles = move |point| 0..=if self.repeat { length - point } else { 0 };
        let write = move |point, cycle| {
            let mut text = String::with_capacity(2 * length + 1);
            for (place, &digit) in digits.iter().enumerate() {
                text.extend((place == point).then_some('.'));
                text.push(digit.into());
                text.extend((place >= length - cycle).then_some('\''));
            }
            text.parse().ok()
        };
        (first_point..=last_point)
            .flat_map(move |point| cycles(point).filter_map(move |cycle| write(point, cycle)))
    }

    /// The first `length` digits of each way to write `value`: with a 0 before the point and
    /// without, and ending in 0s or in 9s.
    fn expansions(self, value: &Number, length: usize) -> SmallVec<[Digits; 4]> {
        let mut expansions = SmallVec::new();
        if value.is_negative() || !value.is_rational() || !self.decimal && !value.is_integer() {
            return expansions;
        }
        let expand = |whole_part: fn(&Number) -> Option<Number>| {
            let mut whole = whole_part(value)?;
            let mut digits = Digits::from_slice(whole.to_string().as_bytes());
            let mut rest = value.clone();
            while digits.len() <= length && self.decimal {
                rest = rest.sub(&whole).ok()?.mul(10).ok()?;
                whole = whole_part(&rest)?;
                digits.push(ascii_digit(&whole)?);
            }
            Some(digits)
        };
        let in_zeros = expand(|value| Some(value.floor()));
        let in_nines = (self.repeat && value.is_positive())
            .then(|| expand(|value| value.neg().floor().neg().sub(1).ok()));
        for digits in in_zeros.into_iter().chain(in_nines.flatten()) {
            let starts = 0..=usize::from(digits[0] == b'0');
            let windows = starts.filter_map(|start| digits.get(start..start + length));
            expansions.extend(windows.map(Digits::from_slice));
        }
        expansions
    }
}

/// The number of a part that has only one.
fn given(parts: &Parts, part: Part) -> Option<&Number> {
    (parts.size(part) == 1).then(|| parts.numbers_of(part).next())?
}

fn ascii_digit(number: &Number) -> Option<u8> {
    let digit = u8::try_from(number.to_i64()?).ok()?;
    (digit < 10).then(|| b'0' + digit)
}

/// Moves on to the next order in a dictionary, unless this is the last.
fn next_permutation(digits: &mut [u8]) -> bool {
    let Some(rise) = digits.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        return false;
    };
    digits[rise + 1..].reverse();
    let above = digits[rise + 1..].partition_point(|&digit| digit <= digits[rise]);
    digits.swap(rise, rise + 1 + above);
    true
}
