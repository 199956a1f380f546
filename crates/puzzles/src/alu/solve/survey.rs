//! What one part allows, in detail, for an explanation.

use super::group::Group;
use super::walk::{Position, Seek};
use crate::alu::digits::{Digits, Order};
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::Part;

/// A puzzle whose pattern can be changed for a moment.
#[derive(Debug)]
pub struct Survey<'a> {
    puzzle: Puzzle<'a>,
    needs: &'a [Interval],
}

impl<'a> Survey<'a> {
    pub fn new(puzzle: &Puzzle<'a>, needs: &'a [Interval]) -> Self {
        let mut puzzle = puzzle.clone();
        puzzle.fixed.resize(puzzle.program.inputs, None);
        Self { puzzle, needs }
    }

    /// The first solution of `part`, as text.
    pub fn first(&self, part: Part, order: Order, effort: &mut Effort) -> Result<Vec<u8>> {
        let mut group = Group::new(part, self.needs, &self.puzzle, effort)?;
        let mut path: Vec<_> = (0..part.digits.len()).map(Position::at).collect();
        let mut solution = vec![0; path.len()];
        effort.tick(16 * path.len())?;
        let is_found =
            group
                .method()
                .seek(&mut path, Seek::First(0), order, &mut solution, effort)?;
        if is_found {
            Ok(solution)
        } else {
            Err(Halt::Impossible)
        }
    }

    pub fn count(&self, part: Part, effort: &mut Effort) -> Result<Int> {
        Group::new(part, self.needs, &self.puzzle, effort)?
            .method()
            .count(effort)
    }

    /// The values that each digit of `part` has in some solution. Each solution that is found
    /// settles one value of every digit.
    pub fn possible(&mut self, part: Part, effort: &mut Effort) -> Result<Vec<Digits>> {
        let mut possible = vec![Digits::NONE; part.digits.len()];
        for (depth, &place) in part.digits.iter().enumerate() {
            for digit in self.puzzle.choices(place).iter() {
                if possible[depth].contains(digit) {
                    continue;
                }
                let before = self.puzzle.fixed[place].replace(digit);
                let solution = self.first(part, Order::Ascending, effort);
                self.puzzle.fixed[place] = before;
                if solution != Err(Halt::Impossible) {
                    let pairs = possible.iter_mut().zip(solution?);
                    pairs.for_each(|(possible, digit)| possible.insert(digit - b'0'));
                }
            }
        }
        Ok(possible)
    }
}
