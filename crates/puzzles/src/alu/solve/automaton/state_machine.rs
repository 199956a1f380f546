//! What an automaton runs on: compiled code, or the interpreter.

use std::fmt::Debug;

use super::table::TAKEN;
use crate::alu::effort::{Effort, Result};

/// Something that reads digits, and has a state for each depth that it has reached.
pub trait StateMachine: Debug + Send + Sync {
    /// The length of a key for the state before the digit at `depth`.
    fn state_bits(&self, depth: usize) -> usize;

    /// Writes that state into `key`, which has only its lowest bit set, and must keep it.
    fn pack(&self, depth: usize, key: &mut [u64]) -> Result;

    /// Appends the key of that state to `keys`.
    #[inline(always)]
    fn push_key(&self, depth: usize, keys: &mut Vec<u64>) -> Result {
        let start = keys.len();
        keys.push(TAKEN);
        (64..self.state_bits(depth))
            .step_by(64)
            .for_each(|_| keys.push(0));
        self.pack(depth, &mut keys[start..])
    }

    /// Restores the state that `key` was packed from.
    fn unpack(&mut self, depth: usize, key: &[u64]);

    /// Goes on to the next state, and says whether no condition has failed.
    fn read(&mut self, depth: usize, digit: u8, effort: &mut Effort) -> Result<bool>;
}
