//! One part of a puzzle with the method that suits it best.

use super::automaton::{Automaton, Code};
use super::equation::Equation;
use super::pair::Pair;
use super::walk::{Position, Seek, walk};
use crate::alu::digits::Order;
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::Part;

#[derive(Debug)]
pub enum Group<'a> {
    Pair(Pair),
    Equation(Box<Equation<'a>>),
    Word(Box<Automaton<'a, i64>>),
    DoubleWord(Box<Automaton<'a, i128>>),
    Big(Box<Automaton<'a, Int>>),
}

/// Evaluates `$then` on whichever automaton the group is, or else matches the other arms.
macro_rules! on_automaton {
    ($group:expr, $automaton:ident => $then:expr, $($others:tt)*) => {
        match $group {
            Group::Word($automaton) => $then,
            Group::DoubleWord($automaton) => $then,
            Group::Big($automaton) => $then,
            $($others)*
        }
    };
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
        if let Some(equation) = Equation::recognise(part, puzzle, effort)? {
            return Ok(Self::Equation(Box::new(equation)));
        }
        let code = Code::compile(part, needs, effort)?;
        let choices = part.digits.iter().map(|&place| puzzle.choices(place));
        Ok(match code.bits() {
            ..64 => Self::Word(Box::new(Automaton::new(code, choices, effort)?)),
            64..128 => Self::DoubleWord(Box::new(Automaton::new(code, choices, effort)?)),
            _ => Self::Big(Box::new(Automaton::new(code, choices, effort)?)),
        })
    }

    pub fn is_automaton(&self) -> bool {
        !matches!(self, Self::Pair(_) | Self::Equation(_))
    }

    /// See [`walk`].
    #[inline]
    pub fn seek(
        &mut self,
        path: &mut [Position],
        seek: Seek,
        order: Order,
        input: &mut [u8],
        effort: &mut Effort,
    ) -> Result<bool> {
        on_automaton!(self, automaton => walk(&mut **automaton, path, seek, order, input, effort),
            Self::Pair(pair) => walk(pair, path, seek, order, input, effort),
            Self::Equation(equation) => walk(&mut **equation, path, seek, order, input, effort),
        )
    }

    pub fn count(&mut self, effort: &mut Effort<'a>) -> Result<Int> {
        on_automaton!(self, automaton => automaton.count(effort),
            Self::Pair(pair) => Ok(pair.count()),
            Self::Equation(equation) => equation.count(effort),
        )
    }

    /// The memory that [`Self::forget`] would free.
    pub fn memo_bytes(&self) -> usize {
        on_automaton!(self, automaton => automaton.memo_bytes(), _ => 0)
    }

    /// Drops what the walks have learnt, which only costs time.
    pub fn forget(&mut self) {
        on_automaton!(self, automaton => automaton.forget(), _ => {})
    }
}
