//! The given numbers of a puzzle, as people list them.

use std::fmt;
use std::str::FromStr;

use super::grouping::{continues_number, may_be_one_number, runs};
use crate::numbers::range::range_ends;
use crate::numbers::value::{Number, NumberError};
use crate::text::excerpt;

/// A list of numbers that was read from text. The cards `A J Q K` stand for 1, 11, 12 and 13.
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
    /// This may be one number or several, as in `1,000`, `1,200 30` or `2,5 4`.
    #[error(
        "`{0}` is ambiguous: write one number as 1200 or 2.5, and part all numbers in the same way"
    )]
    Thousands(String),
    /// A word of a deck has no form that is known.
    #[error("`{0}` is not a card, a range such as 1..10, or copies of one such as 1..10x3")]
    Cards(String),
    /// It has more than [`Hand::MAX`] numbers.
    #[error("the list is past the limit of {} numbers", Hand::MAX)]
    TooMany,
}

impl Hand {
    /// The most numbers that are read. A search has a lower limit of its own.
    pub const MAX: usize = 1000;

    /// Reads a deck, which may also have ranges and copies.
    ///
    /// ```
    /// let deck = puzzles::numbers::Hand::deck("1..3x2, J..K, 25")?;
    /// assert_eq!(deck.to_string(), "1 1 2 2 3 3 11 12 13 25");
    /// # Ok::<(), puzzles::numbers::HandError>(())
    /// ```
    pub fn deck(text: &str) -> Result<Self, HandError> {
        const TIMES: [char; 4] = ['x', 'X', '×', '*'];
        if !text.contains(TIMES) && range_ends(text).is_none() {
            return text.parse();
        }
        let mut numbers = Vec::new();
        each_word(text, |word| {
            let malformed = || HandError::Cards(excerpt(word));
            let (cards, copies) = word.split_once(TIMES).unwrap_or((word, "1"));
            let copies = copies.parse().ok().filter(|&copies: &usize| copies > 0);
            let copies = copies.ok_or_else(malformed)?;
            let cards = match range_ends(cards) {
                None => vec![card(cards).map_err(|_| malformed())?],
                Some((first, last)) => {
                    let end = |text: &str| card(text).ok()?.to_i64();
                    let ends = end(first).zip(end(last));
                    let (first, last) =
                        ends.filter(|ends| ends.0 <= ends.1).ok_or_else(malformed)?;
                    (first..=last)
                        .take(Self::MAX + 1)
                        .map(Number::from)
                        .collect()
                }
            };
            let cards = cards
                .into_iter()
                .flat_map(|card| std::iter::repeat_n(card, copies));
            numbers.extend(cards.take(Self::MAX + 1));
            match numbers.len() {
                ..=Self::MAX => Ok(()),
                _ => Err(HandError::TooMany),
            }
        })?;
        Ok(numbers.into())
    }

    /// Reads a list in which a lone number is not split into its digits.
    pub(crate) fn list(text: &str) -> Result<Self, HandError> {
        let mut numbers = Vec::with_capacity(8);
        each_word(text, |word| {
            numbers.push(card(word)?);
            Ok(())
        })?;
        match numbers.len() {
            0 => Err(HandError::Empty),
            _ => Ok(numbers.into()),
        }
    }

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
    !c.is_ascii_digit()
        && (c.is_whitespace() || matches!(c, ',' | ';' | '[' | ']' | '(' | ')' | '"' | '\u{feff}'))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Visits the words of a list. It refuses one in which a comma or a space may stand within a
/// number. Commas that part all the numbers, as in `25,100`, are taken to do so.
fn each_word(
    text: &str,
    mut visit: impl FnMut(&str) -> Result<(), HandError>,
) -> Result<(), HandError> {
    if text.contains(',')
        && runs(text, is_separator).nth(1).is_some()
        && let Some(run) = runs(text, is_separator).find(|run| may_be_one_number(run))
    {
        return Err(HandError::Thousands(excerpt(run)));
    }
    let mut before = "";
    for (index, word) in words(text).enumerate() {
        if index == Hand::MAX {
            return Err(HandError::TooMany);
        } else if continues_number(before, word) {
            return Err(HandError::Thousands(excerpt(word)));
        }
        visit(word)?;
        before = word;
    }
    Ok(())
}

fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn card(word: &str) -> Result<Number, NumberError> {
    match word {
        "A" | "a" => Ok(1.into()),
        "J" | "j" => Ok(11.into()),
        "Q" | "q" => Ok(12.into()),
        "K" | "k" => Ok(13.into()),
        _ => word.parse(),
    }
}

impl FromStr for Hand {
    type Err = HandError;

    /// Reads numbers that are parted by spaces, commas or semicolons, perhaps in brackets.
    fn from_str(text: &str) -> Result<Self, HandError> {
        let mut words = words(text);
        match (words.next(), words.next()) {
            (Some(lone), None) if lone.len() > 1 && is_digits(lone) => {
                if lone.len() > Self::MAX {
                    return Err(HandError::TooMany);
                }
                let numbers = lone.bytes().map(|digit| (digit - b'0').into()).collect();
                Ok(Self {
                    numbers,
                    split: true,
                })
            }
            _ => Self::list(text),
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
