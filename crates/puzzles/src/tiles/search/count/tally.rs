//! The sums that the three counts are made from.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use crate::tiles::search::stock::Stock;
use crate::tiles::search::symmetry::Turns;

/// How many solutions a puzzle has. After a stop, and for a shard, each is a lower bound.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Boards that look different: identical tiles, and identical turns of one tile, are not told
    /// apart.
    pub solutions: BigUint,
    /// The same, with boards that are turns of one another counted once: half turns on a
    /// rectangle, and none if tiles may not turn.
    pub distinct: BigUint,
    /// Every physical tile and every turn told apart.
    pub labelled: BigUint,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub solutions: BigUint,
    /// Each term's count times its multiple.
    pub weighted: BigInt,
    /// How many turns the board has.
    pub turns: u8,
    /// How many labelled solutions look like each solution.
    pub labellings: BigUint,
}

impl Tally {
    pub fn new(stock: &Stock) -> Self {
        Self {
            solutions: BigUint::ZERO,
            weighted: BigInt::ZERO,
            turns: Turns::of(stock.puzzle).count(),
            labellings: stock.labellings(),
        }
    }

    /// Adds boards of the term with this number and multiple.
    pub fn add(&mut self, term: usize, multiple: i8, boards: BigUint) {
        if term == 0 {
            self.solutions += &boards;
        }
        self.weighted += BigInt::from(boards) * multiple;
    }

    /// The counts so far. Until all terms that take away are in, `weighted` is not `reliable`.
    pub fn counts(&self, reliable: bool) -> Counts {
        let weighted = self.weighted.to_biguint().filter(|_| reliable);
        Counts {
            solutions: self.solutions.clone(),
            distinct: weighted
                .as_ref()
                .unwrap_or(&self.solutions)
                .div_ceil(&self.turns.into()),
            labelled: &self.solutions * &self.labellings,
        }
    }
}
