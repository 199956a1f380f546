//! The checker. It grades what people and programs offer as answers, and every answer of a search
//! passes it too.

mod demands;
mod given;
mod grade;
mod usage;

use demands::Demands;
pub(crate) use demands::certify;
pub use grade::{Fault, Grade, Verdict};

use super::expression::Expression;
use super::language::{ParseError, ParseErrorKind, Vocabulary, puzzle_line};
use super::rules::Rules;
use super::value::Number;
use crate::{Budget, Located, Search, Solver};

/// An answer, and what it must do. Whatever is not asked for is not checked.
///
/// ```
/// use puzzles::numbers::{Check, Rules};
///
/// let check = Check::new("4 * 6".parse()?).equals(24).rules(Rules::basic());
/// assert!(check.grade().is_valid());
///
/// let grade = check.using([4, 3, 4, 6]).grade();
/// assert_eq!(grade.verdict().to_string(), "it leaves 3, 4 unused");
/// # Ok::<(), puzzles::numbers::ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Check {
    expression: Expression,
    /// What the answer itself says that it equals, as in `4 * 6 = 24`.
    claim: Option<Number>,
    target: Option<Number>,
    numbers: Option<Vec<Number>>,
    rules: Option<Rules>,
}

impl Check {
    /// Checks that `expression` has a value.
    pub fn new(expression: Expression) -> Self {
        Self {
            expression,
            claim: None,
            target: None,
            numbers: None,
            rules: None,
        }
    }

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
        let (target, hand) = puzzle_line::<Number>(line, puzzle)?;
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
        let expression = vocabulary.expression_within(text, formula)?;
        Ok(Self {
            claim,
            ..Self::new(expression)
        })
    }

    /// Its value must be this.
    pub fn equals(self, target: impl Into<Number>) -> Self {
        let target = Some(target.into());
        Self { target, ..self }
    }

    /// It must be made of these numbers: all of them, unless the rules allow a subset.
    pub fn using(self, numbers: impl IntoIterator<Item = impl Into<Number>>) -> Self {
        let numbers = Some(numbers.into_iter().map(Into::into).collect());
        Self { numbers, ..self }
    }

    /// It must keep these rules. Without them every operation and every literal is allowed.
    pub fn rules(mut self, rules: impl Into<Rules>) -> Self {
        let rules = rules.into();
        self.expression.adopt(rules.operations());
        let rules = Some(rules);
        Self { rules, ..self }
    }

    /// The expression that is checked.
    pub fn expression(&self) -> &Expression {
        &self.expression
    }

    /// The grade, with no limit on time. [`Solver::solve`] takes one.
    pub fn grade(&self) -> Grade {
        self.solve(&Budget::default()).found
    }
}

impl Solver for Check {
    type Output = Grade;

    fn search(&self, cx: &Search) -> Grade {
        let demands = Demands {
            targets: [self.target.as_ref(), self.claim.as_ref()],
            numbers: self.numbers.as_deref(),
            rules: self.rules.as_ref(),
        };
        let is_plain = |number: &Number| number.is_integer() && !number.is_negative();
        let Some(numbers) = demands
            .numbers
            .filter(|numbers| !numbers.iter().all(is_plain))
        else {
            return demands.grade(&self.expression, Some(cx));
        };
        let mut grades = given::readings(&self.expression, numbers)
            .map(|reading| demands.grade(&reading, Some(cx)));
        let first = grades.next().expect("there is always one reading");
        match first.verdict {
            // No reading changes the value.
            Verdict::Invalid(Fault::Value(..) | Fault::Undefined(_)) => first,
            Verdict::Invalid(_) => grades
                .find(|grade| !matches!(grade.verdict, Verdict::Invalid(_)))
                .unwrap_or(first),
            _ => first,
        }
    }
}
