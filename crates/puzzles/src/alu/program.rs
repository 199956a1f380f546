//! A checked program: a list of instructions on four registers.

use std::fmt;

use super::int::Int;

/// One of the four registers, which all start at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    /// `w`
    W,
    /// `x`
    X,
    /// `y`
    Y,
    /// `z`
    Z,
}

impl Register {
    /// The registers in alphabetical order.
    pub const ALL: [Self; 4] = [Self::W, Self::X, Self::Y, Self::Z];

    /// The register with this letter, in either case.
    #[inline]
    pub(super) fn lettered(letter: u8) -> Option<Self> {
        match letter | 0x20 {
            b'w' => Some(Self::W),
            b'x' => Some(Self::X),
            b'y' => Some(Self::Y),
            b'z' => Some(Self::Z),
            _ => None,
        }
    }

    pub(super) fn named(word: &str) -> Option<Self> {
        match word.as_bytes() {
            [letter] => Self::lettered(*letter),
            _ => None,
        }
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["w", "x", "y", "z"][*self as usize])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opcode {
    Inp,
    Add,
    Mul,
    Div,
    Mod,
    Eql,
}

impl Opcode {
    pub const ALL: [Self; 6] = [
        Self::Inp,
        Self::Add,
        Self::Mul,
        Self::Div,
        Self::Mod,
        Self::Eql,
    ];

    pub fn name(self) -> &'static str {
        ["inp", "add", "mul", "div", "mod", "eql"][self as usize]
    }
}

/// One line of a program. It prints as it would be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub(super) opcode: Opcode,
    pub(super) target: Register,
    /// The second operand, or `None` if that is `literal`.
    pub(super) source: Option<Register>,
    pub(super) literal: Int,
    pub(super) line: u32,
}

impl Instruction {
    /// The line of the text that this was read from, counted from 1.
    pub fn line(&self) -> usize {
        self.line as usize
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.opcode.name(), self.target)?;
        match self.source {
            Some(source) => write!(f, " {source}"),
            None if self.opcode == Opcode::Inp => Ok(()),
            None => write!(f, " {}", self.literal),
        }
    }
}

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
}

impl Program {
    /// The most instructions that a program may have.
    pub const MAX_INSTRUCTIONS: usize = 5_000_000;
    /// The most `inp` instructions that a program may have.
    pub const MAX_INPUTS: usize = 200_000;
    /// The most decimal digits in a number that is written in a program.
    pub const MAX_LITERAL_DIGITS: usize = 10_000;
    /// The most bits in a number that a program computes, which is about 26^55,000.
    pub const MAX_BITS: u64 = 1 << 18;

    /// The instructions, in order.
    pub fn instructions(&self) -> &[Instruction] {
        &self.instructions
    }

    /// How many digits the program reads.
    pub fn inputs(&self) -> usize {
        self.inputs
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.instructions
            .iter()
            .try_for_each(|instruction| writeln!(f, "{instruction}"))
    }
}
