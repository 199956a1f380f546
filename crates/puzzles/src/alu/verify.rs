//! Running each answer through the interpreter before it is handed out.

use super::effort::{Effort, Memory, Result};
use super::instruction::Opcode;
use super::int::Int;
use super::interpreter::Registers;
use super::puzzle::Puzzle;

/// The interpreter's state just before an `inp`.
#[derive(Clone, Debug, Default)]
struct SavedState {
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
    resume(puzzle, input, SavedState::default(), effort, |_| Ok(()))
}

/// Verifies one input after another, each from where it parts from the one before.
#[derive(Debug)]
pub(super) struct Verifier<'a> {
    /// The input that was verified last.
    pub previous: Vec<u8>,
    /// One for each digit, with the memory that it and those before it hold.
    saved: Vec<(SavedState, usize)>,
    memory: Memory<'a>,
}

impl<'a> Verifier<'a> {
    pub fn new(effort: &Effort<'a>) -> Self {
        Self {
            previous: Vec::new(),
            saved: Vec::new(),
            memory: effort.memory(),
        }
    }

    pub fn verify(&mut self, puzzle: &Puzzle, input: &[u8], effort: &mut Effort) -> Result {
        let shared = input
            .iter()
            .zip(&self.previous)
            .take_while(|(new, old)| new == old)
            .count();
        self.saved.truncate(shared + 1);
        let (start, _) = self.saved.pop().unwrap_or_default();
        self.previous.clear();
        self.previous.extend_from_slice(input);
        resume(puzzle, input, start, effort, |state| {
            let words = state.registers.heap_words();
            let before = self.saved.last().map_or(0, |&(_, bytes)| bytes);
            let bytes = before + size_of::<SavedState>() + 8 * words;
            self.saved.push((state.clone(), bytes));
            self.memory.grow_to(bytes)
        })
    }
}

/// Runs the rest of the program from `at`, and shows `keep` the state before each `inp`.
#[inline]
fn resume(
    puzzle: &Puzzle,
    input: &[u8],
    mut at: SavedState,
    effort: &mut Effort,
    mut keep: impl FnMut(&SavedState) -> Result,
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
        if !effort.execute(instruction, &input_value, &mut at.registers)? {
            rejected();
        }
    }
    if !puzzle.accept.holds(&at.registers) {
        rejected();
    }
    effort.tick(instructions.len() - first)
}
