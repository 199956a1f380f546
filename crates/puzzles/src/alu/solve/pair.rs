//! One or two digits under linear conditions, such as `d4 = d3 + 4`: a table of the solutions.

use super::walk::Method;
use crate::alu::digits::Digits;
use crate::alu::effort::{Effort, Result};
use crate::alu::int::Int;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::Group;
use crate::cast::narrow;

#[derive(Debug)]
pub struct Pair {
    first: Digits,
    /// What may follow each first digit. A lone digit is followed by a dummy 0.
    second: [Digits; 10],
    /// The first digit, once the walk has taken it.
    entered: u8,
}

impl Pair {
    /// `None` if `group` is anything else.
    pub fn new(group: Group, puzzle: &Puzzle) -> Option<Self> {
        let (first, second) = match *group.nodes {
            [first] => (first, Digits::only(0)),
            [first, second] if group.digits.len() == 2 => (first, puzzle.choices(second)),
            _ => return None,
        };
        let mut pair = Self {
            first: puzzle.choices(first),
            second: [second; 10],
            entered: 0,
        };
        // Numbers this short cannot overflow below. Longer ones are left to the other methods.
        let short = |number: &Int| Some(i64::from(i32::try_from(number.to_word()?).ok()?));
        for condition in group.conditions() {
            let (form, mut factors) = (group.graph.form(&condition.value), [0, 0]);
            for term in form.terms {
                factors[usize::from(term.node != first)] = short(&term.factor)?;
            }
            let [low, high] = [&condition.allowed.low, &condition.allowed.high].map(short);
            let constant = short(form.constant)?;
            pair.require(factors, low? - constant, high? - constant);
        }
        Some(pair)
    }

    /// Keeps the solutions of `low <= a * first + b * second <= high`.
    fn require(&mut self, [a, b]: [i64; 2], low: i64, high: i64) {
        let (a, b, low, high) = if b < 0 {
            (-a, -b, -high, -low)
        } else {
            (a, b, low, high)
        };
        for digit in self.first.iter() {
            let [low, high] = [low, high].map(|end| end - a * i64::from(digit));
            let fitting = match b {
                0 if low <= 0 && 0 <= high => Digits::ALL,
                0 => Digits::NONE,
                1 => Digits::between(low, high),
                _ => Digits::between((low + b - 1).div_euclid(b), high.div_euclid(b)),
            };
            let second = &mut self.second[usize::from(digit)];
            *second = second.intersection(fitting);
            if second.is_empty() {
                self.first.remove(digit);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.first.is_empty()
    }
}

impl Method for Pair {
    #[inline]
    fn options(&mut self, depth: usize, _: &mut Effort) -> Result<Digits> {
        Ok(if depth == 0 {
            self.first
        } else {
            self.second[usize::from(self.entered)]
        })
    }

    #[inline]
    fn enter(&mut self, depth: usize, digit: u8, _: &mut Effort) -> Result<bool> {
        if depth == 0 {
            self.entered = digit;
        }
        Ok(true)
    }

    fn count(&mut self, _: &mut Effort) -> Result<Int> {
        let ways = self
            .first
            .iter()
            .map(|digit| self.second[usize::from(digit)].len());
        Ok(Int::Small(narrow(ways.sum::<usize>())))
    }
}
