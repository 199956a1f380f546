//! One equation in which each digit adds a value of its own, perhaps modulo a number: checksums,
//! polynomial hashes and weighted sums. It is solved by meeting in the middle. The walk goes
//! forward, and as it runs into dead ends, exact lists for the last digits grow backward to meet it.

mod count;
mod recognise;
mod residues;

use residues::{Addend, Modulus, Residues};

use super::walk::Method;
use crate::alu::digits::Digits;
use crate::alu::effort::{Effort, Result, Room};

#[derive(Debug)]
pub struct Equation<'a> {
    addends: Vec<Addend>,
    modulus: Modulus,
    /// What the digits from each depth on must add up to, given those entered before it.
    owed: Vec<u64>,
    /// The most that the digits from each depth on can add up to.
    reach: Vec<u64>,
    /// For the last 0, 1, 2... digits, each sum that they can make and the first digits that do.
    tails: Vec<Residues<Digits>>,
    /// Dead ends since the last tail was added.
    wasted: usize,
    room: Room<'a>,
}

impl<'a> Equation<'a> {
    fn new(addends: Vec<Addend>, modulus: Modulus, goal: u64, effort: &Effort<'a>) -> Self {
        let mut reach = vec![0u64; addends.len() + 1];
        for (depth, addend) in addends.iter().enumerate().rev() {
            reach[depth] = reach[depth + 1].saturating_add(addend.residues().max().unwrap_or(0));
        }
        let owed = vec![goal; reach.len()];
        let tails = vec![Residues::only(0, Digits::NONE)];
        Self {
            addends,
            modulus,
            owed,
            reach,
            tails,
            wasted: 0,
            room: effort.room(),
        }
    }

    /// Adds a tail once the dead ends have cost about as much as it will. Without the memory for
    /// it, the walk just goes on.
    fn grow(&mut self, effort: &mut Effort) -> Result {
        let known = self.tails.len() - 1;
        let (Some(addend), last) = (self.addends.iter().nth_back(known), &self.tails[known]) else {
            return Ok(());
        };
        if 3 * self.wasted < 32 + last.length_with(addend, self.modulus) {
            return Ok(());
        }
        self.wasted = 0;
        let held = self.room.bytes();
        if self
            .room
            .resize(held + last.bytes_with(addend, self.modulus))
            .is_ok()
        {
            let tail = last.with(
                addend,
                self.modulus,
                |first, digit, _| first.insert(digit),
                effort,
            );
            self.room
                .resize(held + tail.as_ref().map_or(0, Residues::bytes))?;
            self.tails.push(tail?);
        }
        Ok(())
    }
}

impl Method for Equation<'_> {
    #[inline]
    fn options(&mut self, depth: usize, effort: &mut Effort) -> Result<Digits> {
        effort.tick(8)?;
        Ok(match self.tails.get(self.addends.len() - depth) {
            Some(tail) => (tail.sums.binary_search(&self.owed[depth]))
                .map_or(Digits::NONE, |found| tail.notes[found]),
            None => self.addends[depth].choices,
        })
    }

    #[inline]
    fn enter(&mut self, depth: usize, digit: u8, _: &mut Effort) -> Result<bool> {
        let value = self.addends[depth].values[usize::from(digit)];
        self.owed[depth + 1] = self.modulus.subtract(self.owed[depth], value);
        Ok(self.owed[depth + 1] <= self.reach[depth + 1])
    }

    #[inline]
    fn leave(&mut self, _: usize, good: Digits, effort: &mut Effort) -> Result {
        if good.is_empty() {
            self.wasted += 1;
            self.grow(effort)?;
        }
        Ok(())
    }
}
