//! One part of a puzzle with the method that suits it best.

use super::automaton;
use super::equation::Equation;
use super::pair::Pair;
use super::walk::Method;
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::interval::Interval;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::Part;

#[derive(Debug)]
pub enum Group<'a> {
    /// Not boxed, because a puzzle has little else.
    Pair(Pair),
    Equation(Box<Equation<'a>>),
    Automaton(Box<dyn Method + 'a>),
}

impl<'a> Group<'a> {
    pub fn new(
        part: Part,
        needs: &[Interval],
        puzzle: &Puzzle,
        effort: &mut Effort<'a>,
    ) -> Result<Self> {
        if let Some(pair) = Pair::new(part, puzzle) {
            return if pair.is_empty() {
                Err(Halt::Impossible)
            } else {
                Ok(Self::Pair(pair))
            };
        }
        match Equation::recognise(part, puzzle, effort)? {
            Some(equation) => Ok(Self::Equation(Box::new(equation))),
            None => automaton::compiled(part, needs, puzzle, effort).map(Self::Automaton),
        }
    }

    #[inline]
    pub fn method(&mut self) -> &mut dyn Method {
        match self {
            Self::Pair(pair) => pair,
            Self::Equation(equation) => &mut **equation,
            Self::Automaton(automaton) => &mut **automaton,
        }
    }
}
