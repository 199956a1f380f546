//! One or two digits under linear conditions, such as `d4 = d3 + 4`: a table of the solutions.

use super::walk::Method;
use crate::alu::digits::Digits;
use crate::alu::effort::{Effort, Result};
use crate::alu::int::Int;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::Part;

#[derive(Debug)]
pub struct Pair {
    first: Digits,
    /// What may follow each first digit. A lone digit is followed by a make-believe 0.
    second: [Digits; 10],
    entered: u8,
}

impl Pair {
    pub fn new(part: Part, puzzle: &Puzzle) -> Option<Self> {
        let (first, second) = match *part.nodes {
            [first] => (first, Digits::only(0)),
            [first, second] if part.digits.len() == 2 => (first, puzzle.choices(second)),
            _ => return None,
        };
        let mut pair = Self {
            first: puzzle.choices(first),
            second: [second; 10],
            entered: 0,
        };
        for condition in part.conditions() {
            let sum = part.graph.sum(&condition.value);
            let (on_first, on_second) = match sum.terms {
                [a, b] => (&a.factor, &b.factor),
                [a] if a.node == first => (&a.factor, &Int::ZERO),
                _ => (&Int::ZERO, &sum.terms[0].factor),
            };
            for digit in pair.first.iter() {
                let left = condition
                    .allowed
                    .shifted(&-&(sum.constant + on_first * Int::from(digit)));
                let fitting = match on_second {
                    Int::Small(0) if left.contains(&Int::ZERO) => Digits::ALL,
                    Int::Small(0) => Digits::NONE,
                    Int::Small(1) => Digits::within(&left),
                    Int::Small(-1) => Digits::within(&left.negated()),
                    _ => Digits::within(&left.before_multiplying(on_second)),
                };
                let second = &mut pair.second[usize::from(digit)];
                *second = second.intersection(fitting);
                if second.is_empty() {
                    pair.first.remove(digit);
                }
            }
        }
        Some(pair)
    }

    pub fn count(&self) -> Int {
        let ways = self
            .first
            .iter()
            .map(|digit| self.second[usize::from(digit)].len() as i64);
        Int::Small(ways.sum())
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
}
