//! Which targets up to four small integers reach with `+ - * /`, in floating point. Most hands
//! that a deal draws are of no use to it, and this says so in about a microsecond, where the engine takes
//! several times as long.
//!
//! Rounding errors stay far below the tolerance, so no target is missed. The engine solves each
//! puzzle that passes in exact arithmetic, so a false hit would cost only time.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use crate::numbers::floats::{ROUNDER, TOLERANCE, may_make, results};
use crate::numbers::literal::Literals;
use crate::numbers::rules::Rules;
use crate::numbers::value::Number;

pub(super) const MOST_NUMBERS: usize = 4;

/// The worst cancellation, in `d / (a / b - c)`, magnifies an error of 2^-53 by about this.
pub(super) const LARGEST_NUMBER: u64 = 5000;

/// The values of three numbers: a step on one of three pairs, and then a step with the third.
const TRIPLE: usize = 3 * 6 * 6;

#[derive(Clone, Copy, Debug)]
pub(super) struct FloatSolver {
    subset: bool,
    /// The least value that a step may have, where steps must be whole.
    least_step: Option<f64>,
}

impl FloatSolver {
    /// The solver for `rules`, if it knows all that they allow.
    pub fn new(rules: &Rules) -> Option<Self> {
        let operations = rules.operations();
        let has_all_four = operations.is_basic() && operations.binary().len() == 4;
        (has_all_four && rules.literals() == Literals::Plain && !rules.is_in_order()).then(|| {
            Self {
                subset: rules.is_subset(),
                least_step: rules
                    .is_natural()
                    .then(|| f64::from(u8::from(rules.is_whole()))),
            }
        })
    }

    /// The integers of `range` that `numbers` reach, in rising order.
    pub fn reached(self, numbers: &[Number], range: &RangeInclusive<i64>) -> Vec<i64> {
        let numbers: SmallVec<[f64; MOST_NUMBERS]> = numbers.iter().map(Number::to_f64).collect();
        let (first, last) = (*range.start() as f64, *range.end() as f64);
        let mut hits = Hits {
            first,
            last,
            found: Vec::new(),
            scratch: [0.0; _],
        };
        if self.subset || numbers.len() == 1 {
            hits.note(&numbers, |given| given);
        }
        hits.first = self.least_step.map_or(first, |least| first.max(least));
        // The last step joins one number to the others, or a pair to a pair.
        for (place, &single) in numbers.iter().enumerate() {
            let other = |index: usize| numbers[index + usize::from(index >= place)];
            match numbers.len() {
                2 => hits.note_steps(&[other(0)], single),
                3 => hits.note_steps(&self.steps(other(0), other(1)), single),
                4 => {
                    let triple = self.triple([0, 1, 2].map(other));
                    hits.note_steps(&triple, single);
                    if self.subset {
                        hits.note(&triple, |value| value);
                    }
                }
                _ => {}
            }
            for &later in numbers[place + 1..].iter().filter(|_| self.subset) {
                hits.note(&results(single, later), |value| value);
            }
        }
        if let [a, b, c, d] = *numbers {
            for [a, b, c, d] in [[a, b, c, d], [a, c, b, d], [a, d, b, c]] {
                let firsts = self.steps(a, b);
                (self.steps(c, d).into_iter()).for_each(|second| hits.note_steps(&firsts, second));
            }
        }
        hits.found.sort_unstable();
        hits.found.dedup();
        hits.found
    }

    /// The values of three numbers.
    fn triple(self, [a, b, c]: [f64; 3]) -> [f64; TRIPLE] {
        let pairs = [self.steps(a, b), self.steps(a, c), self.steps(b, c)];
        let thirds = [[c; 6], [b; 6], [a; 6]];
        let mut values = [0.0; TRIPLE];
        for (index, (&pair, &third)) in pairs
            .as_flattened()
            .iter()
            .zip(thirds.as_flattened())
            .enumerate()
        {
            // The results of each operation lie side by side, so that vectors can make them.
            for (operation, result) in results(pair, third).into_iter().enumerate() {
                values[operation * 18 + index] = result;
            }
        }
        self.forbid(&mut values);
        values
    }

    #[inline]
    fn steps(self, a: f64, b: f64) -> [f64; 6] {
        let mut values = results(a, b);
        self.forbid(&mut values);
        values
    }

    /// Turns each value that may not be used further into NaN, which equals nothing.
    #[inline]
    fn forbid(self, values: &mut [f64]) {
        let keep = |x: &mut f64, is_allowed: bool| *x = if is_allowed { *x } else { f64::NAN };
        match self.least_step {
            Some(least) => values
                .iter_mut()
                .for_each(|x| keep(x, (*x >= least) & (*x - rounded(*x) == 0.0))),
            None => values.iter_mut().for_each(|x| keep(x, x.is_finite())),
        }
    }
}

#[inline]
fn rounded(x: f64) -> f64 {
    x + ROUNDER - ROUNDER
}

/// The integers of a range that have been seen.
struct Hits {
    first: f64,
    last: f64,
    found: Vec<i64>,
    scratch: [f64; TRIPLE],
}

impl Hits {
    /// Notes each step on one of `firsts` and `second`.
    #[inline]
    fn note_steps<const N: usize>(&mut self, firsts: &[f64; N], second: f64) {
        if self.first < self.last || may_make(firsts, second, self.last) {
            self.note(firsts, |a| a + second);
            self.note(firsts, |a| a * second);
            self.note(firsts, |a| (a - second).abs());
            self.note(firsts, |a| a / second);
            self.note(firsts, |a| second / a);
            if self.first < 0.0 {
                self.note(firsts, |a| -(a - second).abs());
            }
        }
    }

    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "four small numbers make less than 2^53"
    )]
    fn note(&mut self, operands: &[f64], step: impl Fn(f64) -> f64) {
        // Each value is written, and only a hit is kept, since a branch would be hard to predict.
        let mut count = 0;
        for &operand in operands {
            let value = step(operand);
            let integer = rounded(value);
            self.scratch[count] = integer;
            let is_integer = (value - integer).abs() <= TOLERANCE * (1.0 + value.abs());
            count += usize::from(is_integer & (self.first <= integer) & (integer <= self.last));
        }
        self.found
            .extend(self.scratch[..count].iter().map(|&hit| hit as i64));
    }
}
