//! How many inputs are accepted.

use num_bigint::BigUint;

use super::effort::{Effort, Result};
use super::int::Int;
use super::puzzle::Puzzle;
use super::solve::{Case, Query, search_cases};
use crate::{Search, Solver};

/// Counts the accepted inputs. Unless the search is exhaustive, the count is a lower bound.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Count<'a> {
    puzzle: &'a Puzzle<'a>,
}

impl<'a> Count<'a> {
    /// Asks how many inputs `puzzle` accepts.
    pub fn new(puzzle: &'a Puzzle<'a>) -> Self {
        Self { puzzle }
    }
}

impl Solver for Count<'_> {
    type Output = BigUint;

    fn search(&self, cx: &Search) -> BigUint {
        let mut total = Int::ZERO;
        Effort::run(cx, self.puzzle.program, |effort| {
            count(self.puzzle, &mut total, effort)
        });
        total.to_natural()
    }
}

/// Sets `total`, which starts as 0, to the number of accepted inputs, or as many as are found.
pub(super) fn count(puzzle: &Puzzle, total: &mut Int, effort: &mut Effort) -> Result {
    match Case::whole(puzzle, effort)? {
        Some(mut whole) => search_cases(puzzle, &mut whole, &HowMany, total, effort),
        None => Ok(()),
    }
}

struct HowMany;

impl<'a> Query<'a> for HowMany {
    type Answer = Int;

    fn ask(&self, case: &mut Case<'a>, total: &mut Int, effort: &mut Effort<'a>) -> Result {
        *total = case.count(effort)? + &*total;
        Ok(())
    }
}
