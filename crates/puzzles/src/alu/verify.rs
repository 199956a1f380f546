//! Running each answer through the interpreter before it is handed out.

use super::effort::{Effort, Halt, Result, Room};
use super::int::Int;
use super::machine::{Registers, RunError};
use super::program::Opcode;
use super::puzzle::Puzzle;

/// The interpreter's state just before an `inp`.
#[derive(Clone, Debug, Default)]
struct Checkpoint {
    instruction: usize,
    place: usize,
    registers: Registers,
}

/// Runs `input`, which is digits as text.
///
/// # Panics
///
/// If it is not accepted, which would be a fault in the solver.
pub(super) fn verify(puzzle: &Puzzle, input: &[u8], effort: &mut Effort) -> Result {
    resume(puzzle, input, Checkpoint::default(), effort, |_| Ok(()))
}

/// Verifies one input after another, each from where it parts from the one before.
#[derive(Debug)]
pub(super) struct Verifier<'a> {
    pub previous: Vec<u8>,
    /// One for each digit, with the memory that it and those before it hold.
    checkpoints: Vec<(Checkpoint, usize)>,
    room: Room<'a>,
}

impl<'a> Verifier<'a> {
    pub fn new(effort: &Effort<'a>) -> Self {
        Self {
            previous: Vec::new(),
            checkpoints: Vec::new(),
            room: effort.room(),
        }
    }

    pub fn verify(&mut self, puzzle: &Puzzle, input: &[u8], effort: &mut Effort) -> Result {
        let shared = input
            .iter()
            .zip(&self.previous)
            .take_while(|(new, old)| new == old)
            .count();
        self.checkpoints.truncate(shared + 1);
        let (start, _) = self.checkpoints.pop().unwrap_or_default();
        self.previous.clear();
        self.previous.extend_from_slice(input);
        resume(puzzle, input, start, effort, |checkpoint| {
            let words: usize = checkpoint.registers.0.iter().map(Int::heap_words).sum();
            let before = self.checkpoints.last().map_or(0, |&(_, bytes)| bytes);
            let bytes = before + size_of::<Checkpoint>() + 8 * words;
            self.checkpoints.push((checkpoint.clone(), bytes));
            self.room.cover(bytes)
        })
    }
}

#[inline]
fn resume(
    puzzle: &Puzzle,
    input: &[u8],
    mut at: Checkpoint,
    effort: &mut Effort,
    mut keep: impl FnMut(&Checkpoint) -> Result,
) -> Result {
    let rejected = || {
        panic!(
            "the solver's answer {} is not accepted",
            input.escape_ascii()
        )
    };
    let (instructions, first) = (&puzzle.program.instructions, at.instruction);
    let mut input_value = Int::ZERO;
    for (index, instruction) in (first..).zip(&instructions[first..]) {
        if instruction.opcode == Opcode::Inp {
            at.instruction = index;
            keep(&at)?;
            let digit = input[at.place] - b'0';
            if !puzzle.choices(at.place).contains(digit) {
                rejected();
            }
            (input_value, at.place) = (digit.into(), at.place + 1);
        }
        match at
            .registers
            .execute(instruction, &input_value, &mut effort.meter)
        {
            Ok(()) => {}
            Err(RunError::Stopped) => return Err(Halt::Stopped),
            Err(RunError::TooLarge { .. }) => return Err(Halt::TooLarge(instruction.line)),
            Err(RunError::Fault { .. }) => rejected(),
        }
    }
    if !puzzle.accept.holds(&at.registers) {
        rejected();
    }
    effort.tick(instructions.len() - first)
}
