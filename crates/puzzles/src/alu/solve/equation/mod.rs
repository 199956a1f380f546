//! One equation or inequality in which each digit adds a value of its own, perhaps modulo a number:
//! checksums, polynomial hashes and weighted sums. It is solved by meeting in the middle. The walk
//! goes forward, and as it runs into dead ends, lists for the last digits grow backward to meet it.

mod count;
mod linear;
mod recognise;
mod residues;
mod tail;
mod tally;

use residues::{Addend, Modulus};
use tail::Tail;

use super::walk::Method;
use crate::alu::digits::Digits;
use crate::alu::effort::{Effort, Result, Room};
use crate::alu::int::Int;

/// The digits must add up to `goal`, or fall short of it by at most `slack`.
#[derive(Debug)]
pub struct Equation<'a> {
    addends: Vec<Addend>,
    modulus: Modulus,
    goal: u64,
    slack: u64,
    /// One for each digit, and one for the end.
    stages: Vec<Stage>,
    /// For the last 0, 1, 2... digits.
    tails: Vec<Tail>,
    /// Dead ends since the last tail was added, and how many will pay for the next.
    wasted: usize,
    patience: usize,
    room: Room<'a>,
}

/// The walk as it comes to a digit.
#[derive(Clone, Copy, Debug)]
struct Stage {
    /// What is left of the goal.
    owed: u64,
    /// The most that can be owed here.
    reach: u64,
    /// The values of the digit before that are known to lead nowhere, and the one that it has.
    dead: Digits,
    entered_with: u8,
}

impl<'a> Equation<'a> {
    fn new(
        addends: Vec<Addend>,
        modulus: Modulus,
        [goal, slack]: [u64; 2],
        room: Room<'a>,
    ) -> Self {
        let last = Stage {
            owed: goal,
            reach: slack,
            dead: Digits::NONE,
            entered_with: 0,
        };
        let mut stages = vec![last; addends.len() + 1];
        for (depth, addend) in addends.iter().enumerate().rev() {
            let most = addend.residues().max().unwrap_or(0);
            stages[depth].reach = stages[depth + 1].reach.saturating_add(most);
        }
        let tails = vec![Tail::empty()];
        Self {
            addends,
            modulus,
            goal,
            slack,
            stages,
            tails,
            wasted: 0,
            patience: 16,
            room,
        }
    }

    /// Adds a tail. Without the memory for it, the walk just goes on.
    #[cold]
    fn grow(&mut self, effort: &mut Effort) -> Result {
        let (known, held) = (self.tails.len() - 1, self.room.bytes());
        if let (Some(addend), last) = (self.addends.iter().nth_back(known), &self.tails[known])
            && let most = last.length_with(addend, self.modulus)
            && self.room.resize(held + most * Tail::ENTRY_BYTES).is_ok()
        {
            let tail = last.with(addend, self.modulus, effort);
            self.room
                .resize(held + tail.as_ref().map_or(0, Tail::len) * Tail::ENTRY_BYTES)?;
            self.tails.push(tail?);
        }
        let last = &self.tails[self.tails.len() - 1];
        let next = self.addends.iter().nth_back(self.tails.len() - 1);
        self.patience = next.map_or(usize::MAX, |addend| {
            16 + last.length_with(addend, self.modulus)
        });
        self.wasted = 0;
        Ok(())
    }
}

impl Method for Equation<'_> {
    #[inline]
    fn options(&mut self, depth: usize, effort: &mut Effort) -> Result<Digits> {
        effort.tick(4)?;
        self.stages[depth + 1].dead = Digits::NONE;
        let owed = self.stages[depth].owed;
        Ok(match self.tails.get(self.addends.len() - depth) {
            Some(tail) if self.slack == 0 => tail.starts_of(owed),
            Some(tail) if !tail.comes_near(owed, self.slack, self.modulus) => Digits::NONE,
            _ => self.addends[depth].choices,
        })
    }

    #[inline]
    fn enter(&mut self, depth: usize, digit: u8, _: &mut Effort) -> Result<bool> {
        let value = self.addends[depth].values[usize::from(digit)];
        let owed = self.modulus.subtract(self.stages[depth].owed, value);
        let next = &mut self.stages[depth + 1];
        (next.owed, next.entered_with) = (owed, digit);
        Ok(owed <= next.reach && !next.dead.contains(digit))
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
            self.wasted += 1;
            if self.wasted >= self.patience {
                self.grow(effort)?;
            }
        }
        Ok(())
    }

    fn count(&mut self, effort: &mut Effort) -> Result<Int> {
        let (front, back) = self.addends.split_at(self.addends.len() / 2);
        if back.len() <= count::SHORT {
            self.count_short(front, back, effort)
        } else {
            self.count_long(front, back, effort)
        }
    }
}
