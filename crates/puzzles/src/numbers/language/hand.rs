//! The given numbers of a puzzle, as people list them.

use std::fmt;
use std::str::FromStr;

use crate::numbers::value::{Number, NumberError};
use crate::text::excerpt;

/// A list of numbers that was read from text.
///
/// ```
/// use puzzles::numbers::Hand;
///
/// assert_eq!("[25, -3, 1/2]".parse::<Hand>()?.to_string(), "25 -3 1/2");
///
/// let year: Hand = "2026".parse()?;
/// assert!(year.was_split() && year.numbers().len() == 4);
/// # Ok::<(), puzzles::numbers::HandError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hand {
    numbers: Vec<Number>,
    split: bool,
}

/// Why a text is not a list of numbers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HandError {
    /// It has no number.
    #[error("no numbers are given")]
    Empty,
    /// One of its words is not a number.
    #[error(transparent)]
    Number(#[from] NumberError),
    /// A comma may mark thousands, as in `1,000`.
    #[error("the comma before `{0}` is ambiguous: commas part numbers, so write 1000 for 1,000")]
    Thousands(String),
    /// It has more than [`Hand::MAX`] numbers.
    #[error("the list is past the limit of {} numbers", Hand::MAX)]
    TooMany,
}

impl Hand {
    /// The most numbers that are read. A search has a lower limit of its own.
    pub const MAX: usize = 1000;

    /// The numbers, in the order in which they were given.
    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// Whether the text was a lone number of several digits, which stands for those digits.
    pub fn was_split(&self) -> bool {
        self.split
    }

    /// The numbers if they are such digits, and otherwise none.
    pub(crate) fn split_digits(&self) -> &[Number] {
        if self.split { &self.numbers } else { &[] }
    }
}

/// Whether `c` may stand between the numbers of a list, or around them.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '[' | ']' | '(' | ')' | '"' | '\u{feff}')
}

impl FromStr for Hand {
    type Err = HandError;

    /// Reads numbers that are parted by spaces, commas or semicolons, perhaps in brackets.
    fn from_str(text: &str) -> Result<Self, HandError> {
        let all_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let words = || text.split(is_separator).filter(|word| !word.is_empty());
        let mut probe = words();
        let (numbers, split): (Vec<_>, _) = match (probe.next(), probe.next()) {
            (None, _) => return Err(HandError::Empty),
            (Some(lone), None) if lone.len() > 1 && all_digits(lone) => {
                let digits = lone.bytes().take(Self::MAX + 1);
                (digits.map(|digit| (digit - b'0').into()).collect(), true)
            }
            _ => {
                let numbers = words().take(Self::MAX + 1).map(str::parse);
                (numbers.collect::<Result<_, _>>()?, false)
            }
        };
        let mut after_commas =
            (text.split(',').skip(1)).flat_map(|rest| rest.split(is_separator).next());
        match after_commas.find(|word| word.len() == 3 && word.starts_with('0') && all_digits(word))
        {
            Some(group) => Err(HandError::Thousands(excerpt(group))),
            None if numbers.len() > Self::MAX => Err(HandError::TooMany),
            None => Ok(Self { numbers, split }),
        }
    }
}

impl From<Vec<Number>> for Hand {
    fn from(numbers: Vec<Number>) -> Self {
        let split = false;
        Self { numbers, split }
    }
}

impl IntoIterator for Hand {
    type Item = Number;
    type IntoIter = std::vec::IntoIter<Number>;

    fn into_iter(self) -> Self::IntoIter {
        self.numbers.into_iter()
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, number) in self.numbers.iter().enumerate() {
            write!(f, "{}{number}", if index == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}
