//! Any group at all, as an automaton with a layer for each digit. Prefixes that lead to the same
//! state have the same future, so a walk remembers each state's good digits (those that lead to a
//! solution), and a count adds up the ways to each state.

mod circuit;
mod code;
mod compile;
mod count;
mod demand;
mod interpreted;
mod state_machine;
mod table;

use circuit::Circuit;
use interpreted::Interpreted;
use state_machine::StateMachine;
use table::Table;

use super::walk::Method;
use crate::alu::digits::Digits;
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::Group;
use crate::alu::tuning::MOST_LATE_STATES;

/// The automaton of a group, on the narrowest numbers that will do.
pub fn compiled<'a>(
    group: Group,
    required: &[Interval],
    puzzle: &Puzzle,
    effort: &mut Effort<'a>,
) -> Result<Box<dyn Method + 'a>> {
    let (code, digits) = (
        compile::compile(group, required, effort)?,
        group.digits.len(),
    );
    let choices = group.digits.iter().map(|&place| puzzle.choices(place));
    Ok(match code.bits() {
        ..64 => Automaton::boxed(Circuit::<i64>::new(code, digits, effort)?, choices, effort),
        64..128 => Automaton::boxed(Circuit::<i128>::new(code, digits, effort)?, choices, effort),
        _ => Automaton::boxed(Circuit::<Int>::new(code, digits, effort)?, choices, effort),
    })
}

/// The automaton of a whole program which could not be reduced for the reason `why`.
pub fn interpreted<'a>(
    puzzle: &Puzzle,
    why: Halt,
    effort: &mut Effort<'a>,
) -> Result<Box<dyn Method + 'a>> {
    let choices = (0..puzzle.program.inputs).map(|place| puzzle.choices(place));
    Ok(Automaton::boxed(
        Interpreted::new(puzzle, why, effort)?,
        choices,
        effort,
    ))
}

/// All that belongs to one digit.
#[derive(Debug)]
struct Layer<'a> {
    choices: Digits,
    /// The good digits of the states that the walk has left.
    memo: Table<'a>,
    /// Whether the current state was in `memo` when the walk came to it.
    is_recalled: bool,
}

#[derive(Debug)]
struct Automaton<'a, M> {
    machine: M,
    layers: Vec<Layer<'a>>,
    key: Vec<u64>,
}

impl<'a, M: StateMachine + 'a> Automaton<'a, M> {
    fn boxed(
        machine: M,
        choices: impl Iterator<Item = Digits>,
        effort: &Effort<'a>,
    ) -> Box<dyn Method + 'a> {
        let layer = |(depth, choices)| {
            let memo = Table::new(machine.state_bits(depth), 1, depth, effort);
            Layer {
                choices,
                memo,
                is_recalled: false,
            }
        };
        let layers = choices.enumerate().map(layer).collect();
        Box::new(Self {
            machine,
            layers,
            key: Vec::new(),
        })
    }

    /// Packs the state before the digit at `depth` into `self.key`.
    #[inline(always)]
    fn pack(&mut self, depth: usize) -> Result {
        self.key.clear();
        self.machine.push_key(depth, &mut self.key)
    }
}

impl<'a, M: StateMachine + 'a> Method for Automaton<'a, M> {
    #[inline]
    fn options(&mut self, depth: usize, effort: &mut Effort) -> Result<Digits> {
        let mut recalled = None;
        if self.layers[depth].memo.len() > 0 {
            self.pack(depth)?;
            effort.tick(8 + self.key.len())?;
            recalled = self.layers[depth]
                .memo
                .get(&self.key)
                .map(|good| Digits::from_word(good[0]));
        }
        let layer = &mut self.layers[depth];
        layer.is_recalled = recalled.is_some();
        Ok(recalled.unwrap_or(layer.choices))
    }

    #[inline(always)]
    fn enter(&mut self, depth: usize, digit: u8, effort: &mut Effort) -> Result<bool> {
        self.machine.read(depth, digit, effort)
    }

    #[inline]
    fn leave(&mut self, depth: usize, good: Digits, effort: &mut Effort) -> Result {
        let (layer, is_late) = (&self.layers[depth], depth + 2 >= self.layers.len());
        if layer.is_recalled
            || good == layer.choices
            || is_late && layer.memo.len() >= MOST_LATE_STATES
        {
            return Ok(());
        }
        self.pack(depth)?;
        self.layers[depth].memo.entry(&self.key, effort)?[0] = good.to_word();
        Ok(())
    }

    fn count(&mut self, effort: &mut Effort) -> Result<Int> {
        count::count(
            &mut self.machine,
            self.layers.iter().map(|layer| layer.choices),
            effort,
        )
    }

    fn memo_bytes(&self) -> usize {
        self.layers.iter().map(|layer| layer.memo.bytes()).sum()
    }

    fn forget(&mut self) {
        self.layers.iter_mut().for_each(|layer| layer.memo.clear());
    }
}
