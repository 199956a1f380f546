//! Chains of unary operations: the values that they make from a value, and the values from which
//! they make a goal.

use smallvec::SmallVec;

use super::Cost;
use super::moves::{Link, Moves, choices, signed};
use super::sieve::Sieve;
use super::skipped::Skipped;
use crate::numbers::{Known, Number};

/// A sequence of links, as the digits of a number. The first to be applied is the lowest digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Chain(u16);

/// One end of a chain.
#[derive(Clone, Debug)]
pub(super) struct End {
    pub value: Number,
    pub chain: Chain,
    pub cost: Cost,
    length: u8,
}

impl End {
    fn bare(value: &Number) -> Self {
        Self {
            value: value.clone(),
            chain: Chain::default(),
            cost: 0,
            length: 0,
        }
    }
}

impl Moves {
    fn radix(&self) -> u16 {
        self.links.len() as u16 + 1
    }

    /// The longest chain that can be recorded.
    pub(super) fn longest_chain(&self) -> u8 {
        u16::MAX.checked_ilog(self.radix()).unwrap_or(0) as u8
    }

    pub(super) fn links_of(&self, Chain(mut digits): Chain) -> impl Iterator<Item = &Link> {
        std::iter::from_fn(move || {
            let digit = (digits % self.radix()).checked_sub(1)?;
            digits /= self.radix();
            Some(&self.links[usize::from(digit)])
        })
    }
}

impl Sieve<'_> {
    /// Calls `visit` with each value that a chain makes from `base`.
    pub fn images(&mut self, base: &Number, visit: &mut impl FnMut(&End)) {
        if !self.moves.links.is_empty() {
            self.extend(base, &End::bare(base), visit);
        }
    }

    fn extend(&mut self, base: &Number, end: &End, visit: &mut impl FnMut(&End)) {
        if end.length == self.limits.chain {
            self.skipped |= Skipped::CHAINS;
            return;
        }
        let place = self.moves.radix().pow(end.length.into());
        for (digit, link) in (1..).zip(&self.moves.links) {
            let result = link
                .operation
                .apply_within([&signed(&end.value, link.negated)], &self.limits.room);
            let Some((value, sign_cost)) = self.sift(result, link.flips) else {
                continue;
            };
            if value != end.value && value != *base {
                let next = End {
                    value,
                    chain: Chain(end.chain.0 + digit * place),
                    cost: end.cost + link.cost + sign_cost,
                    length: end.length + 1,
                };
                visit(&next);
                self.extend(base, &next, visit);
            }
        }
    }

    /// The goal itself, then each value that a chain turns into it, the shorter chains first.
    /// The list is complete unless a link cannot be inverted, and the flag says which.
    pub fn origins(&mut self, goal: &Number) -> (SmallVec<[End; 4]>, bool) {
        let mut ends: SmallVec<[End; 4]> = SmallVec::new();
        ends.push(End::bare(goal));
        let mut complete = true;
        let mut next = 0;
        while let Some(end) = ends
            .get(next)
            .filter(|_| !self.moves.links.is_empty())
            .cloned()
        {
            next += 1;
            if end.length == self.limits.chain {
                self.skipped |= Skipped::CHAINS;
            } else if self.moves.rules.allows_step(&end.value) {
                for (digit, link) in (1..).zip(&self.moves.links) {
                    complete &= self.prepend(link, digit, &end, &mut ends);
                }
            }
        }
        (ends, complete)
    }

    /// Adds the values that `link` turns into that of `end`, and says whether it knew them.
    fn prepend(
        &mut self,
        link: &Link,
        digit: u16,
        end: &End,
        ends: &mut SmallVec<[End; 4]>,
    ) -> bool {
        for &flipped in choices(link.flips) {
            let result = signed(&end.value, flipped);
            let operands = link
                .operation
                .invert_within(&result, Known::Nothing, &self.limits.room);
            let Some(operands) = self.skipped.note(operands) else {
                continue;
            };
            let Some(operands) = operands.listed() else {
                return false;
            };
            for operand in operands {
                let value = signed(operand, link.negated).into_owned();
                if !(self.moves.neg.is_some() && value.is_negative())
                    && self.admit(&value)
                    && ends.iter().all(|known| known.value != value)
                    && link.operation.apply([operand]).as_ref() == Ok(&*result)
                {
                    ends.push(End {
                        value,
                        chain: Chain(end.chain.0 * self.moves.radix() + digit),
                        cost: end.cost + link.cost + Cost::from(flipped) * self.moves.neg_cost(),
                        length: end.length + 1,
                    });
                }
            }
        }
        true
    }
}
