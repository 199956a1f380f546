//! The one depth-first search. It walks the digits of a group in order, and a [`Method`] tells it
//! which digits are worth trying. Each method learns from the dead ends in its own way.

use std::fmt::Debug;

use crate::alu::digits::{Digits, Order};
use crate::alu::effort::{Effort, Result};
use crate::alu::int::Int;

/// A way to decide the conditions of one group, digit by digit. `depth` counts the group's digits.
pub trait Method: Debug + Send + Sync {
    /// The digits at `depth` that may lead to a solution after those entered before it.
    fn options(&mut self, depth: usize, effort: &mut Effort) -> Result<Digits>;

    /// Takes `digit` at `depth`, and says whether no condition has failed so far.
    fn enter(&mut self, depth: usize, digit: u8, effort: &mut Effort) -> Result<bool>;

    /// All options at `depth` have been tried, and exactly `good` led to solutions.
    fn leave(&mut self, _depth: usize, _good: Digits, _effort: &mut Effort) -> Result {
        Ok(())
    }

    /// The number of solutions. This may lose the place of a walk.
    fn count(&mut self, effort: &mut Effort) -> Result<Int>;

    /// The memory that [`Self::forget`] would free.
    fn memo_bytes(&self) -> usize {
        0
    }

    /// Drops what the walks have learnt, which only costs time.
    fn forget(&mut self) {}

    /// Moves `path` to the solution sought, if there is one, and writes it into `input` as text.
    fn seek(
        &mut self,
        path: &mut [Position],
        seek: Seek,
        order: Order,
        input: &mut [u8],
        effort: &mut Effort,
    ) -> Result<bool> {
        let (Seek::First(top) | Seek::Next(top)) = seek;
        let mut depth = top;
        let mut is_new = matches!(seek, Seek::First(_));
        while let Some(position) = path.get_mut(depth) {
            if std::mem::take(&mut is_new) {
                (position.untried, position.good) = (self.options(depth, effort)?, Digits::NONE);
            }
            if let Some(digit) = position.untried.take_first(order) {
                position.digit = digit;
                is_new = self.enter(depth, digit, effort)?;
                depth += usize::from(is_new);
            } else {
                self.leave(depth, position.good, effort)?;
                if depth == top {
                    return Ok(false);
                }
                depth -= 1;
            }
        }
        for position in &mut path[top..] {
            position.good.insert(position.digit);
            input[position.place] = b'0' + position.digit;
        }
        Ok(true)
    }
}

/// Where a walk stands at one digit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    /// The place of the digit in the input.
    pub place: usize,
    untried: Digits,
    good: Digits,
    digit: u8,
}

impl Position {
    pub fn at(place: usize) -> Self {
        Self {
            place,
            ..Self::default()
        }
    }
}

/// Which solution to look for. The digits before the given depth stay as they are.
#[derive(Clone, Copy, Debug)]
pub enum Seek {
    /// The first.
    First(usize),
    /// The first whose digit at this depth is beyond the current one.
    Next(usize),
}
