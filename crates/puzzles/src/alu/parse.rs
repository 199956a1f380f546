//! Reading a program. Parsing is a good part of the time for a short program, so lines in the
//! usual spelling are read straight from their bytes, and only other lines are split into words.

use num_bigint::BigInt;

use super::instruction::{Instruction, Opcode, Register};
use super::int::Int;
use super::limits::{MAX_INPUTS, MAX_INSTRUCTIONS, MAX_LITERAL_DIGITS};
use super::tuning::LINES_PER_CHARGE;
use crate::cast::narrow;
use crate::text::{Located, excerpt};

/// What is wrong with the text of a program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// There is nothing but blank lines and comments.
    #[error("the program is empty: it has no instructions")]
    Empty,
    /// A line starts with this word.
    #[error("`{0}` is not an instruction; those are inp, add, mul, div, mod and eql")]
    UnknownInstruction(String),
    /// This word stands where a result is to be stored.
    #[error("`{0}` is not a register; those are w, x, y and z")]
    NotARegister(String),
    /// This word stands as a second operand.
    #[error("`{0}` is neither a register (w, x, y, z) nor an integer")]
    NotAnOperand(String),
    /// The instruction with this name has too few operands.
    #[error("an operand is missing; write it like `{}`", example(.0))]
    MissingOperand(&'static str),
    /// This word follows a complete instruction.
    #[error("`{0}` follows a complete instruction; write one a line, and start a comment with #")]
    Trailing(String),
    /// See [`Program::MAX_INSTRUCTIONS`](super::Program::MAX_INSTRUCTIONS).
    #[error("the program is past the limit of {} instructions", MAX_INSTRUCTIONS)]
    TooManyInstructions,
    /// See [`Program::MAX_INPUTS`](super::Program::MAX_INPUTS).
    #[error("the program is past the limit of {} inputs", MAX_INPUTS)]
    TooManyInputs,
    /// See [`Program::MAX_LITERAL_DIGITS`](super::Program::MAX_LITERAL_DIGITS).
    #[error("this number is past the limit of {} digits", MAX_LITERAL_DIGITS)]
    LongNumber,
}

fn example(name: &str) -> String {
    match name {
        "inp" => "inp w".to_owned(),
        _ => format!("{name} x 2"),
    }
}

/// A program while it is read.
pub(super) struct Reader<'a> {
    text: &'a str,
    pub instructions: Vec<Instruction>,
    pub inputs: usize,
    pub heap_words: usize,
    /// The number of the next line, and where it starts.
    line: u32,
    pub start: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        const SHORTEST_LINE: usize = "inp w\n".len();
        let expected = (text.len() / SHORTEST_LINE + 1).min(LINES_PER_CHARGE);
        Self {
            text,
            instructions: Vec::with_capacity(expected),
            inputs: 0,
            heap_words: 0,
            line: 1,
            start: 0,
        }
    }

    /// Reads a stretch of lines, and says whether any are left.
    pub fn read_some(&mut self) -> Result<bool, Located<ParseError>> {
        self.read_usual_lines(self.text.as_bytes());
        self.read_any_line()?;
        let has_more = self.start < self.text.len();
        if !has_more && self.instructions.is_empty() {
            return Err(Located::whole(ParseError::Empty));
        }
        Ok(has_more)
    }

    /// Stops at a line in another spelling, and before any line that could pass a limit.
    #[inline(never)]
    fn read_usual_lines(&mut self, text: &[u8]) {
        let allowed = (MAX_INSTRUCTIONS - self.instructions.len())
            .min(MAX_INPUTS - self.inputs)
            .min(LINES_PER_CHARGE);
        let (mut rest, mut inputs) = (&text[self.start..], self.inputs);
        let (mut line, end) = (self.line, self.line.saturating_add(narrow(allowed)));
        while line < end
            && let Some((instruction, after)) = read_usual(rest, line)
        {
            inputs += usize::from(instruction.opcode == Opcode::Inp);
            self.instructions.push(instruction);
            (rest, line) = (after, line + 1);
        }
        (self.start, self.inputs, self.line) = (text.len() - rest.len(), inputs, line);
    }

    fn read_any_line(&mut self) -> Result<(), Located<ParseError>> {
        let text = self.text;
        let rest = &text.as_bytes()[self.start..];
        let end = rest
            .iter()
            .position(|byte| matches!(byte, b'\n' | b'\r'))
            .unwrap_or(rest.len());
        let comment = (0..end).find(|&at| rest[at] == b'#' || rest[at..].starts_with(b"//"));
        let code = &text[self.start..self.start + comment.unwrap_or(end)];
        if let Some(instruction) = read_words(text, code, self.line)? {
            self.inputs += usize::from(instruction.opcode == Opcode::Inp);
            self.heap_words += instruction.literal.heap_words();
            self.instructions.push(instruction);
        }
        if self.inputs > MAX_INPUTS {
            return Err(Located::within(ParseError::TooManyInputs, text, code));
        }
        if self.instructions.len() > MAX_INSTRUCTIONS {
            return Err(Located::within(ParseError::TooManyInstructions, text, code));
        }
        self.start += end + 1 + usize::from(rest[end..].starts_with(b"\r\n"));
        self.line = self.line.saturating_add(1);
        Ok(())
    }
}

/// An instruction in lower case with single spaces, and the text after its line. A short last
/// line is not read, so that one test of the length serves for most lines.
#[inline(always)]
fn read_usual(bytes: &[u8], line: u32) -> Option<(Instruction, &[u8])> {
    const fn word(name: &[u8; 4]) -> u32 {
        u32::from_le_bytes(*name)
    }
    let &[a, b, c, d, target, gap, first, _] = bytes.first_chunk()?;
    let opcode = match word(&[a, b, c, d]) {
        name if name == word(b"add ") => Opcode::Add,
        name if name == word(b"mul ") => Opcode::Mul,
        name if name == word(b"eql ") => Opcode::Eql,
        name if name == word(b"div ") => Opcode::Div,
        name if name == word(b"mod ") => Opcode::Mod,
        name if name == word(b"inp ") => Opcode::Inp,
        _ => return None,
    };
    let target = Register::lettered(target)?;
    let (source, literal, rest) = match (gap, first) {
        _ if opcode == Opcode::Inp => (None, 0, &bytes[5..]),
        (b' ', b'0'..=b'9') => read_number(&bytes[6..]).map(|(value, rest)| (None, value, rest))?,
        (b' ', b'-') => read_number(&bytes[7..]).map(|(value, rest)| (None, -value, rest))?,
        (b' ', letter) => (Some(Register::lettered(letter)?), 0, &bytes[7..]),
        _ => return None,
    };
    let ([b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) = rest else {
        return None;
    };
    Some((
        Instruction {
            opcode,
            target,
            source,
            literal: Int::Small(literal),
            line,
        },
        rest,
    ))
}

#[inline(always)]
fn read_number(bytes: &[u8]) -> Option<(i64, &[u8])> {
    let [first @ b'0'..=b'9', rest @ ..] = bytes else {
        return None;
    };
    let (mut value, mut rest) = (i64::from(first - b'0'), rest);
    while let [digit @ b'0'..=b'9', tail @ ..] = rest {
        value = value.checked_mul(10)?.checked_add((digit - b'0').into())?;
        rest = tail;
    }
    Some((value, rest))
}

/// The instruction, if any, in `code`, which is a line of `text` without its comment.
fn read_words(
    text: &str,
    code: &str,
    line: u32,
) -> Result<Option<Instruction>, Located<ParseError>> {
    // A byte-order mark also turns up inside a text that was joined from several files.
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | '\u{feff}' | '\u{200b}');
    let mut words = code.split(is_gap).filter(|word| !word.is_empty());
    let Some(name) = words.next() else {
        return Ok(None);
    };

    let blame = |error, word| Located::within(error, text, word);
    let opcode = (Opcode::ALL.into_iter())
        .find(|opcode| opcode.name().eq_ignore_ascii_case(name))
        .ok_or_else(|| blame(ParseError::UnknownInstruction(excerpt(name)), name))?;
    let missing = || blame(ParseError::MissingOperand(opcode.name()), code.trim());
    let word = words.next().ok_or_else(missing)?;
    let target = Register::named(word)
        .ok_or_else(|| blame(ParseError::NotARegister(excerpt(word)), word))?;
    let (mut source, mut literal) = (None, Int::ZERO);
    if opcode != Opcode::Inp {
        let word = words.next().ok_or_else(missing)?;
        source = Register::named(word);
        if source.is_none() {
            literal = integer(word).map_err(|error| blame(error, word))?;
        }
    }
    match words.next() {
        Some(word) => Err(blame(ParseError::Trailing(excerpt(word)), word)),
        None => Ok(Some(Instruction {
            opcode,
            target,
            source,
            literal,
            line,
        })),
    }
}

/// Decimal digits after an optional sign, which may be a typeset minus or dash.
pub(super) fn integer(word: &str) -> Result<Int, ParseError> {
    let negated = word.strip_prefix(['-', '\u{2212}', '\u{2013}']);
    let digits = negated.or(word.strip_prefix('+')).unwrap_or(word);
    let not_a_number = || ParseError::NotAnOperand(excerpt(word));
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(not_a_number());
    }
    if digits.len() > MAX_LITERAL_DIGITS {
        return Err(ParseError::LongNumber);
    }
    let size = match digits.parse() {
        Ok(small) => Int::Small(small),
        Err(_) => digits.parse::<BigInt>().map_err(|_| not_a_number())?.into(),
    };
    Ok(if negated.is_some() { -&size } else { size })
}
