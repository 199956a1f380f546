//! One part of a puzzle with the method that suits it best.

use std::fmt::Debug;

use super::automaton;
use super::equation::Equation;
use super::pair::Pair;
use super::walk::{Method, Position, Seek, walk};
use crate::alu::digits::Order;
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::interval::Interval;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::Part;

/// A [`Method`] with its own copy of the walk, so that only a whole search is a virtual call.
pub trait Strategy: Method + Debug + Send + Sync {
    /// See [`walk`].
    fn seek(
        &mut self,
        path: &mut [Position],
        seek: Seek,
        order: Order,
        input: &mut [u8],
        effort: &mut Effort,
    ) -> Result<bool>;
}

impl<M: Method + Debug + Send + Sync> Strategy for M {
    fn seek(
        &mut self,
        path: &mut [Position],
        seek: Seek,
        order: Order,
        input: &mut [u8],
        effort: &mut Effort,
    ) -> Result<bool> {
        walk(self, path, seek, order, input, effort)
    }
}

#[derive(Debug)]
pub enum Group<'a> {
    /// Not boxed, because a puzzle has little else.
    Pair(Pair),
    Equation(Box<Equation<'a>>),
    Automaton(Box<dyn Strategy + 'a>),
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
    pub fn strategy(&mut self) -> &mut dyn Strategy {
        match self {
            Self::Pair(pair) => pair,
            Self::Equation(equation) => &mut **equation,
            Self::Automaton(automaton) => &mut **automaton,
        }
    }
}
