//! One line of a program, and its parts.

use std::fmt;

use num_bigint::BigInt;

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

/// What an instruction does to its target `a`, with its operand `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opcode {
    /// Reads the next input into `a`.
    Inp,
    /// `a + b`
    Add,
    /// `a * b`
    Mul,
    /// `a / b`, truncated toward zero.
    Div,
    /// The remainder of `a / b`.
    Mod,
    /// 1 if `a` equals `b`, and else 0.
    Eql,
}

impl Opcode {
    /// All six.
    pub const ALL: [Self; 6] = [
        Self::Inp,
        Self::Add,
        Self::Mul,
        Self::Div,
        Self::Mod,
        Self::Eql,
    ];

    /// The word for it in a program.
    pub fn name(self) -> &'static str {
        ["inp", "add", "mul", "div", "mod", "eql"][self as usize]
    }
}

/// The second operand of an instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operand {
    /// The value of a register.
    Register(Register),
    /// A number.
    Integer(BigInt),
}

/// One line of a program. It prints as it would be written.
///
/// ```
/// use puzzles::alu::{Opcode, Operand, Program, Register};
///
/// let program = Program::parse("inp w\nmod w 26")?;
/// let last = &program.instructions()[1];
/// assert_eq!((last.opcode(), last.target()), (Opcode::Mod, Register::W));
/// assert_eq!(last.operand(), Some(Operand::Integer(26.into())));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    /// What it does.
    pub fn opcode(&self) -> Opcode {
        self.opcode
    }

    /// The register that it sets, which is also its first operand.
    pub fn target(&self) -> Register {
        self.target
    }

    /// The second operand, which only `inp` lacks.
    pub fn operand(&self) -> Option<Operand> {
        match self.source {
            Some(source) => Some(Operand::Register(source)),
            None if self.opcode == Opcode::Inp => None,
            None => Some(Operand::Integer(self.literal.to_big())),
        }
    }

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
