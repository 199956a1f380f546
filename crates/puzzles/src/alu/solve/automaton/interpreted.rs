//! The interpreter as a machine, for a program that is too much for the reducer: its bounds grow
//! past the limit on numbers although its values may not, or its graph does not fit in memory.
//! The state is the registers that still matter, which must fit in words to be remembered.

use super::state_machine::StateMachine;
use crate::alu::accept::{Accept, Comparison};
use crate::alu::effort::{Effort, Halt, Memory, Result};
use crate::alu::instruction::{Instruction, Opcode};
use crate::alu::int::Int;
use crate::alu::interpreter::Registers;
use crate::alu::puzzle::Puzzle;

/// An `inp` and the instructions up to the next, and the registers that they and later ones read.
#[derive(Debug, Default)]
struct Block {
    instructions: Vec<Instruction>,
    is_live: [bool; 4],
    before: Registers,
}

#[derive(Debug)]
pub struct Interpreted<'a> {
    /// One for each digit, and an empty one for the end.
    blocks: Vec<Block>,
    accept: Accept,
    /// What ended the reduction, and ends this too if it cannot help.
    why: Halt,
    /// The memory of the instructions and the blocks, and the words that the blocks' registers
    /// hold.
    fixed_bytes: usize,
    heap_words: usize,
    memory: Memory<'a>,
}

impl<'a> Interpreted<'a> {
    pub fn new(puzzle: &Puzzle, why: Halt, effort: &mut Effort<'a>) -> Result<Self> {
        let (instructions, mut memory) = (&puzzle.program.instructions, effort.memory());
        let fixed_bytes =
            size_of_val(&instructions[..]) + 3 * puzzle.program.inputs * size_of::<Block>();
        memory.grow_to(fixed_bytes)?;
        let (mut blocks, mut end) = (vec![Block::default()], instructions.len());
        let mut is_live = [false; 4];
        for register in puzzle
            .accept
            .comparisons
            .iter()
            .flat_map(Comparison::registers)
        {
            is_live[register as usize] = true;
        }
        for (index, instruction) in instructions.iter().enumerate().rev() {
            update_liveness(instruction, &mut is_live);
            if instruction.opcode == Opcode::Inp {
                let instructions = instructions[index..end].to_vec();
                blocks.push(Block {
                    instructions,
                    is_live,
                    ..Block::default()
                });
                end = index;
            }
        }
        blocks.reverse();
        if blocks.len() == 1 {
            return Err(why);
        }
        blocks[0].before =
            run(&instructions[..end], Registers::default(), 0, effort)?.ok_or(Halt::Impossible)?;
        Ok(Self {
            heap_words: blocks[0].before.heap_words(),
            fixed_bytes,
            blocks,
            accept: puzzle.accept.clone(),
            why,
            memory,
        })
    }

    fn set_state(&mut self, depth: usize, registers: Registers) {
        self.heap_words += registers.heap_words();
        self.heap_words -=
            std::mem::replace(&mut self.blocks[depth].before, registers).heap_words();
    }
}

/// Turns the registers that matter after `instruction` into those that matter before it.
fn update_liveness(instruction: &Instruction, is_live: &mut [bool; 4]) {
    let target = instruction.target as usize;
    match (instruction.opcode, instruction.source) {
        (Opcode::Inp, _) => is_live[target] = false,
        (Opcode::Mul, None) if instruction.literal.is_zero() => is_live[target] = false,
        (opcode, source) => {
            is_live[target] |= matches!(opcode, Opcode::Div | Opcode::Mod);
            if let Some(source) = source {
                is_live[source as usize] |= is_live[target];
            }
        }
    }
}

/// The registers after `instructions`, or `None` after a fault.
fn run(
    instructions: &[Instruction],
    mut registers: Registers,
    digit: u8,
    effort: &mut Effort,
) -> Result<Option<Registers>> {
    effort.tick(instructions.len())?;
    for instruction in instructions {
        if !effort.execute(instruction, &digit.into(), &mut registers)? {
            return Ok(None);
        }
    }
    Ok(Some(registers))
}

impl StateMachine for Interpreted<'_> {
    fn state_bits(&self, _: usize) -> usize {
        // A word for the bit that the table keeps, and one for each register.
        5 * 64
    }

    fn pack(&self, depth: usize, key: &mut [u64]) -> Result {
        let Block {
            is_live, before, ..
        } = &self.blocks[depth];
        for register in (0..4).filter(|&register| is_live[register]) {
            let value = before.0[register].to_word().ok_or(self.why)?;
            key[1 + register] = value.cast_unsigned();
        }
        Ok(())
    }

    fn unpack(&mut self, depth: usize, key: &[u64]) {
        let value = |register: usize| Int::Small(key[1 + register].cast_signed());
        self.set_state(depth, Registers(std::array::from_fn(value)));
    }

    fn read(&mut self, depth: usize, digit: u8, effort: &mut Effort) -> Result<bool> {
        let Block {
            instructions,
            before,
            ..
        } = &self.blocks[depth];
        let Some(after) = run(instructions, before.clone(), digit, effort)? else {
            return Ok(false);
        };
        let goes_on = depth + 2 < self.blocks.len() || self.accept.holds(&after);
        self.set_state(depth + 1, after);
        self.memory
            .grow_to(self.fixed_bytes + 8 * self.heap_words)?;
        Ok(goes_on)
    }
}
