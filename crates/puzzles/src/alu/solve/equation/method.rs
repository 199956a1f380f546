//! The walk through an equation. Each digit's addend is taken from the goal, and the digits after
//! it owe what is left.

use super::count::count;
use super::residues::{Addend, Congruence};
use super::suffix::Suffix;
use crate::alu::digits::Digits;
use crate::alu::effort::{Effort, Memory, Result};
use crate::alu::int::Int;
use crate::alu::solve::walk::Method;
use crate::alu::tuning::DEAD_ENDS_BEFORE_SUFFIX;

/// The addends of the digits must meet a congruence.
#[derive(Debug)]
pub struct Equation<'a> {
    addends: Vec<Addend>,
    congruence: Congruence,
    /// One for each digit, and one for the end.
    stages: Vec<Stage>,
    /// For the last 0, 1, 2... digits.
    suffixes: Vec<Suffix>,
    /// Dead ends since the last suffix was added, and how many will pay for the next.
    dead_ends: usize,
    dead_end_limit: usize,
    memory: Memory<'a>,
}

/// The walk as it comes to a digit.
#[derive(Clone, Copy, Debug)]
struct Stage {
    /// What is left of the goal.
    owed: u64,
    /// The most that can be owed here.
    most_owed: u64,
    /// The values of the digit before that are known to lead nowhere, and the one that it has.
    dead: Digits,
    entered_with: u8,
}

impl<'a> Equation<'a> {
    pub fn new(addends: Vec<Addend>, congruence: Congruence, memory: Memory<'a>) -> Self {
        let last = Stage {
            owed: congruence.goal,
            most_owed: congruence.slack,
            dead: Digits::NONE,
            entered_with: 0,
        };
        let mut stages = vec![last; addends.len() + 1];
        for (depth, addend) in addends.iter().enumerate().rev() {
            let most = addend.residues().max().unwrap_or(0);
            stages[depth].most_owed = stages[depth + 1].most_owed.saturating_add(most);
        }
        let suffixes = vec![Suffix::empty()];
        Self {
            addends,
            congruence,
            stages,
            suffixes,
            dead_ends: 0,
            dead_end_limit: DEAD_ENDS_BEFORE_SUFFIX,
            memory,
        }
    }

    /// Adds a suffix. Without the memory for it, the walk just goes on.
    #[cold]
    fn add_suffix(&mut self, effort: &mut Effort) -> Result {
        let (known, held) = (self.suffixes.len() - 1, self.memory.bytes());
        if let (Some(addend), last) = (self.addends.iter().nth_back(known), &self.suffixes[known])
            && let most = last.length_with(addend, self.congruence.modulus)
            && self
                .memory
                .resize(held.saturating_add(most.saturating_mul(Suffix::ENTRY_BYTES)))
                .is_ok()
        {
            let suffix = last.with(addend, self.congruence.modulus, effort);
            self.memory
                .resize(held + suffix.as_ref().map_or(0, Suffix::len) * Suffix::ENTRY_BYTES)?;
            self.suffixes.push(suffix?);
        }
        let last = &self.suffixes[self.suffixes.len() - 1];
        let next = self.addends.iter().nth_back(self.suffixes.len() - 1);
        self.dead_end_limit = next.map_or(usize::MAX, |addend| {
            DEAD_ENDS_BEFORE_SUFFIX + last.length_with(addend, self.congruence.modulus)
        });
        self.dead_ends = 0;
        Ok(())
    }
}

impl Method for Equation<'_> {
    #[inline]
    fn options(&mut self, depth: usize, effort: &mut Effort) -> Result<Digits> {
        effort.tick(4)?;
        self.stages[depth + 1].dead = Digits::NONE;
        let owed = self.stages[depth].owed;
        Ok(match self.suffixes.get(self.addends.len() - depth) {
            Some(suffix) if self.congruence.slack == 0 => suffix.starts_of(owed),
            Some(suffix)
                if !suffix.comes_near(owed, self.congruence.slack, self.congruence.modulus) =>
            {
                Digits::NONE
            }
            _ => self.addends[depth].choices,
        })
    }

    #[inline]
    fn enter(&mut self, depth: usize, digit: u8, _: &mut Effort) -> Result<bool> {
        let value = self.addends[depth].values[usize::from(digit)];
        let owed = self
            .congruence
            .modulus
            .subtract(self.stages[depth].owed, value);
        let next = &mut self.stages[depth + 1];
        (next.owed, next.entered_with) = (owed, digit);
        Ok(owed <= next.most_owed && !next.dead.contains(digit))
    }

    #[inline]
    fn leave(&mut self, depth: usize, good: Digits, effort: &mut Effort) -> Result {
        if good.is_empty() {
            // A digit that adds the same as the one just tried would fare the same.
            if let Some(addend) = self
                .addends
                .get(depth.wrapping_sub(1))
                .filter(|addend| addend.has_repeats)
            {
                let stage = &mut self.stages[depth];
                stage.dead = stage.dead.union(addend.alike(stage.entered_with));
            }
            self.dead_ends += 1;
            if self.dead_ends >= self.dead_end_limit {
                self.add_suffix(effort)?;
            }
        }
        Ok(())
    }

    fn count(&mut self, effort: &mut Effort) -> Result<Int> {
        count(&self.addends, self.congruence, effort)
    }
}
