//! Counting solutions.

use num_bigint::{BigInt, BigUint};

use super::backtrack::Backtracker;
use super::plan;
use super::stock::Stock;
use super::symmetry::{Term, Turns};
use crate::tiles::Puzzle;
use crate::{Search, Solver};

/// How many solutions a puzzle has. After a stop, each is a lower bound.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Boards that look different: identical tiles and identical turns are not told apart.
    pub solutions: BigUint,
    /// The same, with boards that are turns of one another counted once.
    pub distinct: BigUint,
    /// Every physical tile and every turn told apart.
    pub labelled: BigUint,
}

/// Counts the solutions.
#[derive(Clone, Copy, Debug)]
pub struct Count<'p> {
    puzzle: &'p Puzzle,
}

impl<'p> Count<'p> {
    /// Asks for the three counts.
    pub fn new(puzzle: &'p Puzzle) -> Self {
        Self { puzzle }
    }
}

impl Solver for Count<'_> {
    type Output = Counts;

    fn search(&self, cx: &Search) -> Counts {
        if self.puzzle.obstacle().is_some() {
            return Counts::default();
        }
        let stock = Stock::new(self.puzzle);
        let mut meter = cx.meter();
        let (mut solutions, mut sum) = (0, 0);
        for (nth, term) in Term::all(&stock).iter().enumerate() {
            let mut found = 0;
            for route in plan::guess(&stock, term) {
                let mut search = Backtracker::new(&route, route.cells());
                while search.advance(&route, |steps| meter.tick(steps)) == Ok(true) {
                    found += i64::from(route.weight(search.path()));
                }
            }
            solutions += if nth == 0 { found } else { 0 };
            sum += found * i64::from(term.multiple);
        }
        let turns = i64::from(Turns::of(self.puzzle).count());
        let distinct = if cx.is_stopped() { solutions } else { sum } / turns;
        let [solutions, distinct] = [solutions, distinct].map(|n| BigInt::from(n).into_parts().1);
        Counts {
            labelled: stock.labellings() * &solutions,
            solutions,
            distinct,
        }
    }
}
