//! Solving one group at a time, for an explanation.

use super::choose::AnyMethod;
use super::walk::{Position, Seek};
use crate::alu::digits::{Digits, Order};
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::Group;

#[derive(Debug)]
pub struct GroupSolver<'a> {
    /// A copy, whose pattern is changed for a moment to try one value of a digit.
    puzzle: Puzzle<'a>,
    required: &'a [Interval],
}

impl<'a> GroupSolver<'a> {
    pub fn new(puzzle: &Puzzle<'a>, required: &'a [Interval]) -> Self {
        let mut puzzle = puzzle.clone();
        puzzle.fixed.resize(puzzle.program.inputs, None);
        Self { puzzle, required }
    }

    /// The first solution of `group`, as text.
    pub fn first(&self, group: Group, order: Order, effort: &mut Effort) -> Result<Vec<u8>> {
        let mut method = AnyMethod::new(group, self.required, &self.puzzle, effort)?;
        let mut path: Vec<_> = (0..group.digits.len()).map(Position::at).collect();
        let mut solution = vec![0; path.len()];
        effort.tick(16 * path.len())?;
        let is_found =
            method
                .as_dyn()
                .seek(&mut path, Seek::First(0), order, &mut solution, effort)?;
        if is_found {
            Ok(solution)
        } else {
            Err(Halt::Impossible)
        }
    }

    pub fn count(&self, group: Group, effort: &mut Effort) -> Result<Int> {
        AnyMethod::new(group, self.required, &self.puzzle, effort)?
            .as_dyn()
            .count(effort)
    }

    /// The values that each digit of `group` has in some solution. Each solution that is found
    /// settles one value of every digit.
    pub fn possible(&mut self, group: Group, effort: &mut Effort) -> Result<Vec<Digits>> {
        let mut possible = vec![Digits::NONE; group.digits.len()];
        for (depth, &place) in group.digits.iter().enumerate() {
            for digit in self.puzzle.choices(place).iter() {
                if possible[depth].contains(digit) {
                    continue;
                }
                let before = self.puzzle.fixed[place].replace(digit);
                let solution = self.first(group, Order::Ascending, effort);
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
