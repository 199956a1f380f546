//! A program together with the inputs to try and the result to accept.

use super::accept::Accept;
use super::digits::Digits;
use super::error::OptionError;
use super::int::Int;
use super::interval::Interval;
use super::program::Program;
use crate::cast::narrow;
use crate::text::excerpt;

/// What all questions about a program start from. Unless told otherwise, digits are 1 to 9 and an
/// input is accepted if it leaves 0 in `z`.
///
/// ```
/// use puzzles::alu::{Digits, Program, Puzzle};
///
/// let program = Program::parse("inp z\ninp x\nmul z 3\neql z x")?;
/// let puzzle = Puzzle::new(&program).digits(Digits::ALL)?.accept("z=1".parse()?);
/// assert_eq!(puzzle.smallest()?.as_deref(), Some("00"));
/// assert_eq!(puzzle.pattern("2?")?.largest()?.as_deref(), Some("26"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Puzzle<'a> {
    pub(super) program: &'a Program,
    pub(super) accept: Accept,
    pub(super) digits: Digits,
    /// The digit that is fixed at each place. Empty without a pattern.
    pub(super) fixed: Vec<Option<u8>>,
    /// See [`Self::widened_to`]. Empty in any puzzle that is searched.
    widened: &'a [Int],
}

impl<'a> Puzzle<'a> {
    /// The puzzle as Advent of Code set it.
    pub fn new(program: &'a Program) -> Self {
        Self {
            program,
            accept: Accept::default(),
            digits: Digits::NONZERO,
            fixed: Vec::new(),
            widened: &[],
        }
    }

    /// Accepts another result than `z=0`.
    pub fn accept(self, accept: Accept) -> Self {
        Self { accept, ..self }
    }

    /// Makes inputs from these digits, which must include those of the pattern.
    pub fn digits(self, digits: Digits) -> Result<Self, OptionError> {
        if digits.is_empty() {
            return Err(OptionError::Digits(String::new()));
        }
        Self { digits, ..self }.checked()
    }

    /// Fixes some digits in advance: `9??3` has a digit or a `?` for each input.
    pub fn pattern(self, pattern: &str) -> Result<Self, OptionError> {
        let place = |c: char| match c.to_digit(10) {
            Some(digit) => Ok(Some(narrow(digit))),
            None if c == '?' => Ok(None),
            None => Err(OptionError::PatternCharacter(excerpt(&c.to_string()))),
        };
        let fixed: Vec<_> = pattern
            .trim()
            .chars()
            .map(place)
            .collect::<Result<_, _>>()?;
        self.program.check_length(fixed.len())?;
        Self { fixed, ..self }.checked()
    }

    fn checked(self) -> Result<Self, OptionError> {
        let allowed = self.digits;
        match self
            .fixed
            .iter()
            .flatten()
            .find(|&&digit| !allowed.contains(digit))
        {
            Some(&digit) => Err(OptionError::PatternDigit {
                digit,
                allowed: allowed.to_string(),
            }),
            None => Ok(self),
        }
    }

    /// Whether the digits and the pattern allow `input` at `place`, counted from 0.
    pub(super) fn allows(&self, place: usize, input: &Int) -> bool {
        let digit = input.to_word().and_then(|word| u8::try_from(word).ok());
        digit.is_some_and(|digit| self.choices(place).contains(digit))
    }

    /// The puzzle without its pattern, and with the range of each digit widened to take in its
    /// value in `inputs`, if any. Its conditions then judge those values too, digits or not.
    pub(super) fn widened_to(&self, inputs: &'a [Int]) -> Self {
        Self {
            accept: self.accept.clone(),
            fixed: Vec::new(),
            widened: inputs,
            ..*self
        }
    }

    /// The bounds that the reducer may assume of the input at `place`.
    #[inline]
    pub(super) fn range(&self, place: usize) -> Interval {
        let span = self.choices(place).span();
        match self.widened.get(place) {
            Some(input) => Interval::new(span.low.min(input.clone()), span.high.max(input.clone())),
            None => span,
        }
    }

    /// The digits that may stand at `place`, counted from 0.
    #[inline]
    pub(super) fn choices(&self, place: usize) -> Digits {
        self.fixed
            .get(place)
            .copied()
            .flatten()
            .map_or(self.digits, Digits::only)
    }
}
