//! Answers with an equals sign, as pupils write them and as data sets list them.

use super::Check;
use crate::numbers::{Expression, Hand, Number, ParseError, ParseErrorKind, Vocabulary};
use crate::text::Located;

impl Check {
    /// Reads an expression that may state its value, as `4 * 6 = 24` and `24 = 4 * 6` do.
    pub fn parse(text: &str, vocabulary: &Vocabulary) -> Result<Self, ParseError> {
        Self::read(text, text, vocabulary)
    }

    /// Reads a target, the given numbers and an answer, as in `24 4 8 7 8 = 7 * 8 - 4 * 8`.
    ///
    /// ```
    /// use puzzles::numbers::{Check, Vocabulary};
    ///
    /// let check = Check::parse_line("24 3 3 8 8 = 8 / (3 - 8/3)", &Vocabulary::default())?;
    /// assert!(check.grade().is_valid());
    /// # Ok::<(), puzzles::numbers::ParseError>(())
    /// ```
    pub fn parse_line(line: &str, vocabulary: &Vocabulary) -> Result<Self, ParseError> {
        let (puzzle, answer) = line.split_once('=').ok_or_else(|| {
            Located::whole(ParseErrorKind::Expected {
                wanted: "TARGET NUMBER... = EXPRESSION",
                found: "no `=`".into(),
            })
        })?;
        let (target, hand) = Hand::after(line, puzzle, str::parse::<Number>)?;
        Ok(Self::read(line, answer, vocabulary)?
            .equals(target)
            .using(hand))
    }

    /// Reads `part`, which is a slice of `text`.
    fn read(text: &str, part: &str, vocabulary: &Vocabulary) -> Result<Self, ParseError> {
        let (formula, claim) = match part.split_once('=') {
            None => (part, None),
            Some((left, right)) => match (left.parse::<Number>(), right.parse::<Number>()) {
                // In `2 = 4/2` both sides are numbers, and the right one is the working.
                (Ok(claim), _) if right.contains('/') && !left.contains('/') => {
                    (right, Some(claim))
                }
                (_, Ok(claim)) => (left, Some(claim)),
                (Ok(claim), _) => (right, Some(claim)),
                (_, Err(error)) => return Err(Located::within(error.into(), text, right.trim())),
            },
        };
        let expression = Expression::from_terms(vocabulary.formula(text, formula, &[])?);
        Ok(Self {
            claim,
            ..Self::new(expression)
        })
    }
}
