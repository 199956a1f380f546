//! Joining the steps of an answer into one expression over the given numbers.
//!
//! A number in a step may be the result of an earlier step, which then takes its place, or a given
//! number. And `-2/3` may be one such number, or -2 over a 3, or two operations on a 2 and a 3. Each
//! way to settle these choices is a reading, and an answer holds if any of its readings does.

use super::usage::stands_for;
use crate::numbers::expression::{Expression, Term};
use crate::numbers::operation::Classic::{Div, Neg};
use crate::numbers::value::Number;

/// The choices past this many always take the earlier result or the given number.
const MOST_CHOICES: u32 = 10;

/// A step that has been found true.
pub(super) struct TrueStep<'a> {
    pub work: &'a Expression,
    /// The last side of its equation, by which a later step may name a result such as `sqrt(2)`.
    pub result: &'a Expression,
    pub value: Option<Number>,
}

pub(super) struct Reading {
    /// The last step, with the steps that it rests on.
    pub answer: Expression,
    /// The steps that nothing rests on, other than those that only state the answer again.
    pub unused_steps: Vec<Expression>,
}

/// Each reading of `steps`. The first takes every earlier result and given number that it can.
pub(super) fn readings(
    steps: &[TrueStep<'_>],
    numbers: &[Number],
) -> impl Iterator<Item = Reading> {
    let mut choices = 0;
    // Bit n of `declined` says that choice n leaves the number as it is written. The count of
    // choices is known only after a reading, so the bound rises as they are met.
    (0u32..).map_while(move |declined| {
        (declined >> choices.min(MOST_CHOICES) == 0).then(|| {
            let mut met = 0;
            let reading = read(steps, numbers, &mut || {
                met += 1;
                met > MOST_CHOICES || declined >> (met - 1) & 1 == 0
            });
            choices = choices.max(met);
            reading
        })
    })
}

/// The steps whose results are still free, each with the formula that it stands for.
type Earlier<'a> = Vec<(&'a TrueStep<'a>, Vec<Term>)>;

fn read(steps: &[TrueStep<'_>], numbers: &[Number], takes: &mut dyn FnMut() -> bool) -> Reading {
    let mut compounds = Vec::from_iter(numbers.iter().filter(|it| is_compound(it)));
    let mut earlier = Earlier::new();
    for step in steps {
        let formula = expand(step.work.terms(), &mut earlier, &mut compounds, takes);
        earlier.push((step, formula));
    }
    let (last, answer) = earlier.pop().expect("an answer has a step");
    earlier
        .retain(|(step, formula)| step.value != last.value || !has_same_numbers(formula, &answer));
    let unused_steps = earlier.into_iter().map(|(_, formula)| formula);
    Reading {
        answer: Expression::from_terms(answer),
        unused_steps: unused_steps.map(Expression::from_terms).collect(),
    }
}

/// Whether `number` is written with a sign or a bar, which could also be an operation.
pub(super) fn is_compound(number: &Number) -> bool {
    !number.is_integer() || number.is_negative()
}

fn has_same_numbers(a: &[Term], b: &[Term]) -> bool {
    let [mut a, mut b] = [a, b].map(|formula| {
        Vec::from_iter(
            formula
                .iter()
                .filter_map(Term::leaf)
                .map(|it| it.value().clone()),
        )
    });
    a.sort_unstable();
    b.sort_unstable();
    a == b
}

/// `work` with earlier results and compound given numbers in their places, which uses them up.
fn expand(
    work: &[Term],
    earlier: &mut Earlier<'_>,
    compounds: &mut Vec<&Number>,
    takes: &mut dyn FnMut() -> bool,
) -> Vec<Term> {
    // Where each operand starts that no operation has taken yet.
    let mut starts = Vec::new();
    let (mut rest, mut formula) = (work, Vec::with_capacity(work.len()));
    while let Some(term) = rest.first() {
        let mut length = 1;
        match term {
            Term::Leaf(_) => {
                starts.push(formula.len());
                match stand_in(rest, earlier, compounds, takes) {
                    Some((replaced, terms)) => {
                        length = replaced;
                        formula.extend(terms);
                    }
                    None => formula.push(term.clone()),
                }
            }
            Term::Unary(_) => formula.push(term.clone()),
            Term::Binary(operation, _) => {
                let right = starts.pop().expect("an operation follows its operands");
                formula.push(Term::Binary(operation.clone(), formula.len() - right));
            }
        }
        rest = &rest[length..];
    }
    formula
}

/// What takes the place of the number that `terms` start with, and how many terms that has.
///
/// First comes an earlier result that is not rational, which is known by how it was written, as
/// `sqrt(2)` is. Then, for each number that the terms may spell, comes an earlier result of that
/// value, and last a given number that has a sign or a bar.
fn stand_in(
    terms: &[Term],
    earlier: &mut Earlier<'_>,
    compounds: &mut Vec<&Number>,
    takes: &mut dyn FnMut() -> bool,
) -> Option<(usize, Vec<Term>)> {
    let is_named = |step: &TrueStep<'_>| {
        !step.value.as_ref().is_some_and(Number::is_rational)
            && terms.starts_with(step.result.terms())
    };
    let latest_first = (0..earlier.len()).rev();
    if let Some(place) = (latest_first.clone()).find(|&place| is_named(earlier[place].0) && takes())
    {
        let (step, formula) = earlier.remove(place);
        return Some((step.result.terms().len(), formula));
    }
    for (number, length) in leading_numbers(terms) {
        let is_it = |place: usize| earlier[place].0.value.as_ref() == Some(&number);
        if let Some(place) = latest_first.clone().find(|&place| is_it(place) && takes()) {
            return Some((length, earlier.remove(place).1));
        }
        let given = compounds.iter().position(|given| **given == number);
        if let Some(place) = given.filter(|_| length > 1 && takes()) {
            compounds.swap_remove(place);
            return Some((length, vec![Term::Leaf(number.into())]));
        }
    }
    None
}

/// The numbers that `terms` start with, each with its count of terms, the longest first: `-2/3`,
/// `-2` and `2`.
pub(super) fn leading_numbers(terms: &[Term]) -> impl Iterator<Item = (Number, usize)> {
    let (mut plain, mut negative, mut fraction) = (None, None, None);
    if let Some(literal) = terms.first().and_then(Term::leaf) {
        let (mut value, mut length) = (literal.value().clone(), 1);
        plain = Some((value.clone(), length));
        if let Some(Term::Unary(sign)) = terms.get(1)
            && sign.classic() == Some(Neg)
            && value.is_positive()
            && stands_for(literal, &value)
        {
            (value, length) = (value.neg(), 2);
            negative = Some((value.clone(), length));
        }
        if let [Term::Leaf(bottom), Term::Binary(bar, _), ..] = &terms[length..]
            && bar.classic() == Some(Div)
            && stands_for(literal, literal.value())
            && let Ok(quotient) = value.div(bottom.value())
            && !quotient.is_integer()
        {
            fraction = Some((quotient, length + 2));
        }
    }
    [fraction, negative, plain].into_iter().flatten()
}
