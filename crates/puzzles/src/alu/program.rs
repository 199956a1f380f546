//! A checked program: a list of instructions on four registers.

use std::fmt;
use std::str::FromStr;

use super::error::OptionError;
use super::instruction::{Instruction, Opcode};
use super::limits;
use super::parse::{ParseError, Reader};
use crate::{Located, Search};

/// A program for the ALU. It prints one instruction a line.
///
/// ```
/// // Accepts two digits if the second is 4 more than the first.
/// let program = puzzles::alu::Program::parse("inp x\ninp z\nadd x 4\neql z x\neql z 0")?;
/// assert_eq!(program.largest()?.as_deref(), Some("59"));
/// assert_eq!(program.smallest()?.as_deref(), Some("15"));
/// assert_eq!(program.count()?, 5u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub(super) instructions: Vec<Instruction>,
    pub(super) inputs: usize,
    /// The words that its long numbers hold on the heap.
    heap_words: usize,
}

impl Program {
    /// The most instructions that a program may have.
    pub const MAX_INSTRUCTIONS: usize = limits::MAX_INSTRUCTIONS;
    /// The most `inp` instructions that a program may have.
    pub const MAX_INPUTS: usize = limits::MAX_INPUTS;
    /// The most decimal digits in a number that is written in a program.
    pub const MAX_LITERAL_DIGITS: usize = limits::MAX_LITERAL_DIGITS;
    /// The most bits in a number that a program computes, which is about 26^55,000.
    pub const MAX_BITS: u64 = limits::MAX_BITS;

    /// Reads one instruction a line. Letter case, blank lines, spacing, commas between operands,
    /// the kind of line ending and comments after `#` or `//` make no difference.
    pub fn parse(text: &str) -> Result<Self, Located<ParseError>> {
        let mut reader = Reader::new(text);
        while reader.read_some()? {}
        Ok(Self::read_by(reader))
    }

    /// Like [`parse`](Self::parse), within the time and the memory of a search. It gives `None` if
    /// that is stopped.
    pub fn parse_within(text: &str, cx: &Search) -> Result<Option<Self>, Located<ParseError>> {
        let (mut reader, mut meter, mut memory) = (Reader::new(text), cx.meter(), cx.reservation());
        let mut charged = 0;
        while reader.read_some()? {
            let steps = reader.start - std::mem::replace(&mut charged, reader.start);
            let bytes = bytes_of(&reader.instructions, reader.heap_words);
            if meter
                .tick(steps as u64)
                .and_then(|()| memory.resize(bytes))
                .is_err()
            {
                return Ok(None);
            }
        }
        Ok(Some(Self::read_by(reader)))
    }

    fn read_by(reader: Reader) -> Self {
        Self {
            instructions: reader.instructions,
            inputs: reader.inputs,
            heap_words: reader.heap_words,
        }
    }

    pub(super) fn new(instructions: Vec<Instruction>) -> Self {
        let all = || instructions.iter();
        Self {
            inputs: all().filter(|line| line.opcode == Opcode::Inp).count(),
            heap_words: all().map(|line| line.literal.heap_words()).sum(),
            instructions,
        }
    }

    /// Checks that a pattern or an input of this length has one entry for each `inp`.
    pub(super) fn check_length(&self, given: usize) -> Result<(), OptionError> {
        match self.inputs {
            wanted if wanted == given => Ok(()),
            wanted => Err(OptionError::Length { wanted, given }),
        }
    }

    /// The memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.instructions, self.heap_words)
    }

    /// The instructions, in order.
    pub fn instructions(&self) -> &[Instruction] {
        &self.instructions
    }

    /// How many digits the program reads.
    pub fn inputs(&self) -> usize {
        self.inputs
    }
}

fn bytes_of(instructions: &[Instruction], heap_words: usize) -> usize {
    size_of_val(instructions) + 8 * heap_words
}

impl FromStr for Program {
    type Err = Located<ParseError>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.instructions
            .iter()
            .try_for_each(|instruction| writeln!(f, "{instruction}"))
    }
}
