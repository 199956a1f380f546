//! Counting by carrying the ways to each state forward, so that only two layers are held at a time.

use super::state_machine::StateMachine;
use super::table::Table;
use crate::alu::digits::{CountBound, Digits};
use crate::alu::effort::{Effort, Result};
use crate::alu::int::Int;
use crate::alu::solve::value::Value;
use crate::alu::tuning::PREFETCH_WORDS;

pub(super) fn count(
    machine: &mut impl StateMachine,
    choices: impl Iterator<Item = Digits>,
    effort: &mut Effort,
) -> Result<Int> {
    let mut keys = Vec::new();
    machine.push_key(0, &mut keys)?;
    let mut states = Table::new(machine.state_bits(0), 1, 0, effort);
    states.entry(&keys, effort)?[0] = 1;
    let mut bound = CountBound::ONE;
    for (depth, choices) in choices.enumerate() {
        bound = bound.times(choices);
        let limbs = bound.bits().div_ceil(64);
        let mut next = Table::new(machine.state_bits(depth + 1), limbs, depth + 1, effort);
        // The ways that go with each of `keys`. They are delivered in batches, so that their cache
        // misses overlap.
        let mut moving = Vec::new();
        keys.clear();
        for (state, ways) in states.iter() {
            effort.tick(10 * (2 + state.len() + limbs))?;
            machine.unpack(depth, state);
            for digit in choices.iter() {
                if machine.read(depth, digit, effort)? {
                    machine.push_key(depth + 1, &mut keys)?;
                    moving.push(ways);
                }
            }
            if keys.len() >= PREFETCH_WORDS {
                deliver(&mut keys, &mut moving, &mut next, effort)?;
            }
        }
        deliver(&mut keys, &mut moving, &mut next, effort)?;
        states = next;
    }
    // Nothing is carried past the last digit, so there is at most one state.
    let total = states
        .iter()
        .next()
        .map(|(_, ways)| Int::unpack(&Int::ZERO, 0, u64::MAX, ways));
    Ok(total.unwrap_or_default())
}

/// Adds each of `moving` to the state with its key, and empties both lists.
#[inline(never)]
fn deliver(
    keys: &mut Vec<u64>,
    moving: &mut Vec<&[u64]>,
    table: &mut Table,
    effort: &mut Effort,
) -> Result {
    table.prefetch(keys);
    for (key, ways) in keys.chunks_exact(table.key_width()).zip(moving.drain(..)) {
        add_limbs(table.entry(key, effort)?, ways);
    }
    keys.clear();
    Ok(())
}

/// Adds a number to one that is at least as long and has room for the result.
#[inline]
fn add_limbs(total: &mut [u64], ways: &[u64]) {
    let mut carry = false;
    for (limb, more) in total.iter_mut().zip(ways) {
        (*limb, carry) = limb.carrying_add(*more, carry);
    }
    if let Some(limb) = total.get_mut(ways.len()) {
        *limb += u64::from(carry);
    }
}
